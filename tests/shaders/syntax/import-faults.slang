import absent.module; // error: cannot find the module `absent.module`
import import_faults; // error: imports itself

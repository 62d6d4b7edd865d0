#include "absent.h" // error: cannot find the file "absent.h"

static int octal = 09; // error: is malformed
static int suffix = 1q; // error: has an unknown suffix
static int huge = 99999999999999999999; // error: does not fit in 64 bits

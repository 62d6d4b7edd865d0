#ifndef AGAIN
#define AGAIN
total += 10;
#else
total += 100;
#endif

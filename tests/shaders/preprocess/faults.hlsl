// snapshot: messages
#define // error: expected a macro's name
#define PAIR(a, b) a ## // error: `##` needs a token on each side
#frobnicate // error: unknown directive
#if 1 / 0 // error: division by zero
#endif
#else // error: `#else` without `#if`
#error stop here // error: #error stop here
#define VALUE 1
#define VALUE 2 // warning: the macro `VALUE` is redefined
#define ONE(x) x
ONE(1, 2) // error: takes 1 argument, but is given 2

// args: -D LEVEL=3 -D FLAG
// expect 0: 1 2 3 4 5
RWStructuredBuffer<uint> results;

#define IS_DEFINED defined(FLAG)

[numthreads(1, 1, 1)]
void main() {
#if LEVEL < 2
#error too low
#elif LEVEL * 2 == 6 && FLAG && !UNDEFINED
    results[0] = 1;
#elif 1 / 0
#else
#error neither
#endif

#if -1 > 0u && -1 < 0 && (0 && 1 / 0 || 2 << 3 == 16) && 'a' == 97 && true
    results[1] = 2;
#endif

#if 0
    It's not code, "/*" opens nothing, and /* this
#endif
    is */ in a comment.
#if nested
#else
#endif
#else
    results[2] = 3;
#endif

#if IS_DEFINED && __has_include("guarded.h") && !__has_include(<absent.h>)
    results[3] = 4;
#endif

#if __spirv__ && __HLSL_VERSION == 2021 && !defined __SLANG__
    results[4] = 5;
#endif
}

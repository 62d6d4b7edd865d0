// expect 0: 213
#include "guarded.h"
#include "once.h"
#define HEADER "guarded.h"
#include HEADER
#include "..\preprocess\once.h"
#include "Once.H" // warning: the file is spelled `once.h`

RWStructuredBuffer<uint> results;

[numthreads(1, 1, 1)]
void main() {
    uint total = guarded + once;
#include "unguarded.h"
#include "unguarded.h"
#include "unguarded.h"
    results[0] = total;
}

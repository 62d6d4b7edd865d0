// Without the text, `#line` decides the places. A macro's product is at the macro's use.
// args: --debug-only line --remap-path-prefix modules=lib
// expect 0: u32 0 1 3
// snapshot: asm
#include "modules/twice.hlsli"
RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main() {
    data[1] = INCREMENT(data[0]);
#line 700 "generated.fx"
    data[2] = twice(data[1]) + 1;
}

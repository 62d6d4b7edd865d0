// With the text, a place is a line of that text, whatever `#line` says.
// args: dxc -spirv -T cs_6_0 -Zi
// args: dxc -spirv -T cs_6_0 -fspv-debug=line
// args: --debug-only source,line
// expect 0: u32 0 1
// contains: OpSource HLSL 600 %1 "// With the text,
// contains: OpLine %1 13 5
// contains: uint twice(uint x) {
#include "modules/twice.hlsli"
RWStructuredBuffer<uint> data;
#line 700 "generated.fx"
[numthreads(1, 1, 1)] void main() {
    data[1] = 1;
}

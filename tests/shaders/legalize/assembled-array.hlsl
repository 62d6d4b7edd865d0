// An array that is put together from different resources is indexed by a switch around each use.
// bind 0: texture r32u 1x1 u32 5
// bind 1: texture r32u 1x1 u32 8
// bind 2: storage u32 1 0
// bind 3: storage u32 0 0
// expect 2: u32 1 5
// expect 3: u32 8 0
// contains: OpSwitch
Texture2D<uint> first, second;
RWStructuredBuffer<uint> near, far;
[numthreads(2, 1, 1)] void main(uint id : SV_GroupIndex) {
    Texture2D<uint> sources[2] = { first, second };
    RWStructuredBuffer<uint> targets[2] = { near, far };
    uint chosen = near[id];
    targets[chosen][id] = sources[chosen][uint2(0, 0)];
}

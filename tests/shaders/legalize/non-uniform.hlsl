// The mark goes from an index, through arithmetic and a call, to the access and the load of the descriptor.
// bind 0[0]: texture r32u 1x1 u32 5
// bind 0[1]: texture r32u 1x1 u32 8
// expect 1: u32 8 5
// snapshot: ir
// contains: OpCapability SampledImageArrayNonUniformIndexing
Texture2D<uint> textures[2];
[[vk::binding(1)]] RWStructuredBuffer<uint> data;
uint texel(uint index) { return textures[1 - index][uint2(0, 0)]; }
[numthreads(2, 1, 1)] void main(uint id : SV_GroupIndex) { data[id] = texel(NonUniformResourceIndex(id)); }

// Where paths choose elements of one array of resources, the index is merged and the access is built again.
// bind 0[0]: texture r32u 1x1 u32 5
// bind 0[1]: texture r32u 1x1 u32 8
// bind 1: storage u32 1
// expect 1: u32 8
// snapshot: ir
Texture2D<uint> textures[2];
[[vk::binding(1)]] RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main() {
    Texture2D<uint> chosen = textures[0];
    if (data[0] != 0) chosen = textures[1];
    data[0] = chosen[uint2(0, 0)];
}

// Groupshared memory that nothing reads is not written, so what would fill it is not read either.
// bind 0: storage u32 1 2
// expect 0: u32 2 1
// lacks: OpTypeImage
RWStructuredBuffer<uint> data;
Texture2D<uint> depths;
groupshared uint unread[2], swapped[2];
[numthreads(2, 1, 1)] void main(uint id : SV_GroupIndex) {
    unread[id] = depths[uint2(id, 0)];
    swapped[id] = data[id];
    GroupMemoryBarrierWithGroupSync();
    data[id] = swapped[1 - id];
}

// Replaces each run of 64 values by its running totals.

static const uint GroupSize = 64;

RWStructuredBuffer<uint> values : register(u0);
groupshared uint totals[GroupSize];

[numthreads(GroupSize, 1, 1)]
void main(uint index : SV_DispatchThreadID, uint lane : SV_GroupIndex) {
    totals[lane] = values[index];
    [unroll]
    for (uint reach = 1; reach < GroupSize; reach *= 2) {
        GroupMemoryBarrierWithGroupSync();
        uint earlier = lane >= reach ? totals[lane - reach] : 0;
        GroupMemoryBarrierWithGroupSync();
        totals[lane] += earlier;
    }
    values[index] = totals[lane];
}

// bind 0: storage 5 1*63
// expect 0: 5 6 7 8 _*59 68

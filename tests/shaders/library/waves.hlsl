// bind 0: storage u32 0*32
// expect 0: u32 10 0 1 3 2 2 24 2  10 1 2 3 2 1 24 2  10 3 6 3 2 4 24 2  10 6 24 3 2 3 24 2
RWStructuredBuffer<uint> results : register(u0);

[numthreads(4, 1, 1)]
void main(uint index : SV_GroupIndex) {
    uint own = index + 1;
    uint values[] = {
        WaveActiveSum(own), WavePrefixSum(own), WavePrefixProduct(own) * own, WaveReadLaneAt(own, 2),
        WaveActiveCountBits(own > 2), QuadReadAcrossX(own), WaveActiveProduct(float2x2(1, 1, 1, own))[1][1],
        WaveActiveAllEqual(uint2(7, own)).x + !WaveActiveAllEqual(own),
    };
    for (int i = 0; i < 8; i++) results[8 * index + i] = values[i];
}

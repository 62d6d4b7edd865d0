// expect 0: u32 8 7 240 4 8 3 6
RWStructuredBuffer<uint> results;

[numthreads(8, 1, 1)]
void main(uint index : SV_GroupIndex, uint wave : SV_WaveIndex) {
    uint all = WaveGetActiveMask();
    uint values[] = {
        WaveGetLaneEqMask().x, WaveGetLaneLtMask().x, WaveGetLaneGtMask().x & all, _WaveCountBits(WaveGetLaneLeMask()),
        WaveMaskSum(all, 1u) + wave, WavePrefixBitOr(index), WaveMaskReadLaneAt(all, index, 6),
    };
    if (index == 3)
        for (int i = 0; i < 7; i++) results[i] = values[i];
}

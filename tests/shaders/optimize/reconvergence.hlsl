// Code after a loop stays after it, where the lanes that left on different trips are together again.
// expect 0: u32 0 7 7 7 7 7 7 7
RWStructuredBuffer<uint> data;
uint company(uint lane) {
    for (uint i = 0; i <= lane; ++i) {
        if (lane == data[0]) return 0;
    }
    return WaveActiveCountBits(true);
}
[numthreads(8, 1, 1)] void main(uint lane : SV_GroupIndex) { data[lane] = company(lane); }

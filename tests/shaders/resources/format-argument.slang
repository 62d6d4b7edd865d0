// bind 0: image r32u 1x1 u32 7
// expect 0: 3
// contains: R32ui
_Texture<uint, __Shape2D, 0, 0, 0, 1, 0, 0, 37> depth;

[numthreads(1, 1, 1)]
void main() {
    RWTexture2D<uint, 0, 37> same = depth;
    InterlockedMin(same[uint2(0, 0)], 3);
}

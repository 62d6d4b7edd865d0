// Identities that hold for every input fold.
// bind 0: storage u32 6 0x40003c00 0 0 0 0
// expect 0: u32 6 f32 3 u32 11 13 1 6
// snapshot: ir
RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main() {
    uint x = data[0], halves = data[1];
    data[0] = (x * 1 + 0) | (x ^ x);
    data[1] = asuint(f16tof32(halves & 0xffff) + f16tof32(halves >> 16));
    data[2] = x + 7 - 2;
    data[3] = x + 3 + 4;
    data[4] = !(x < 5);
    data[5] = uint4(0, uint2(x, 1).yx, 2).z * uint(sqrt(1.0));
}

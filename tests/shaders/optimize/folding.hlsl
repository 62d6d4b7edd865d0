// Identities that hold for every input fold; those that NaN, infinity or a negative zero would break do not.
// bind 0: storage u32 6 0x80000000 0x7f800000 0 0 0
// expect 0: u32 6 _ _ 13 1 6
// snapshot: ir
RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main() {
    uint x = data[0];
    float zero = asfloat(data[1]), infinite = asfloat(data[2]);
    data[0] = (x * 1 + 0) | (x ^ x);
    data[1] = asuint(zero + 0.0);
    data[2] = asuint(infinite * 0.0);
    data[3] = x + 3 + 4;
    data[4] = !(x < 5);
    data[5] = uint4(0, uint2(x, 1).yx, 2).z * uint(sqrt(1.0));
}

// Equal computations are shared, and so are loads until a store may have come between them.
// bind 0: storage u32 0 4 0
// expect 0: u32 32 4 32
// snapshot: ir
RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main() {
    uint index = data[0];
    data[index] = data[1] * data[1] + data[1] * data[1];
    data[2] = data[0];
}

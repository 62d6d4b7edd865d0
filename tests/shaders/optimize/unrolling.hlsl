// Unrolling makes indices constant, so the array leaves memory. A loop of unknown length stays one.
// bind 0: storage u32 1 2 3 2
// expect 0: u32 3 2 1 8
// snapshot: ir
RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main() {
    uint reversed[3];
    [unroll] for (uint i = 0; i < 3; ++i) reversed[2 - i] = data[i];
    [unroll] for (uint j = 0; j < 3; ++j) data[j] = reversed[j];
    uint count = data[3];
    [unroll] for (uint k = 0; k < count; ++k) data[3] *= 2;
}

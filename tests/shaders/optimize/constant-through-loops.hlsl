// A variable that nested loops assign but never change is still a constant after them.
// bind 0: storage u32 3
// expect 0: u32 10
// snapshot: ir
RWStructuredBuffer<uint> data;
uint scaled(uint x, uint by) { return x * by; }
[numthreads(1, 1, 1)] void main() {
    uint kept = 5;
    for (uint row = 0; row < data[0]; ++row) {
        for (uint column = 0; column < row; ++column) kept = scaled(kept, 1);
    }
    data[0] = 2 * kept;
}

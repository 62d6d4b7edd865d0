// What nothing reads goes: a loop, a variable in memory, a branch on a constant, and the resource that they used.
// bind 0: storage u32 2
// expect 0: u32 3
// snapshot: ir
RWStructuredBuffer<uint> data;
StructuredBuffer<uint> unused;
static const bool DEBUGGING = false;
[numthreads(1, 1, 1)] void main() {
    uint history[8];
    for (uint i = 0; i < 8; ++i) history[i] = unused[i];
    if (DEBUGGING) data[1] = history[data[0]];
    data[0] += 1;
}

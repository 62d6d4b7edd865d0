// Short, harmless arms become a selection. A division, a store or `[branch]` keeps its branch.
// bind 0: storage u32 0 9 0 0 0
// expect 0: u32 0 9 10 9 9
// snapshot: ir
RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main() {
    uint divisor = data[0], x = data[1], hinted = x;
    data[2] = divisor == 0 ? x + 1 : x;
    data[3] = divisor != 0 ? x / divisor : x;
    [branch] if (divisor != 0) hinted += 1;
    data[4] = hinted;
}

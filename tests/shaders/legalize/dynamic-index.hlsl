// A value that is indexed at run time is read from one table, from where it lies, or from a copy if that may change.
// bind 0: storage u32 1 2 3
// bind 1: storage u32 1 0 0
// expect 0: u32 1 0 3
// expect 1: u32 20 2 2
// snapshot: ir
struct Row { uint cells[3]; };
RWStructuredBuffer<Row> rows;
RWStructuredBuffer<uint> data;
static const uint TENS[3] = { 10, 20, 30 };
[numthreads(1, 1, 1)] void main() {
    uint index = data[0];
    data[0] = TENS[index];
    data[1] = rows[0].cells[index];
    Row before = rows[0];
    rows[0].cells[index] = 0;
    data[2] = before.cells[index];
}

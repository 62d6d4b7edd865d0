// `reinterpret` and `sizeof` put each scalar at a multiple of its own size.
// bind 0: storage u32 1065353216 2
// expect 1: u32 12 1 2 1065353216 2147483648
StructuredBuffer<uint2> inputs;
RWStructuredBuffer<uint> results;

struct Record { float weight; uint count; }
struct Wide { double first; int second; }

[numthreads(1, 1, 1)]
void main() {
    results[0] = sizeof(Wide);
    Record record = reinterpret<Record>(inputs[0]);
    results[1] = uint(record.weight);
    results[2] = record.count;
    results[3] = bit_cast<uint2>(record).x;
    results[4] = -2147483648;
}

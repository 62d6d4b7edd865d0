// Variables and their members become values, with results only where paths give different ones.
// bind 0: storage u32 3 5
// expect 0: u32 18 5
// snapshot: ir
RWStructuredBuffer<uint> data;
struct Pair { uint changed, kept; };
[numthreads(1, 1, 1)] void main() {
    Pair pair = { data[0], data[1] };
    for (uint i = 0; i < data[0]; ++i) pair.changed += pair.kept;
    data[0] = pair.changed;
    data[1] = pair.kept;
}

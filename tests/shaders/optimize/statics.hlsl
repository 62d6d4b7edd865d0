// A static that only the entry point uses is promoted like a local, even where it holds a resource.
// bind 0: storage u32 4
// expect 0: u32 6
// lacks: Private
RWStructuredBuffer<uint> data;
static uint calls;
static RWStructuredBuffer<uint> target;
void count() { calls++; }
[numthreads(1, 1, 1)] void main() {
    target = data;
    count();
    count();
    target[0] += calls;
}

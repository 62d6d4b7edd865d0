// Every kind of type, a variable that stays in memory, and a function that stays a function.
// args: -g --layout scalar
// args: slangc -g3 -force-glsl-scalar-layout
// bind 0: storage address 1 u32 1 0
// bind 1: storage u64 0 u32 40 0
// expect 0: u32 _ _ 1 42
// contains: DebugTypePointer
// contains: DebugTypeMatrix
// contains: DebugDeclare
// contains: OpFunctionCall
struct Link {
    Link *next;
    uint value;
};
struct Job {
    Link *first;
    uint index;
    uint result;
};
RWStructuredBuffer<Job> jobs;
enum Side { Left, Right }

[noinline] void add(inout uint sum, uint term) { sum += term; }
T pick<T>(Side side, T left, T right) { return side == Side.Left ? left : right; }

[shader("compute")] [numthreads(1, 1, 1)] void main() {
    Link *link = jobs[0].first;
    uint table[2] = { 1, 1 };
    table[jobs[0].index] = link.value;
    float2x2 scale = float2x2(table[0], 0, 0, table[0]);
    uint sum = table[1];
    add(sum, uint(mul(scale, float2(2, 0)).x));
    jobs[0].result = pick(Side(jobs[0].index), 0u, sum);
}

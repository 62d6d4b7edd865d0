// What a module leaves `extern`, another one supplies.
// expect 0: i32 135
import modules.tuning;

RWStructuredBuffer<int> results;

struct Triple : IGain { static int of(int value) { return 3 * value; } }
export struct Gain : IGain = Triple;
export static const int bias = 5;

[numthreads(1, 1, 1)]
void main() { results[0] = tuned(10); }

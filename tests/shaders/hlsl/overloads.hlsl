// Only what is declared above a call counts, and each minimum-precision type is its own.
// expect 0: i32 1 2 10 16 32 4 5
RWStructuredBuffer<int> results : register(u0);

int pick(float value) { return 1; }
int early() { return pick(1); }
int pick(int value) { return 2; }

int bits(min10float value) { return 10; }
int bits(min16float value) { return 16; }
int bits(float value) { return 32; }

namespace shapes {
    struct Square { int side; };
    int sides(Square square) { return 4; }
    enum Corner { First = 4, Second };
}
using namespace shapes;

[numthreads(1, 1, 1)]
void main() {
    results[0] = early();
    results[1] = pick(1);
    results[2] = bits((min10float)1);
    results[3] = bits((min16float)1 * 2.0);
    results[4] = bits(1.0);
    results[5] = sides((Square)0);
    results[6] = Second;
}

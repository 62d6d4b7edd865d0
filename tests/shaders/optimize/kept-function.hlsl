// A large function that is called from several places stays a function, and takes a variable by its pointer.
// bind 0: storage u32 0 1 2
// expect 0: u32 2048 2049 2050
// contains: OpFunctionCall
RWStructuredBuffer<uint> data;
#define FOUR(x) x x x x
void grow(inout uint x) { FOUR(FOUR(FOUR(FOUR(FOUR(x = max(x + 1, x >> 1); x = min(x + 1, x << 9);))))) }
uint grown(uint x) { return grow(x), x; }
[numthreads(1, 1, 1)] void main() {
    data[0] = grown(data[0]);
    data[1] = grown(data[1]);
    data[2] = grown(data[2]);
}

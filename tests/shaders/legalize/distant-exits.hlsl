// A jump out of several constructs becomes an exit from each in turn, with a flag.
// bind 0: storage u32 6 100
// expect 0: u32 23 0
// snapshot: ir
RWStructuredBuffer<uint> data;
uint factors(uint product) {
    for (uint a = 2; a < 5; ++a) {
        for (uint b = a; b < 5; ++b) {
            if (a * b == product) return 10 * a + b;
        }
    }
    return 0;
}
[numthreads(2, 1, 1)] void main(uint id : SV_GroupIndex) { data[id] = factors(data[id]); }

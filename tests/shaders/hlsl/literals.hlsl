// A literal without a suffix has 64 bits, and takes the type of what it meets.
// bind 0: storage u32 7
// expect 1: u32 256 2147483644 1 3 2 4294967295 6 1
// lacks: Int64
// lacks: Float64
StructuredBuffer<uint> inputs : register(t0);
RWStructuredBuffer<uint> results : register(u1);

uint which(int value) { return 1; }
uint which(float value) { return 2; }
uint which(uint value) { return 3; }

[numthreads(1, 1, 1)]
void main() {
    uint seven = inputs[0];
    results[0] = (1 << 40) >> 32;
    results[1] = (0 - seven) / 2;
    results[2] = which(1);
    results[3] = which(seven + 1);
    results[4] = which(seven * 0.5);
    results[5] = seven > 3 ? -1 : 0;
    results[6] = dot(2.0.xxx, 1.xxx);
    results[7] = 1u << (seven + 25);
}

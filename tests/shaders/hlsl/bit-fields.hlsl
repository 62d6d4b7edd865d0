// bind 0: storage u32 21
// expect 1: u32 5 i32 -3 u32 5 12 1
StructuredBuffer<uint> inputs : register(t0);
RWStructuredBuffer<uint> results : register(u1);

enum Mode : uint { Off, On };
struct Flags {
    uint low : 4; // Each new type starts a word.
    int drift : 4;
    uint wide : 30;
    Mode mode : 2;
};

[numthreads(1, 1, 1)]
void main() {
    Flags flags = { inputs[0], -3, 0, On };
    results[0] = flags.low;
    results[1] = flags.drift;
    flags.drift += 2;
    results[2] = (uint)flags;
    results[3] = sizeof(Flags);
    results[4] = flags.mode;
}

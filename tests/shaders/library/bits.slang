// The bit functions at each width, where Vulkan has only those of 32 bits.
// bind 0: storage u32 240 0
// expect 1: u32 4 4 7 251658240 4294967295 4 36 39 3840 7 3840 15 4294967295 2800 15360 f32 1
StructuredBuffer<uint> inputs;
RWStructuredBuffer<uint> results;

[numthreads(1, 1, 1)]
void main() {
    uint word = inputs[0], zero = inputs[1];
    uint64_t wide = uint64_t(word) << 32;
    uint values[] = {
        countbits(word), firstbitlow(word), firstbithigh(word), reversebits(word), firstbitlow(uint64_t(zero)),
        countbits(wide), firstbitlow(wide), firstbithigh(wide), uint(reversebits(wide) >> 16),
        firstbithigh(~int64_t(word)), reversebits(uint16_t(word)),
        bitfieldExtract(word, 4, 4), uint(bitfieldExtract(int(word), 4, 4)), bitfieldInsert(word, 10u, 8, 4),
        f32tof16(1.0 + zero), asuint(f16tof32(15360 + zero)),
    };
    for (int i = 0; i < 16; i++) results[i] = values[i];
}

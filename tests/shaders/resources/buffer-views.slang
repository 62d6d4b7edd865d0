// Atomics on floats and on wide integers see a byte-address buffer in those types, wherever it was passed.
// bind 0: storage f32 1.5 0 u64 1
// expect 0: f32 5.5 0 u64 12884901888
RWByteAddressBuffer totals;

struct Sink {
    RWByteAddressBuffer buffer;
    void add(uint index) {
        buffer.InterlockedAddF32(0, 1.0);
        buffer.InterlockedMaxU64(8, uint64_t(index) << 32);
    }
}

[numthreads(4, 1, 1)]
void main(uint index : SV_GroupIndex) { Sink(totals).add(index); }

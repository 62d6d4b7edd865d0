// bind 1.0[0]: storage u32 7
// bind 1.0[1]: storage u32 9
// expect 0: u32 9
// contains: Coherent
typedef uint Word [[vk::binding(0, 1)]] coherent __DynamicResource descriptors[2];
RWStructuredBuffer<Word> results;

[numthreads(1, 1, 1)]
void main() {
    RWByteAddressBuffer chosen = descriptors[1];
    results[0] = chosen.Load(0);
}

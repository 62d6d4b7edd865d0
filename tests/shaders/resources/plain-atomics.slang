// bind 0: storage u32 10 0 0
// expect 0: 9 10 15
RWStructuredBuffer<uint> data;

[numthreads(1, 1, 1)]
void main() {
    data[1] = __atomic_add(data[0], 5, MemoryOrder.Relaxed);
    data[2] = __atomic_compare_exchange(data[0], 15, 9);
}

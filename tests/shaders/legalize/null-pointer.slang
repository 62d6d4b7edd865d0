// A null pointer is built by an instruction, and each access through an address has an alignment.
// args: --layout scalar
// bind 0: storage address 1 u64 1
// bind 1: storage u32 9
// expect 0: u64 _ 0
// expect 1: u32 10
// contains: Aligned 4
// lacks: OpConstantNull
RWStructuredBuffer<uint *> pointers;
[shader("compute")] [numthreads(1, 1, 1)] void main() {
    *pointers[0] += 1;
    pointers[1] = nullptr;
}

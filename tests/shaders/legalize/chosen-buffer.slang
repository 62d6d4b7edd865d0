// Slang lets a branch choose between two buffers, with variable pointers.
// bind 0: storage u32 5
// bind 1: storage u32 8
// expect 2: u32 8 5
// contains: OpCapability VariablePointers
StructuredBuffer<uint> first, second;
RWStructuredBuffer<uint> data;
[shader("compute")] [numthreads(2, 1, 1)] void main(uint id : SV_GroupIndex) {
    var chosen = first;
    if (id == 0) chosen = second;
    data[id] = chosen[0];
}

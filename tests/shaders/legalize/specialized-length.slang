// A length may be any integer expression over specialization constants.
// spec 0: i32 3
// expect 0: u32 6
// contains: OpSpecConstantOp
[vk::constant_id(0)] const int COUNT = 0;
groupshared uint cells[COUNT > 0 ? 2 * COUNT : 1];
RWStructuredBuffer<uint> data;
[shader("compute")] [numthreads(1, 1, 1)] void main() {
    for (int i = 0; i < 2 * COUNT; ++i) cells[i] = i + 1;
    data[0] = cells[5];
}

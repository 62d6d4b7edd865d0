// bind 0: storage i32 0 100 -100 0 0
// bind 1: storage u32 0 7
// expect 0: i32 10 -4 -1 15 10
// expect 1: u32 4 9
RWStructuredBuffer<int> numbers : register(u0);
RWByteAddressBuffer bytes : register(u1);
groupshared int sum;

void add(inout int total, int amount) { InterlockedAdd(total, amount); }

[numthreads(4, 1, 1)]
void main(int index : SV_GroupIndex) {
    if (index == 0) sum = 0;
    GroupMemoryBarrierWithGroupSync();
    add(numbers[0], index + 1);
    add(sum, index + 1);
    InterlockedMin(numbers[1], -index - 1);
    InterlockedMax(numbers[2], -index - 1);
    InterlockedOr(numbers[3], 1 << index);
    bytes.InterlockedAdd(0, 1);
    bytes.InterlockedCompareStore(4, 7, 9);
    GroupMemoryBarrierWithGroupSync();
    numbers[4] = sum;
}

// Before SPIR-V 1.4, a selection between vectors needs a vector of conditions.
// args: --target-env vulkan1.0
// args: dxc -spirv -T cs_6_0 -fspv-target-env=vulkan1.1
// bind 0: storage u32 1 2 3 4
// expect 0: u32 3 4 3 4
// contains: OpSelect
RWStructuredBuffer<uint2> data;
[numthreads(1, 1, 1)] void main() {
    uint2 left = data[0], right = data[1];
    data[0] = left.x > right.x ? left : right;
}

// In the Vulkan memory model, each access to a coherent buffer says so itself.
// args: dxc -spirv -T cs_6_0 -fspv-use-vulkan-memory-model -fspv-target-env=vulkan1.2
// bind 0: storage u32 4 0
// expect 0: u32 4 5
// contains: MakePointerVisible|NonPrivatePointer
// contains: MakePointerAvailable|NonPrivatePointer
// lacks: Coherent
globallycoherent RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main() {
    data[1] = data[0] + 1;
    DeviceMemoryBarrier();
}

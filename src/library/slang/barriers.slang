// Barriers.

void GroupMemoryBarrier() {
    spirv_asm { OpMemoryBarrier Workgroup AcquireRelease|WorkgroupMemory };
}
void GroupMemoryBarrierWithGroupSync() {
    spirv_asm { OpControlBarrier Workgroup Workgroup AcquireRelease|WorkgroupMemory };
}
void DeviceMemoryBarrier() {
    spirv_asm { OpMemoryBarrier Device AcquireRelease|UniformMemory|ImageMemory };
}
void DeviceMemoryBarrierWithGroupSync() {
    spirv_asm { OpControlBarrier Workgroup Device AcquireRelease|UniformMemory|ImageMemory };
}
void AllMemoryBarrier() {
    spirv_asm { OpMemoryBarrier Device AcquireRelease|UniformMemory|ImageMemory|WorkgroupMemory };
}
void AllMemoryBarrierWithGroupSync() {
    spirv_asm { OpControlBarrier Workgroup Device AcquireRelease|UniformMemory|ImageMemory|WorkgroupMemory };
}
[__only(slang)] void GroupMemoryBarrierWithWaveSync() {
    spirv_asm { OpControlBarrier Subgroup Subgroup AcquireRelease|WorkgroupMemory };
}
[__only(slang)] void AllMemoryBarrierWithWaveSync() {
    spirv_asm { OpControlBarrier Subgroup Subgroup AcquireRelease|UniformMemory|ImageMemory|WorkgroupMemory };
}

[__only(slang)] T workgroupUniformLoad<T>(__ref T variable) {
    GroupMemoryBarrierWithGroupSync();
    T value = variable;
    GroupMemoryBarrierWithGroupSync();
    return value;
}

static const uint UAV_MEMORY = 1;
static const uint GROUP_SHARED_MEMORY = 2;
static const uint ALL_MEMORY = 15;
static const uint GROUP_SYNC = 1;
static const uint GROUP_SCOPE = 2;
static const uint DEVICE_SCOPE = 4;

void Barrier(uint memory, uint semantics) {
    let orders = (memory & UAV_MEMORY) != 0 && (semantics & (GROUP_SCOPE | DEVICE_SCOPE)) != 0;
    if ((semantics & GROUP_SYNC) != 0) {
        if (orders) AllMemoryBarrierWithGroupSync();
        else GroupMemoryBarrierWithGroupSync();
    } else {
        if (orders) DeviceMemoryBarrier();
        if ((memory & GROUP_SHARED_MEMORY) != 0 && (semantics & GROUP_SCOPE) != 0) GroupMemoryBarrier();
    }
}
void Barrier<Resource : IOpaqueDescriptor>(Resource resource, uint semantics) { Barrier(UAV_MEMORY, semantics); }

// contains: VulkanMemoryModelDeviceScope
uniform int* source;
uniform int* target;

[numthreads(1, 1, 1)]
void main() { storeCoherent<4, MemoryScope.Device>(target, loadCoherent<4, MemoryScope.Device>(source)); }

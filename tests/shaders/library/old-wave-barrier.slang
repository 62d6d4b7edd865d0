// args: --target-env vulkan1.0
// contains: SubgroupVoteKHR
[numthreads(8, 1, 1)]
void main() { GroupMemoryBarrierWithWaveSync(); }

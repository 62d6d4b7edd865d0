// contains: PartitionedInclusiveScan
// contains: PartitionedExclusiveScan
// contains: OpGroupNonUniformQuadAnyKHR
// contains: MaximallyReconvergesKHR
RWStructuredBuffer<uint> results;

[numthreads(8, 1, 1)]
void main(uint index : SV_GroupIndex) {
    uint4 peers = WaveMatch(index & 1);
    results[index] = WaveMultiPrefixInclusiveSum(index, peers) + WaveMultiPrefixExclusiveMax(index, peers)
        + WaveClusteredRotate(index, 1, 4) + uint(QuadAny(index == 0));
}

// Operations across a wave or a quad.

uint WaveGetLaneCount() { return spirv_asm { result : $$uint = OpLoad builtin(SubgroupSize : uint) }; }
uint WaveGetLaneIndex() { return spirv_asm { result : $$uint = OpLoad builtin(SubgroupLocalInvocationId : uint) }; }
uint GetGroupWaveCount() { return spirv_asm { result : $$uint = OpLoad builtin(NumSubgroups : uint) }; }
uint GetGroupWaveIndex() { return spirv_asm { result : $$uint = OpLoad builtin(SubgroupId : uint) }; }
[__only(slang)] uint WaveGetNumWaves() { return GetGroupWaveCount(); }
[__only(slang)] uint WaveGetWaveIndex() { return GetGroupWaveIndex(); }

bool WaveIsFirstLane() { return spirv_asm { result : $$bool = OpGroupNonUniformElect Subgroup }; }
bool WaveActiveAnyTrue(bool x) { return spirv_asm { result : $$bool = OpGroupNonUniformAny Subgroup $x }; }
bool WaveActiveAllTrue(bool x) { return spirv_asm { result : $$bool = OpGroupNonUniformAll Subgroup $x }; }
uint4 WaveActiveBallot(bool x) { return spirv_asm { result : $$uint4 = OpGroupNonUniformBallot Subgroup $x }; }

uint WaveActiveCountBits(bool x) {
    uint4 ballot = WaveActiveBallot(x);
    return spirv_asm { result : $$uint = OpGroupNonUniformBallotBitCount Subgroup Reduce $ballot };
}
uint WavePrefixCountBits(bool x) {
    uint4 ballot = WaveActiveBallot(x);
    return spirv_asm { result : $$uint = OpGroupNonUniformBallotBitCount Subgroup ExclusiveScan $ballot };
}

[__elementwise] T WaveReadLaneFirst<T : __Plain>(T x) {
    return spirv_asm { result : $$T = OpGroupNonUniformBroadcastFirst Subgroup $x };
}
[__elementwise] T WaveReadLaneAt<T : __Plain>(T x, uint lane) {
    return spirv_asm { result : $$T = OpGroupNonUniformShuffle Subgroup $x $lane };
}
[__only(slang)] T WaveShuffle<T : __Plain>(T x, uint lane) { return WaveReadLaneAt(x, lane); }
[__only(slang)] T WaveBroadcastLaneAt<T : __Plain>(T x, uint lane) { return WaveReadLaneAt(x, lane); }
[__only(slang)] [__elementwise] T WaveRotate<T : __Plain>(T x, uint delta) {
    return spirv_asm { result : $$T = OpGroupNonUniformRotateKHR Subgroup $x $delta };
}
[__only(slang)] T WaveClusteredRotate<T : __PlainVectors>(T x, uint delta, uint clusterSize) {
    return spirv_asm { result : $$T = OpGroupNonUniformRotateKHR Subgroup $x $delta $clusterSize };
}

bool __allEqual<T : __PlainVectors>(T x) { return spirv_asm { result : $$bool = OpGroupNonUniformAllEqual Subgroup $x }; }
[__only(hlsl)] bool WaveActiveAllEqual<T : __Scalars>(T x) { return __allEqual(x); }
[__only(hlsl)] vector<bool, N> WaveActiveAllEqual<T : __Scalars, let N : int>(vector<T, N> x) { return __eachEqual(x); }
[__only(hlsl)] matrix<bool, R, C> WaveActiveAllEqual<T : __Scalars, let R : int, let C : int>(matrix<T, R, C> x) {
    matrix<bool, R, C> equal;
    [ForceUnroll] for (int i = 0; i < R; i++) equal[i] = __eachEqual(x[i]);
    return equal;
}
vector<bool, N> __eachEqual<T : __Scalars, let N : int>(vector<T, N> x) {
    vector<bool, N> equal;
    [ForceUnroll] for (int i = 0; i < N; i++) equal[i] = __allEqual(x[i]);
    return equal;
}
[__only(slang)] bool WaveActiveAllEqual<T : __Plain>(T x) { return WaveActiveAllTrue(all(x == WaveReadLaneFirst(x))); }

uint4 WaveMatch<T : __PlainVectors>(T x) { return spirv_asm { result : $$uint4 = OpGroupNonUniformPartitionNV $x }; }
uint4 WaveMatch<T : __Scalars, let R : int, let C : int>(matrix<T, R, C> x) {
    uint4 lanes = WaveMatch(x[0]);
    [ForceUnroll] for (int i = 1; i < R; i++) lanes &= WaveMatch(x[i]);
    return lanes;
}

// Each of these is one group instruction, chosen by the name of the function and the kind of its elements.
[__elementwise] [__intrinsic(WaveReduce)] T WaveActiveSum<T : __Numbers>(T x);
[__elementwise] [__intrinsic(WaveReduce)] T WaveActiveProduct<T : __Numbers>(T x);
[__elementwise] [__intrinsic(WaveReduce)] T WaveActiveMin<T : __Numbers>(T x);
[__elementwise] [__intrinsic(WaveReduce)] T WaveActiveMax<T : __Numbers>(T x);
[__elementwise] [__intrinsic(WaveReduce)] T WaveActiveBitAnd<T : __Integers>(T x);
[__elementwise] [__intrinsic(WaveReduce)] T WaveActiveBitOr<T : __Integers>(T x);
[__elementwise] [__intrinsic(WaveReduce)] T WaveActiveBitXor<T : __Integers>(T x);
[__elementwise] [__intrinsic(WavePrefix)] T WavePrefixSum<T : __Numbers>(T x);
[__elementwise] [__intrinsic(WavePrefix)] T WavePrefixProduct<T : __Numbers>(T x);
[__elementwise] [__intrinsic(WavePrefix)] T WaveMultiPrefixSum<T : __Numbers>(T x, uint4 lanes);
[__elementwise] [__intrinsic(WavePrefix)] T WaveMultiPrefixProduct<T : __Numbers>(T x, uint4 lanes);
[__elementwise] [__intrinsic(WavePrefix)] T WaveMultiPrefixBitAnd<T : __Integers>(T x, uint4 lanes);
[__elementwise] [__intrinsic(WavePrefix)] T WaveMultiPrefixBitOr<T : __Integers>(T x, uint4 lanes);
[__elementwise] [__intrinsic(WavePrefix)] T WaveMultiPrefixBitXor<T : __Integers>(T x, uint4 lanes);
uint WaveMultiPrefixCountBits(bool x, uint4 lanes) { return WaveMultiPrefixSum(uint(x), lanes); }

[__elementwise] T QuadReadLaneAt<T : __Plain>(T x, uint lane) {
    return spirv_asm { result : $$T = OpGroupNonUniformQuadBroadcast Subgroup $x $lane };
}
[__elementwise] T QuadReadAcrossX<T : __Plain>(T x) {
    return spirv_asm { result : $$T = OpGroupNonUniformQuadSwap Subgroup $x $(0u) };
}
[__elementwise] T QuadReadAcrossY<T : __Plain>(T x) {
    return spirv_asm { result : $$T = OpGroupNonUniformQuadSwap Subgroup $x $(1u) };
}
[__elementwise] T QuadReadAcrossDiagonal<T : __Plain>(T x) {
    return spirv_asm { result : $$T = OpGroupNonUniformQuadSwap Subgroup $x $(2u) };
}
[__only(hlsl)] bool QuadAny(bool x) {
    bool pair = x | QuadReadAcrossX(x);
    return pair | QuadReadAcrossY(pair);
}
[__only(hlsl)] bool QuadAll(bool x) {
    bool pair = x & QuadReadAcrossX(x);
    return pair & QuadReadAcrossY(pair);
}
[__only(slang)] bool QuadAny(bool x) {
    return spirv_asm { OpExecutionMode __entryPoint MaximallyReconvergesKHR; result : $$bool = OpGroupNonUniformQuadAnyKHR $x };
}
[__only(slang)] bool QuadAll(bool x) {
    return spirv_asm { OpExecutionMode __entryPoint MaximallyReconvergesKHR; result : $$bool = OpGroupNonUniformQuadAllKHR $x };
}

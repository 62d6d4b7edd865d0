// Barriers, and operations across a wave or a quad.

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
[__only(slang)] [__elementwise] [__intrinsic(WavePrefix)] T WavePrefixMin<T : __Numbers>(T x);
[__only(slang)] [__elementwise] [__intrinsic(WavePrefix)] T WavePrefixMax<T : __Numbers>(T x);
[__only(slang)] [__elementwise] [__intrinsic(WavePrefix)] T WavePrefixBitAnd<T : __Integers>(T x);
[__only(slang)] [__elementwise] [__intrinsic(WavePrefix)] T WavePrefixBitOr<T : __Integers>(T x);
[__only(slang)] [__elementwise] [__intrinsic(WavePrefix)] T WavePrefixBitXor<T : __Integers>(T x);
[__elementwise] [__intrinsic(WavePrefix)] T WaveMultiPrefixSum<T : __Numbers>(T x, uint4 lanes);
[__elementwise] [__intrinsic(WavePrefix)] T WaveMultiPrefixProduct<T : __Numbers>(T x, uint4 lanes);
[__only(slang)] [__elementwise] [__intrinsic(WavePrefix)] T WaveMultiPrefixMin<T : __Numbers>(T x, uint4 lanes);
[__only(slang)] [__elementwise] [__intrinsic(WavePrefix)] T WaveMultiPrefixMax<T : __Numbers>(T x, uint4 lanes);
[__elementwise] [__intrinsic(WavePrefix)] T WaveMultiPrefixBitAnd<T : __Integers>(T x, uint4 lanes);
[__elementwise] [__intrinsic(WavePrefix)] T WaveMultiPrefixBitOr<T : __Integers>(T x, uint4 lanes);
[__elementwise] [__intrinsic(WavePrefix)] T WaveMultiPrefixBitXor<T : __Integers>(T x, uint4 lanes);
[__only(slang)] [__elementwise] [__intrinsic(WaveReduce)] T WaveMultiSum<T : __Numbers>(T x, uint4 lanes);
[__only(slang)] [__elementwise] [__intrinsic(WaveReduce)] T WaveMultiProduct<T : __Numbers>(T x, uint4 lanes);
[__only(slang)] [__elementwise] [__intrinsic(WaveReduce)] T WaveMultiMin<T : __Numbers>(T x, uint4 lanes);
[__only(slang)] [__elementwise] [__intrinsic(WaveReduce)] T WaveMultiMax<T : __Numbers>(T x, uint4 lanes);
[__only(slang)] [__elementwise] [__intrinsic(WaveReduce)] T WaveMultiBitAnd<T : __Integers>(T x, uint4 lanes);
[__only(slang)] [__elementwise] [__intrinsic(WaveReduce)] T WaveMultiBitOr<T : __Integers>(T x, uint4 lanes);
[__only(slang)] [__elementwise] [__intrinsic(WaveReduce)] T WaveMultiBitXor<T : __Integers>(T x, uint4 lanes);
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
bool QuadAny(bool x) {
    bool pair = x | QuadReadAcrossX(x);
    return pair | QuadReadAcrossY(pair);
}
bool QuadAll(bool x) { return !QuadAny(!x); }

// Slang's forms with a mask of lanes. On Vulkan the active lanes are the mask.
[__only(slang)] typealias WaveMask = uint;
[__only(slang)] uint4 WaveGetActiveMulti() { return WaveActiveBallot(true); }
[__only(slang)] uint4 WaveGetConvergedMulti() { return WaveActiveBallot(true); }
[__only(slang)] uint WaveGetActiveMask() { return WaveActiveBallot(true).x; }
[__only(slang)] uint WaveGetConvergedMask() { return WaveActiveBallot(true).x; }
[__only(slang)] uint WaveMaskBallot(uint mask, bool x) { return WaveActiveBallot(x).x; }
[__only(slang)] bool WaveMaskIsFirstLane(uint mask) { return WaveIsFirstLane(); }
[__only(slang)] bool WaveMaskAnyTrue(uint mask, bool x) { return WaveActiveAnyTrue(x); }
[__only(slang)] bool WaveMaskAllTrue(uint mask, bool x) { return WaveActiveAllTrue(x); }
[__only(slang)] uint WaveMaskCountBits(uint mask, bool x) { return WaveActiveCountBits(x); }
[__only(slang)] uint WaveMaskPrefixCountBits(uint mask, bool x) { return WavePrefixCountBits(x); }
[__only(slang)] bool WaveMaskAllEqual<T : __Plain>(uint mask, T x) { return WaveActiveAllEqual(x); }
[__only(slang)] uint WaveMaskMatch<T : __PlainVectors>(uint mask, T x) { return WaveMatch(x).x; }
[__only(slang)] T WaveMaskReadLaneFirst<T : __Plain>(uint mask, T x) { return WaveReadLaneFirst(x); }
[__only(slang)] T WaveMaskReadLaneAt<T : __Plain>(uint mask, T x, uint lane) { return WaveReadLaneAt(x, lane); }
[__only(slang)] T WaveMaskShuffle<T : __Plain>(uint mask, T x, uint lane) { return WaveReadLaneAt(x, lane); }
[__only(slang)] T WaveMaskBroadcastLaneAt<T : __Plain>(uint mask, T x, uint lane) { return WaveReadLaneAt(x, lane); }
[__only(slang)] T WaveMaskSum<T : __Numbers>(uint mask, T x) { return WaveActiveSum(x); }
[__only(slang)] T WaveMaskProduct<T : __Numbers>(uint mask, T x) { return WaveActiveProduct(x); }
[__only(slang)] T WaveMaskMin<T : __Numbers>(uint mask, T x) { return WaveActiveMin(x); }
[__only(slang)] T WaveMaskMax<T : __Numbers>(uint mask, T x) { return WaveActiveMax(x); }
[__only(slang)] T WaveMaskBitAnd<T : __Integers>(uint mask, T x) { return WaveActiveBitAnd(x); }
[__only(slang)] T WaveMaskBitOr<T : __Integers>(uint mask, T x) { return WaveActiveBitOr(x); }
[__only(slang)] T WaveMaskBitXor<T : __Integers>(uint mask, T x) { return WaveActiveBitXor(x); }
[__only(slang)] T WaveMaskPrefixSum<T : __Numbers>(uint mask, T x) { return WavePrefixSum(x); }
[__only(slang)] T WaveMaskPrefixProduct<T : __Numbers>(uint mask, T x) { return WavePrefixProduct(x); }
[__only(slang)] T WaveMaskPrefixMin<T : __Numbers>(uint mask, T x) { return WavePrefixMin(x); }
[__only(slang)] T WaveMaskPrefixMax<T : __Numbers>(uint mask, T x) { return WavePrefixMax(x); }
[__only(slang)] T WaveMaskPrefixBitAnd<T : __Integers>(uint mask, T x) { return WavePrefixBitAnd(x); }
[__only(slang)] T WaveMaskPrefixBitOr<T : __Integers>(uint mask, T x) { return WavePrefixBitOr(x); }
[__only(slang)] T WaveMaskPrefixBitXor<T : __Integers>(uint mask, T x) { return WavePrefixBitXor(x); }

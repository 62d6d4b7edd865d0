// Slang's further scans across a wave, and its operations on masks of lanes.

[__only(slang)];

uint4 WaveGetLaneEqMask() { return spirv_asm { result : $$uint4 = OpLoad builtin(SubgroupEqMask : uint4) }; }
uint4 WaveGetLaneGeMask() { return spirv_asm { result : $$uint4 = OpLoad builtin(SubgroupGeMask : uint4) }; }
uint4 WaveGetLaneGtMask() { return spirv_asm { result : $$uint4 = OpLoad builtin(SubgroupGtMask : uint4) }; }
uint4 WaveGetLaneLeMask() { return spirv_asm { result : $$uint4 = OpLoad builtin(SubgroupLeMask : uint4) }; }
uint4 WaveGetLaneLtMask() { return spirv_asm { result : $$uint4 = OpLoad builtin(SubgroupLtMask : uint4) }; }
uint _WaveCountBits(uint4 lanes) { return dot(countbits(lanes), uint4(1)); }

[__elementwise] [__intrinsic(WavePrefix)] T WavePrefixMin<T : __Numbers>(T x);
[__elementwise] [__intrinsic(WavePrefix)] T WavePrefixMax<T : __Numbers>(T x);
[__elementwise] [__intrinsic(WavePrefix)] T WavePrefixBitAnd<T : __Integers>(T x);
[__elementwise] [__intrinsic(WavePrefix)] T WavePrefixBitOr<T : __Integers>(T x);
[__elementwise] [__intrinsic(WavePrefix)] T WavePrefixBitXor<T : __Integers>(T x);
[__elementwise] [__intrinsic(WavePrefix)] T WaveMultiPrefixMin<T : __Numbers>(T x, uint4 lanes);
[__elementwise] [__intrinsic(WavePrefix)] T WaveMultiPrefixMax<T : __Numbers>(T x, uint4 lanes);
[__elementwise] [__intrinsic(WaveReduce)] T WaveMultiSum<T : __Numbers>(T x, uint4 lanes);
[__elementwise] [__intrinsic(WaveReduce)] T WaveMultiProduct<T : __Numbers>(T x, uint4 lanes);
[__elementwise] [__intrinsic(WaveReduce)] T WaveMultiMin<T : __Numbers>(T x, uint4 lanes);
[__elementwise] [__intrinsic(WaveReduce)] T WaveMultiMax<T : __Numbers>(T x, uint4 lanes);
[__elementwise] [__intrinsic(WaveReduce)] T WaveMultiBitAnd<T : __Integers>(T x, uint4 lanes);
[__elementwise] [__intrinsic(WaveReduce)] T WaveMultiBitOr<T : __Integers>(T x, uint4 lanes);
[__elementwise] [__intrinsic(WaveReduce)] T WaveMultiBitXor<T : __Integers>(T x, uint4 lanes);
[__elementwise] [__intrinsic(WavePrefix)] T WaveMultiPrefixInclusiveSum<T : __Numbers>(T x, uint4 lanes);
[__elementwise] [__intrinsic(WavePrefix)] T WaveMultiPrefixInclusiveProduct<T : __Numbers>(T x, uint4 lanes);
[__elementwise] [__intrinsic(WavePrefix)] T WaveMultiPrefixInclusiveMin<T : __Numbers>(T x, uint4 lanes);
[__elementwise] [__intrinsic(WavePrefix)] T WaveMultiPrefixInclusiveMax<T : __Numbers>(T x, uint4 lanes);
[__elementwise] [__intrinsic(WavePrefix)] T WaveMultiPrefixInclusiveBitAnd<T : __Integers>(T x, uint4 lanes);
[__elementwise] [__intrinsic(WavePrefix)] T WaveMultiPrefixInclusiveBitOr<T : __Integers>(T x, uint4 lanes);
[__elementwise] [__intrinsic(WavePrefix)] T WaveMultiPrefixInclusiveBitXor<T : __Integers>(T x, uint4 lanes);
[__elementwise] [__intrinsic(WavePrefix)] T WaveMultiPrefixExclusiveSum<T : __Numbers>(T x, uint4 lanes);
[__elementwise] [__intrinsic(WavePrefix)] T WaveMultiPrefixExclusiveProduct<T : __Numbers>(T x, uint4 lanes);
[__elementwise] [__intrinsic(WavePrefix)] T WaveMultiPrefixExclusiveMin<T : __Numbers>(T x, uint4 lanes);
[__elementwise] [__intrinsic(WavePrefix)] T WaveMultiPrefixExclusiveMax<T : __Numbers>(T x, uint4 lanes);
[__elementwise] [__intrinsic(WavePrefix)] T WaveMultiPrefixExclusiveBitAnd<T : __Integers>(T x, uint4 lanes);
[__elementwise] [__intrinsic(WavePrefix)] T WaveMultiPrefixExclusiveBitOr<T : __Integers>(T x, uint4 lanes);
[__elementwise] [__intrinsic(WavePrefix)] T WaveMultiPrefixExclusiveBitXor<T : __Integers>(T x, uint4 lanes);

// On Vulkan the active lanes are the mask.
typealias WaveMask = uint;
uint4 WaveGetActiveMulti() { return WaveActiveBallot(true); }
uint4 WaveGetConvergedMulti() { return WaveActiveBallot(true); }
uint WaveGetActiveMask() { return WaveActiveBallot(true).x; }
uint WaveGetConvergedMask() { return WaveActiveBallot(true).x; }
uint WaveMaskBallot(uint mask, bool x) { return WaveActiveBallot(x).x; }
bool WaveMaskIsFirstLane(uint mask) { return WaveIsFirstLane(); }
bool WaveMaskAnyTrue(uint mask, bool x) { return WaveActiveAnyTrue(x); }
bool WaveMaskAllTrue(uint mask, bool x) { return WaveActiveAllTrue(x); }
uint WaveMaskCountBits(uint mask, bool x) { return WaveActiveCountBits(x); }
uint WaveMaskPrefixCountBits(uint mask, bool x) { return WavePrefixCountBits(x); }
bool WaveMaskAllEqual<T : __Plain>(uint mask, T x) { return WaveActiveAllEqual(x); }
uint WaveMaskMatch<T : __PlainVectors>(uint mask, T x) { return WaveMatch(x).x; }
T WaveMaskReadLaneFirst<T : __Plain>(uint mask, T x) { return WaveReadLaneFirst(x); }
T WaveMaskReadLaneAt<T : __Plain>(uint mask, T x, uint lane) { return WaveReadLaneAt(x, lane); }
T WaveMaskShuffle<T : __Plain>(uint mask, T x, uint lane) { return WaveReadLaneAt(x, lane); }
T WaveMaskBroadcastLaneAt<T : __Plain>(uint mask, T x, uint lane) { return WaveReadLaneAt(x, lane); }
T WaveMaskSum<T : __Numbers>(uint mask, T x) { return WaveActiveSum(x); }
T WaveMaskProduct<T : __Numbers>(uint mask, T x) { return WaveActiveProduct(x); }
T WaveMaskMin<T : __Numbers>(uint mask, T x) { return WaveActiveMin(x); }
T WaveMaskMax<T : __Numbers>(uint mask, T x) { return WaveActiveMax(x); }
T WaveMaskBitAnd<T : __Integers>(uint mask, T x) { return WaveActiveBitAnd(x); }
T WaveMaskBitOr<T : __Integers>(uint mask, T x) { return WaveActiveBitOr(x); }
T WaveMaskBitXor<T : __Integers>(uint mask, T x) { return WaveActiveBitXor(x); }
T WaveMaskPrefixSum<T : __Numbers>(uint mask, T x) { return WavePrefixSum(x); }
T WaveMaskPrefixProduct<T : __Numbers>(uint mask, T x) { return WavePrefixProduct(x); }
T WaveMaskPrefixMin<T : __Numbers>(uint mask, T x) { return WavePrefixMin(x); }
T WaveMaskPrefixMax<T : __Numbers>(uint mask, T x) { return WavePrefixMax(x); }
T WaveMaskPrefixBitAnd<T : __Integers>(uint mask, T x) { return WavePrefixBitAnd(x); }
T WaveMaskPrefixBitOr<T : __Integers>(uint mask, T x) { return WavePrefixBitOr(x); }
T WaveMaskPrefixBitXor<T : __Integers>(uint mask, T x) { return WavePrefixBitXor(x); }

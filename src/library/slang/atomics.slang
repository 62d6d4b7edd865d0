// Atomic operations. Each acts on its `destination`, or on the word of a byte-address buffer at `address`.

[__intrinsic(AtomicAdd)] T __atomicAdd<T : IAtomicable>(__ref T destination, T value);

[__intrinsic(AtomicAdd)] void InterlockedAdd<T : IAtomicable>(__ref T destination, T value);
[__intrinsic(AtomicAdd)] void InterlockedAdd<T : IAtomicable>(__ref T destination, T value, out T original);
[__intrinsic(AtomicMin)] void InterlockedMin<T : IAtomicable>(__ref T destination, T value);
[__intrinsic(AtomicMin)] void InterlockedMin<T : IAtomicable>(__ref T destination, T value, out T original);
[__intrinsic(AtomicMax)] void InterlockedMax<T : IAtomicable>(__ref T destination, T value);
[__intrinsic(AtomicMax)] void InterlockedMax<T : IAtomicable>(__ref T destination, T value, out T original);
[__intrinsic(AtomicAnd)] void InterlockedAnd<T : IBitAtomicable>(__ref T destination, T value);
[__intrinsic(AtomicAnd)] void InterlockedAnd<T : IBitAtomicable>(__ref T destination, T value, out T original);
[__intrinsic(AtomicOr)] void InterlockedOr<T : IBitAtomicable>(__ref T destination, T value);
[__intrinsic(AtomicOr)] void InterlockedOr<T : IBitAtomicable>(__ref T destination, T value, out T original);
[__intrinsic(AtomicXor)] void InterlockedXor<T : IBitAtomicable>(__ref T destination, T value);
[__intrinsic(AtomicXor)] void InterlockedXor<T : IBitAtomicable>(__ref T destination, T value, out T original);
[__intrinsic(AtomicExchange)] void InterlockedExchange<T : IAtomicable>(__ref T destination, T value);
[__intrinsic(AtomicExchange)] void InterlockedExchange<T : IAtomicable>(__ref T destination, T value, out T original);
[__intrinsic(AtomicCompareExchange)] void InterlockedCompareStore<T : IBitAtomicable>(__ref T destination, T compare, T value);
[__intrinsic(AtomicCompareExchange)]
void InterlockedCompareExchange<T : IBitAtomicable>(__ref T destination, T compare, T value, out T original);

extension<B : __WritableBytes> B {
    [__intrinsic(AtomicAdd)] void InterlockedAdd(uint address, uint value);
    [__intrinsic(AtomicAdd)] void InterlockedAdd(uint address, uint value, out uint original);
    [__intrinsic(AtomicAdd)] void InterlockedAdd64(uint address, uint64_t value);
    [__intrinsic(AtomicAdd)] void InterlockedAdd64(uint address, uint64_t value, out uint64_t original);
    [__intrinsic(AtomicAnd)] void InterlockedAnd(uint address, uint value);
    [__intrinsic(AtomicAnd)] void InterlockedAnd(uint address, uint value, out uint original);
    [__intrinsic(AtomicAnd)] void InterlockedAnd64(uint address, uint64_t value);
    [__intrinsic(AtomicAnd)] void InterlockedAnd64(uint address, uint64_t value, out uint64_t original);
    [__intrinsic(AtomicOr)] void InterlockedOr(uint address, uint value);
    [__intrinsic(AtomicOr)] void InterlockedOr(uint address, uint value, out uint original);
    [__intrinsic(AtomicOr)] void InterlockedOr64(uint address, uint64_t value);
    [__intrinsic(AtomicOr)] void InterlockedOr64(uint address, uint64_t value, out uint64_t original);
    [__intrinsic(AtomicXor)] void InterlockedXor(uint address, uint value);
    [__intrinsic(AtomicXor)] void InterlockedXor(uint address, uint value, out uint original);
    [__intrinsic(AtomicXor)] void InterlockedXor64(uint address, uint64_t value);
    [__intrinsic(AtomicXor)] void InterlockedXor64(uint address, uint64_t value, out uint64_t original);
    [__intrinsic(AtomicExchange)] void InterlockedExchange(uint address, uint value);
    [__intrinsic(AtomicExchange)] void InterlockedExchange(uint address, uint value, out uint original);
    [__intrinsic(AtomicExchange)] void InterlockedExchange64(uint address, uint64_t value);
    [__intrinsic(AtomicExchange)] void InterlockedExchange64(uint address, uint64_t value, out uint64_t original);
    [__intrinsic(AtomicMin)] void InterlockedMin(uint address, uint value);
    [__intrinsic(AtomicMin)] void InterlockedMin(uint address, uint value, out uint original);
    [__only(hlsl)] [__intrinsic(AtomicMin)] void InterlockedMin(uint address, int value);
    [__only(hlsl)] [__intrinsic(AtomicMin)] void InterlockedMin(uint address, int value, out int original);
    [__intrinsic(AtomicMin)] void InterlockedMin64(uint address, uint64_t value);
    [__intrinsic(AtomicMin)] void InterlockedMin64(uint address, uint64_t value, out uint64_t original);
    [__intrinsic(AtomicMin)] void InterlockedMin64(uint address, int64_t value);
    [__intrinsic(AtomicMin)] void InterlockedMin64(uint address, int64_t value, out int64_t original);
    [__intrinsic(AtomicMax)] void InterlockedMax(uint address, uint value);
    [__intrinsic(AtomicMax)] void InterlockedMax(uint address, uint value, out uint original);
    [__only(hlsl)] [__intrinsic(AtomicMax)] void InterlockedMax(uint address, int value);
    [__only(hlsl)] [__intrinsic(AtomicMax)] void InterlockedMax(uint address, int value, out int original);
    [__intrinsic(AtomicMax)] void InterlockedMax64(uint address, uint64_t value);
    [__intrinsic(AtomicMax)] void InterlockedMax64(uint address, uint64_t value, out uint64_t original);
    [__intrinsic(AtomicMax)] void InterlockedMax64(uint address, int64_t value);
    [__intrinsic(AtomicMax)] void InterlockedMax64(uint address, int64_t value, out int64_t original);
    [__intrinsic(AtomicCompareExchange)] void InterlockedCompareStore(uint address, uint compare, uint value);
    [__intrinsic(AtomicCompareExchange)] void InterlockedCompareExchange(uint address, uint compare, uint value, out uint original);
    [__intrinsic(AtomicCompareExchange)] void InterlockedCompareStore64(uint address, uint64_t compare, uint64_t value);
    [__intrinsic(AtomicCompareExchange)] void InterlockedCompareExchange64(uint address, uint64_t compare, uint64_t value, out uint64_t original);
    [__intrinsic(AtomicCompareExchange)] void InterlockedCompareStoreFloatBitwise(uint address, float compare, float value);
    [__intrinsic(AtomicCompareExchange)] void InterlockedCompareExchangeFloatBitwise(uint address, float compare, float value, out float original);
    [__intrinsic(AtomicExchange)] void InterlockedExchangeFloat(uint address, float value, out float original);
    [__only(slang)] [__intrinsic(AtomicAdd)] void InterlockedAddF16(uint address, half value);
    [__only(slang)] [__intrinsic(AtomicAdd)] void InterlockedAddF16(uint address, half value, out half original);
    [__only(slang)] [__intrinsic(AtomicAdd)] void InterlockedAddF32(uint address, float value);
    [__only(slang)] [__intrinsic(AtomicAdd)] void InterlockedAddF32(uint address, float value, out float original);
    [__only(slang)] [__intrinsic(AtomicAdd)] void InterlockedAddF64(uint address, double value);
    [__only(slang)] [__intrinsic(AtomicAdd)] void InterlockedAddF64(uint address, double value, out double original);
    [__only(slang)] [__intrinsic(AtomicAdd)] void InterlockedAddI64(uint address, int64_t value);
    [__only(slang)] [__intrinsic(AtomicAdd)] void InterlockedAddI64(uint address, int64_t value, out int64_t original);
    [__only(slang)] [__intrinsic(AtomicAdd)] void InterlockedAddU64(uint address, uint64_t value);
    [__only(slang)] [__intrinsic(AtomicAdd)] void InterlockedAddU64(uint address, uint64_t value, out uint64_t original);
    [__only(slang)] [__intrinsic(AtomicAnd)] uint64_t InterlockedAndU64(uint address, uint64_t value);
    [__only(slang)] [__intrinsic(AtomicOr)] uint64_t InterlockedOrU64(uint address, uint64_t value);
    [__only(slang)] [__intrinsic(AtomicXor)] uint64_t InterlockedXorU64(uint address, uint64_t value);
    [__only(slang)] [__intrinsic(AtomicExchange)] uint64_t InterlockedExchangeU64(uint address, uint64_t value);
    [__only(slang)] [__intrinsic(AtomicMin)] uint64_t InterlockedMinU64(uint address, uint64_t value);
    [__only(slang)] [__intrinsic(AtomicMax)] uint64_t InterlockedMaxU64(uint address, uint64_t value);
    [__only(slang)] [__intrinsic(AtomicCompareExchange)] void InterlockedCompareExchangeU64(uint address, uint64_t compare, uint64_t value, out uint64_t original);
}

[__only(slang)] enum MemoryOrder { Relaxed, Acquire, Release, AcquireRelease, SeqCst }

[__only(slang)] [__intrinsic(AtomicLoad)] T __atomic_load<T : IAtomicable>(__ref T destination, MemoryOrder order = MemoryOrder.Relaxed);
[__only(slang)] [__intrinsic(AtomicStore)] void __atomic_store<T : IAtomicable>(__ref T destination, T value, MemoryOrder order = MemoryOrder.Relaxed);
[__only(slang)] [__intrinsic(AtomicExchange)] T __atomic_exchange<T : IAtomicable>(__ref T destination, T value, MemoryOrder order = MemoryOrder.Relaxed);
[__only(slang)] [__intrinsic(AtomicAdd)] T __atomic_add<T : IAtomicable>(__ref T destination, T value, MemoryOrder order = MemoryOrder.Relaxed);
[__only(slang)] [__intrinsic(AtomicSubtract)] T __atomic_sub<T : IAtomicable>(__ref T destination, T value, MemoryOrder order = MemoryOrder.Relaxed);
[__only(slang)] [__intrinsic(AtomicMin)] T __atomic_min<T : IAtomicable>(__ref T destination, T value, MemoryOrder order = MemoryOrder.Relaxed);
[__only(slang)] [__intrinsic(AtomicMax)] T __atomic_max<T : IAtomicable>(__ref T destination, T value, MemoryOrder order = MemoryOrder.Relaxed);
[__only(slang)] [__intrinsic(AtomicAnd)] T __atomic_and<T : IAtomicable>(__ref T destination, T value, MemoryOrder order = MemoryOrder.Relaxed);
[__only(slang)] [__intrinsic(AtomicOr)] T __atomic_or<T : IAtomicable>(__ref T destination, T value, MemoryOrder order = MemoryOrder.Relaxed);
[__only(slang)] [__intrinsic(AtomicXor)] T __atomic_xor<T : IAtomicable>(__ref T destination, T value, MemoryOrder order = MemoryOrder.Relaxed);
[__only(slang)] [__intrinsic(AtomicCompareExchange)]
T __atomic_compare_exchange<T : IAtomicable>(__ref T destination, T compare, T value, MemoryOrder order = MemoryOrder.Relaxed, MemoryOrder failure = MemoryOrder.Relaxed);

[__only(slang)] [__builtin(Atomic)] struct Atomic<T : IAtomicable> {
    T __value;
    [__ref] [__intrinsic(AtomicLoad)] T load(MemoryOrder order = MemoryOrder.Relaxed);
    [__ref] [__intrinsic(AtomicStore)] void store(T value, MemoryOrder order = MemoryOrder.Relaxed);
    [__ref] [__intrinsic(AtomicCompareExchange)]
    T compareExchange(T compare, T value, MemoryOrder order = MemoryOrder.Relaxed, MemoryOrder failure = MemoryOrder.Relaxed);
    [__ref] [__intrinsic(AtomicExchange)] T exchange(T value, MemoryOrder order = MemoryOrder.Relaxed);
    [__ref] [__intrinsic(AtomicAdd)] T add(T value, MemoryOrder order = MemoryOrder.Relaxed);
    [__ref] [__intrinsic(AtomicSubtract)] T sub(T value, MemoryOrder order = MemoryOrder.Relaxed);
    [__ref] [__intrinsic(AtomicMin)] T min(T value, MemoryOrder order = MemoryOrder.Relaxed);
    [__ref] [__intrinsic(AtomicMax)] T max(T value, MemoryOrder order = MemoryOrder.Relaxed);
    [__ref] [__intrinsic(AtomicAnd)] T and(T value, MemoryOrder order = MemoryOrder.Relaxed);
    [__ref] [__intrinsic(AtomicOr)] T or(T value, MemoryOrder order = MemoryOrder.Relaxed);
    [__ref] [__intrinsic(AtomicXor)] T xor(T value, MemoryOrder order = MemoryOrder.Relaxed);
    [__ref] [__intrinsic(AtomicAdd)] void reduceAdd(T value, MemoryOrder order = MemoryOrder.Relaxed);
    [__ref] [__intrinsic(AtomicSubtract)] void reduceSub(T value, MemoryOrder order = MemoryOrder.Relaxed);
    [__ref] [__intrinsic(AtomicMin)] void reduceMin(T value, MemoryOrder order = MemoryOrder.Relaxed);
    [__ref] [__intrinsic(AtomicMax)] void reduceMax(T value, MemoryOrder order = MemoryOrder.Relaxed);
    [__ref] [__intrinsic(AtomicAnd)] void reduceAnd(T value, MemoryOrder order = MemoryOrder.Relaxed);
    [__ref] [__intrinsic(AtomicOr)] void reduceOr(T value, MemoryOrder order = MemoryOrder.Relaxed);
    [__ref] [__intrinsic(AtomicXor)] void reduceXor(T value, MemoryOrder order = MemoryOrder.Relaxed);
}

[__only(slang)] extension<T : IArithmeticAtomicable> Atomic<T> {
    [__ref] T increment(MemoryOrder order = MemoryOrder.Relaxed) { return add(T(1), order); }
    [__ref] void reduceInc(MemoryOrder order = MemoryOrder.Relaxed) { add(T(1), order); }
    [__ref] T decrement(MemoryOrder order = MemoryOrder.Relaxed) { return sub(T(1), order); }
    [__ref] void reduceDec(MemoryOrder order = MemoryOrder.Relaxed) { sub(T(1), order); }
}

[__only(slang)] extension<B : __WritableBytes> B {
    [__intrinsic(AtomicAdd)] half2 __addHalves(uint address, half2 value);
    void InterlockedAddF16Emulated(uint address, half value, out half original) {
        let isHigh = (address & 2) != 0;
        let pair = __addHalves(address & ~3u, isHigh ? half2(0.0h, value) : half2(value, 0.0h));
        original = isHigh ? pair.y : pair.x;
    }
    void _NvInterlockedAddFp16x2(uint address, uint halves) { __addHalves(address, bit_cast<half2>(halves)); }
}

[__only(slang)] extension<let D : int, let A : int, let F : int> __Texture<float, D, A, 0, 1, 0, F> {
    float InterlockedAddF32(vector<uint, D + A> location, float value) { return __atomicAdd(this[location], value); }
    void InterlockedAddF32(vector<uint, D + A> location, float value, out float original) {
        original = __atomicAdd(this[location], value);
    }
}

[__intrinsic(AtomicAdd)] half2 __addHalves(__ref half2 destination, half2 value);
[__only(slang)] void InterlockedAddF16x2(Ptr<half2> destination, half2 value, out half2 original) {
    original = __addHalves(*destination, value);
}
[__only(slang)] void InterlockedAddF16Emulated(Ptr<half> destination, half value, out half original) {
    let isHigh = (uint64_t(destination) & 2) != 0;
    let pair = __addHalves(*Ptr<half2>(uint64_t(destination) & ~uint64_t(3)), isHigh ? half2(0.0h, value) : half2(value, 0.0h));
    original = isHigh ? pair.y : pair.x;
}

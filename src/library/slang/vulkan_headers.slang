// What DXC's headers under `vk/` declare: SPIR-V's enumerants, cooperative matrices, and instructions chosen by type.

[__builtin(CooperativeMatrix)] struct __Matrix<T : ICoopElement, let S : uint, let R : uint, let C : uint, let U : uint> {
    [__intrinsic(CooperativeConstruct)] static This Splat(T value);
    [__intrinsic(CooperativeConvert)] __Matrix<E, S, R, C, U> cast<E : ICoopElement>();
    static uint GetLength() { return spirv_asm { result : $$uint = OpCooperativeMatrixLengthKHR $$This }; }
    __subscript(uint index) -> T { [__intrinsic(CooperativeElement)] get; [__intrinsic(CooperativeElement)] ref; }
    T Get(uint index) { return this[index]; }
    [mutating] void Set(T value, uint index) { this[index] = value; }
    [__intrinsic(CooperativeArithmetic)] This negate();
    [__intrinsic(CooperativeArithmetic)] This operator+(This other);
    [__intrinsic(CooperativeArithmetic)] This operator-(This other);
    [__intrinsic(CooperativeArithmetic)] This operator*(This other);
    [__intrinsic(CooperativeArithmetic)] This operator/(This other);
    This operator*(T factor) { return spirv_asm { result : $$This = OpMatrixTimesScalar $this $factor }; }
    static This Load<let L : uint, E>(RWStructuredBuffer<E> buffer, uint index, uint stride) {
        return spirv_asm { result : $$This = OpCooperativeMatrixLoadKHR &(buffer[index]) $(L) $stride };
    }
    void Store<let L : uint, E>(RWStructuredBuffer<E> buffer, uint index, uint stride) {
        spirv_asm { OpCooperativeMatrixStoreKHR &(buffer[index]) $this $(L) $stride };
    }
    static This Load<let L : uint, E>(StructuredBuffer<E> buffer, uint index, uint stride) {
        return spirv_asm { result : $$This = OpCooperativeMatrixLoadKHR &(buffer[index]) $(L) $stride };
    }
    static This Load<let L : uint, E>(Ptr<E, Access.ReadWrite, AddressSpace.GroupShared> first, uint stride) {
        return spirv_asm { result : $$This = OpCooperativeMatrixLoadKHR &(*first) $(L) $stride NonPrivatePointer|MakePointerVisible Workgroup };
    }
    void Store<let L : uint, E>(Ptr<E, Access.ReadWrite, AddressSpace.GroupShared> first, uint stride) {
        spirv_asm { OpCooperativeMatrixStoreKHR &(*first) $this $(L) $stride NonPrivatePointer|MakePointerAvailable Workgroup };
    }
    static This Load<let Memory : uint, let L : uint, E>(RWStructuredBuffer<E> buffer, uint index, uint stride) {
        return spirv_asm { result : $$This = OpCooperativeMatrixLoadKHR &(buffer[index]) $(L) $stride !Memory };
    }
    void Store<let Memory : uint, let L : uint, E>(RWStructuredBuffer<E> buffer, uint index, uint stride) {
        spirv_asm { OpCooperativeMatrixStoreKHR &(buffer[index]) $this $(L) $stride !Memory };
    }
    static This CoherentLoad<let L : uint, E>(RWStructuredBuffer<E> buffer, uint index, uint stride) {
        return spirv_asm { result : $$This = OpCooperativeMatrixLoadKHR &(buffer[index]) $(L) $stride NonPrivatePointer|MakePointerVisible QueueFamily };
    }
    void CoherentStore<let L : uint, E>(RWStructuredBuffer<E> buffer, uint index, uint stride) {
        spirv_asm { OpCooperativeMatrixStoreKHR &(buffer[index]) $this $(L) $stride NonPrivatePointer|MakePointerAvailable QueueFamily };
    }
}

[__only(hlsl)];

namespace vk {
    typealias Scope = uint;
    static const uint ScopeCrossDevice = 0;
    static const uint ScopeDevice = 1;
    static const uint ScopeWorkgroup = 2;
    static const uint ScopeSubgroup = 3;
    static const uint ScopeInvocation = 4;
    static const uint ScopeQueueFamily = 5;
    static const uint ScopeQueueFamilyKHR = 5;
    static const uint ScopeShaderCallKHR = 6;

    typealias StorageClass = uint;
    static const uint StorageClassWorkgroup = 4;

    typealias MemoryAccessMask = uint;
    static const uint MemoryAccessMaskNone = 0;
    static const uint MemoryAccessVolatileMask = 1;
    static const uint MemoryAccessAlignedMask = 2;
    static const uint MemoryAccessNontemporalMask = 4;
    static const uint MemoryAccessMakePointerAvailableMask = 8;
    static const uint MemoryAccessMakePointerVisibleMask = 16;
    static const uint MemoryAccessNonPrivatePointerMask = 32;

    typealias CooperativeMatrixLayout = uint;
    static const uint CooperativeMatrixLayoutRowMajorKHR = 0;
    static const uint CooperativeMatrixLayoutColumnMajorKHR = 1;

    typealias CooperativeMatrixUse = uint;
    static const uint CooperativeMatrixUseMatrixAKHR = 0;
    static const uint CooperativeMatrixUseMatrixBKHR = 1;
    static const uint CooperativeMatrixUseMatrixAccumulatorKHR = 2;

    namespace util {
        struct ArithmeticSelector<Element> {
            static T Negate<T : __Numbers>(T x) { return -x; }
            static T Add<T : __Numbers>(T x, T y) { return x + y; }
            static T Sub<T : __Numbers>(T x, T y) { return x - y; }
            static T Mul<T : __Numbers>(T x, T y) { return x * y; }
            static T Div<T : __Numbers>(T x, T y) { return x / y; }
        }
        struct ConversionSelector<Source, Target> {
            static To Convert<To : __Numbers, From : __Numbers>(From x) { return To(x); }
        }
    }
}

namespace vk {
    namespace khr {
        typealias CooperativeMatrix<T : ICoopElement, let S : uint, let R : uint, let C : uint, let U : uint> = __Matrix<T, S, R, C, U>;
        typealias CooperativeMatrixA<T : ICoopElement, let S : uint, let R : uint, let C : uint> = __Matrix<T, S, R, C, 0>;
        typealias CooperativeMatrixB<T : ICoopElement, let S : uint, let R : uint, let C : uint> = __Matrix<T, S, R, C, 1>;
        typealias CooperativeMatrixAccumulator<T : ICoopElement, let S : uint, let R : uint, let C : uint> = __Matrix<T, S, R, C, 2>;
        [__intrinsic(CooperativeMultiply)]
        __Matrix<T, S, M, N, 2> cooperativeMatrixMultiplyAdd<T : ICoopElement, let S : uint, let M : uint, let K : uint, let N : uint>(
            __Matrix<T, S, M, K, 0> a, __Matrix<T, S, K, N, 1> b, __Matrix<T, S, M, N, 2> sum, bool saturates = false);
        [__intrinsic(CooperativeMultiply)]
        __Matrix<T, S, M, N, 2> cooperativeMatrixSaturatingMultiplyAdd<T : ICoopElement, let S : uint, let M : uint, let K : uint, let N : uint>(
            __Matrix<T, S, M, K, 0> a, __Matrix<T, S, K, N, 1> b, __Matrix<T, S, M, N, 2> sum, bool saturates = true);
    }
}

// DXC's users call these without their namespace.
[__intrinsic(CooperativeMultiply)]
__Matrix<T, S, M, N, 2> cooperativeMatrixMultiplyAdd<T : ICoopElement, let S : uint, let M : uint, let K : uint, let N : uint>(
    __Matrix<T, S, M, K, 0> a, __Matrix<T, S, K, N, 1> b, __Matrix<T, S, M, N, 2> sum, bool saturates = false);
[__intrinsic(CooperativeMultiply)]
__Matrix<T, S, M, N, 2> cooperativeMatrixSaturatingMultiplyAdd<T : ICoopElement, let S : uint, let M : uint, let K : uint, let N : uint>(
    __Matrix<T, S, M, K, 0> a, __Matrix<T, S, K, N, 1> b, __Matrix<T, S, M, N, 2> sum, bool saturates = true);

// Cooperative matrices, which the invocations of a scope hold and multiply together.

[__family("fiu", "s")] interface ICoopElement : __BuiltinArithmeticType {}

[__only(slang)] enum CoopMatMatrixUse { MatrixA, MatrixB, MatrixAccumulator }
[__only(slang)] enum CoopMatMatrixLayout { RowMajor, ColumnMajor }

[__only(slang)] [__builtin(CooperativeMatrix)]
struct CoopMat<T : ICoopElement, let S : MemoryScope, let R : int, let C : int, let U : CoopMatMatrixUse> : IArithmetic, IArray<T> {
    [__intrinsic(CooperativeConstruct)] __init(int value);
    [__intrinsic(CooperativeConstruct)] __init<E : ICoopElement>(E value);
    __subscript(int index) -> T { [__intrinsic(CooperativeElement)] get; [__intrinsic(CooperativeElement)] ref; }
    int getCount() { return int(GetLength()); }
    [mutating] void fill(T value) { this = This(value); }
    [__intrinsic(CooperativeArithmetic)] This add(This other);
    [__intrinsic(CooperativeArithmetic)] This sub(This other);
    [__intrinsic(CooperativeArithmetic)] This mul(This other);
    [__intrinsic(CooperativeArithmetic)] This div(This other);
    [__intrinsic(CooperativeArithmetic)] This neg();
    This mod(This other) {
        This remainders = this;
        for (int i = 0; i < getCount(); i++) remainders[i] = this[i] % other[i];
        return remainders;
    }
    // The first elements that differ decide the order.
    int __compare(This other) {
        for (int i = 0; i < getCount(); i++)
            if (this[i] != other[i]) return this[i] < other[i] ? -1 : 1;
        return 0;
    }
    bool equals(This other) { return __compare(other) == 0; }
    bool lessThan(This other) { return __compare(other) < 0; }
    bool lessThanOrEquals(This other) { return __compare(other) <= 0; }
    [__intrinsic(CooperativeConvert)] __init<E : ICoopElement>(CoopMat<E, S, R, C, U> other);
    [mutating] void copyFrom<E : ICoopElement>(CoopMat<E, S, R, C, U> other) { this = This(other); }
    [mutating] void clear() { this = This(0); }

    static uint GetLength() { return spirv_asm { result : $$uint = OpCooperativeMatrixLengthKHR $$This }; }
    static int GetRowCount() { return R; }
    static int GetColumnCount() { return C; }
    This __scale(T factor) { return spirv_asm { result : $$This = OpMatrixTimesScalar $this $factor }; }
    CoopMat<T, S, C, R, CoopMatMatrixUse.MatrixB> Transpose() {
        return spirv_asm { result : $$CoopMat<T, S, C, R, CoopMatMatrixUse.MatrixB> = OpCooperativeMatrixTransposeNV $this };
    }

    static This __load<E>(__constref E first, uint layout, uint stride) {
        return spirv_asm { result : $$This = OpCooperativeMatrixLoadKHR &first $layout $stride };
    }
    void __store<E>(__constref E first, uint layout, uint stride) {
        spirv_asm { OpCooperativeMatrixStoreKHR &first $this $layout $stride };
    }
    static This Load<let L : CoopMatMatrixLayout>(ByteAddressBuffer buffer, uint element, uint stride) {
        return __load(buffer.__words[element], uint(L), stride);
    }
    static This Load<let L : CoopMatMatrixLayout>(RWByteAddressBuffer buffer, uint element, uint stride) {
        return __load(buffer.__words[element], uint(L), stride);
    }
    void Store<let L : CoopMatMatrixLayout>(RWByteAddressBuffer buffer, uint element, uint stride) {
        __store(buffer.__words[element], uint(L), stride);
    }
    static This Load<let L : CoopMatMatrixLayout, E>(StructuredBuffer<E> buffer, uint element, uint stride) {
        return __load(buffer[element], uint(L), stride);
    }
    static This Load<let L : CoopMatMatrixLayout, E>(RWStructuredBuffer<E> buffer, uint element, uint stride) {
        return __load(buffer[element], uint(L), stride);
    }
    void Store<let L : CoopMatMatrixLayout, E>(RWStructuredBuffer<E> buffer, uint element, uint stride) {
        __store(buffer[element], uint(L), stride);
    }
    static This Load<let L : CoopMatMatrixLayout, E, let N : int>(__constref Array<E, N> buffer, uint element, uint stride) {
        return __load(buffer[element], uint(L), stride);
    }
    void Store<let L : CoopMatMatrixLayout, E, let N : int>(__constref Array<E, N> buffer, uint element, uint stride) {
        __store(buffer[element], uint(L), stride);
    }
    static This Load<let L : CoopMatMatrixLayout, E, let A : Access, let P : AddressSpace>(Ptr<E, A, P> buffer, uint element, uint stride) {
        return __load(buffer[element], uint(L), stride);
    }
    void Store<let L : CoopMatMatrixLayout, E, let A : Access, let P : AddressSpace>(Ptr<E, A, P> buffer, uint element, uint stride) {
        __store(buffer[element], uint(L), stride);
    }
    static This Load<let L : CoopMatMatrixLayout, E, let A : Access, let P : AddressSpace>(Ptr<E, A, P> buffer, uint stride) {
        return __load(*buffer, uint(L), stride);
    }
    void Store<let L : CoopMatMatrixLayout, E, let A : Access, let P : AddressSpace>(Ptr<E, A, P> buffer, uint stride) {
        __store(*buffer, uint(L), stride);
    }
}

[__only(slang)] CoopMat<T, S, R, C, U> coopMatLoad<T : ICoopElement, let S : MemoryScope, let R : int, let C : int, let U : CoopMatMatrixUse,
        let L : CoopMatMatrixLayout>(ByteAddressBuffer buffer, uint element, uint stride) {
    return CoopMat<T, S, R, C, U>.__load(buffer.__words[element], uint(L), stride);
}
[__only(slang)] CoopMat<T, S, R, C, U> coopMatLoad<T : ICoopElement, let S : MemoryScope, let R : int, let C : int, let U : CoopMatMatrixUse,
        let L : CoopMatMatrixLayout>(RWByteAddressBuffer buffer, uint element, uint stride) {
    return CoopMat<T, S, R, C, U>.__load(buffer.__words[element], uint(L), stride);
}
[__only(slang)] CoopMat<T, S, R, C, U> coopMatLoad<T : ICoopElement, let S : MemoryScope, let R : int, let C : int, let U : CoopMatMatrixUse,
        let L : CoopMatMatrixLayout, E>(StructuredBuffer<E> buffer, uint element, uint stride) {
    return CoopMat<T, S, R, C, U>.__load(buffer[element], uint(L), stride);
}
[__only(slang)] CoopMat<T, S, R, C, U> coopMatLoad<T : ICoopElement, let S : MemoryScope, let R : int, let C : int, let U : CoopMatMatrixUse,
        let L : CoopMatMatrixLayout, E>(RWStructuredBuffer<E> buffer, uint element, uint stride) {
    return CoopMat<T, S, R, C, U>.__load(buffer[element], uint(L), stride);
}
[__only(slang)] CoopMat<T, S, R, C, U> coopMatLoad<T : ICoopElement, let S : MemoryScope, let R : int, let C : int, let U : CoopMatMatrixUse,
        let L : CoopMatMatrixLayout, E, let N : int>(__constref Array<E, N> buffer, uint element, uint stride) {
    return CoopMat<T, S, R, C, U>.__load(buffer[element], uint(L), stride);
}
[__only(slang)] CoopMat<T, S, R, C, U> coopMatLoad<T : ICoopElement, let S : MemoryScope, let R : int, let C : int, let U : CoopMatMatrixUse,
        let L : CoopMatMatrixLayout, E, let A : Access, let P : AddressSpace>(Ptr<E, A, P> buffer, uint element, uint stride) {
    return CoopMat<T, S, R, C, U>.__load(buffer[element], uint(L), stride);
}

[__only(slang)] CoopMat<T, S, R, C, U> operator*<T : ICoopElement, let S : MemoryScope, let R : int, let C : int, let U : CoopMatMatrixUse>(CoopMat<T, S, R, C, U> x, T factor) {
    return x.__scale(factor);
}

[__only(slang)] [__intrinsic(CooperativeMultiply)]
CoopMat<T, S, M, N, CoopMatMatrixUse.MatrixAccumulator> coopMatMulAdd<T : ICoopElement, let Saturates : bool, A : ICoopElement,
        B : ICoopElement, Sum : ICoopElement, let S : MemoryScope, let M : int, let K : int, let N : int>(
    CoopMat<A, S, M, K, CoopMatMatrixUse.MatrixA> a,
    CoopMat<B, S, K, N, CoopMatMatrixUse.MatrixB> b,
    CoopMat<Sum, S, M, N, CoopMatMatrixUse.MatrixAccumulator> sum,
    bool saturates = Saturates);

[__only(slang)] namespace linalg {}

// What HLSL's `vk/khr/cooperative_matrix.h` declares.
[__only(hlsl)] namespace vk {
    static const uint CooperativeMatrixLayoutRowMajorKHR = 0;
    static const uint CooperativeMatrixLayoutColumnMajorKHR = 1;
    static const uint CooperativeMatrixUseMatrixAKHR = 0;
    static const uint CooperativeMatrixUseMatrixBKHR = 1;
    static const uint CooperativeMatrixUseMatrixAccumulatorKHR = 2;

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
[__only(hlsl)] [__intrinsic(CooperativeMultiply)]
__Matrix<T, S, M, N, 2> cooperativeMatrixMultiplyAdd<T : ICoopElement, let S : uint, let M : uint, let K : uint, let N : uint>(
    __Matrix<T, S, M, K, 0> a, __Matrix<T, S, K, N, 1> b, __Matrix<T, S, M, N, 2> sum, bool saturates = false);
[__only(hlsl)] [__intrinsic(CooperativeMultiply)]
__Matrix<T, S, M, N, 2> cooperativeMatrixSaturatingMultiplyAdd<T : ICoopElement, let S : uint, let M : uint, let K : uint, let N : uint>(
    __Matrix<T, S, M, K, 0> a, __Matrix<T, S, K, N, 1> b, __Matrix<T, S, M, N, 2> sum, bool saturates = true);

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
    static This CoherentLoad<let L : uint, E>(RWStructuredBuffer<E> buffer, uint index, uint stride) {
        return spirv_asm { result : $$This = OpCooperativeMatrixLoadKHR &(buffer[index]) $(L) $stride NonPrivatePointer|MakePointerVisible QueueFamily };
    }
    void CoherentStore<let L : uint, E>(RWStructuredBuffer<E> buffer, uint index, uint stride) {
        spirv_asm { OpCooperativeMatrixStoreKHR &(buffer[index]) $this $(L) $stride NonPrivatePointer|MakePointerAvailable QueueFamily };
    }
}

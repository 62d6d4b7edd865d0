// Cooperative matrices, which the invocations of a scope hold and multiply together.

[__only(slang)];

enum CoopMatMatrixUse { MatrixA, MatrixB, MatrixAccumulator }
enum CoopMatMatrixLayout { RowMajor, ColumnMajor }

[__builtin(CooperativeMatrix)]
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
    [__intrinsic(CooperativeConvert)] __init<E : ICoopElement, let V : CoopMatMatrixUse>(CoopMat<E, S, R, C, V> other);
    [__intrinsic(CooperativeConvert)] CoopMat<T, S, R, C, V> convertUse<let V : CoopMatMatrixUse>();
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
        return __load(buffer.__elements[element], uint(L), stride);
    }
    static This Load<let L : CoopMatMatrixLayout>(RWByteAddressBuffer buffer, uint element, uint stride) {
        return __load(buffer.__elements[element], uint(L), stride);
    }
    void Store<let L : CoopMatMatrixLayout>(RWByteAddressBuffer buffer, uint element, uint stride) {
        __store(buffer.__elements[element], uint(L), stride);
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
    static This LoadCoherent<let L : CoopMatMatrixLayout>(Ptr<T> buffer, uint element, uint stride, MemoryScope scope) {
        return spirv_asm {
            result : $$This = OpCooperativeMatrixLoadKHR &(buffer[element]) $(uint(L)) $stride
                Aligned|MakePointerVisible|NonPrivatePointer 16 $(uint(scope))
        };
    }
    void StoreCoherent<let L : CoopMatMatrixLayout>(Ptr<T> buffer, uint element, uint stride, MemoryScope scope) {
        spirv_asm {
            OpCooperativeMatrixStoreKHR &(buffer[element]) $this $(uint(L)) $stride
                Aligned|MakePointerAvailable|NonPrivatePointer 16 $(uint(scope))
        };
    }
}

CoopMat<T, S, R, C, U> coopMatLoad<T : ICoopElement, let S : MemoryScope, let R : int, let C : int, let U : CoopMatMatrixUse,
        let L : CoopMatMatrixLayout>(ByteAddressBuffer buffer, uint element, uint stride) {
    return CoopMat<T, S, R, C, U>.__load(buffer.__elements[element], uint(L), stride);
}
CoopMat<T, S, R, C, U> coopMatLoad<T : ICoopElement, let S : MemoryScope, let R : int, let C : int, let U : CoopMatMatrixUse,
        let L : CoopMatMatrixLayout>(RWByteAddressBuffer buffer, uint element, uint stride) {
    return CoopMat<T, S, R, C, U>.__load(buffer.__elements[element], uint(L), stride);
}
CoopMat<T, S, R, C, U> coopMatLoad<T : ICoopElement, let S : MemoryScope, let R : int, let C : int, let U : CoopMatMatrixUse,
        let L : CoopMatMatrixLayout, E>(StructuredBuffer<E> buffer, uint element, uint stride) {
    return CoopMat<T, S, R, C, U>.__load(buffer[element], uint(L), stride);
}
CoopMat<T, S, R, C, U> coopMatLoad<T : ICoopElement, let S : MemoryScope, let R : int, let C : int, let U : CoopMatMatrixUse,
        let L : CoopMatMatrixLayout, E>(RWStructuredBuffer<E> buffer, uint element, uint stride) {
    return CoopMat<T, S, R, C, U>.__load(buffer[element], uint(L), stride);
}
CoopMat<T, S, R, C, U> coopMatLoad<T : ICoopElement, let S : MemoryScope, let R : int, let C : int, let U : CoopMatMatrixUse,
        let L : CoopMatMatrixLayout, E, let N : int>(__constref Array<E, N> buffer, uint element, uint stride) {
    return CoopMat<T, S, R, C, U>.__load(buffer[element], uint(L), stride);
}
CoopMat<T, S, R, C, U> coopMatLoad<T : ICoopElement, let S : MemoryScope, let R : int, let C : int, let U : CoopMatMatrixUse,
        let L : CoopMatMatrixLayout, E, let A : Access, let P : AddressSpace>(Ptr<E, A, P> buffer, uint element, uint stride) {
    return CoopMat<T, S, R, C, U>.__load(buffer[element], uint(L), stride);
}

CoopMat<T, S, R, C, U> operator*<T : ICoopElement, let S : MemoryScope, let R : int, let C : int, let U : CoopMatMatrixUse>(CoopMat<T, S, R, C, U> x, T factor) {
    return x.__scale(factor);
}

[__intrinsic(CooperativeMultiply)]
CoopMat<T, S, M, N, CoopMatMatrixUse.MatrixAccumulator> coopMatMulAdd<T : ICoopElement, let Saturates : bool, A : ICoopElement,
        B : ICoopElement, Sum : ICoopElement, let S : MemoryScope, let M : int, let K : int, let N : int>(
    CoopMat<A, S, M, K, CoopMatMatrixUse.MatrixA> a,
    CoopMat<B, S, K, N, CoopMatMatrixUse.MatrixB> b,
    CoopMat<Sum, S, M, N, CoopMatMatrixUse.MatrixAccumulator> sum,
    bool saturates = Saturates);

namespace linalg {}

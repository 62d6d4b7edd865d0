// Cooperative vectors, which each invocation multiplies by a matrix in memory.

[__only(slang)];

enum CoopVecMatrixLayout { RowMajor, ColumnMajor, InferencingOptimal, TrainingOptimal }
enum CoopVecComponentType {
    Float16, Float32, Float64,
    SignedInt8, SignedInt16, SignedInt32, SignedInt64,
    UnsignedInt8, UnsignedInt16, UnsignedInt32, UnsignedInt64,
    SignedInt8Packed = 1000491000, UnsignedInt8Packed, FloatE4M3, FloatE5M2
}

[__builtin(CooperativeVector)] struct CoopVec<T : ICoopElement, let N : int> : IArithmetic, IArray<T> {
    [__intrinsic(CooperativeConstruct)] __init(int value);
    [__intrinsic(CooperativeConstruct)] __init<U : ICoopElement>(U value);
    __subscript(int index) -> T { [__intrinsic(CooperativeElement)] get; [__intrinsic(CooperativeElement)] ref; }
    int getCount() { return N; }
    static This replicate(T value) { return This(value); }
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
    [__intrinsic(CooperativeConstruct)] __init<each E>(T first, T second, expand each E others);
    [__intrinsic(CooperativeConvert)] __init<E : ICoopElement>(CoopVec<E, N> other);
    [mutating] void copyFrom<E : ICoopElement>(CoopVec<E, N> other) { this = This(other); }

    static This __load<Words>(__constref Words words, int offset) {
        return spirv_asm { result : $$This = OpCooperativeVectorLoadNV &words $offset };
    }
    void __store<Words>(__constref Words words, int offset) { spirv_asm { OpCooperativeVectorStoreNV &words $offset $this }; }
    static This load<B : __Buffers>(B buffer, int offset = 0) { return __load(buffer.__elements, offset); }
    void store<B : __WritableBuffers>(B buffer, int offset = 0) { __store(buffer.__elements, offset); }
    static This load<let M : int>(__constref Array<T, M> buffer, int offset = 0) { return __load(buffer, offset); }
    void store<let M : int>(__constref Array<T, M> buffer, int offset = 0) { __store(buffer, offset); }
    static This load(Ptr<T> buffer, int offset = 0) { return __load(*Ptr<Array<T, N>>(buffer), offset); }
    void store(Ptr<T> buffer, int offset = 0) { __store(*Ptr<Array<T, N>>(buffer), offset); }
    void storeCoherent(Ptr<T> buffer, int offset = 0, MemoryScope scope = MemoryScope.Device) {
        spirv_asm {
            OpCooperativeVectorStoreNV &(*Ptr<Array<T, N>>(buffer)) $offset $this Aligned|MakePointerAvailable|NonPrivatePointer 16 $(uint(scope))
        };
    }
    static This loadCoherent(Ptr<T> buffer, int offset = 0, MemoryScope scope = MemoryScope.Device) {
        return spirv_asm {
            result : $$This = OpCooperativeVectorLoadNV &(*Ptr<Array<T, N>>(buffer)) $offset
                Aligned|MakePointerVisible|NonPrivatePointer 16 $(uint(scope))
        };
    }
    static This loadAny<E, let M : int>(__constref Array<E, M> buffer, int offset = 0) { return __load(buffer, offset); }
    void storeAny<E, let M : int>(__constref Array<E, M> buffer, int offset = 0) { __store(buffer, offset); }
    [mutating] void matMulAccum<let K : int, E : ICoopElement, B : __Buffers>(CoopVec<E, K> input, CoopVecComponentType inputType,
            B weights, int offset, CoopVecComponentType weightType,
            CoopVecMatrixLayout layout, bool transposes, uint stride) {
        this = add(coopVecMatMulPacked<T, N>(input, inputType, K, weights, offset, weightType,
            layout, transposes, stride));
    }
    [mutating] void matMulAccumPacked<let K : int, E : ICoopElement, B : __Buffers>(CoopVec<E, K> input, CoopVecComponentType inputType, int columns,
            B weights, int offset, CoopVecComponentType weightType,
            CoopVecMatrixLayout layout, bool transposes, uint stride) {
        this = add(coopVecMatMulPacked<T, N>(input, inputType, columns, weights, offset, weightType,
            layout, transposes, stride));
    }
    [mutating] void matMulAddAccum<let K : int, E : ICoopElement, B : __Buffers, Bias : __Buffers>(CoopVec<E, K> input, CoopVecComponentType inputType,
            B weights, int offset, CoopVecComponentType weightType, Bias bias, int biasOffset, CoopVecComponentType biasType,
            CoopVecMatrixLayout layout, bool transposes, uint stride) {
        this = add(coopVecMatMulAddPacked<T, N>(input, inputType, K, weights, offset, weightType,
            bias, biasOffset, biasType, layout, transposes, stride));
    }
    [mutating] void matMulAddAccumPacked<let K : int, E : ICoopElement, B : __Buffers, Bias : __Buffers>(CoopVec<E, K> input, CoopVecComponentType inputType, int columns,
            B weights, int offset, CoopVecComponentType weightType, Bias bias, int biasOffset, CoopVecComponentType biasType,
            CoopVecMatrixLayout layout, bool transposes, uint stride) {
        this = add(coopVecMatMulAddPacked<T, N>(input, inputType, columns, weights, offset, weightType,
            bias, biasOffset, biasType, layout, transposes, stride));
    }
}

CoopVec<T, N> coopVecLoad<let N : int, T : ICoopElement, B : __Bytes>(B buffer, int offset = 0) {
    return CoopVec<T, N>.__load(buffer.__elements, offset);
}
CoopVec<T, N> coopVecLoad<let N : int, T : ICoopElement>(StructuredBuffer<T> buffer, int offset = 0) {
    return CoopVec<T, N>.__load(buffer.__elements, offset);
}
CoopVec<T, N> coopVecLoad<let N : int, T : ICoopElement>(RWStructuredBuffer<T> buffer, int offset = 0) {
    return CoopVec<T, N>.__load(buffer.__elements, offset);
}
CoopVec<T, N> coopVecLoadGroupshared<let N : int, T : ICoopElement, let M : int>(__constref Array<T, M> buffer, int offset = 0) {
    return CoopVec<T, N>.__load(buffer, offset);
}
CoopVec<T, N> coopVecLoad<let N : int, T : ICoopElement>(Ptr<T> buffer, int offset = 0) {
    return CoopVec<T, N>.__load(*Ptr<Array<T, N>>(buffer), offset);
}
CoopVec<T, N> coopVecLoadCoherent<let N : int, T : ICoopElement>(Ptr<T> buffer, int offset = 0, MemoryScope scope = MemoryScope.Device) {
    return CoopVec<T, N>.loadCoherent(buffer, offset, scope);
}

CoopVec<T, N> operator*<T : ICoopElement, let N : int>(CoopVec<T, N> x, T factor) {
    return spirv_asm { result : $$CoopVec<T, N> = OpVectorTimesScalar $x $factor };
}
CoopVec<T, N> operator*<T : ICoopElement, let N : int>(T factor, CoopVec<T, N> x) { return x * factor; }

CoopVec<T, N> min<T : ICoopElement, let N : int>(CoopVec<T, N> x, CoopVec<T, N> y) {
    if (T is __Floats) return spirv_asm { result : $$CoopVec<T, N> = OpExtInst glsl450 FMin $x $y };
    else if (T is __Signed) return spirv_asm { result : $$CoopVec<T, N> = OpExtInst glsl450 SMin $x $y };
    else return spirv_asm { result : $$CoopVec<T, N> = OpExtInst glsl450 UMin $x $y };
}
CoopVec<T, N> max<T : ICoopElement, let N : int>(CoopVec<T, N> x, CoopVec<T, N> y) {
    if (T is __Floats) return spirv_asm { result : $$CoopVec<T, N> = OpExtInst glsl450 FMax $x $y };
    else if (T is __Signed) return spirv_asm { result : $$CoopVec<T, N> = OpExtInst glsl450 SMax $x $y };
    else return spirv_asm { result : $$CoopVec<T, N> = OpExtInst glsl450 UMax $x $y };
}
CoopVec<T, N> clamp<T : ICoopElement, let N : int>(CoopVec<T, N> x, CoopVec<T, N> low, CoopVec<T, N> high) {
    if (T is __Floats) return spirv_asm { result : $$CoopVec<T, N> = OpExtInst glsl450 FClamp $x $low $high };
    else if (T is __Signed) return spirv_asm { result : $$CoopVec<T, N> = OpExtInst glsl450 SClamp $x $low $high };
    else return spirv_asm { result : $$CoopVec<T, N> = OpExtInst glsl450 UClamp $x $low $high };
}
CoopVec<T, N> step<T : ICoopElement, let N : int>(CoopVec<T, N> edge, CoopVec<T, N> x) {
    return spirv_asm { result : $$CoopVec<T, N> = OpExtInst glsl450 Step $edge $x };
}
CoopVec<T, N> exp<T : ICoopElement, let N : int>(CoopVec<T, N> x) {
    return spirv_asm { result : $$CoopVec<T, N> = OpExtInst glsl450 Exp $x };
}
CoopVec<T, N> log<T : ICoopElement, let N : int>(CoopVec<T, N> x) {
    return spirv_asm { result : $$CoopVec<T, N> = OpExtInst glsl450 Log $x };
}
CoopVec<T, N> exp2<T : ICoopElement, let N : int>(CoopVec<T, N> x) { return exp(x * T(0.69314718055994531)); }
CoopVec<T, N> log2<T : ICoopElement, let N : int>(CoopVec<T, N> x) { return log(x) * T(1.44269504088896341); }
CoopVec<T, N> tanh<T : ICoopElement, let N : int>(CoopVec<T, N> x) {
    return spirv_asm { result : $$CoopVec<T, N> = OpExtInst glsl450 Tanh $x };
}
CoopVec<T, N> atan<T : ICoopElement, let N : int>(CoopVec<T, N> x) {
    return spirv_asm { result : $$CoopVec<T, N> = OpExtInst glsl450 Atan $x };
}
CoopVec<T, N> sin<T : IFloatingPointCoopElement, let N : int>(CoopVec<T, N> x) {
    for (int i = 0; i < N; i++) x[i] = sin(x[i]);
    return x;
}
CoopVec<T, N> cos<T : IFloatingPointCoopElement, let N : int>(CoopVec<T, N> x) {
    for (int i = 0; i < N; i++) x[i] = cos(x[i]);
    return x;
}
CoopVec<T, N> tan<T : IFloatingPointCoopElement, let N : int>(CoopVec<T, N> x) {
    for (int i = 0; i < N; i++) x[i] = tan(x[i]);
    return x;
}
CoopVec<T, N> fma<T : ICoopElement, let N : int>(CoopVec<T, N> a, CoopVec<T, N> b, CoopVec<T, N> c) {
    return spirv_asm { result : $$CoopVec<T, N> = OpExtInst glsl450 Fma $a $b $c };
}

[__intrinsic(CooperativeVectorMultiply)]
CoopVec<T, N> coopVecMatMulPacked<T : ICoopElement, let N : int, let K : int, E : ICoopElement, B : __Buffers>(CoopVec<E, K> input, CoopVecComponentType inputType, int columns,
        B weights, int offset, CoopVecComponentType weightType,
        CoopVecMatrixLayout layout, bool transposes, uint stride);
[__intrinsic(CooperativeVectorMultiply)]
CoopVec<T, N> coopVecMatMul<T : ICoopElement, let N : int, let K : int, E : ICoopElement, B : __Buffers>(CoopVec<E, K> input, CoopVecComponentType inputType,
        B weights, int offset, CoopVecComponentType weightType,
        CoopVecMatrixLayout layout, bool transposes, uint stride);
[__intrinsic(CooperativeVectorMultiply)]
CoopVec<T, N> coopVecMatMulAddPacked<T : ICoopElement, let N : int, let K : int, E : ICoopElement, B : __Buffers, Bias : __Buffers>(CoopVec<E, K> input, CoopVecComponentType inputType, int columns,
        B weights, int offset, CoopVecComponentType weightType, Bias bias, int biasOffset, CoopVecComponentType biasType,
        CoopVecMatrixLayout layout, bool transposes, uint stride);
[__intrinsic(CooperativeVectorMultiply)]
CoopVec<T, N> coopVecMatMulAdd<T : ICoopElement, let N : int, let K : int, E : ICoopElement, B : __Buffers, Bias : __Buffers>(CoopVec<E, K> input, CoopVecComponentType inputType,
        B weights, int offset, CoopVecComponentType weightType, Bias bias, int biasOffset, CoopVecComponentType biasType,
        CoopVecMatrixLayout layout, bool transposes, uint stride);

void coopVecOuterProductAccumulate<T : ICoopElement, let M : int, let N : int, B : __WritableBuffers>(
        CoopVec<T, M> x, CoopVec<T, N> y, B sums, int offset, uint stride, CoopVecMatrixLayout layout, CoopVecComponentType sumType) {
    spirv_asm { OpCooperativeVectorOuterProductAccumulateNV &(sums.__elements) $offset $x $y $layout $sumType $stride };
}
void coopVecReduceSumAccumulate<T : ICoopElement, let N : int, B : __WritableBuffers>(CoopVec<T, N> x, B sums, int offset) {
    spirv_asm { OpCooperativeVectorReduceSumAccumulateNV &(sums.__elements) $offset $x };
}

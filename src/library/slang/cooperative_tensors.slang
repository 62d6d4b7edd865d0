// NVIDIA's additions to cooperative matrices: functions of each element, reductions, and tensor addressing.

[__only(slang)];

extension<T : ICoopElement, let S : MemoryScope, let R : int, let C : int, let U : CoopMatMatrixUse> CoopMat<T, S, R, C, U> {
    [__callback] static T __map<F : IFunc<T, uint, uint, T>>(uint row, uint column, T x, F map) { return map(row, column, x); }
    This MapElement<F : IFunc<T, uint, uint, T>>(F map) {
        return spirv_asm { result : $$This = OpCooperativeMatrixPerElementOpNV $this $(__map(0u, 0u, T(0), map)) $map };
    }

    [__callback] static T __combine<F : IFunc<T, T, T>>(T x, T y) {
        static_assert(sizeof(F) == 0, "the function of a reduction cannot capture variables");
        F combine;
        return combine(x, y);
    }
    Result __reduce<Result, let Over : uint, F : IFunc<T, T, T>>(F combine) {
        return spirv_asm { result : $$Result = OpCooperativeMatrixReduceNV $this !Over $(__combine<F>(T(0), T(0))) };
    }
    CoopMat<T, S, R, N, CoopMatMatrixUse.MatrixAccumulator> ReduceRow<let N : int, F : IFunc<T, T, T>>(F combine) {
        return __reduce<CoopMat<T, S, R, N, CoopMatMatrixUse.MatrixAccumulator>, 1>(combine);
    }
    CoopMat<T, S, M, C, CoopMatMatrixUse.MatrixAccumulator> ReduceColumn<let M : int, F : IFunc<T, T, T>>(F combine) {
        return __reduce<CoopMat<T, S, M, C, CoopMatMatrixUse.MatrixAccumulator>, 2>(combine);
    }
    CoopMat<T, S, M, N, CoopMatMatrixUse.MatrixAccumulator> ReduceRowAndColumn<let M : int, let N : int, F : IFunc<T, T, T>>(F combine) {
        return __reduce<CoopMat<T, S, M, N, CoopMatMatrixUse.MatrixAccumulator>, 3>(combine);
    }
    CoopMat<T, S, R / 2, C / 2, CoopMatMatrixUse.MatrixAccumulator> Reduce2x2<F : IFunc<T, T, T>>(F combine) {
        return __reduce<CoopMat<T, S, R / 2, C / 2, CoopMatMatrixUse.MatrixAccumulator>, 4>(combine);
    }
}

extension<T : ICoopElement, let S : MemoryScope, let R : int, let C : int, let U : CoopMatMatrixUse, T1 : ICoopElement>
Tuple<CoopMat<T, S, R, C, U>, CoopMat<T1, S, R, C, U>> {
    [__callback] static T __map<F : IFunc<T, uint, uint, T, T1>>(uint row, uint column, T x, T1 x1, F map) {
        return map(row, column, x, x1);
    }
    CoopMat<T, S, R, C, U> MapElement<F : IFunc<T, uint, uint, T, T1>>(F map) {
        return spirv_asm {
            result : $$CoopMat<T, S, R, C, U> = OpCooperativeMatrixPerElementOpNV $(this._0)
                $(__map(0u, 0u, T(0), T1(0), map)) $(this._1) $map
        };
    }
}

extension<T : ICoopElement, let S : MemoryScope, let R : int, let C : int, let U : CoopMatMatrixUse, T1 : ICoopElement, T2 : ICoopElement>
Tuple<CoopMat<T, S, R, C, U>, CoopMat<T1, S, R, C, U>, CoopMat<T2, S, R, C, U>> {
    [__callback] static T __map<F : IFunc<T, uint, uint, T, T1, T2>>(uint row, uint column, T x, T1 x1, T2 x2, F map) {
        return map(row, column, x, x1, x2);
    }
    CoopMat<T, S, R, C, U> MapElement<F : IFunc<T, uint, uint, T, T1, T2>>(F map) {
        return spirv_asm {
            result : $$CoopMat<T, S, R, C, U> = OpCooperativeMatrixPerElementOpNV $(this._0)
                $(__map(0u, 0u, T(0), T1(0), T2(0), map)) $(this._1) $(this._2) $map
        };
    }
}

enum CoopMatClampMode { Undefined, Constant, ClampToEdge, Repeat, RepeatMirrored }

[__builtin(TensorLayout)] struct TensorLayout<let Rank : uint, let Clamp : CoopMatClampMode = CoopMatClampMode.Undefined> {
    __init() { this = spirv_asm { result : $$This = OpCreateTensorLayoutNV }; }
    [__intrinsic(TensorSetting)] This Dimension<each N : __BuiltinIntegerType>(expand each N sizes);
    [__intrinsic(TensorSetting)] This Stride<each N : __BuiltinIntegerType>(expand each N strides);
    [__intrinsic(TensorSetting)] This BlockSize<each N : __BuiltinIntegerType>(expand each N sizes);
    [__intrinsic(TensorSetting)] This Slice<each N : __BuiltinIntegerType>(expand each N offsetsAndSpans);
    This ClampValue(int value) { return spirv_asm { result : $$This = OpTensorLayoutSetClampValueNV $this $value }; }
    This ClampValue(CoopMatClampMode value) { return ClampValue(int(value)); }
}

interface __TensorViews {}

[__builtin(TensorView)] struct TensorView<let Rank : uint, let HasDimensions : bool, let P0 : uint = 0, let P1 : uint = 1,
        let P2 : uint = 2, let P3 : uint = 3, let P4 : uint = 4> : __TensorViews {
    __init() { this = spirv_asm { result : $$This = OpCreateTensorViewNV }; }
    [__intrinsic(TensorSetting)] This Dimension<each N : __BuiltinIntegerType>(expand each N sizes);
    [__intrinsic(TensorSetting)] This Stride<each N : __BuiltinIntegerType>(expand each N strides);
    This Clip(uint rowOffset, uint rowSpan, uint columnOffset, uint columnSpan) {
        return spirv_asm { result : $$This = OpTensorViewSetClipNV $this $rowOffset $rowSpan $columnOffset $columnSpan };
    }
}

extension<T : ICoopElement, let S : MemoryScope, let R : int, let C : int, let U : CoopMatMatrixUse> CoopMat<T, S, R, C, U> {
    [__callback] static T __decode<E, let Rank : int, F : IFunc<T, Ptr<E>, Array<uint, Rank>, Array<uint, Rank>>>(
            Ptr<E> block, Array<uint, Rank> blockAt, Array<uint, Rank> elementAt) {
        static_assert(sizeof(F) == 0, "a function that decodes cannot capture variables");
        F decode;
        return decode(block, blockAt, elementAt);
    }

    static This Load<B : __Buffers, let N : uint, let K : CoopMatClampMode>(B buffer, uint element, TensorLayout<N, K> layout) {
        return spirv_asm {
            result : $$This = OpCooperativeMatrixLoadTensorNV &(buffer.__elements[element]) $(This(0)) $layout None None
        };
    }
    static This Load<B : __Buffers, let N : uint, let K : CoopMatClampMode, V : __TensorViews>(
            B buffer, uint element, TensorLayout<N, K> layout, V view) {
        return spirv_asm {
            result : $$This = OpCooperativeMatrixLoadTensorNV &(buffer.__elements[element]) $(This(0)) $layout None TensorView $view
        };
    }
    static This Load<E, B : __Buffers, let N : uint, let K : CoopMatClampMode, F : IFunc<T, Ptr<E>, Array<uint, N>, Array<uint, N>>>(
            B buffer, uint element, TensorLayout<N, K> layout, F decode) {
        return spirv_asm {
            result : $$This = OpCooperativeMatrixLoadTensorNV &(buffer.__elements[element]) $(This(0)) $layout None
                DecodeFunc $(__decode<E, N, F>(nullptr, {}, {}))
        };
    }
    static This Load<E, B : __Buffers, let N : uint, let K : CoopMatClampMode, V : __TensorViews,
            F : IFunc<T, Ptr<E>, Array<uint, N>, Array<uint, N>>>(B buffer, uint element, TensorLayout<N, K> layout, V view, F decode) {
        return spirv_asm {
            result : $$This = OpCooperativeMatrixLoadTensorNV &(buffer.__elements[element]) $(This(0)) $layout None
                TensorView|DecodeFunc $view $(__decode<E, N, F>(nullptr, {}, {}))
        };
    }
    static This Load<E, let N : uint, let K : CoopMatClampMode>(Ptr<E> first, This clipped, TensorLayout<N, K> layout) {
        return spirv_asm { result : $$This = OpCooperativeMatrixLoadTensorNV $first $clipped $layout Aligned 16 None };
    }
    static This Load<E, let N : uint, let K : CoopMatClampMode, V : __TensorViews>(
            Ptr<E> first, This clipped, TensorLayout<N, K> layout, V view) {
        return spirv_asm { result : $$This = OpCooperativeMatrixLoadTensorNV $first $clipped $layout Aligned 16 TensorView $view };
    }

    void Store<B : __WritableBuffers, let N : uint, let K : CoopMatClampMode>(B buffer, uint element, TensorLayout<N, K> layout) {
        spirv_asm { OpCooperativeMatrixStoreTensorNV &(buffer.__elements[element]) $this $layout None None };
    }
    void Store<B : __WritableBuffers, let N : uint, let K : CoopMatClampMode, V : __TensorViews>(
            B buffer, uint element, TensorLayout<N, K> layout, V view) {
        spirv_asm { OpCooperativeMatrixStoreTensorNV &(buffer.__elements[element]) $this $layout None TensorView $view };
    }
    void Store<E, let N : uint, let K : CoopMatClampMode>(Ptr<E> first, TensorLayout<N, K> layout) {
        spirv_asm { OpCooperativeMatrixStoreTensorNV $first $this $layout Aligned 16 None };
    }
    void Store<E, let N : uint, let K : CoopMatClampMode, V : __TensorViews>(Ptr<E> first, TensorLayout<N, K> layout, V view) {
        spirv_asm { OpCooperativeMatrixStoreTensorNV $first $this $layout Aligned 16 TensorView $view };
    }
}

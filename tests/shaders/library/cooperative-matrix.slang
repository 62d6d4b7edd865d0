// args: --target-env vulkan1.3
// bind 0: storage f32 0*64
// expect 0: f32 49*64
RWStructuredBuffer<float> results;

typealias Square<T : ICoopElement, let Use : CoopMatMatrixUse> = CoopMat<T, MemoryScope.Subgroup, 8, 8, Use>;

[numthreads(8, 1, 1)]
void main() {
    let a = Square<half, CoopMatMatrixUse.MatrixA>(2.0);
    let b = Square<half, CoopMatMatrixUse.MatrixB>(3.0);
    let sum = coopMatMulAdd<float, false>(a, b, Square<float, CoopMatMatrixUse.MatrixAccumulator>(1.0));
    sum.Store<CoopMatMatrixLayout.RowMajor>(results, 0, 8);
}

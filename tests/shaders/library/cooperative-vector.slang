// args: --target-env vulkan1.3
// contains: OpCooperativeVectorMatrixMulAddNV
ByteAddressBuffer weights;
RWByteAddressBuffer results;

[numthreads(1, 1, 1)]
void main() {
    let input = CoopVec<half, 4>(1.0h, 2.0h, 3.0h, 4.0h);
    let layer = coopVecMatMulAdd<half, 8>(input, CoopVecComponentType.Float16, weights, 0, CoopVecComponentType.Float16,
        weights, 64, CoopVecComponentType.Float16, CoopVecMatrixLayout.RowMajor, false, 8);
    max(layer, CoopVec<half, 8>(0)).store(results);
}

// args: --target-env vulkan1.3
// contains: OpCooperativeMatrixPerElementOpNV
// contains: OpCooperativeMatrixReduceNV
// contains: OpCooperativeMatrixLoadTensorNV
// contains: OpCooperativeMatrixStoreTensorNV
// contains: OpCooperativeMatrixConvertNV
typealias Tile = CoopMat<float, MemoryScope.Subgroup, 16, 16, CoopMatMatrixUse.MatrixAccumulator>;
RWStructuredBuffer<float> values;

float decode(uint* block, uint blockAt[2], uint elementAt[2]) { return float(block[elementAt[1]]); }
float larger(float x, float y) { return max(x, y); }

[numthreads(32, 1, 1)]
void main(uniform float gain) {
    TensorLayout<2, CoopMatClampMode.ClampToEdge> whole;
    TensorView<2, false, 1, 0> transposed;
    let layout = whole.Dimension(64, 64).Slice(0, 16, 16, 16);
    let plain = Tile.Load(values, 0, layout, transposed.Clip(0, 8, 0, 8));
    let decoded = Tile.Load<uint>(values, 0, layout.BlockSize(1, 4), decode);
    let scaled = plain.MapElement((uint row, uint column, float x) => x * gain + float(row));
    let sum = makeTuple(scaled, decoded).MapElement((uint row, uint column, float x, float y) => x + y);
    sum.ReduceRow<16>(larger).convertUse<CoopMatMatrixUse.MatrixA>().Store(values, 0, layout);
}

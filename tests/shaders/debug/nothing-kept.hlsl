// Describing a value keeps no code, resource or capability in the module.
// args: --debug-only variables
// expect 0: u32 7
// lacks: OpCapability Float64
// lacks: OpCapability Int64
// lacks: OpTypeImage
// lacks: OpIMul
RWStructuredBuffer<uint> data;
Texture2D<float4> unused;
[numthreads(1, 1, 1)] void main() {
    double wide = 1.5;
    uint64_t large = 7;
    Texture2D<float4> alias = unused;
    float4 texel = alias[uint2(0, 0)];
    uint square = data[0] * data[0];
    data[0] = uint(large);
}

// args: slangc -fvk-use-gl-layout
// bind 0: uniform f32 1 2 3 0 4 5 6 0
// bind 1: storage f32 1 2 3 0 4 5 6 0
// expect 2: f32 4 5 6 0 4 5 6
struct Padded { row_major float2x3 rows; }
ConstantBuffer<row_major float2x3> bare;
ByteAddressBuffer bytes;
RWStructuredBuffer<float3> results;

[numthreads(1, 1, 1)]
void main() {
    float2x3 copy = bare;
    results[0] = copy[1];
    results[1] = bytes.Load<Padded>(0).rows[1];
}

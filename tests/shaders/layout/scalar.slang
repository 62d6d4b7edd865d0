// Each word of the constant buffer holds its own offset, so a member's value says where it lies.
// args: slangc -target spirv -force-glsl-scalar-layout
// bind 0: uniform f32 0 4 8 12 16 20 24 28 32 36 40 44 48 52 56 60 64 68 72 76 80 84 88 92 96 100 104 108 112 116 120 124 128 132 136 140 144 148 152 156 160 164 168 172 176 180 184 188
// expect 1: f32 8 24 36 56 84 88
struct Inner { float3 direction; };

cbuffer Constants {
    float scalar;
    float3 triple;
    Inner inner;
    column_major float2x3 byColumns;
    row_major float2x3 byRows;
    float array[3];
    float last;
};
RWStructuredBuffer<float> results;

[shader("compute")]
[numthreads(1, 1, 1)]
void main() {
    float found[] = {triple.y, inner.direction.z, byColumns[0][1], byRows[0][1], array[2], last};
    for (int i = 0; i < 6; i++) results[i] = found[i];
}

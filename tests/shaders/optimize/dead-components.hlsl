// Only the alpha is read, so the texture that feeds the other components is not needed.
// bind 0: storage f32 2 3
// expect 0: f32 18 3
// lacks: OpImageFetch
RWStructuredBuffer<float> data;
Texture2D<float3> tint;
[numthreads(1, 1, 1)]
void main() {
    float4 color = data[0];
    for (int trip = 1; trip < data[1]; trip++) {
        color.rgb += tint[uint2(trip, 0)];
        color = abs(color * data[1]);
    }
    data[0] = color.a;
}

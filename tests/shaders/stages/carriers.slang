// A handle and a `bool` cross the stages as integers.
// draw: 3
// expect pixel 1 1: f32 3 4 0 1
struct Surface {
    float4 position : SV_Position;
    nointerpolation Texture2D.Handle albedo;
    bool isLit;
}

[shader("vertex")]
Surface place(uint corner : SV_VulkanVertexID) {
    return { float4(float2(corner & 1, corner >> 1) * 4 - 1, 0, 1), Texture2D.Handle(uint2(3, 4)), true };
}

[shader("fragment")]
float4 shade(Surface surface) : SV_Target { return float4(float2(uint2(surface.albedo)), 0, float(surface.isLit)); }

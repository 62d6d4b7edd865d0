// A pointer crosses the stages as its address.
// contains: OpConvertPtrToU
// contains: OpConvertUToPtr
struct Surface {
    float4 position : SV_Position;
    float* gains[2];
}

[shader("vertex")]
Surface place(uniform float* gain) { return { float4(0), { gain, gain + 1 } }; }

[shader("fragment")]
float4 shade(Surface surface) : SV_Target { return *surface.gains[1]; }

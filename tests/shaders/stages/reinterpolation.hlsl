// contains: PerVertexKHR
// contains: InterpolateAtOffset
struct Inputs {
    nointerpolation float3 color : COLOR;
    float2 uv : UV;
    float3 weights : SV_Barycentrics;
};

float3 corner(Inputs inputs, uint vertex) { return GetAttributeAtVertex(inputs.color, vertex); }

[shader("pixel")]
float4 main(Inputs inputs) : SV_Target {
    return float4(corner(inputs, 1) * inputs.weights.y, EvaluateAttributeSnapped(inputs.uv.y, int2(1, 2)));
}

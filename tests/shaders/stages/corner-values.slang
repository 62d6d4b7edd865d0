// contains: PerVertexKHR
typedef float3 Color typedef float4 Pixel;

[shader("fragment")]
Pixel main(Color color) : SV_Target { return Pixel(GetAttributeAtVertex(color, 2), 1); }

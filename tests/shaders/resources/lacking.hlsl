Texture2D<float4> depths;
SamplerComparisonState shadow;

float4 neverCalled() { return depths.GatherCmpBlue(shadow, float2(0, 0), 0.5); }

[shader("pixel")]
float4 main() : SV_Target { return depths.GatherCmpGreen(shadow, float2(0, 0), 0.5); } // error: Vulkan has no equivalent

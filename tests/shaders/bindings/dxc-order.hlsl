// Attributes first, then registers with their shifts, then the first free numbers in order.
// args: dxc -spirv -T cs_6_0 -E main -fvk-t-shift 10 0 -fvk-t-shift 20 1 -fspv-preserve-bindings
// contains: OpDecorate %first Binding 1
// contains: OpDecorate %$Globals Binding 2
// contains: OpDecorate %shifted Binding 10
// contains: OpDecorate %spaced Binding 21
// contains: OpDecorate %spaced DescriptorSet 1
// contains: OpDecorate %attributed Binding 0
// contains: OpDecorate %inner Binding 3
// contains: OpDecorate %Outer Binding 4
SamplerState first;
float loose;
Texture2D shifted : register(t0);
Texture2D spaced : register(t1, space1);
[[vk::binding(0)]] RWBuffer<float> attributed : register(u5);
cbuffer Outer { float data; Texture2D inner; };

[numthreads(1, 1, 1)]
void main() {}

// args: dxc -spirv -T ps_6_6 -E main -fvk-bind-sampler-heap 7 2
// contains: OpDecorate %ResourceDescriptorHeap Binding 1
// contains: OpDecorate %SamplerDescriptorHeap Binding 7
// contains: NonUniform
cbuffer Material { uint samplerIndex; };

float4 main(float2 uv : UV, uint index : INDEX) : SV_Target {
    Texture2D albedo = ResourceDescriptorHeap[NonUniformResourceIndex(index)];
    SamplerState filter = SamplerDescriptorHeap[samplerIndex];
    return albedo.Sample(filter, uv);
}

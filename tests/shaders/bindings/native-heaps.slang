// args: slangc -capability spvDescriptorHeapEXT -capability spvRayQueryKHR
// args: slangc -capability spvDescriptorHeapEXT -spirv-unified-descriptor-heap-stride -spirv-sampler-heap-stride 32
// contains: BuiltIn ResourceHeapEXT
// contains: BuiltIn SamplerHeapEXT
// contains: ArrayStrideIdEXT
// contains: OpBufferPointerEXT
// contains: OpUntypedImageTexelPointerEXT
// lacks: DescriptorSet
struct Material { float4 tint; float weights[2]; }

[numthreads(1, 1, 1)]
void main(uniform uint2 bits, uniform Sampler2D.Handle combined, uniform RaytracingAccelerationStructure.Handle scene) {
    Texture2D albedo = ResourceDescriptorHeap[NonUniformResourceIndex(bits.x)];
    SamplerState filter = SamplerDescriptorHeap[bits.y];
    ConstantBuffer<Material> material = ResourceDescriptorHeap[1];
    RWTexture2D<uint> counts = ResourceDescriptorHeap[2];
    RWByteAddressBuffer results = ResourceDescriptorHeap[3];

    RayQuery<RAY_FLAG_NONE> query;
    query.TraceRayInline(scene, 0, 0xff, {});
    InterlockedAdd(counts[bits], uint(query.Proceed()));
    results.Store(0, albedo.SampleLevel(filter, 0, 0) + combined.SampleLevel(0, 0) * material.weights[1]);
    results.InterlockedAddF32(16, material.tint.x);
}

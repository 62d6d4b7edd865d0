// A program that fetches descriptors from an array of its own.
// bind 1.0[0]: storage u32 7
// bind 1.0[1]: storage u32 9
// expect 0: u32 9 4 0
[vk::binding(0, 1)] __DynamicResource<__DynamicResourceKind.General> descriptors[2];
RWStructuredBuffer<uint> results;

export T getDescriptorFromHandle<T : IOpaqueDescriptor>(DescriptorHandle<T> handle) {
    results[1] = uint(T.kind);
    results[2] = uint(T.descriptorAccess);
    return descriptors[uint2(handle).x].asOpaqueDescriptor<T>();
}

[numthreads(1, 1, 1)]
void main() {
    StructuredBuffer<uint> chosen = StructuredBuffer<uint>.Handle(uint2(1, 0));
    results[0] = chosen[0];
}

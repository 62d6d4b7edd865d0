// Resources that are chosen by number, from a descriptor heap.

interface IOpaqueDescriptor {}

[__intrinsic(NonUniform)] T NonUniformResourceIndex<T>(T index);

// Converts to any resource.
struct __HeapIndex {
    uint index;
}

struct __Heap {
    __subscript(uint index) -> __HeapIndex { get { return { index }; } }
}

static const __Heap ResourceDescriptorHeap = {};
static const __Heap SamplerDescriptorHeap = {};

// The first word indexes the resource, and the second the sampler of a combined texture.
[__only(slang)] [__builtin(DescriptorHandle)] struct DescriptorHandle<T> {
    uint2 __indices;
    __init(uint2 indices) { __indices = indices; }
    __init(uint64_t bits) { __indices = uint2(uint(bits), uint(bits >> 32)); }
    [__implicit_conversion] __init(__HeapIndex index) { __indices = uint2(index.index, 0); }
    T get() { return getDescriptorFromHandle(this); }
}

[__only(slang)] extension<T : IOpaqueDescriptor> T {
    typealias Handle = DescriptorHandle<T>;
    static property kind : DescriptorKind { get { return __descriptorKind<T>(); } }
    static property descriptorAccess : DescriptorAccess { get { return __descriptorAccess<T>(); } }
}

[__only(slang)] enum DescriptorKind {
    Unknown, Texture, CombinedTextureSampler, ConstantBuffer, StorageBuffer, Buffer = 4, Sampler, AccelerationStructure,
    UniformTexelBuffer, StorageTexelBuffer
}
[__only(slang)] enum DescriptorAccess { Unknown = -1, Read, ReadWrite, Write, RasterizerOrdered, Feedback }
[__intrinsic(DescriptorKind)] DescriptorKind __descriptorKind<T>();
[__intrinsic(DescriptorAccess)] DescriptorAccess __descriptorAccess<T>();

// A descriptor whose type is chosen where it is used.
[__only(slang)] enum __DynamicResourceKind { General, Sampler }
[__only(slang)] [__builtin(DynamicResource)] struct __DynamicResource<let Kind : __DynamicResourceKind = __DynamicResourceKind.General> {
    [__intrinsic(ViewDescriptor)] T as<T : IOpaqueDescriptor>();
    [__intrinsic(ViewDescriptor)] T asOpaqueDescriptor<T : IOpaqueDescriptor>();
}

[__only(slang)] typealias UntypedResourceHandle = __HeapIndex;
[__only(slang)] typealias UntypedSamplerHandle = __HeapIndex;

// With `None`, each type of descriptor has a binding of its own; with `VkMutable`, all but samplers share one.
[__only(slang)] enum BindlessDescriptorOptions { None, VkMutable }

// A program may export its own.
[__only(slang)] extern T getDescriptorFromHandle<T>(DescriptorHandle<T> handle) { return defaultGetDescriptorFromHandle(handle); }
[__only(slang)] [__intrinsic(ResourceFromHeap)]
T defaultGetDescriptorFromHandle<T>(DescriptorHandle<T> handle, BindlessDescriptorOptions options = BindlessDescriptorOptions.VkMutable);
[__only(slang)] [__intrinsic(NonUniform)] DescriptorHandle<T> nonuniform<T>(DescriptorHandle<T> handle);

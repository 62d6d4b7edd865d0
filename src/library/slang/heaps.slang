// Resources that are chosen by number, from a descriptor heap.

interface IOpaqueDescriptor {}
interface __Samplers : IOpaqueDescriptor {}

[__intrinsic(NonUniform)] T NonUniformResourceIndex<T>(T index);

struct __ResourceIndex {
    uint index;
}
struct __SamplerIndex {
    uint index;
}
struct __ResourceHeap {
    __subscript(uint index) -> __ResourceIndex { get { return { index }; } }
}
struct __SamplerHeap {
    __subscript(uint index) -> __SamplerIndex { get { return { index }; } }
}

static const __ResourceHeap ResourceDescriptorHeap = {};
static const __SamplerHeap SamplerDescriptorHeap = {};

extension<T : IOpaqueDescriptor> T {
    [__implicit_conversion] [__intrinsic(ResourceFromHeap)] __init(__ResourceIndex resource);
    [__implicit_conversion] [__intrinsic(ResourceFromHeap)] __init(__SamplerIndex sampler);
    [__only(slang)] [__implicit_conversion] [__intrinsic(ViewDescriptor)]
    __init<let Kind : __DynamicResourceKind>(__DynamicResource<Kind> descriptor);
}

// The first word indexes the resource, and the second the sampler of a combined texture.
[__only(slang)] [__builtin(DescriptorHandle)] struct DescriptorHandle<T : IOpaqueDescriptor> {
    uint2 __indices;
    __init(uint2 indices) { __indices = indices; }
    __init(uint64_t bits) { __indices = uint2(uint(bits), uint(bits >> 32)); }
    [__implicit_conversion] __init(__ResourceIndex resource) {
        static_assert(!(T is __Samplers), "the handle of a sampler comes from `SamplerDescriptorHeap`");
        __indices = uint2(resource.index, 0);
    }
    [__implicit_conversion] __init(__SamplerIndex sampler) {
        static_assert(T is __Samplers, "only the handle of a sampler comes from `SamplerDescriptorHeap`");
        __indices = uint2(sampler.index, 0);
    }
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

[__only(slang)] typealias UntypedResourceHandle = __ResourceIndex;
[__only(slang)] typealias UntypedSamplerHandle = __SamplerIndex;

// With `None`, each type of descriptor has a binding of its own; with `VkMutable`, all but samplers share one.
[__only(slang)] enum BindlessDescriptorOptions { None, VkMutable }

// A program may export its own.
[__only(slang)] extern T getDescriptorFromHandle<T : IOpaqueDescriptor>(DescriptorHandle<T> handle) { return defaultGetDescriptorFromHandle(handle); }
[__only(slang)] [__intrinsic(ResourceFromHeap)]
T defaultGetDescriptorFromHandle<T : IOpaqueDescriptor>(DescriptorHandle<T> handle, BindlessDescriptorOptions options = BindlessDescriptorOptions.VkMutable);
[__only(slang)] [__intrinsic(NonUniform)] DescriptorHandle<T> nonuniform<T : IOpaqueDescriptor>(DescriptorHandle<T> handle);

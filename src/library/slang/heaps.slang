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
    T get() { return getDescriptorFromHandle(this); }
}

[__only(slang)] extension<T : IOpaqueDescriptor> T {
    typealias Handle = DescriptorHandle<T>;
}

// With `None`, each type of descriptor has a binding of its own; with `VkMutable`, all but samplers share one.
[__only(slang)] enum BindlessDescriptorOptions { None, VkMutable }

// A program may export its own.
[__only(slang)] extern T getDescriptorFromHandle<T>(DescriptorHandle<T> handle) { return defaultGetDescriptorFromHandle(handle); }
[__only(slang)] [__intrinsic(ResourceFromHeap)] 
T defaultGetDescriptorFromHandle<T>(DescriptorHandle<T> handle, BindlessDescriptorOptions options = BindlessDescriptorOptions.VkMutable);
[__only(slang)] [__intrinsic(NonUniform)] DescriptorHandle<T> nonuniform<T>(DescriptorHandle<T> handle);

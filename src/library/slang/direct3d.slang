// What Direct3D has and Vulkan lacks. Code may name these, as long as no entry point reaches it.

T __lacking<T>() {
    static_assert(false, "Vulkan has no equivalent of this function");
    T nothing;
    return nothing;
}

void abort() { __lacking<int>(); }
uint GetRenderTargetSampleCount() { return __lacking<uint>(); }
float2 GetRenderTargetSamplePosition(int index) { return __lacking<float2>(); }

extension<T, let D : int, let A : int, let K : int, let C : int, let F : int> __Texture<T, D, A, K, 0, C, F> {
    __Gathered<T> GatherCmpGreen<each P>(expand each P arguments) { return __lacking<__Gathered<T>>(); }
    __Gathered<T> GatherCmpBlue<each P>(expand each P arguments) { return __lacking<__Gathered<T>>(); }
    __Gathered<T> GatherCmpAlpha<each P>(expand each P arguments) { return __lacking<__Gathered<T>>(); }
}

// Only a texture knows whether its memory is resident.
extension<T, Layout> StructuredBuffer<T, Layout> {
    T Load(int index, out uint status) { status = __lacking<uint>(); return Load(index); }
}
extension<T, Layout> RWStructuredBuffer<T, Layout> {
    T Load(int index, out uint status) { status = __lacking<uint>(); return Load(index); }
}
[__only(hlsl)] extension<B : __Bytes> B {
    T Load<T>(uint address, out uint status) { status = __lacking<uint>(); return Load<T>(address); }
    uint Load(uint address, out uint status) { status = __lacking<uint>(); return 0; }
    uint2 Load2(uint address, out uint status) { status = __lacking<uint>(); return 0; }
    uint3 Load3(uint address, out uint status) { status = __lacking<uint>(); return 0; }
    uint4 Load4(uint address, out uint status) { status = __lacking<uint>(); return 0; }
}

// Constant, structured and byte-address buffers.

[__only(slang)] interface IBufferDataLayout {}
[__only(slang)] struct DefaultDataLayout : IBufferDataLayout {}
[__only(slang)] struct DefaultPushConstantDataLayout : IBufferDataLayout {}
[__only(slang)] struct Std140DataLayout : IBufferDataLayout {}
[__only(slang)] struct Std430DataLayout : IBufferDataLayout {}
[__only(slang)] struct ScalarDataLayout : IBufferDataLayout {}
[__only(slang)] struct CDataLayout : IBufferDataLayout {}

[__builtin(ConstantBuffer)] struct ConstantBuffer<T, Layout = DefaultDataLayout> : IOpaqueDescriptor {}
[__builtin(TextureBuffer)] struct TextureBuffer<T> : IOpaqueDescriptor {}
[__only(slang)] [__builtin(StorageBlock)] struct GLSLShaderStorageBuffer<T, Layout = Std430DataLayout> {}
[__only(slang)] [__builtin(ParameterBlock)] struct ParameterBlock<T> {}

[__builtin(StructuredBuffer)] struct StructuredBuffer<T, Layout = DefaultDataLayout> : IOpaqueDescriptor, __Buffers {
    [__intrinsic(BufferLength)] uint __length();
    [__intrinsic(BufferStride)] uint __stride();
    void GetDimensions(out uint count, out uint stride) { count = __length(); stride = __stride(); }
    __subscript(uint index) -> T { [nonmutating] [__readonly] [__intrinsic(BufferElement)] ref; }
    T Load(int index) { return this[uint(index)]; }
    [__only(slang)] int getCount() { return int(__length()); }
}

[__builtin(RwStructuredBuffer)] struct RWStructuredBuffer<T, Layout = DefaultDataLayout> : IOpaqueDescriptor, __WritableBuffers {
    [__intrinsic(BufferLength)] uint __length();
    [__intrinsic(BufferStride)] uint __stride();
    void GetDimensions(out uint count, out uint stride) { count = __length(); stride = __stride(); }
    __subscript(uint index) -> T { [nonmutating] [__intrinsic(BufferElement)] ref; }
    T Load(int index) { return this[uint(index)]; }
    [__only(slang)] int getCount() { return int(__length()); }
    property __counter : int { [nonmutating] [__intrinsic(BufferCounter)] ref; }
    uint IncrementCounter() { return uint(__atomicAdd(__counter, 1)); }
    uint DecrementCounter() { return uint(__atomicAdd(__counter, -1) - 1); }
}

[__builtin(OrderedStructuredBuffer)] struct RasterizerOrderedStructuredBuffer<T, Layout = DefaultDataLayout> : IOpaqueDescriptor {
    [__intrinsic(BufferLength)] uint __length();
    [__intrinsic(BufferStride)] uint __stride();
    void GetDimensions(out uint count, out uint stride) { count = __length(); stride = __stride(); }
    __subscript(uint index) -> T { [nonmutating] [__intrinsic(BufferElement)] ref; }
    T Load(int index) { return this[uint(index)]; }
    [__only(slang)] int getCount() { return int(__length()); }
    property __counter : int { [nonmutating] [__intrinsic(BufferCounter)] ref; }
    uint IncrementCounter() { return uint(__atomicAdd(__counter, 1)); }
    uint DecrementCounter() { return uint(__atomicAdd(__counter, -1) - 1); }
}

[__builtin(AppendStructuredBuffer)] struct AppendStructuredBuffer<T, Layout = DefaultDataLayout> : IOpaqueDescriptor {
    [__intrinsic(BufferLength)] uint __length();
    [__intrinsic(BufferStride)] uint __stride();
    void GetDimensions(out uint count, out uint stride) { count = __length(); stride = __stride(); }
    property __counter : int { [nonmutating] [__intrinsic(BufferCounter)] ref; }
    [__intrinsic(StoreElement)] void __store(uint index, T value);
    void Append(T value) { __store(uint(__atomicAdd(__counter, 1)), value); }
}

[__builtin(ConsumeStructuredBuffer)] struct ConsumeStructuredBuffer<T, Layout = DefaultDataLayout> : IOpaqueDescriptor {
    [__intrinsic(BufferLength)] uint __length();
    [__intrinsic(BufferStride)] uint __stride();
    void GetDimensions(out uint count, out uint stride) { count = __length(); stride = __stride(); }
    property __counter : int { [nonmutating] [__intrinsic(BufferCounter)] ref; }
    [__intrinsic(LoadElement)] T __load(uint index);
    T Consume() { return __load(uint(__atomicAdd(__counter, -1) - 1)); }
}

[__only(slang)] extension<T, Layout> StructuredBuffer<T, Layout> : IArray<T> {}
[__only(slang)] extension<T, Layout> RWStructuredBuffer<T, Layout> : IRWArray<T> {}

[__builtin(ByteAddressBuffer)] struct ByteAddressBuffer : IOpaqueDescriptor, __Bytes {}

[__builtin(RwByteAddressBuffer)] struct RWByteAddressBuffer : IOpaqueDescriptor, __WritableBytes {}

[__builtin(OrderedByteAddressBuffer)] struct RasterizerOrderedByteAddressBuffer : IOpaqueDescriptor, __WritableBytes {}

interface __Buffers {}
interface __WritableBuffers : __Buffers {}
interface __Bytes : __Buffers {}
interface __WritableBytes : __Bytes, __WritableBuffers {}

// Only its address is taken, so the elements may have any type.
extension<B : __Buffers> B {
    property __elements : uint[] { [nonmutating] [__intrinsic(BufferElements)] ref; }
}

extension<B : __Bytes> B {
    [__intrinsic(BufferLength)] uint __length();
    void GetDimensions(out uint size) { size = 4 * __length(); }
    [__intrinsic(LoadBytes)] T Load<T>(uint address);
    [__only(slang)] [__intrinsic(LoadBytes)] T Load<T>(uint address, uint alignment);
    [__only(slang)] [__intrinsic(LoadBytes)] T LoadAligned<T>(uint address, uint alignment = 0);
    [__only(slang)] T LoadByteOffset<T>(int address) { return Load<T>(uint(address)); }
    [__intrinsic(LoadBytes)] uint Load(uint address);
    [__intrinsic(LoadBytes)] uint2 Load2(uint address);
    [__only(slang)] [__intrinsic(LoadBytes)] uint2 Load2(uint address, uint alignment);
    [__only(slang)] [__intrinsic(LoadBytes)] uint2 Load2Aligned(uint address, uint alignment = 0);
    [__intrinsic(LoadBytes)] uint3 Load3(uint address);
    [__only(slang)] [__intrinsic(LoadBytes)] uint3 Load3(uint address, uint alignment);
    [__only(slang)] [__intrinsic(LoadBytes)] uint3 Load3Aligned(uint address, uint alignment = 0);
    [__intrinsic(LoadBytes)] uint4 Load4(uint address);
    [__only(slang)] [__intrinsic(LoadBytes)] uint4 Load4(uint address, uint alignment);
    [__only(slang)] [__intrinsic(LoadBytes)] uint4 Load4Aligned(uint address, uint alignment = 0);
}

extension<B : __WritableBytes> B {
    [__intrinsic(StoreBytes)] void Store<T>(uint address, T value);
    [__only(slang)] [__intrinsic(StoreBytes)] void Store<T>(uint address, T value, uint alignment);
    [__only(slang)] [__intrinsic(StoreBytes)] void StoreAligned<T>(uint address, T value);
    [__only(slang)] void StoreByteOffset<T>(int address, T value) { Store<T>(uint(address), value); }
    [__intrinsic(StoreBytes)] void Store2(uint address, uint2 value);
    [__only(slang)] [__intrinsic(StoreBytes)] void Store2(uint address, uint2 value, uint alignment);
    [__only(slang)] [__intrinsic(StoreBytes)] void Store2Aligned(uint address, uint2 value);
    [__intrinsic(StoreBytes)] void Store3(uint address, uint3 value);
    [__only(slang)] [__intrinsic(StoreBytes)] void Store3(uint address, uint3 value, uint alignment);
    [__only(slang)] [__intrinsic(StoreBytes)] void Store3Aligned(uint address, uint3 value);
    [__intrinsic(StoreBytes)] void Store4(uint address, uint4 value);
    [__only(slang)] [__intrinsic(StoreBytes)] void Store4(uint address, uint4 value, uint alignment);
    [__only(slang)] [__intrinsic(StoreBytes)] void Store4Aligned(uint address, uint4 value);
}

// Accesses through pointers that say more than `*` can.

[__only(slang)];

struct ConstBufferPointer<T, let Alignment : int = 16> {
    Ptr<T> __pointer;
    __init(Ptr<T> pointer) { __pointer = pointer; }
    static This fromUInt(uint64_t address) { return This(Ptr<T>(address)); }
    uint64_t toUInt() { return uint64_t(__pointer); }
    bool isValid() { return __pointer != nullptr; }
    T get() { return *__pointer; }
    __subscript(int index) -> T { get { return __pointer[index]; } }
}

// A larger alignment is only a hint, and each access already has that of its type.
T loadAligned<let Alignment : int, T>(Ptr<T> pointer) { return *pointer; }
void storeAligned<let Alignment : int, T>(Ptr<T> pointer, T value) { *pointer = value; }

T loadCoherent<let Alignment : int, let S : MemoryScope, T : __PlainVectors, let A : Access, let P : AddressSpace>(
        Ptr<T, A, P> pointer) {
    return spirv_asm { result : $$T = OpLoad $pointer Aligned|MakePointerVisible|NonPrivatePointer !Alignment $(uint(S)) };
}
void storeCoherent<let Alignment : int, let S : MemoryScope, T : __PlainVectors, let P : AddressSpace>(
        Ptr<T, Access.ReadWrite, P> pointer, T value) {
    spirv_asm { OpStore $pointer $value Aligned|MakePointerAvailable|NonPrivatePointer !Alignment $(uint(S)) };
}

[__only(slang)] typealias LayoutPtr<T, Layout : IBufferDataLayout, let A : Access = Access.ReadWrite> = Ptr<T, A, AddressSpace.Device, Layout>;

// What `sizeof(T, Layout)` and `alignof(T, Layout)` call.
[__only(slang)] [__intrinsic(SizeUnderLayout)] int __sizeof<T, Layout : IBufferDataLayout>();
[__only(slang)] [__intrinsic(AlignmentUnderLayout)] int __alignof<T, Layout : IBufferDataLayout>();

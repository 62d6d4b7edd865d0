// HLSL's `vk` namespace, but for its textures.

[__only(hlsl)] namespace vk {
    static const uint CrossDeviceScope = 0;
    static const uint DeviceScope = 1;
    static const uint WorkgroupScope = 2;
    static const uint SubgroupScope = 3;
    static const uint InvocationScope = 4;
    static const uint QueueFamilyScope = 5;

    [__op("OpReadClockKHR")] uint64_t ReadClock(uint scope);

    [__intrinsic(LoadAddress)] T RawBufferLoad<T = uint>(uint64_t address, uint alignment = 4);
    [__intrinsic(StoreAddress)] void RawBufferStore<T = uint>(uint64_t address, T value, uint alignment = 4);

    [__builtin(BufferPointer)] struct BufferPointer<T, let Alignment : uint = 0> {
        [__intrinsic(PointerCast)] __init(uint64_t address);
        [__intrinsic(PointerCast)] operator uint64_t();
        [__intrinsic(Pointee)] [__returns_place] T Get();
    }
    [__intrinsic(PointerCast)]
    BufferPointer<To, A> static_pointer_cast<To, let A : uint = 0, From, let B : uint>(BufferPointer<From, B> pointer);
    [__intrinsic(PointerCast)]
    BufferPointer<To, A> reinterpret_pointer_cast<To, let A : uint = 0, From, let B : uint>(BufferPointer<From, B> pointer);

    // Inline SPIR-V.
    struct integral_constant<T, let Value : int> {}
    struct Literal<Constant> {}
    [__builtin(SpirvType)] struct SpirvType<let Opcode : uint, let Size : uint, let Alignment : uint, each Operand> {}
    typealias SpirvOpaqueType<let Opcode : uint, each Operand> = SpirvType<Opcode, 0, 0, expand each Operand>;
    typealias ext_result_id<T> = T;
    [__builtin(DefinedType)] struct ext_type<let Id : uint> {}
    [__intrinsic(ExecutionMode)] void ext_execution_mode<each T>(uint mode, expand each T operands);
    [__intrinsic(ExecutionMode)] void ext_execution_mode_id<each T>(uint mode, expand each T operands);

    typealias WorkgroupSpirvPointer<T> = Ptr<T, Access.ReadWrite, AddressSpace.GroupShared>;
    [__intrinsic(Address)] WorkgroupSpirvPointer<T> GetGroupSharedAddress<T>(__ref T place);
}

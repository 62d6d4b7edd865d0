// Slang's small general types and helpers.

[__only(slang)] enum Access { ReadWrite, Read, Immutable }
[__only(slang)] enum AddressSpace { Device = 0, UserPointer = 0, GroupShared = 1 }
[__only(slang)] enum MemoryScope { CrossDevice, Device, Workgroup, Subgroup, Invocation, QueueFamily, ShaderCall }

[__only(slang)] struct Optional<T> {
    const T value;
    const bool hasValue;
}

// Holds a `T` only if `HasValue`, and else takes no room.
[__only(slang)] struct Conditional<T, let HasValue : bool> {
    T storage[HasValue];
    [__implicit_conversion] __init(T value) { if (HasValue) storage[0] = value; }
    [__implicit_conversion] __init(Optional<T> value) { if (HasValue) storage[0] = value.value; }
    [mutating] void set(T value) { if (HasValue) storage[0] = value; }
    Optional<T> get() {
        if (HasValue) return storage[0];
        else return none;
    }
}

[__only(slang)] Array<T, N> makeArrayFromElement<T, let N : int>(T element) {
    Array<T, N> elements;
    [ForceUnroll] for (int i = 0; i < N; i++) elements[i] = element;
    return elements;
}

[__only(slang)] void unused<T>(inout T value) {}
[__only(slang)] void unmodified<T>(out T value) {}
[__only(slang)] T detach<T>(T value) { return value; }
[__only(slang)] T __default<T>() { return {}; }
[__only(slang)] To __slang_noop_cast<To, From>(From value) { return reinterpret<To>(value); }
[__only(slang)] bool __isInt<T>() { return T is __IntegerVectors; }
[__only(slang)] bool __isSignedInt<T>() { return T is __Signed; }
[__only(slang)] bool __isUnsignedInt<T>() { return T is __Unsigned; }
[__only(slang)] bool __isFloat<T>() { return T is __FloatVectors; }
[__only(slang)] bool __isHalf<T>() { return T is half; }
[__only(slang)] bool __isBool<T>() { return T is bool; }
[__only(slang)] bool __isVector<T>() { return T is __Vectors; }
[__only(slang)] [__intrinsic(StringHash)] int getStringHash(String text);

[__intrinsic(Printf)] void printf<each T>(String format, expand each T arguments);
[__only(hlsl)] [__intrinsic(DebugBreak)] void DebugBreak();
[__only(slang)] [__intrinsic(DebugBreak)] void debugBreak();
[__only(slang)] [__intrinsic(Abort)] void abort<each T>(String format, expand each T arguments);
[__only(slang)] T floatCast<T : IFloatingPointCoopElement, U : IFloatingPointCoopElement>(U x) { return T(x); }

[__only(slang)] uint2 getRealtimeClock() { return spirv_asm { result : $$uint2 = OpReadClockKHR Device }; }
[__only(slang)] uint getRealtimeClockLow() { return getRealtimeClock().x; }
[__only(slang)] uint2 clock2x32ARB() { return spirv_asm { result : $$uint2 = OpReadClockKHR Subgroup }; }
[__only(slang)] uint64_t clockARB() { return spirv_asm { result : $$uint64_t = OpReadClockKHR Subgroup }; }

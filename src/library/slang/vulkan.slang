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
}

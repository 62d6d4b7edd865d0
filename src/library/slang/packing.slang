// Several small numbers in one word.

[__op("PackHalf2x16")] uint __packHalves(float2 x);
[__op("UnpackHalf2x16")] float2 __unpackHalves(uint word);

uint f32tof16(float x) { return __packHalves(float2(x, 0.0)); }
vector<uint, N> f32tof16<let N : int>(vector<float, N> x) {
    vector<uint, N> packed;
    [ForceUnroll] for (int i = 0; i < N; i++) packed[i] = f32tof16(x[i]);
    return packed;
}
matrix<uint, R, C> f32tof16<let R : int, let C : int>(matrix<float, R, C> x) {
    matrix<uint, R, C> packed;
    [ForceUnroll] for (int i = 0; i < R; i++) packed[i] = f32tof16(x[i]);
    return packed;
}

float f16tof32(uint bits) { return __unpackHalves(bits).x; }
vector<float, N> f16tof32<let N : int>(vector<uint, N> bits) {
    vector<float, N> unpacked;
    [ForceUnroll] for (int i = 0; i < N; i++) unpacked[i] = f16tof32(bits[i]);
    return unpacked;
}
matrix<float, R, C> f16tof32<let R : int, let C : int>(matrix<uint, R, C> bits) {
    matrix<float, R, C> unpacked;
    [ForceUnroll] for (int i = 0; i < R; i++) unpacked[i] = f16tof32(bits[i]);
    return unpacked;
}
[__only(slang)] float f16tof32(float16_t x) { return float(x); }
[__only(slang)] vector<float, N> f16tof32<let N : int>(vector<float16_t, N> x) { return vector<float, N>(x); }
[__only(slang)] __Rebind<T, float16_t> f32tof16_<T : __Floats>(T x) { return __Rebind<T, float16_t>(x); }

typealias uint8_t4_packed = uint;
typealias int8_t4_packed = uint;

uint4 unpack_u8u32(uint word) { return (uint4(word) >> uint4(0, 8, 16, 24)) & 0xff; }
int4 unpack_s8s32(uint word) { return (int4(int(word)) << int4(24, 16, 8, 0)) >> 24; }
uint16_t4 unpack_u8u16(uint word) { return uint16_t4(unpack_u8u32(word)); }
int16_t4 unpack_s8s16(uint word) { return int16_t4(unpack_s8s32(word)); }

uint pack_u8(uint4 x) {
    uint4 placed = (x & 0xff) << uint4(0, 8, 16, 24);
    return placed.x | placed.y | placed.z | placed.w;
}
uint pack_s8(int4 x) { return pack_u8(uint4(x)); }
uint pack_clamp_u8(int4 x) { return pack_s8(clamp(x, int4(0), int4(255))); }
uint pack_clamp_s8(int4 x) { return pack_s8(clamp(x, int4(-128), int4(127))); }

uint dot4add_u8packed(uint x, uint y, uint sum) { return dot(unpack_u8u32(x), unpack_u8u32(y)) + sum; }
int dot4add_i8packed(uint x, uint y, int sum) { return dot(unpack_s8s32(x), unpack_s8s32(y)) + sum; }

int4 D3DCOLORtoUBYTE4(float4 color) { return int4(color.zyxw * 255.002); }

// Sums the differences from the reference's non-zero bytes, at four offsets into the source.
uint4 msad4(uint reference, uint2 source, uint4 sums) {
    int4 wanted = int4(unpack_u8u32(reference));
    uint4 windows = uint4(source.x, (uint3(source.x) >> uint3(8, 16, 24)) | (uint3(source.y) << uint3(24, 16, 8)));
    [ForceUnroll] for (int i = 0; i < 4; i++)
        sums[i] += uint(dot(abs(wanted - int4(unpack_u8u32(windows[i]))), int4(wanted != 0)));
    return sums;
}

[__only(slang)] [__op("PackUnorm4x8")] uint packUnorm4x8(float4 x);
[__only(slang)] [__op("PackSnorm4x8")] uint packSnorm4x8(float4 x);
[__only(slang)] [__op("PackUnorm2x16")] uint packUnorm2x16(float2 x);
[__only(slang)] [__op("PackSnorm2x16")] uint packSnorm2x16(float2 x);
[__only(slang)] [__op("PackHalf2x16")] uint packHalf2x16(float2 x);
[__only(slang)] [__op("UnpackUnorm4x8")] float4 unpackUnorm4x8ToFloat(uint word);
[__only(slang)] [__op("UnpackSnorm4x8")] float4 unpackSnorm4x8ToFloat(uint word);
[__only(slang)] [__op("UnpackUnorm2x16")] float2 unpackUnorm2x16ToFloat(uint word);
[__only(slang)] [__op("UnpackSnorm2x16")] float2 unpackSnorm2x16ToFloat(uint word);
[__only(slang)] [__op("UnpackHalf2x16")] float2 unpackHalf2x16ToFloat(uint word);
[__only(slang)] half4 unpackUnorm4x8ToHalf(uint word) { return half4(unpackUnorm4x8ToFloat(word)); }
[__only(slang)] half4 unpackSnorm4x8ToHalf(uint word) { return half4(unpackSnorm4x8ToFloat(word)); }
[__only(slang)] half2 unpackUnorm2x16ToHalf(uint word) { return half2(unpackUnorm2x16ToFloat(word)); }
[__only(slang)] half2 unpackSnorm2x16ToHalf(uint word) { return half2(unpackSnorm2x16ToFloat(word)); }
[__only(slang)] half2 unpackHalf2x16ToHalf(uint word) { return half2(unpackHalf2x16ToFloat(word)); }
[__only(slang)] uint4 unpackUint4x8ToUint32(uint word) { return unpack_u8u32(word); }
[__only(slang)] int4 unpackInt4x8ToInt32(uint word) { return unpack_s8s32(word); }
[__only(slang)] uint16_t4 unpackUint4x8ToUint16(uint word) { return unpack_u8u16(word); }
[__only(slang)] int16_t4 unpackInt4x8ToInt16(uint word) { return unpack_s8s16(word); }
[__only(slang)] uint packUint4x8(uint4 x) { return pack_u8(x); }
[__only(slang)] uint packInt4x8(int4 x) { return pack_s8(x); }
[__only(slang)] uint packUint4x8Clamp(int4 x) { return pack_clamp_u8(x); }
[__only(slang)] uint packInt4x8Clamp(int4 x) { return pack_clamp_s8(x); }

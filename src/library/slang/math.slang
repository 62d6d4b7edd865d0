// Arithmetic on each element of a scalar, a vector or a matrix.

[__op("Sin")] T sin<T : __Floats>(T x);
[__op("Cos")] T cos<T : __Floats>(T x);
[__op("Tan")] T tan<T : __Floats>(T x);
[__op("Asin")] T asin<T : __Floats>(T x);
[__op("Acos")] T acos<T : __Floats>(T x);
[__op("Atan")] T atan<T : __Floats>(T x);
[__op("Atan2")] T atan2<T : __Floats>(T y, T x);
[__op("Sinh")] T sinh<T : __Floats>(T x);
[__op("Cosh")] T cosh<T : __Floats>(T x);
[__op("Tanh")] T tanh<T : __Floats>(T x);
[__only(slang)] [__op("Asinh")] T asinh<T : __Floats>(T x);
[__only(slang)] [__op("Acosh")] T acosh<T : __Floats>(T x);
[__only(slang)] [__op("Atanh")] T atanh<T : __Floats>(T x);
[__op("Exp")] T exp<T : __Floats>(T x);
[__op("Exp2")] T exp2<T : __Floats>(T x);
[__op("Log")] T log<T : __Floats>(T x);
[__op("Log2")] T log2<T : __Floats>(T x);
[__op("Pow")] T pow<T : __Floats>(T x, T y);
[__op("Radians")] T radians<T : __Floats>(T x);
[__op("Degrees")] T degrees<T : __Floats>(T x);
T log10<T : __Floats>(T x) { return log2(x) * T(0.30102999566398120); }
T ldexp<T : __Floats>(T x, T exponent) { return x * exp2(exponent); }
void sincos<T : __Floats>(T x, out T sine, out T cosine) { sine = sin(x); cosine = cos(x); }
[__only(slang)] T exp10<T : __Floats>(T x) { return exp2(x * T(3.32192809488736235)); }
[__only(slang)] T powr<T : __Floats>(T x, T y) { return pow(abs(x), y); }
[__only(slang)] T sinpi<T : __Floats>(T x) { return sin(x * T(3.14159265358979324)); }
[__only(slang)] T cospi<T : __Floats>(T x) { return cos(x * T(3.14159265358979324)); }
[__only(slang)] T tanpi<T : __Floats>(T x) { return tan(x * T(3.14159265358979324)); }

[__op("Sqrt")] T sqrt<T : __Floats>(T x);
[__op("InverseSqrt")] T rsqrt<T : __Floats>(T x);
[__op("Floor")] T floor<T : __Floats>(T x);
[__op("Ceil")] T ceil<T : __Floats>(T x);
[__op("Trunc")] T trunc<T : __Floats>(T x);
[__op("RoundEven")] T round<T : __Floats>(T x);
[__op("Fract")] T frac<T : __Floats>(T x);
[__op("OpFRem")] T fmod<T : __Floats>(T x, T y);
[__op("FMix")] T lerp<T : __Floats>(T x, T y, T s);
[__op("Step")] T step<T : __Floats>(T edge, T x);
[__op("SmoothStep")] T smoothstep<T : __Floats>(T low, T high, T x);
[__op("Fma")] T fma<T : __Floats>(T a, T b, T c);
[__op("NMin", "SMin", "UMin")] T min<T : __Numbers>(T x, T y);
[__op("NMax", "SMax", "UMax")] T max<T : __Numbers>(T x, T y);
[__op("NClamp", "SClamp", "UClamp")] T clamp<T : __Numbers>(T x, T low, T high);
[__op("FAbs", "SAbs", "OpCopyObject")] T abs<T : __Numbers>(T x);
[__op("FSign", "SSign")] T __sign<T : __Numbers>(T x);
[__only(slang)] [__op("RoundEven")] T rint<T : __Floats>(T x);
[__only(slang)] [__op("Fract")] T fract<T : __Floats>(T x);
[__only(slang)] [__op("FAbs")] T fabs<T : __Floats>(T x);
[__only(slang)] [__op("NMin")] T fmin<T : __Floats>(T x, T y);
[__only(slang)] [__op("NMax")] T fmax<T : __Floats>(T x, T y);
[__only(slang)] T min3<T : __Numbers>(T x, T y, T z) { return min(min(x, y), z); }
[__only(slang)] T max3<T : __Numbers>(T x, T y, T z) { return max(max(x, y), z); }
[__only(slang)] T median3<T : __Numbers>(T x, T y, T z) { return max(min(x, y), min(max(x, y), z)); }
[__only(slang)] T fmin3<T : __Floats>(T x, T y, T z) { return min3(x, y, z); }
[__only(slang)] T fmax3<T : __Floats>(T x, T y, T z) { return max3(x, y, z); }
[__only(slang)] T fmedian3<T : __Floats>(T x, T y, T z) { return median3(x, y, z); }
[__only(slang)] T divide<T : __Floats>(T x, T y) { return x / y; }
[__only(slang)] T fdim<T : __Floats>(T x, T y) { return max(x - y, T(0)); }

T saturate<T : __Floats>(T x) { return clamp(x, T(0), T(1)); }
T rcp<T : __Floats>(T x) { return T(1) / x; }

[__elementwise] [__intrinsic(MultiplyAdd)] T mad<T : __Numbers>(T a, T b, T c);

__Rebind<T, int> sign<T : __Numbers>(T x) {
    if (T is __Unsigned) return __Rebind<T, int>(x != T(0));
    else return __Rebind<T, int>(__sign(x));
}

[__only(slang)] T copysign<T : __Floats>(T magnitude, T source) {
    return select(source < T(0) | T(1) / source < T(0), -abs(magnitude), abs(magnitude));
}

T modf<T : __Floats>(T x, out T whole) {
    whole = trunc(x);
    return select(isinf(x), T(0), x - whole);
}

[__elementwise] T __mantissa<T : __Floats>(T x) {
    return spirv_asm {
        %pair = OpTypeStruct $$T $$__Rebind<T, int>;
        %parts : %pair = OpExtInst glsl450 FrexpStruct $x;
        result : $$T = OpCompositeExtract %parts 0
    };
}
[__elementwise] __Rebind<T, int> __exponent<T : __Floats>(T x) {
    return spirv_asm {
        %pair = OpTypeStruct $$T $$__Rebind<T, int>;
        %parts : %pair = OpExtInst glsl450 FrexpStruct $x;
        result : $$__Rebind<T, int> = OpCompositeExtract %parts 1
    };
}
[__only(hlsl)] T frexp<T : __Floats>(T x, out T exponent) { exponent = T(__exponent(x)); return __mantissa(x); }
[__only(slang)] T frexp<T : __Floats>(T x, out __Rebind<T, int> exponent) { exponent = __exponent(x); return __mantissa(x); }

[__op("OpIsNan")] __Rebind<T, bool> isnan<T : __Floats>(T x);
[__op("OpIsInf")] __Rebind<T, bool> isinf<T : __Floats>(T x);
__Rebind<T, bool> isfinite<T : __Floats>(T x) { return !(isnan(x) | isinf(x)); }
__Rebind<T, bool> isnormal<T : __Floats>(T x) {
    if (sizeof(__Element<T>) == 2) return isfinite(x) & abs(x) >= T(6.103515625e-5);
    else if (sizeof(__Element<T>) == 4) return isfinite(x) & abs(x) >= T(1.17549435082228751e-38);
    else return isfinite(x) & abs(x) >= T(2.2250738585072014e-308l);
}

[__intrinsic(Any)] bool any<T : __Plain>(T x);
[__intrinsic(All)] bool all<T : __Plain>(T x);
T and<T : __Bools>(T x, T y) { return x & y; }
T or<T : __Bools>(T x, T y) { return x | y; }
[__only(slang)] T not<T : __Bools>(T x) { return !x; }

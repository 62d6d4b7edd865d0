// The bits of numbers. Vulkan has the instructions for 32 bits only, so other widths are widened or split.

[__op("OpBitcast")] __Rebind<T, float> asfloat<T : __Words>(T x);
[__op("OpBitcast")] __Rebind<T, int> asint<T : __Words>(T x);
[__op("OpBitcast")] __Rebind<T, uint> asuint<T : __Words>(T x);
[__op("OpBitcast")] __Rebind<T, float16_t> asfloat16<T : __HalfWords>(T x);
[__op("OpBitcast")] __Rebind<T, int16_t> asint16<T : __HalfWords>(T x);
[__op("OpBitcast")] __Rebind<T, uint16_t> asuint16<T : __HalfWords>(T x);

[__op("OpBitcast")] double __joinDouble(uint2 halves);
[__op("OpBitcast")] uint2 __splitDouble(double x);

double asdouble(uint low, uint high) { return __joinDouble(uint2(low, high)); }
vector<double, N> asdouble<let N : int>(vector<uint, N> low, vector<uint, N> high) {
    vector<double, N> joined;
    [ForceUnroll] for (int i = 0; i < N; i++) joined[i] = asdouble(low[i], high[i]);
    return joined;
}
matrix<double, R, C> asdouble<let R : int, let C : int>(matrix<uint, R, C> low, matrix<uint, R, C> high) {
    matrix<double, R, C> joined;
    [ForceUnroll] for (int i = 0; i < R; i++) joined[i] = asdouble(low[i], high[i]);
    return joined;
}

void asuint(double x, out uint low, out uint high) {
    uint2 halves = __splitDouble(x);
    low = halves.x;
    high = halves.y;
}
void asuint<let N : int>(vector<double, N> x, out vector<uint, N> low, out vector<uint, N> high) {
    [ForceUnroll] for (int i = 0; i < N; i++) asuint(x[i], low[i], high[i]);
}
void asuint<let R : int, let C : int>(matrix<double, R, C> x, out matrix<uint, R, C> low, out matrix<uint, R, C> high) {
    [ForceUnroll] for (int i = 0; i < R; i++) asuint(x[i], low[i], high[i]);
}

[__op("OpBitCount")] T __bitCount<T : __Integers>(T x);
[__op("OpBitReverse")] T __bitReverse<T : __Integers>(T x);
[__op("FindILsb")] T __lowestBit<T : __Integers>(T x);
[__op("FindSMsb", "FindSMsb", "FindUMsb")] T __highestBit<T : __Integers>(T x);

// The low 32 bits, without a copied sign.
__Rebind<T, uint> __lowWord<T : __Integers>(T x) {
    if (sizeof(__Element<T>) == 1) return __Rebind<T, uint>(x) & __Rebind<T, uint>(0xff);
    else if (sizeof(__Element<T>) == 2) return __Rebind<T, uint>(x) & __Rebind<T, uint>(0xffff);
    else return __Rebind<T, uint>(x);
}
__Rebind<T, uint> __highWord<T : __Integers>(T x) { return __Rebind<T, uint>(x >> T(32)); }

__Rebind<T, uint> countbits<T : __Integers>(T x) {
    if (sizeof(__Element<T>) == 8) return __bitCount(__lowWord(x)) + __bitCount(__highWord(x));
    else return __bitCount(__lowWord(x));
}

T reversebits<T : __Integers>(T x) {
    if (sizeof(__Element<T>) == 8) {
        let high = T(__bitReverse(__lowWord(x))) << T(32);
        return high | T(__bitReverse(__highWord(x)));
    } else {
        return T(__bitReverse(__lowWord(x)) >> __Rebind<T, uint>(32 - 8 * sizeof(__Element<T>)));
    }
}

// With no bit set the instructions give all ones, which `| 32` keeps.
__Rebind<T, uint> firstbitlow<T : __Integers>(T x) {
    let low = __lowestBit(__lowWord(x));
    if (sizeof(__Element<T>) == 8) return min(low, __lowestBit(__highWord(x)) | __Rebind<T, uint>(32));
    else return low;
}
__Rebind<T, uint> firstbithigh<T : __Integers>(T x) {
    if (sizeof(__Element<T>) == 8) {
        let bits = select(x < T(0), ~x, x);
        let high = __highestBit(__highWord(bits)) | __Rebind<T, uint>(32);
        return __Rebind<T, uint>(max(__Rebind<T, int>(high), __Rebind<T, int>(__highestBit(__lowWord(bits)))));
    } else if (T is __Signed) {
        return __Rebind<T, uint>(__highestBit(__Rebind<T, int>(x)));
    } else {
        return __highestBit(__Rebind<T, uint>(x));
    }
}

[__op("OpBitFieldSExtract", "OpBitFieldSExtract", "OpBitFieldUExtract")]
T __extractBits<T : __IntegerVectors>(T x, uint offset, uint count);
[__op("OpBitFieldInsert")] T __insertBits<T : __IntegerVectors>(T base, T bits, uint offset, uint count);

[__only(slang)] T bitfieldExtract<T : __IntegerVectors>(T x, uint offset, uint count) {
    if (sizeof(__Element<T>) == 8) {
        return count == 0 ? T(0) : (x << T(64 - offset - count)) >> T(64 - count);
    } else if (T is __Signed) {
        return T(__extractBits(__Rebind<T, int>(x), offset, count));
    } else {
        return T(__extractBits(__Rebind<T, uint>(x), offset, count));
    }
}
[__only(slang)] T bitfieldInsert<T : __IntegerVectors>(T base, T bits, uint offset, uint count) {
    if (sizeof(__Element<T>) == 8) {
        let mask = (count == 64 ? ~T(0) : (T(1) << T(count)) - T(1)) << T(offset);
        return (base & ~mask) | ((bits << T(offset)) & mask);
    } else {
        return T(__insertBits(__Rebind<T, uint>(base), __Rebind<T, uint>(bits), offset, count));
    }
}

[__only(slang)] T nextafter<T : __BuiltinFloatingPointType>(T x, T target) {
    if (isnan(x) || isnan(target)) return x + target;
    if (x == target) return target;
    if (sizeof(T) == 2) return __nextBits<T, int16_t>(x, target);
    else if (sizeof(T) == 4) return __nextBits<T, int>(x, target);
    else return __nextBits<T, int64_t>(x, target);
}
[__only(slang)] vector<T, N> nextafter<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> x, vector<T, N> target) {
    [ForceUnroll] for (int i = 0; i < N; i++) x[i] = nextafter(x[i], target[i]);
    return x;
}
T __nextBits<T : __BuiltinFloatingPointType, Bits : __BuiltinIntegerType>(T x, T target) {
    if (x == T(0)) return bit_cast<T>(Bits(1) | (Bits(target < T(0)) << Bits(8 * sizeof(T) - 1)));
    return bit_cast<T>(bit_cast<Bits>(x) + ((x < target) == (x > T(0)) ? Bits(1) : Bits(-1)));
}

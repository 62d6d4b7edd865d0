// Slang's core interfaces, and how the built-in types conform to them.

[__only(slang)];

interface IDefaultInitializable { __init(); }

interface IDifferentiable {
    associatedtype Differential : IDifferentiable;
    static Differential dzero();
    static Differential dadd(Differential x, Differential y);
}

interface IDifferentiablePtrType {
    associatedtype Differential : IDifferentiablePtrType;
}

interface IComparable {
    bool equals(This other);
    bool lessThan(This other);
    bool lessThanOrEquals(This other);
}

interface IRangedValue {
    static const This maxValue;
    static const This minValue;
}

interface IArithmetic : IComparable {
    __init(int value);
    This add(This other);
    This sub(This other);
    This mul(This other);
    This div(This other);
    This mod(This other);
    This neg();
}

interface ILogical : IComparable {
    __init(int value);
    This shl(int count);
    This shr(int count);
    This bitAnd(This other);
    This bitOr(This other);
    This bitXor(This other);
    This bitNot();
    This and(This other);
    This or(This other);
    This not();
}

interface IInteger : IArithmetic, ILogical {
    int toInt();
    int64_t toInt64();
    uint toUInt();
    uint64_t toUInt64();
}

interface IFloat : IArithmetic, IDifferentiable {
    __init(float value);
    float toFloat();
    This scale<S : __BuiltinFloatingPointType>(S factor);
}

interface IArray<T> {
    int getCount();
    __subscript(int index) -> T { get; }
}

interface IRWArray<T> : IArray<T> {
    __subscript(int index) -> T { get; set; }
}

interface IMutatingFunc<Result, each Parameter> {
    [mutating] Result operator()(expand each Parameter arguments);
}

interface IFunc<Result, each Parameter> : IMutatingFunc<Result, expand each Parameter> {
    Result operator()(expand each Parameter arguments);
}

interface __EnumType : ILogical {}

bool operator==<T : IComparable>(T x, T y) { return x.equals(y); }
bool operator!=<T : IComparable>(T x, T y) { return !x.equals(y); }
bool operator< <T : IComparable>(T x, T y) { return x.lessThan(y); }
bool operator><T : IComparable>(T x, T y) { return y.lessThan(x); }
bool operator<=<T : IComparable>(T x, T y) { return x.lessThanOrEquals(y); }
bool operator>=<T : IComparable>(T x, T y) { return y.lessThanOrEquals(x); }
T operator+<T : IArithmetic>(T x, T y) { return x.add(y); }
T operator-<T : IArithmetic>(T x, T y) { return x.sub(y); }
T operator*<T : IArithmetic>(T x, T y) { return x.mul(y); }
T operator/<T : IArithmetic>(T x, T y) { return x.div(y); }
T operator%<T : IArithmetic>(T x, T y) { return x.mod(y); }
T operator-<T : IArithmetic>(T x) { return x.neg(); }
T operator&<T : ILogical>(T x, T y) { return x.bitAnd(y); }
T operator|<T : ILogical>(T x, T y) { return x.bitOr(y); }
T operator^<T : ILogical>(T x, T y) { return x.bitXor(y); }
T operator~<T : ILogical>(T x) { return x.bitNot(); }
T operator!<T : ILogical>(T x) { return x.not(); }
T operator&&<T : ILogical>(T x, T y) { return x.and(y); }
T operator||<T : ILogical>(T x, T y) { return x.or(y); }
T operator<<<T : ILogical>(T x, int count) { return x.shl(count); }
T operator>><T : ILogical>(T x, int count) { return x.shr(count); }
[OverloadRank(-1)] T min<T : IComparable>(T x, T y) { return x.lessThan(y) ? x : y; }
[OverloadRank(-1)] T max<T : IComparable>(T x, T y) { return y.lessThan(x) ? x : y; }

// Vectors and matrices are ordered by their first elements.
extension<T : __Plain> T : IComparable {
    bool equals(T other) { return all(this == other); }
    bool lessThan(T other) { return bool(this < other); }
    bool lessThanOrEquals(T other) { return bool(this <= other); }
}

extension<T : __Numbers> T : IArithmetic {
    T add(T other) { return this + other; }
    T sub(T other) { return this - other; }
    T mul(T other) { return this * other; }
    T div(T other) { return this / other; }
    T mod(T other) { return this % other; }
    T neg() { return -this; }
}

extension<T : __Logical> T : ILogical {
    T shl(int count) { return this << T(count); }
    T shr(int count) { return this >> T(count); }
    T bitAnd(T other) { return this & other; }
    T bitOr(T other) { return this | other; }
    T bitXor(T other) { return this ^ other; }
    T bitNot() { return ~this; }
    T and(T other) { return T(this != T(0) & other != T(0)); }
    T or(T other) { return T(this != T(0) | other != T(0)); }
    T not() { return T(this == T(0)); }
}

extension<T : __Integers> T : IInteger {
    int toInt() { return int(this); }
    int64_t toInt64() { return int64_t(this); }
    uint toUInt() { return uint(this); }
    uint64_t toUInt64() { return uint64_t(this); }
}

extension<T : __Floats> T : IFloat {
    typealias Differential = T;
    static T dzero() { return T(0); }
    static T dadd(T x, T y) { return x + y; }
    float toFloat() { return float(this); }
    T scale<S : __BuiltinFloatingPointType>(S factor) { return this * T(factor); }
}

extension<T : __BuiltinFloatingPointType> T {
    static T getPi() { return T(3.14159265358979324l); }
}

extension<T, let N : int> vector<T, N> : IRWArray<T> {
    typealias Element = T;
    int getCount() { return N; }
}

extension<T, let R : int, let C : int> matrix<T, R, C> : IRWArray<vector<T, C>> {
    int getCount() { return R; }
}

extension<T, let N : int> Array<T, N> : IRWArray<T> {
    int getCount() { return N; }
}

extension int8_t : IRangedValue {
    static const int8_t minValue = -128;
    static const int8_t maxValue = 127;
}
extension uint8_t : IRangedValue {
    static const uint8_t minValue = 0;
    static const uint8_t maxValue = 255;
}
extension int16_t : IRangedValue {
    static const int16_t minValue = -32768;
    static const int16_t maxValue = 32767;
}
extension uint16_t : IRangedValue {
    static const uint16_t minValue = 0;
    static const uint16_t maxValue = 65535;
}
extension int : IRangedValue {
    static const int minValue = -2147483647 - 1;
    static const int maxValue = 2147483647;
}
extension uint : IRangedValue {
    static const uint minValue = 0;
    static const uint maxValue = 4294967295u;
}
extension int64_t : IRangedValue {
    static const int64_t minValue = -9223372036854775807ll - 1;
    static const int64_t maxValue = 9223372036854775807ll;
}
extension uint64_t : IRangedValue {
    static const uint64_t minValue = 0;
    static const uint64_t maxValue = 18446744073709551615ull;
}
extension half : IRangedValue {
    static const half minValue = -65504.0h;
    static const half maxValue = 65504.0h;
}
extension float : IRangedValue {
    static const float minValue = -3.402823466e38;
    static const float maxValue = 3.402823466e38;
}
extension double : IRangedValue {
    static const double minValue = -1.7976931348623157e308l;
    static const double maxValue = 1.7976931348623157e308l;
}

// bind 0: storage i32 3 4
// expect 1: i32 7 12 120 1 2 3 34 8 5 4
StructuredBuffer<int> inputs : register(t0);
RWStructuredBuffer<int> results : register(u1);

template <typename T> T sum(T a, T b) { return a + b; }
template <> float sum<float>(float a, float b) { return a * b; }

template <int N> struct Factorial { static const int value = N * Factorial<N - 1>::value; };
template <> struct Factorial<0> { static const int value = 1; };

template <typename T> struct Kind { static int of() { return 1; } };
template <typename T, int N> struct Kind<vector<T, N> > { static int of() { return 2; } };
template <int N> struct Kind<vector<uint, N> > { static int of() { return 3; } };

template <typename T, int N = 2> struct Digits {
    T digits[N];
    T join();
    // Never used, so never checked.
    T broken() { return digits.missing; }
};
template <typename T, int N> T Digits<T, N>::join() {
    T total = 0;
    for (int i = 0; i < N; i++) total = total * 10 + digits[i];
    return total;
}

template <bool Holds, typename T> struct Only {};
template <typename T> struct Only<true, T> { typedef T type; };
template <typename T> typename Only<sizeof(T) == 8, int>::type width(T value) { return 8; }
template <typename T> typename Only<sizeof(T) != 8, int>::type width(T value) { return 4; }

template <typename T, int N> int length(T values[N]) { return N; }

[numthreads(1, 1, 1)]
void main() {
    int a = inputs[0], b = inputs[1];
    results[0] = sum(a, b);
    results[1] = sum((float)a, (float)b);
    results[2] = Factorial<5>::value;
    results[3] = Kind<float>::of();
    results[4] = Kind<float3>::of();
    results[5] = Kind<uint2>::of();
    Digits<int> digits = { a, b };
    results[6] = digits.join();
    results[7] = width(int2(a, b));
    float five[5] = { 1, 2, 3, 4, 5 };
    results[8] = length(five);
    results[9] = width(a);
}

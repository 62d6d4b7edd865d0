// The idioms of C++'s type traits.
// expect 0: 1 2 1 0 8 5 3 7
RWStructuredBuffer<uint> results;

namespace traits {
template <bool Holds, typename T = void> struct When {};
template <typename T> struct When<true, T> { using type = T; };
template <bool Holds, typename T = void> using Only = typename When<Holds, T>::type;
template <typename T> static const bool isWide = sizeof(T) == 8;
template <typename T> T valueOf();
}
namespace short_name = traits;

template <typename T, traits::Only<!traits::isWide<T>, bool> = true> uint words(T value) { return 1; }
template <typename T, short_name::Only<traits::isWide<T>, bool> = true> uint words(T value) { return 2; }

template <typename T, typename = void> struct HasRadius { static const bool value = false; };
template <typename T> struct HasRadius<T, traits::Only<sizeof(__decltype(traits::valueOf<T>().radius)) != 0> > {
    static const bool value = true;
};
struct Ball { float radius; using Size = uint2; };

template <typename T> struct Twice { static const uint value = 2 * sizeof(T); };
template <template <class> class Measure, class T> struct Apply : Measure<T> {};

template <typename T> uint sum(typename T::Size size = typename T::Size(2, 3)) { return size.x + size.y; }

namespace constants { static const uint three = 3; }
namespace outer {
template <typename T> T early() { return constants::three; }
namespace constants { static const uint three = 4; }
}

[numthreads(1, 1, 1)]
void main() {
    results[0] = words(1.0f);
    results[1] = words(uint2(0, 0));
    results[2] = HasRadius<Ball>::value;
    results[3] = HasRadius<uint>::value;
    results[4] = Apply<Twice, float>::value;
    results[5] = sum<Ball>();
    results[6] = outer::early<uint>();
    const __decltype(results[0]) truncated = (uint)7.5;
    results[7] = truncated;
}

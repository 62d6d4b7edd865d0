// Extensions that apply because of one another, in any order, and too many to try in every order.
// expect 0: 12 18
RWStructuredBuffer<uint> results;

interface ILevel0 { uint level0(); }
#define LEVEL(n, below) \
    interface ILevel##n { uint level##n(); } \
    extension<T : ILevel##below> T : ILevel##n { uint level##n() { return level##below() + 1; } }
LEVEL(12, 11) LEVEL(11, 10) LEVEL(10, 9) LEVEL(9, 8) LEVEL(8, 7) LEVEL(7, 6)
LEVEL(1, 0) LEVEL(2, 1) LEVEL(3, 2) LEVEL(4, 3) LEVEL(5, 4) LEVEL(6, 5)

struct Ground : ILevel0 { uint level0() { return 0; } }
uint top<T : ILevel12>(T value) { return value.level12(); }

extension<T, let R : int, let C : int, let L : int> matrix<T, R, C, L> : ILevel0 { uint level0() { return R * C; } }

struct Texel<T : ITexelElement> {}
extension<T> Texel<vector<T, 1>> where vector<T, 1> : ITexelElement {}

[numthreads(1, 1, 1)]
void main() {
    results[0] = top(Ground());
    results[1] = top(float2x3(0));
}

// Constructors, defaults, properties, subscripts, operators and enums.
// bind 0: storage i32 4
// expect 1: i32 7 2 11 8 22 5 6 1
StructuredBuffer<int> inputs;
RWStructuredBuffer<int> results;

struct Range {
    int low = 2;
    int high = 3;
    __init() {}
    __init(int extra) { high += extra; }
    property width : int { get { return high - low; } set { high = low + newValue; } }
    __subscript(int step) -> int { get { return low + step; } set(value) { low = value - step; } }
    int middle(int bias = 0) { return middle(low, high) + bias; }
}
int middle(int a, int b) { return (a + b) / 2; }
Range operator*(Range range, int factor) { range.high *= factor; return range; }

struct Plain { int a; int b = 5; }
[Flags] enum Bits { One, Two, Four }

[numthreads(1, 1, 1)]
void main() {
    Range range = Range(inputs[0]), defaulted = {};
    results[0] = range.high;
    results[1] = defaulted.low;
    range.width += 4;
    results[2] = range.high;
    range[1] = 4;
    results[3] = range.middle(1);
    results[4] = (range * 2).high;
    results[5] = Plain(1).b;
    results[6] = Bits.Two | Bits.Four;
    results[7] = makeTuple(1, 2) < makeTuple(1, inputs[0]);
}

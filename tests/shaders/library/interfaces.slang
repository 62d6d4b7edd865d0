// Built-in types and a user's own meet the same interfaces.
// bind 0: storage f32 3
// expect 1: f32 12 12 20 12 3 2147483647
StructuredBuffer<float> three;
RWStructuredBuffer<float> results;

struct Length : IComparable {
    float metres;
    bool equals(Length other) { return metres == other.metres; }
    bool lessThan(Length other) { return metres < other.metres; }
    bool lessThanOrEquals(Length other) { return metres <= other.metres; }
}

T pronic<T : IArithmetic>(T x) { return x * (x + T(1)); }
T largest<T : IRangedValue>() { return T.maxValue; }

float total<A : IArray<float>>(A values) {
    float sum = 0.0;
    for (int i = 0; i < values.getCount(); i++) sum += values[i];
    return sum;
}

[numthreads(1, 1, 1)]
void main() {
    results[0] = pronic(three[0]);
    results[1] = float(pronic(int(three[0])));
    results[2] = pronic(float2(three[0], 4.0)).y;
    results[3] = total(float4(three[0]));
    results[4] = max(Length(1.0), Length(three[0])).metres;
    results[5] = float(largest<int>());
}

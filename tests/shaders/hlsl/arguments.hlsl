// Defaults, conversions on the way out, assignments as places, and a function's statics.
// bind 0: storage i32 5
// expect 1: i32 15 7 2 1 6 7 12 9
StructuredBuffer<int> inputs : register(t0);
RWStructuredBuffer<int> results : register(u1);

int scaled(int value, int factor = 3);
int scaled(int value, int factor) { return value * factor; }
void halve(inout float value) { value /= 2; }

int next(int start) {
    static int last = start;
    return ++last;
}

struct Counter {
    int count;
    Counter operator+(int step) { Counter sum = { count + step }; return sum; }
    int operator[](int factor) { return count * factor; }
};

[numthreads(1, 1, 1)]
void main() {
    int five = inputs[0];
    results[0] = scaled(five);
    int values[2] = { 14, five }, at = 0;
    halve(values[at++]);
    results[1] = values[0];
    halve(values[at]);
    results[2] = values[1];
    results[3] = at;
    results[4] = next(five);
    results[5] = next(100);
    Counter counter = { five };
    results[6] = (counter + 1)[2];
    (five += 1) += 3;
    results[7] = five;
}

// Lambdas, functions as values, and packs.
// bind 0: storage i32 3
// expect 1: i32 16 40 10 3 12 6
StructuredBuffer<int> inputs;
RWStructuredBuffer<int> results;

int twice<F : IFunc<int, int>>(F function, int value) { return function(function(value)); }
int apply(functype(int) -> int function, int value) { return function(value); }
int timesTen(int value) { return value * 10; }

void add<T : __BuiltinIntegerType>(inout int total, T value) { total += int(value); }
int sum<each T : __BuiltinIntegerType>(expand each T values) {
    int total = 0;
    expand add(total, each values);
    return total;
}
int count<each T>(expand each T values) { return countof(T); }
int sumDoubled<each T : __BuiltinIntegerType>(expand each T values) { return sum(expand each values + each values); }
int total(int values[]) {
    int result = 0;
    for (int i = 0; i < values.getCount(); i++) result += values[i];
    return result;
}

[numthreads(1, 1, 1)]
void main() {
    int three = inputs[0];
    results[0] = twice((int value) => value + three, 10);
    results[1] = apply(timesTen, 4);
    results[2] = sum(three, 3u, 4);
    results[3] = count(1.0, true, three);
    results[4] = sumDoubled(three, 3u);
    int list[3] = { 1, 2, three };
    results[5] = total(list);
}

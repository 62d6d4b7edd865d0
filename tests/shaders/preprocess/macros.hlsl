// snapshot: preprocessed
// expect 0: i32 9 6 12 3 21 1 4 0 1 8 30
RWStructuredBuffer<int> results;

#define SQUARE(x) ((x) * (x))
#define SUM(first, ...) (first + total(__VA_ARGS__))
#define PASTE(a, b) a##b
#define EXPAND_THEN_PASTE(a, b) PASTE(a, b)
#define TWO 2
#define CALL(function, ...) function(1, ##__VA_ARGS__)
#define APPLY SQUARE
#define EMPTY

int total(int a, int b = 0) { return a + b; }
static const int self = 20;
#define self (self + 1)

[numthreads(1, 1, 1)]
void main() {
    results[0] = SQUARE(1 + 2);
    results[1] = SUM(1, 2, 3);
    results[2] = EXPAND_THEN_PASTE(1, TWO);
    results[3] = PASTE(, 3) PASTE(,);
    results[4] = self;
    results[5] = CALL(total);
    results[6] = APPLY(TWO) EMPTY;
    results[7] = __COUNTER__;
    results[8] = __COUNTER__;
    results[9] = 1 PASTE(<, <) 3;
    results[10] = __LINE__;
}

// `defer`, errors, labelled breaks and optional values.
// bind 0: storage i32 3
// expect 1: i32 123 6 -1 4 21 3 9
StructuredBuffer<int> inputs;
RWStructuredBuffer<int> results;

static int trail;
void note(int digit) { trail = trail * 10 + digit; }
void deferring(int stop) {
    defer note(3);
    for (int i = 0; ; i++) {
        if (i < stop) continue;
        defer note(2);
        note(1);
        return;
    }
}

enum Fault { Negative = 4 }
int checked(int value) throws Fault {
    if (value < 0) throw Fault.Negative;
    return value;
}
int doubled(int value) throws Fault { return 2 * try checked(value); }

Optional<int> positive(int value) {
    if (value > 0) return value;
    return none;
}

[numthreads(1, 1, 1)]
void main() {
    int three = inputs[0];
    deferring(three);
    results[0] = trail;
    results[2] = -1;
    do {
        results[1] = try doubled(three);
        results[2] = try doubled(-three);
    } catch (fault : Fault) {
        results[3] = int(fault);
    }
    outer: for (int i = 0; i < 5; i++)
        for (int j = 0; j < 5; j++)
            if (i + j == three && i == 2) { results[4] = i * 10 + j; break outer; }
    if (let value = positive(three)) results[5] = value;
    results[6] = positive(-three) ?? 9;
}

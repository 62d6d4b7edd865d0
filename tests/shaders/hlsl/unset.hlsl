RWStructuredBuffer<int> results;

void forget(out int value) {} // warning: never written

[numthreads(1, 1, 1)]
void main() {
    int early, carried, passed;
    results[0] = early; // warning: read before it is set
    for (int i = 0; i < 2; i++) {
        if (i > 0) results[1] = carried;
        carried = i;
    }
    forget(passed);
    results[2] = passed;
}

// expect 0: 36
RWStructuredBuffer<uint> results;

struct Holder { uint property; uint func; }

[numthreads(1, 1, 1)]
void main() {
    uint sample = 1, point = 2, line = 3, linear = 4, module = 5, payload = 6;
    Holder each = { 7, 8 };
    results[0] = sample + point + line + linear + module + payload + each.property + each.func;
}

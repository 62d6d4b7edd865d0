// Before 2021 nothing short-circuits, and a loop's variable outlives it.
// args: dxc -spirv -T cs_6_0 -HV 2018
// expect 0: i32 3 3 5 8
RWStructuredBuffer<int> results : register(u0);

static int calls;
bool counted(bool value) { calls++; return value; }

[numthreads(1, 1, 1)]
void main() {
    bool both = counted(false) && counted(true);
    results[0] = both ? counted(true) : 0;
    results[0] = calls;
    for (int i = 0; i < 3; i++) {}
    results[1] = i;
    int2 chosen = int2(1, 0) ? int2(5, 6) : int2(7, 8);
    results[2] = chosen.x;
    results[3] = chosen.y;
}

// Lists and casts see aggregates as flat runs of scalars.
// bind 0: storage i32 1 2 3 4
// expect 1: i32 1 2 3 4 4 9 3 3 2 14 4 2 1234
StructuredBuffer<int4> inputs : register(t0);
RWStructuredBuffer<int> results : register(u1);

struct Inner { int a; float2 b; };
struct Outer { Inner inner; int rest[2]; };
struct Base { int first; int twice() { return 2 * first; } };
struct Derived : Base { int second; };

[numthreads(1, 1, 1)]
void main() {
    int4 v = inputs[0];
    Outer outer = { v, { v.w } };
    results[0] = outer.inner.a;
    results[1] = outer.inner.b.x;
    results[2] = outer.inner.b.y;
    results[3] = outer.rest[0];
    results[4] = outer.rest[1];
    results[5] = ((Outer)(v.z * v.z)).inner.b.y;
    results[6] = ((int3)outer).z;
    int2 pairs[] = { v, 5, 6 };
    results[7] = sizeof(pairs) / sizeof(pairs[0]);
    results[8] = ((int2x2)v)[0].y;
    Derived derived = { 7, 0 };
    results[9] = derived.twice();
    ((Base)derived).first = v.w;
    results[10] = derived.first;
    results[11] = ((int1x2)int2x2(v))._12;
    results[12] = dot(v, int4(1000, int2(100, 10), 1));
}

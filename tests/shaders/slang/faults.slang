import modules.tuning;

interface IShape { float area(); }
struct Line : IShape {} // error: has no `area` that fits
struct Counter {
    int count;
    private int hidden;
    void bump() { count++; } // error: not marked `[mutating]`
}
extension Counter { int extra; } // error: cannot add a field
const float scale = 2; // error: declare it `static const`
struct Box<T : IShape> { T shape; }

float generic<T>(T value) { return value.area(); } // error: `T` has no member `area`
int risky() throws int { throw 1; }

void faults(float3 v, Counter counter) {
    Box<int> box; // error: `int` does not conform to `IShape`
    float2 narrow = v; // error: expected `float2`, found `float3`
    int a = secret(); // error: is internal
    a = counter.hidden; // error: is private
    a = risky(); // error: needs `try`
    a = v.x; // warning: narrowed
    let fixed = 1;
    fixed = a; // error: cannot be written
    defer { return; } // error: cannot leave its function
    let derivative = fwd_diff(generic); // error: not supported yet
    BFloat16 brief; // error: the type `BFloat16`: not supported yet
    counter.dzero(); // error: differentiation supplies: not supported yet
}

float gain;
struct Loop { Loop inner; }; // error: contains itself
struct Pair { float a, b; };
ConstantBuffer<float> loose; // error: holds a struct
float twice(float value) { return 2 * value; }
float twice(float other) { return other; } // error: already declared
void fill(out float value) { value = 0; }

float faults(float3 v, Pair pair) {
    float a = lenght(v); // error: `lenght` is not declared
    gain = 1; // error: is a shader parameter
    float4 wide = v; // error: expected `float4`, found `float3`
    v.xx = 1; // error: names a component twice
    a = v.w; // error: names a component that `float3` lacks
    a = pair.c; // error: `Pair` has no member `c`
    Pair few = { 1 }; // error: too few values
    fill(a + 1); // error: a value, not a variable
    a = twice(pair); // error: no overload of `twice` takes `(Pair)`
    a = later(); // error: `later` is not declared
    bool2 both = v.xy > 0 && v.yz > 0; // error: use `and()`
    float sized[(int)a]; // error: must be known when compiling
    float2 narrow = v; // warning: truncated
    switch (int(a)) {
    case 1: break;
    case 1: break; // error: same label twice
    }
    continue; // error: must stand in a loop
    return a;
}

float later() {
} // error: ends without returning

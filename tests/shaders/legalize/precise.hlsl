// `precise` marks all that contributes, through a loop and a call, and nothing else.
// bind 0: storage f32 2 3
// expect 1: f32 27 7
// snapshot: ir
StructuredBuffer<float> data;
RWStructuredBuffer<float> results;
float scaled(float x, float by) { return x * by; }
[numthreads(1, 1, 1)] void main() {
    float a = data[0], b = data[1], sum = b;
    for (float i = 0; i < a; ++i) sum = scaled(sum, b);
    precise float exact = sum;
    results[0] = exact;
    results[1] = a * a + b;
}

// args: --layout dx
// bind 0: uniform f32 1 2 0 0 3 4 5 0 6 7 0 0 8 9 10 0
// expect 1: f32 3 4 5 8 9 10
struct Wrapped { row_major float2x2 inner; };
cbuffer Constants : register(b0) {
    row_major float2x2 first;
    float afterFirst;
    Wrapped second;
    float afterSecond;
};
RWStructuredBuffer<float3> results : register(u1);

[numthreads(1, 1, 1)]
void main() {
    results[0] = float3(first[1], afterFirst);
    results[1] = float3(mul(float2(0, 1), second.inner), afterSecond);
}

// Every shape of `mul`, for floating-point and integer elements.
// bind 0: storage i32 1
// expect 1: f32 14 32 9 12 15 14 32 32 77 4 -3 32 -3 6 -3
// expect 2: i32 14 32 9 12 15 14 32 32 77 4 32 12
StructuredBuffer<int> one : register(t0);
RWStructuredBuffer<float> floats : register(u1);
RWStructuredBuffer<int> ints : register(u2);

template <typename T>
void products(RWStructuredBuffer<T> results) {
    matrix<T, 2, 3> m = matrix<T, 2, 3>(1, 2, 3, 4, 5, 6) * (T)one[0];
    vector<T, 2> right = mul(m, vector<T, 3>(1, 2, 3));
    vector<T, 3> left = mul(vector<T, 2>(1, 2), m);
    matrix<T, 2, 2> square = mul(m, transpose(m));
    T values[] = {right, left, square, transpose(m)[0][1]};
    for (int i = 0; i < 10; i++) results[i] = values[i];
}

[numthreads(1, 1, 1)]
void main() {
    products(floats);
    products(ints);
    float3 a = float3(1, 2, 3) * one[0], b = float3(4, 5, 6);
    floats[10] = determinant(float2x2(a.xy, b.xy));
    floats[11] = dot(a, b);
    float3 normal = cross(a, b);
    for (int i = 0; i < 3; i++) floats[12 + i] = normal[i];
    ints[10] = dot(int3(a), int3(b));
    ints[11] = mul(one[0] * 2, int2x3(a, b))[1][2];
}

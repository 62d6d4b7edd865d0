// bind 0: storage i32 1 2 3
// expect 1: i32 -3 6 -3 -2 -3 7 1 2 2
StructuredBuffer<int> inputs;
RWStructuredBuffer<int> results;

[numthreads(1, 1, 1)]
void main() {
    int3 v = int3(inputs[0], inputs[1], inputs[2]);
    int3 normal = cross(v, int3(4, 5, 6));
    results[0] = normal.x;
    results[1] = normal.y;
    results[2] = normal.z;
    results[3] = determinant(int2x2(v.x, v.y, v.z, 4));
    results[4] = determinant(int3x3(v, int3(4, 5, 6), int3(7, 8, 10)));
    results[5] = mad(v.y, v.z, v.x);
    results[6] = int(fmin3(float(v.x), 2.0, 3.0));
    results[7] = int(fmedian3(float(v.z), 1.0, 2.0));
    results[8] = D3DCOLORtoUBYTE4(float4(v, 0) / 255).y;
}

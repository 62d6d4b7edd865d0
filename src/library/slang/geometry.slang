// Functions of whole vectors and matrices.

[__intrinsic(Dot)] __Element<T> dot<T : __NumberVectors>(T x, T y);
[__op("Length")] __Element<T> length<T : __FloatVectors>(T x);
[__op("Distance")] __Element<T> distance<T : __FloatVectors>(T x, T y);
[__op("Normalize")] T normalize<T : __FloatVectors>(T x);
[__op("Reflect")] T reflect<T : __FloatVectors>(T incident, T normal);
[__op("Refract")] T refract<T : __FloatVectors>(T incident, T normal, __Element<T> ratio);
[__op("FaceForward")] T faceforward<T : __FloatVectors>(T normal, T incident, T reference);
[__op("Cross")] vector<T, 3> cross<T : __BuiltinFloatingPointType>(vector<T, 3> x, vector<T, 3> y);

[__only(slang)] vector<T, 3> cross<T : __BuiltinIntegerType>(vector<T, 3> x, vector<T, 3> y) { return x.yzx * y.zxy - x.zxy * y.yzx; }

[__intrinsic(Multiply)] T mul<T : __BuiltinArithmeticType>(T x, T y);
[__intrinsic(Multiply)] vector<T, N> mul<T : __BuiltinArithmeticType, let N : int>(T x, vector<T, N> y);
[__intrinsic(Multiply)] vector<T, N> mul<T : __BuiltinArithmeticType, let N : int>(vector<T, N> x, T y);
[__intrinsic(Multiply)] T mul<T : __BuiltinArithmeticType, let N : int>(vector<T, N> x, vector<T, N> y);
[__intrinsic(Multiply)]
matrix<T, R, C> mul<T : __BuiltinArithmeticType, let R : int, let C : int>(T x, matrix<T, R, C> y);
[__intrinsic(Multiply)]
matrix<T, R, C> mul<T : __BuiltinArithmeticType, let R : int, let C : int>(matrix<T, R, C> x, T y);
[__intrinsic(Multiply)]
vector<T, C> mul<T : __BuiltinArithmeticType, let R : int, let C : int>(vector<T, R> x, matrix<T, R, C> y);
[__intrinsic(Multiply)]
vector<T, R> mul<T : __BuiltinArithmeticType, let R : int, let C : int>(matrix<T, R, C> x, vector<T, C> y);
[__intrinsic(Multiply)]
matrix<T, R, C> mul<T : __BuiltinArithmeticType, let R : int, let N : int, let C : int>(matrix<T, R, N> x, matrix<T, N, C> y);

[__intrinsic(Transpose)] matrix<T, C, R> transpose<T : __BuiltinType, let R : int, let C : int>(matrix<T, R, C> x);

T determinant<T : __BuiltinFloatingPointType, let N : int>(matrix<T, N, N> x) {
    if (N == 1) return x[0][0];
    else return spirv_asm { result : $$T = OpExtInst glsl450 Determinant $x };
}

[__only(slang)] T determinant<T : __BuiltinIntegerType, let N : int>(matrix<T, N, N> x) {
    // The rows and columns of a smaller matrix are continued by those of the identity.
    matrix<T, 4, 4> m = matrix<T, 4, 4>(T(0));
    [ForceUnroll] for (int i = 0; i < 4; i++) m[i][i] = T(1);
    [ForceUnroll] for (int i = 0; i < N * N; i++) m[i / N][i % N] = x[i / N][i % N];
    let cofactors = vector<T, 4>(dot(m[1].yzw, cross(m[2].yzw, m[3].yzw)), -dot(m[1].xzw, cross(m[2].xzw, m[3].xzw)),
                                 dot(m[1].xyw, cross(m[2].xyw, m[3].xyw)), -dot(m[1].xyz, cross(m[2].xyz, m[3].xyz)));
    return dot(m[0], cofactors);
}

vector<T, 4> dst<T : __BuiltinArithmeticType>(vector<T, 4> x, vector<T, 4> y) {
    return vector<T, 4>(T(1), x.y * y.y, x.z, y.w);
}

float4 lit(float normalDotLight, float normalDotHalf, float exponent) {
    bool isLit = normalDotLight >= 0.0 && normalDotHalf >= 0.0;
    return float4(1.0, max(normalDotLight, 0.0), isLit ? pow(normalDotHalf, exponent) : 0.0, 1.0);
}

float dot2add(half2 x, half2 y, float sum) { return float(dot(x, y)) + sum; }

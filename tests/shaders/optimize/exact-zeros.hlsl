// With `precise`, a sum or a product with zero stays: it may meet a negative zero, or infinity.
// contains: OpFAdd
// contains: OpFMul
RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main() {
    precise float sum = asfloat(data[0]) + 0.0, product = asfloat(data[1]) * 0.0;
    data[0] = asuint(sum);
    data[1] = (asuint(product) & 0x7fffffff) > 0x7f800000;
}

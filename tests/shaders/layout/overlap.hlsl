cbuffer Packed {
    float4 first : packoffset(c0);
    float second : packoffset(c0.w); // error: overlaps `first`
};

[numthreads(1, 1, 1)]
void main() {}

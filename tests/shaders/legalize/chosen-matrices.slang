RWStructuredBuffer<float2x2> first;
RWStructuredBuffer<float2x2> second;

[numthreads(2, 1, 1)]
void main(uint thread : SV_GroupIndex) {
    (thread == 0 ? first : second)[0] = float2x2(1); // error: does not resolve to one resource
}

// contains: SPV_KHR_abort
// contains: 2 Offset 16
RWStructuredBuffer<uint> results;

[numthreads(1, 1, 1)]
void main(uint3 thread : SV_DispatchThreadID) {
    if (thread.x > 3) abort("%u at %v2u", thread.x, thread.yz);
    results[0] = 1;
}

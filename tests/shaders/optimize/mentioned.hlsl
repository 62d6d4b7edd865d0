// Without optimisation, a resource stays declared even where inlining shows that its value is dead.
// args: -O0
// contains: "unread"
// lacks: OpImageFetch
// bind 1: texture r32u 1x1 u32 9
// expect 0: u32 1
RWStructuredBuffer<uint> data;
Texture2D<uint> unread;
uint2 both() { return uint2(1, unread[uint2(0, 0)]); }
[numthreads(1, 1, 1)] void main() { data[0] = both().x; }

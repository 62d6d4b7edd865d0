// A struct is copied between two layouts member by member, or by one instruction from SPIR-V 1.4 on.
// args: --target-env vulkan1.0
// args: --target-env vulkan1.3
// bind 0: uniform u32 1 0 0 0 2 0 0 0 3 1
// expect 1: u32 1 2 3 1
struct Settings { uint steps[2]; uint2 tail; };
struct Flagged { uint steps[2]; uint last; bool flag; };
cbuffer Constants { uint4 first, second; uint last; bool flag; };
RWStructuredBuffer<Flagged> copies;
[noinline] Flagged unchanged(Flagged value) { return value; }
[numthreads(1, 1, 1)] void main() {
    Flagged flagged = { first.x, second.x, last, flag };
    copies[0] = unchanged(flagged);
}

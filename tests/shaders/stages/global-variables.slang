// args: -e main<2>
// dispatch: 2 1 1
// expect 0: u32 0 1 10 11
in uint3 group : SV_GroupID;
in uint index : SV_GroupIndex;
RWStructuredBuffer<uint> results;

uint label() { return 10 * group.x + index; }

[shader("compute")] [numthreads(Width, 1, 1)]
void main<let Width : int>() { results[Width * group.x + index] = label(); }

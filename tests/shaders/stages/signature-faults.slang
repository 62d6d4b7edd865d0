interface IMaterial {}
struct Plastic : IMaterial {}
struct Vertex { float4 position : SV_Position; }

[shader("vertex")]
float4 wide(uint2 corner : SV_VertexID) : SV_Position { return 0; } // error: holds `uint`, not `uint2`

[shader("vertex")]
LineStream<Vertex> streaming() { LineStream<Vertex> stream; return stream; } // error: cannot pass between stages

[shader("fragment")]
void deep(out float near : SV_Depth, out float far : SV_DepthLessEqual) { near = far = 0; } // error: only one depth

[shader("compute")] [numthreads(3, 1, 1)] [DerivativeGroupLinear]
void odd() {} // error: a multiple of four threads

[shader("compute")] [numthreads(1, 1, 1)] [WaveSize(5)] // error: a power of two
void waves() {}

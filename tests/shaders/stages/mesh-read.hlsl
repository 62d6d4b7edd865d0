// args: --target-env vulkan1.3
struct Vertex { float4 position : SV_Position; };

[shader("mesh")] [outputtopology("point")] [numthreads(1, 1, 1)]
void build(out vertices Vertex points[1], out indices uint used[1]) {
    points[0].position.x += 1; // error: cannot read its outputs
}

// A mesh shader may not read its outputs, so each component of a built-in is written alone.
// args: --target-env vulkan1.3 --invert-y
// expect pixel 0 3: f32 1 1 1 1
// expect pixel 0 0: f32 0 0 0 0
// expect pixel 3 3: f32 0 0 0 0
struct Vertex { float4 position : SV_Position; float2 clip : SV_ClipDistance; };

[shader("mesh")] [outputtopology("triangle")] [numthreads(3, 1, 1)]
void build(uint corner : SV_GroupIndex, out vertices Vertex points[3], out indices uint3 triangles[1]) {
    SetMeshOutputCounts(3, 1);
    float2 at = float2(corner & 1, corner >> 1) * 4 - 1;
    points[corner].position.xy = at;
    points[corner].position.zw = float2(0, 1);
    points[corner].clip[0] = -at.x;
    points[corner].clip.y = -at.y;
    triangles[0] = uint3(0, 1, 2);
}

[shader("pixel")]
float4 shade() : SV_Target { return 1; }

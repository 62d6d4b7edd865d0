// args: --target-env vulkan1.3
// expect pixel 2 1: f32 5 9 0 1
struct Payload { float red; };
struct Vertex { float4 position : SV_Position; float red : RED; };
struct Primitive { uint green : GREEN; };
groupshared Payload handed;

[shader("amplification")]
[numthreads(1, 1, 1)]
void task() {
    handed.red = 5;
    DispatchMesh(1, 1, 1, handed);
}

void paint(out vertices Vertex corners[3], uint index, float red) { corners[index].red = red; }

[shader("mesh")]
[numthreads(3, 1, 1)]
[outputtopology("triangle")]
void build(uint index : SV_GroupIndex, in payload Payload given, out vertices Vertex corners[3],
           out indices uint3 triangles[1], out primitives Primitive faces[1]) {
    SetMeshOutputCounts(3, 1);
    corners[index].position = float4(index == 1 ? 3 : -1, index == 2 ? 3 : -1, 0, 1);
    paint(corners, index, given.red);
    triangles[0] = uint3(0, 1, 2);
    faces[0].green = 9;
}

[shader("pixel")]
float4 shade(Vertex vertex, Primitive face) : SV_Target { return float4(vertex.red, face.green, 0, 1); }

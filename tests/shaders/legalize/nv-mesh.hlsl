// Below SPIR-V 1.4, a mesh shader's indices are one flat array.
// args: --target-env vulkan1.1
// contains: OpEntryPoint MeshNV
// contains: OpStore %gl_PrimitiveCountNV
// snapshot: ir
struct Vertex { float4 position : SV_Position; };
[shader("mesh")]
[numthreads(2, 1, 1)]
[outputtopology("line")]
void main(uint index : SV_GroupIndex, out vertices Vertex ends[2], out indices uint2 lines[3]) {
    SetMeshOutputCounts(2, 3);
    ends[index].position = index;
    lines[index] = uint2(0, 1);
    lines[2].y = 1;
}

RaytracingAccelerationStructure scene;

[shader("raygeneration")]
void main() {
    HitObject hit = HitObject.MakeNop();
    hit.SetShaderTableIndex(1); // error: spvShaderInvocationReorderEXT
    ReorderThread(hit);
}

// args: slangc -profile spirv_1_6 -capability spvShaderInvocationReorderEXT
// contains: OpHitObjectTraceRayEXT
// contains: OpHitObjectRecordMissEXT
// contains: OpReorderThreadWithHitObjectEXT
// lacks: NV
RaytracingAccelerationStructure scene;
RWStructuredBuffer<float> results;

[shader("raygeneration")]
void main() {
    float payload = 0;
    RayDesc ray = { float3(0), 0, float3(0, 0, 1), 10 };
    HitObject hit = HitObject.TraceRay(scene, 0, 0xff, 0, 0, 0, ray, payload);
    ReorderThread(hit);
    HitObject.Invoke(hit, payload);
    results[0] = payload + hit.GetAttributes<float2>().x + float(HitObject.MakeMiss(0, ray).IsMiss());
}

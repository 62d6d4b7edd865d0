// contains: OpReorderThreadWithHitObjectNV
RaytracingAccelerationStructure scene;
RWStructuredBuffer<uint> results;

[shader("raygeneration")]
void launch() {
    RayDesc ray = { float3(0.0), 0.0, float3(0.0, 0.0, 1.0), 100.0 };
    uint payload = 0;
    HitObject hit = HitObject.TraceRay(scene, RAY_FLAG_NONE, 0xff, 0, 0, 0, ray, payload);
    ReorderThread(hit);
    HitObject.Invoke(scene, hit, payload);
    results[0] = hit.IsHit() ? payload : 0;
}

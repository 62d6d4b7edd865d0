// Where only the older extension is allowed, a call names its payload by a location.
// args: dxc -spirv -T lib_6_3 -fspv-extension=SPV_NV_ray_tracing
// contains: OpTraceNV
// contains: OpIgnoreIntersectionNV
// lacks: SPV_KHR_ray_tracing
RaytracingAccelerationStructure scene;
struct Payload { float distance; };
[shader("raygeneration")] void start() {
    Payload payload = { 0 };
    RayDesc ray = { 0, 0, 0, 0, 0, 0, 1, 100 };
    TraceRay(scene, 0, 0xff, 0, 0, 0, ray, payload);
}
[shader("anyhit")] void ignore(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) { IgnoreHit(); }

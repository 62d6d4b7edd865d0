// bind 0: scene f32 -1 -1 2 3 -1 2 -1 3 2
// dispatch: 2 1 1
// expect 1: f32 2.25 -1
RaytracingAccelerationStructure scene;
RWStructuredBuffer<float> results;

struct Payload { float value; }

[shader("raygeneration")]
void launch() {
    uint index = DispatchRaysIndex().x;
    RayDesc ray = { float3(10.0 * float(index), 0.0, 0.0), 0.0, float3(0.0, 0.0, 1.0), 100.0 };
    Payload payload = { 0.0 };
    TraceRay(scene, RAY_FLAG_NONE, 0xff, 0, 0, 0, ray, payload);
    results[index] = payload.value;
}

[shader("closesthit")]
void hit(inout Payload payload, BuiltInTriangleIntersectionAttributes attributes) {
    payload.value = RayTCurrent() + attributes.barycentrics.x;
}

[shader("miss")]
void miss(inout Payload payload) { payload.value = -1.0; }

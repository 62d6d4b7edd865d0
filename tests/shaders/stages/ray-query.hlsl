// bind 0: scene f32 -1 -1 2 3 -1 2 -1 3 2
// expect 1: f32 1 2 0.25
RaytracingAccelerationStructure scene : register(t0);
RWStructuredBuffer<float> results : register(u1);

void finish(inout RayQuery<RAY_FLAG_FORCE_OPAQUE> query) { while (query.Proceed()) {} }

[numthreads(1, 1, 1)]
void main() {
    RayDesc ray = {0, 0, 0, 0, 0, 0, 1, 100};
    RayQuery<RAY_FLAG_FORCE_OPAQUE> query;
    query.TraceRayInline(scene, RAY_FLAG_NONE, 0xff, ray);
    finish(query);
    results[0] = query.CommittedStatus() == COMMITTED_TRIANGLE_HIT;
    results[1] = query.CommittedRayT();
    results[2] = query.CommittedTriangleBarycentrics().y;
}

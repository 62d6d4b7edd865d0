// Ray tracing pipelines, and what ray queries share with them.

[__builtin(AccelerationStructure)] struct RaytracingAccelerationStructure : IOpaqueDescriptor {
    [__only(slang)] [__intrinsic(AccelerationStructureAt)] __init(uint64_t address);
}

struct RayDesc {
    float3 Origin;
    float TMin;
    float3 Direction;
    float TMax;
}

struct BuiltInTriangleIntersectionAttributes {
    float2 barycentrics;
}

typealias RAY_FLAG = uint;
static const uint RAY_FLAG_NONE = 0x0;
static const uint RAY_FLAG_FORCE_OPAQUE = 0x1;
static const uint RAY_FLAG_FORCE_NON_OPAQUE = 0x2;
static const uint RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH = 0x4;
static const uint RAY_FLAG_SKIP_CLOSEST_HIT_SHADER = 0x8;
static const uint RAY_FLAG_CULL_BACK_FACING_TRIANGLES = 0x10;
static const uint RAY_FLAG_CULL_FRONT_FACING_TRIANGLES = 0x20;
static const uint RAY_FLAG_CULL_OPAQUE = 0x40;
static const uint RAY_FLAG_CULL_NON_OPAQUE = 0x80;
static const uint RAY_FLAG_SKIP_TRIANGLES = 0x100;
static const uint RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES = 0x200;
static const uint RAY_FLAG_FORCE_OMM_2_STATE = 0x400;

typealias RAYQUERY_FLAG = uint;
static const uint RAYQUERY_FLAG_NONE = 0;
static const uint RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS = 1;
static const uint HIT_KIND_TRIANGLE_FRONT_FACE = 254;
static const uint HIT_KIND_TRIANGLE_BACK_FACE = 255;

typealias COMMITTED_STATUS = uint;
static const uint COMMITTED_NOTHING = 0;
static const uint COMMITTED_TRIANGLE_HIT = 1;
static const uint COMMITTED_PROCEDURAL_PRIMITIVE_HIT = 2;

typealias CANDIDATE_TYPE = uint;
static const uint CANDIDATE_NON_OPAQUE_TRIANGLE = 0;
static const uint CANDIDATE_PROCEDURAL_PRIMITIVE = 1;

uint3 DispatchRaysIndex() { return spirv_asm { result : $$uint3 = OpLoad builtin(LaunchIdKHR : uint3) }; }
uint3 DispatchRaysDimensions() { return spirv_asm { result : $$uint3 = OpLoad builtin(LaunchSizeKHR : uint3) }; }
float3 WorldRayOrigin() { return spirv_asm { result : $$float3 = OpLoad builtin(WorldRayOriginKHR : float3) }; }
float3 WorldRayDirection() { return spirv_asm { result : $$float3 = OpLoad builtin(WorldRayDirectionKHR : float3) }; }
float3 ObjectRayOrigin() { return spirv_asm { result : $$float3 = OpLoad builtin(ObjectRayOriginKHR : float3) }; }
float3 ObjectRayDirection() { return spirv_asm { result : $$float3 = OpLoad builtin(ObjectRayDirectionKHR : float3) }; }
float RayTMin() { return spirv_asm { result : $$float = OpLoad builtin(RayTminKHR : float) }; }
float RayTCurrent() { return spirv_asm { result : $$float = OpLoad builtin(RayTmaxKHR : float) }; }
uint RayFlags() { return spirv_asm { result : $$uint = OpLoad builtin(IncomingRayFlagsKHR : uint) }; }
uint InstanceIndex() { return spirv_asm { result : $$uint = OpLoad builtin(InstanceId : uint) }; }
uint InstanceID() { return spirv_asm { result : $$uint = OpLoad builtin(InstanceCustomIndexKHR : uint) }; }
uint GeometryIndex() { return spirv_asm { result : $$uint = OpLoad builtin(RayGeometryIndexKHR : uint) }; }
uint PrimitiveIndex() { return spirv_asm { result : $$uint = OpLoad builtin(PrimitiveId : uint) }; }
uint HitKind() { return spirv_asm { result : $$uint = OpLoad builtin(HitKindKHR : uint) }; }
float4x3 ObjectToWorld4x3() { return spirv_asm { result : $$float4x3 = OpLoad builtin(ObjectToWorldKHR : float4x3) }; }
float4x3 WorldToObject4x3() { return spirv_asm { result : $$float4x3 = OpLoad builtin(WorldToObjectKHR : float4x3) }; }
float3x4 ObjectToWorld3x4() { return transpose(ObjectToWorld4x3()); }
float3x4 ObjectToWorld() { return ObjectToWorld3x4(); }
float3x4 WorldToObject3x4() { return transpose(WorldToObject4x3()); }
float3x4 WorldToObject() { return WorldToObject3x4(); }
[__only(slang)] int GetClusterID() { return spirv_asm { result : $$int = OpLoad builtin(ClusterIDNV : int) }; }
[__only(slang)] float RayCurrentTime() { return spirv_asm { result : $$float = OpLoad builtin(CurrentRayTimeNV : float) }; }
[__only(slang)] float3 HitTriangleVertexPosition(uint index) {
    let positions = spirv_asm { result : $$Array<float3, 3> = OpLoad builtin(HitTriangleVertexPositionsKHR : Array<float3, 3>) };
    return positions[index];
}

[__intrinsic(IgnoreHit)] void IgnoreHit();
[__intrinsic(AcceptHit)] void AcceptHitAndEndSearch();

// SPIR-V passes a `T` to other shaders only in a variable of a storage class of its own.
struct __RayVariables<T> {
    static property payload : T { [__intrinsic(RayPayload)] ref; }
    static property callableData : T { [__intrinsic(CallableData)] ref; }
    static property hitAttributes : T { [__intrinsic(HitAttribute)] ref; }
    static property hitObjectAttributes : T { [__intrinsic(HitObjectAttribute)] ref; }
}

void TraceRay<T>(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hitGroupOffset,
                 uint hitGroupStride, uint missIndex, RayDesc ray, inout T payload) {
    __RayVariables<T>.payload = payload;
    spirv_asm {
        OpTraceRayKHR $scene $flags $mask $hitGroupOffset $hitGroupStride $missIndex
            $(ray.Origin) $(ray.TMin) $(ray.Direction) $(ray.TMax) &(__RayVariables<T>.payload)
    };
    payload = __RayVariables<T>.payload;
}

[__only(slang)]
void TraceMotionRay<T>(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hitGroupOffset,
                       uint hitGroupStride, uint missIndex, RayDesc ray, float time, inout T payload) {
    __RayVariables<T>.payload = payload;
    spirv_asm {
        OpTraceRayMotionNV $scene $flags $mask $hitGroupOffset $hitGroupStride $missIndex
            $(ray.Origin) $(ray.TMin) $(ray.Direction) $(ray.TMax) $time &(__RayVariables<T>.payload)
    };
    payload = __RayVariables<T>.payload;
}

void CallShader<T>(uint index, inout T data) {
    __RayVariables<T>.callableData = data;
    spirv_asm { OpExecuteCallableKHR $index &(__RayVariables<T>.callableData) };
    data = __RayVariables<T>.callableData;
}

bool ReportHit<T>(float distance, uint kind, T attributes) {
    __RayVariables<T>.hitAttributes = attributes;
    return spirv_asm { result : $$bool = OpReportIntersectionKHR $distance $kind };
}

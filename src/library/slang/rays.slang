// Ray tracing pipelines and ray queries.

[__builtin(AccelerationStructure)] struct RaytracingAccelerationStructure : IOpaqueDescriptor {
    [__implicit_conversion] [__intrinsic(ResourceFromHeap)] __init(__HeapIndex index);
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

[__builtin(RayQuery)] struct RayQuery<let Flags : uint = 0, let QueryFlags : uint = 0> {
    [__ref] void TraceRayInline(RaytracingAccelerationStructure scene, uint flags, uint mask, RayDesc ray) {
        spirv_asm {
            OpRayQueryInitializeKHR &this $scene $(flags | Flags) $mask $(ray.Origin) $(ray.TMin) $(ray.Direction) $(ray.TMax)
        };
    }
    [__ref] bool Proceed() { return spirv_asm { result : $$bool = OpRayQueryProceedKHR &this }; }
    [__ref] void Abort() { spirv_asm { OpRayQueryTerminateKHR &this }; }
    [__ref] void CommitNonOpaqueTriangleHit() { spirv_asm { OpRayQueryConfirmIntersectionKHR &this }; }
    [__ref] void CommitProceduralPrimitiveHit(float distance) { spirv_asm { OpRayQueryGenerateIntersectionKHR &this $distance }; }
    [__ref] bool CandidateProceduralPrimitiveNonOpaque() {
        bool isOpaque = spirv_asm { result : $$bool = OpRayQueryGetIntersectionCandidateAABBOpaqueKHR &this };
        return !isOpaque;
    }
    [__ref] uint RayFlags() { return spirv_asm { result : $$uint = OpRayQueryGetRayFlagsKHR &this }; }
    [__ref] float RayTMin() { return spirv_asm { result : $$float = OpRayQueryGetRayTMinKHR &this }; }
    [__ref] float3 WorldRayOrigin() { return spirv_asm { result : $$float3 = OpRayQueryGetWorldRayOriginKHR &this }; }
    [__ref] float3 WorldRayDirection() { return spirv_asm { result : $$float3 = OpRayQueryGetWorldRayDirectionKHR &this }; }

    [__ref] uint CandidateType() {
        return spirv_asm { result : $$uint = OpRayQueryGetIntersectionTypeKHR &this $(0u) };
    }
    [__ref] float CandidateTriangleRayT() {
        return spirv_asm { result : $$float = OpRayQueryGetIntersectionTKHR &this $(0u) };
    }
    [__ref] uint CandidateInstanceIndex() {
        return spirv_asm { result : $$uint = OpRayQueryGetIntersectionInstanceIdKHR &this $(0u) };
    }
    [__ref] uint CandidateInstanceID() {
        return spirv_asm { result : $$uint = OpRayQueryGetIntersectionInstanceCustomIndexKHR &this $(0u) };
    }
    [__ref] uint CandidateInstanceContributionToHitGroupIndex() {
        return spirv_asm { result : $$uint = OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR &this $(0u) };
    }
    [__ref] uint CandidateGeometryIndex() {
        return spirv_asm { result : $$uint = OpRayQueryGetIntersectionGeometryIndexKHR &this $(0u) };
    }
    [__ref] uint CandidatePrimitiveIndex() {
        return spirv_asm { result : $$uint = OpRayQueryGetIntersectionPrimitiveIndexKHR &this $(0u) };
    }
    [__ref] float2 CandidateTriangleBarycentrics() {
        return spirv_asm { result : $$float2 = OpRayQueryGetIntersectionBarycentricsKHR &this $(0u) };
    }
    [__ref] bool CandidateTriangleFrontFace() {
        return spirv_asm { result : $$bool = OpRayQueryGetIntersectionFrontFaceKHR &this $(0u) };
    }
    [__ref] float3 CandidateObjectRayOrigin() {
        return spirv_asm { result : $$float3 = OpRayQueryGetIntersectionObjectRayOriginKHR &this $(0u) };
    }
    [__ref] float3 CandidateObjectRayDirection() {
        return spirv_asm { result : $$float3 = OpRayQueryGetIntersectionObjectRayDirectionKHR &this $(0u) };
    }
    [__ref] float4x3 CandidateObjectToWorld4x3() {
        return spirv_asm { result : $$float4x3 = OpRayQueryGetIntersectionObjectToWorldKHR &this $(0u) };
    }
    [__ref] float4x3 CandidateWorldToObject4x3() {
        return spirv_asm { result : $$float4x3 = OpRayQueryGetIntersectionWorldToObjectKHR &this $(0u) };
    }
    [__ref] Array<float3, 3> CandidateGetIntersectionTriangleVertexPositions() {
        return spirv_asm { result : $$Array<float3, 3> = OpRayQueryGetIntersectionTriangleVertexPositionsKHR &this $(0u) };
    }
    [__ref] float3x4 CandidateObjectToWorld3x4() { return transpose(CandidateObjectToWorld4x3()); }
    [__ref] float3x4 CandidateWorldToObject3x4() { return transpose(CandidateWorldToObject4x3()); }

    [__ref] uint CommittedStatus() {
        return spirv_asm { result : $$uint = OpRayQueryGetIntersectionTypeKHR &this $(1u) };
    }
    [__ref] float CommittedRayT() {
        return spirv_asm { result : $$float = OpRayQueryGetIntersectionTKHR &this $(1u) };
    }
    [__ref] uint CommittedInstanceIndex() {
        return spirv_asm { result : $$uint = OpRayQueryGetIntersectionInstanceIdKHR &this $(1u) };
    }
    [__ref] uint CommittedInstanceID() {
        return spirv_asm { result : $$uint = OpRayQueryGetIntersectionInstanceCustomIndexKHR &this $(1u) };
    }
    [__ref] uint CommittedInstanceContributionToHitGroupIndex() {
        return spirv_asm { result : $$uint = OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR &this $(1u) };
    }
    [__ref] uint CommittedGeometryIndex() {
        return spirv_asm { result : $$uint = OpRayQueryGetIntersectionGeometryIndexKHR &this $(1u) };
    }
    [__ref] uint CommittedPrimitiveIndex() {
        return spirv_asm { result : $$uint = OpRayQueryGetIntersectionPrimitiveIndexKHR &this $(1u) };
    }
    [__ref] float2 CommittedTriangleBarycentrics() {
        return spirv_asm { result : $$float2 = OpRayQueryGetIntersectionBarycentricsKHR &this $(1u) };
    }
    [__ref] bool CommittedTriangleFrontFace() {
        return spirv_asm { result : $$bool = OpRayQueryGetIntersectionFrontFaceKHR &this $(1u) };
    }
    [__ref] float3 CommittedObjectRayOrigin() {
        return spirv_asm { result : $$float3 = OpRayQueryGetIntersectionObjectRayOriginKHR &this $(1u) };
    }
    [__ref] float3 CommittedObjectRayDirection() {
        return spirv_asm { result : $$float3 = OpRayQueryGetIntersectionObjectRayDirectionKHR &this $(1u) };
    }
    [__ref] float4x3 CommittedObjectToWorld4x3() {
        return spirv_asm { result : $$float4x3 = OpRayQueryGetIntersectionObjectToWorldKHR &this $(1u) };
    }
    [__ref] float4x3 CommittedWorldToObject4x3() {
        return spirv_asm { result : $$float4x3 = OpRayQueryGetIntersectionWorldToObjectKHR &this $(1u) };
    }
    [__ref] Array<float3, 3> CommittedGetIntersectionTriangleVertexPositions() {
        return spirv_asm { result : $$Array<float3, 3> = OpRayQueryGetIntersectionTriangleVertexPositionsKHR &this $(1u) };
    }
    [__ref] float3x4 CommittedObjectToWorld3x4() { return transpose(CommittedObjectToWorld4x3()); }
    [__ref] float3x4 CommittedWorldToObject3x4() { return transpose(CommittedWorldToObject4x3()); }
}

// Rays that any stage traces by itself.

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
    bool CandidateProceduralPrimitiveNonOpaque() {
        bool isOpaque = spirv_asm { result : $$bool = OpRayQueryGetIntersectionCandidateAABBOpaqueKHR &this };
        return !isOpaque;
    }
    uint RayFlags() { return spirv_asm { result : $$uint = OpRayQueryGetRayFlagsKHR &this }; }
    float RayTMin() { return spirv_asm { result : $$float = OpRayQueryGetRayTMinKHR &this }; }
    float3 WorldRayOrigin() { return spirv_asm { result : $$float3 = OpRayQueryGetWorldRayOriginKHR &this }; }
    float3 WorldRayDirection() { return spirv_asm { result : $$float3 = OpRayQueryGetWorldRayDirectionKHR &this }; }

    uint CandidateType() {
        return spirv_asm { result : $$uint = OpRayQueryGetIntersectionTypeKHR &this $(0u) };
    }
    float CandidateTriangleRayT() {
        return spirv_asm { result : $$float = OpRayQueryGetIntersectionTKHR &this $(0u) };
    }
    uint CandidateInstanceIndex() {
        return spirv_asm { result : $$uint = OpRayQueryGetIntersectionInstanceIdKHR &this $(0u) };
    }
    uint CandidateInstanceID() {
        return spirv_asm { result : $$uint = OpRayQueryGetIntersectionInstanceCustomIndexKHR &this $(0u) };
    }
    uint CandidateInstanceContributionToHitGroupIndex() {
        return spirv_asm { result : $$uint = OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR &this $(0u) };
    }
    uint CandidateGeometryIndex() {
        return spirv_asm { result : $$uint = OpRayQueryGetIntersectionGeometryIndexKHR &this $(0u) };
    }
    uint CandidatePrimitiveIndex() {
        return spirv_asm { result : $$uint = OpRayQueryGetIntersectionPrimitiveIndexKHR &this $(0u) };
    }
    float2 CandidateTriangleBarycentrics() {
        return spirv_asm { result : $$float2 = OpRayQueryGetIntersectionBarycentricsKHR &this $(0u) };
    }
    bool CandidateTriangleFrontFace() {
        return spirv_asm { result : $$bool = OpRayQueryGetIntersectionFrontFaceKHR &this $(0u) };
    }
    float3 CandidateObjectRayOrigin() {
        return spirv_asm { result : $$float3 = OpRayQueryGetIntersectionObjectRayOriginKHR &this $(0u) };
    }
    float3 CandidateObjectRayDirection() {
        return spirv_asm { result : $$float3 = OpRayQueryGetIntersectionObjectRayDirectionKHR &this $(0u) };
    }
    float4x3 CandidateObjectToWorld4x3() {
        return spirv_asm { result : $$float4x3 = OpRayQueryGetIntersectionObjectToWorldKHR &this $(0u) };
    }
    float4x3 CandidateWorldToObject4x3() {
        return spirv_asm { result : $$float4x3 = OpRayQueryGetIntersectionWorldToObjectKHR &this $(0u) };
    }
    Array<float3, 3> CandidateGetIntersectionTriangleVertexPositions() {
        return spirv_asm { result : $$Array<float3, 3> = OpRayQueryGetIntersectionTriangleVertexPositionsKHR &this $(0u) };
    }
    float3x4 CandidateObjectToWorld3x4() { return transpose(CandidateObjectToWorld4x3()); }
    float3x4 CandidateWorldToObject3x4() { return transpose(CandidateWorldToObject4x3()); }

    uint CommittedStatus() {
        return spirv_asm { result : $$uint = OpRayQueryGetIntersectionTypeKHR &this $(1u) };
    }
    float CommittedRayT() {
        return spirv_asm { result : $$float = OpRayQueryGetIntersectionTKHR &this $(1u) };
    }
    uint CommittedInstanceIndex() {
        return spirv_asm { result : $$uint = OpRayQueryGetIntersectionInstanceIdKHR &this $(1u) };
    }
    uint CommittedInstanceID() {
        return spirv_asm { result : $$uint = OpRayQueryGetIntersectionInstanceCustomIndexKHR &this $(1u) };
    }
    uint CommittedInstanceContributionToHitGroupIndex() {
        return spirv_asm { result : $$uint = OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR &this $(1u) };
    }
    uint CommittedGeometryIndex() {
        return spirv_asm { result : $$uint = OpRayQueryGetIntersectionGeometryIndexKHR &this $(1u) };
    }
    uint CommittedPrimitiveIndex() {
        return spirv_asm { result : $$uint = OpRayQueryGetIntersectionPrimitiveIndexKHR &this $(1u) };
    }
    float2 CommittedTriangleBarycentrics() {
        return spirv_asm { result : $$float2 = OpRayQueryGetIntersectionBarycentricsKHR &this $(1u) };
    }
    bool CommittedTriangleFrontFace() {
        return spirv_asm { result : $$bool = OpRayQueryGetIntersectionFrontFaceKHR &this $(1u) };
    }
    float3 CommittedObjectRayOrigin() {
        return spirv_asm { result : $$float3 = OpRayQueryGetIntersectionObjectRayOriginKHR &this $(1u) };
    }
    float3 CommittedObjectRayDirection() {
        return spirv_asm { result : $$float3 = OpRayQueryGetIntersectionObjectRayDirectionKHR &this $(1u) };
    }
    float4x3 CommittedObjectToWorld4x3() {
        return spirv_asm { result : $$float4x3 = OpRayQueryGetIntersectionObjectToWorldKHR &this $(1u) };
    }
    float4x3 CommittedWorldToObject4x3() {
        return spirv_asm { result : $$float4x3 = OpRayQueryGetIntersectionWorldToObjectKHR &this $(1u) };
    }
    Array<float3, 3> CommittedGetIntersectionTriangleVertexPositions() {
        return spirv_asm { result : $$Array<float3, 3> = OpRayQueryGetIntersectionTriangleVertexPositionsKHR &this $(1u) };
    }
    float3x4 CommittedObjectToWorld3x4() { return transpose(CommittedObjectToWorld4x3()); }
    float3x4 CommittedWorldToObject3x4() { return transpose(CommittedWorldToObject4x3()); }
}

// The names that follow GLSL's.
[__only(slang)] extension<let Flags : uint, let QueryFlags : uint> RayQuery<Flags, QueryFlags> {
    int CandidateRayInstanceCustomIndex() { return int(CandidateInstanceID()); }
    int CandidateRayInstanceId() { return int(CandidateInstanceIndex()); }
    uint CandidateRayInstanceShaderBindingTableRecordOffset() { return CandidateInstanceContributionToHitGroupIndex(); }
    int CandidateRayGeometryIndex() { return int(CandidateGeometryIndex()); }
    int CandidateRayPrimitiveIndex() { return int(CandidatePrimitiveIndex()); }
    float2 CandidateRayBarycentrics() { return CandidateTriangleBarycentrics(); }
    bool CandidateRayFrontFace() { return CandidateTriangleFrontFace(); }
    float3 CandidateRayObjectRayDirection() { return CandidateObjectRayDirection(); }
    float3 CandidateRayObjectRayOrigin() { return CandidateObjectRayOrigin(); }
    float4x3 CandidateRayObjectToWorld() { return CandidateObjectToWorld4x3(); }
    float4x3 CandidateRayWorldToObject() { return CandidateWorldToObject4x3(); }
    int CandidateClusterID() { return spirv_asm { result : $$int = OpRayQueryGetIntersectionClusterIdNV &this $(0u) }; }

    int CommittedRayInstanceCustomIndex() { return int(CommittedInstanceID()); }
    int CommittedRayInstanceId() { return int(CommittedInstanceIndex()); }
    uint CommittedRayInstanceShaderBindingTableRecordOffset() { return CommittedInstanceContributionToHitGroupIndex(); }
    int CommittedRayGeometryIndex() { return int(CommittedGeometryIndex()); }
    int CommittedRayPrimitiveIndex() { return int(CommittedPrimitiveIndex()); }
    float2 CommittedRayBarycentrics() { return CommittedTriangleBarycentrics(); }
    bool CommittedRayFrontFace() { return CommittedTriangleFrontFace(); }
    float3 CommittedRayObjectRayDirection() { return CommittedObjectRayDirection(); }
    float3 CommittedRayObjectRayOrigin() { return CommittedObjectRayOrigin(); }
    float4x3 CommittedRayObjectToWorld() { return CommittedObjectToWorld4x3(); }
    float4x3 CommittedRayWorldToObject() { return CommittedWorldToObject4x3(); }
    int CommittedClusterID() { return spirv_asm { result : $$int = OpRayQueryGetIntersectionClusterIdNV &this $(1u) }; }
}

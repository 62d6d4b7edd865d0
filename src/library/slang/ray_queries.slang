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

// The names that follow GLSL's.
[__only(slang)] extension<let Flags : uint, let QueryFlags : uint> RayQuery<Flags, QueryFlags> {
    [__ref] int CandidateRayInstanceCustomIndex() { return int(CandidateInstanceID()); }
    [__ref] int CandidateRayInstanceId() { return int(CandidateInstanceIndex()); }
    [__ref] uint CandidateRayInstanceShaderBindingTableRecordOffset() { return CandidateInstanceContributionToHitGroupIndex(); }
    [__ref] int CandidateRayGeometryIndex() { return int(CandidateGeometryIndex()); }
    [__ref] int CandidateRayPrimitiveIndex() { return int(CandidatePrimitiveIndex()); }
    [__ref] float2 CandidateRayBarycentrics() { return CandidateTriangleBarycentrics(); }
    [__ref] bool CandidateRayFrontFace() { return CandidateTriangleFrontFace(); }
    [__ref] float3 CandidateRayObjectRayDirection() { return CandidateObjectRayDirection(); }
    [__ref] float3 CandidateRayObjectRayOrigin() { return CandidateObjectRayOrigin(); }
    [__ref] float4x3 CandidateRayObjectToWorld() { return CandidateObjectToWorld4x3(); }
    [__ref] float4x3 CandidateRayWorldToObject() { return CandidateWorldToObject4x3(); }
    [__ref] int CandidateClusterID() { return spirv_asm { result : $$int = OpRayQueryGetIntersectionClusterIdNV &this $(0u) }; }

    [__ref] int CommittedRayInstanceCustomIndex() { return int(CommittedInstanceID()); }
    [__ref] int CommittedRayInstanceId() { return int(CommittedInstanceIndex()); }
    [__ref] uint CommittedRayInstanceShaderBindingTableRecordOffset() { return CommittedInstanceContributionToHitGroupIndex(); }
    [__ref] int CommittedRayGeometryIndex() { return int(CommittedGeometryIndex()); }
    [__ref] int CommittedRayPrimitiveIndex() { return int(CommittedPrimitiveIndex()); }
    [__ref] float2 CommittedRayBarycentrics() { return CommittedTriangleBarycentrics(); }
    [__ref] bool CommittedRayFrontFace() { return CommittedTriangleFrontFace(); }
    [__ref] float3 CommittedRayObjectRayDirection() { return CommittedObjectRayDirection(); }
    [__ref] float3 CommittedRayObjectRayOrigin() { return CommittedObjectRayOrigin(); }
    [__ref] float4x3 CommittedRayObjectToWorld() { return CommittedObjectToWorld4x3(); }
    [__ref] float4x3 CommittedRayWorldToObject() { return CommittedWorldToObject4x3(); }
    [__ref] int CommittedClusterID() { return spirv_asm { result : $$int = OpRayQueryGetIntersectionClusterIdNV &this $(1u) }; }
}

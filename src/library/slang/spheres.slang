// NVIDIA's spheres and linear swept spheres.

[__only(slang)];

bool IsSphereHit() { return spirv_asm { result : $$bool = OpLoad builtin(HitIsSphereNV : bool) }; }
bool IsLssHit() { return spirv_asm { result : $$bool = OpLoad builtin(HitIsLSSNV : bool) }; }
float4 GetSpherePositionAndRadius() {
    let centre = spirv_asm { result : $$float3 = OpLoad builtin(HitSpherePositionNV : float3) };
    return float4(centre, spirv_asm { result : $$float = OpLoad builtin(HitSphereRadiusNV : float) });
}
float2x4 GetLssPositionsAndRadii() {
    let ends = spirv_asm { result : $$Array<float3, 2> = OpLoad builtin(HitLSSPositionsNV : Array<float3, 2>) };
    let radii = spirv_asm { result : $$Array<float, 2> = OpLoad builtin(HitLSSRadiiNV : Array<float, 2>) };
    return float2x4(float4(ends[0], radii[0]), float4(ends[1], radii[1]));
}

extension HitObject {
    float4 GetSpherePositionAndRadius() {
        let centre = spirv_asm { result : $$float3 = OpHitObjectGetSpherePositionNV &this };
        return float4(centre, spirv_asm { result : $$float = OpHitObjectGetSphereRadiusNV &this });
    }
    float2x4 GetLssPositionsAndRadii() {
        let ends = spirv_asm { result : $$Array<float3, 2> = OpHitObjectGetLSSPositionsNV &this };
        let radii = spirv_asm { result : $$Array<float, 2> = OpHitObjectGetLSSRadiiNV &this };
        return float2x4(float4(ends[0], radii[0]), float4(ends[1], radii[1]));
    }
}

extension<let Flags : uint, let QueryFlags : uint> RayQuery<Flags, QueryFlags> {
    bool CandidateIsNonOpaqueSphereNV() { return spirv_asm { result : $$bool = OpRayQueryIsSphereHitNV &this $(0u) }; }
    bool CandidateIsNonOpaqueLssNV() { return spirv_asm { result : $$bool = OpRayQueryIsLSSHitNV &this $(0u) }; }
    float CandidateLssHitParameterNV() { return spirv_asm { result : $$float = OpRayQueryGetIntersectionLSSHitValueNV &this $(0u) }; }
    float4 CandidateSphereObjectPositionAndRadiusNV() {
        let centre = spirv_asm { result : $$float3 = OpRayQueryGetIntersectionSpherePositionNV &this $(0u) };
        return float4(centre, spirv_asm { result : $$float = OpRayQueryGetIntersectionSphereRadiusNV &this $(0u) });
    }
    float2x4 CandidateLssObjectPositionsAndRadiiNV() {
        let ends = spirv_asm { result : $$Array<float3, 2> = OpRayQueryGetIntersectionLSSPositionsNV &this $(0u) };
        let radii = spirv_asm { result : $$Array<float, 2> = OpRayQueryGetIntersectionLSSRadiiNV &this $(0u) };
        return float2x4(float4(ends[0], radii[0]), float4(ends[1], radii[1]));
    }
    bool CommittedIsSphereNV() { return spirv_asm { result : $$bool = OpRayQueryIsSphereHitNV &this $(1u) }; }
    bool CommittedIsLssNV() { return spirv_asm { result : $$bool = OpRayQueryIsLSSHitNV &this $(1u) }; }
    float CommittedLssHitParameterNV() { return spirv_asm { result : $$float = OpRayQueryGetIntersectionLSSHitValueNV &this $(1u) }; }
    float4 CommittedSphereObjectPositionAndRadiusNV() {
        let centre = spirv_asm { result : $$float3 = OpRayQueryGetIntersectionSpherePositionNV &this $(1u) };
        return float4(centre, spirv_asm { result : $$float = OpRayQueryGetIntersectionSphereRadiusNV &this $(1u) });
    }
    float2x4 CommittedLssObjectPositionsAndRadiiNV() {
        let ends = spirv_asm { result : $$Array<float3, 2> = OpRayQueryGetIntersectionLSSPositionsNV &this $(1u) };
        let radii = spirv_asm { result : $$Array<float, 2> = OpRayQueryGetIntersectionLSSRadiiNV &this $(1u) };
        return float2x4(float4(ends[0], radii[0]), float4(ends[1], radii[1]));
    }
}

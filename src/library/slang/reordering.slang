// Shader execution reordering. Under `spvShaderInvocationReorderEXT`, each instruction becomes its twin of that extension.

[__only(slang)];

[__intrinsic(ReordersPortably)] bool __reordersPortably();

[__builtin(HitObject)] struct HitObject {
    static HitObject TraceRay<T>(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hitGroupOffset,
            uint hitGroupStride, uint missIndex, RayDesc ray, inout T payload) {
        HitObject hit;
        __RayVariables<T>.payload = payload;
        spirv_asm {
            OpHitObjectTraceRayNV &hit $scene $flags $mask $hitGroupOffset $hitGroupStride $missIndex
                $(ray.Origin) $(ray.TMin) $(ray.Direction) $(ray.TMax) &(__RayVariables<T>.payload)
        };
        payload = __RayVariables<T>.payload;
        return hit;
    }
    static HitObject MakeHit<T>(RaytracingAccelerationStructure scene, uint instance, uint geometry, uint primitive,
            uint kind, uint hitGroupOffset, uint hitGroupStride, RayDesc ray, T attributes) {
        HitObject hit;
        __RayVariables<T>.hitObjectAttributes = attributes;
        spirv_asm {
            OpHitObjectRecordHitNV &hit $scene $instance $primitive $geometry $kind $hitGroupOffset $hitGroupStride
                $(ray.Origin) $(ray.TMin) $(ray.Direction) $(ray.TMax) &(__RayVariables<T>.hitObjectAttributes)
        };
        return hit;
    }
    static HitObject MakeHit<T>(uint hitGroup, RaytracingAccelerationStructure scene, uint instance, uint geometry, uint primitive,
            uint kind, RayDesc ray, T attributes) {
        HitObject hit;
        __RayVariables<T>.hitObjectAttributes = attributes;
        spirv_asm {
            OpHitObjectRecordHitWithIndexNV &hit $scene $instance $primitive $geometry $kind $hitGroup
                $(ray.Origin) $(ray.TMin) $(ray.Direction) $(ray.TMax) &(__RayVariables<T>.hitObjectAttributes)
        };
        return hit;
    }
    static HitObject MakeMiss(uint missIndex, RayDesc ray) { return MakeMiss(RAY_FLAG_NONE, missIndex, ray); }
    static HitObject MakeMiss(uint flags, uint missIndex, RayDesc ray) {
        HitObject hit;
        if (__reordersPortably())
            spirv_asm { OpHitObjectRecordMissEXT &hit $flags $missIndex $(ray.Origin) $(ray.TMin) $(ray.Direction) $(ray.TMax) };
        else
            spirv_asm { OpHitObjectRecordMissNV &hit $missIndex $(ray.Origin) $(ray.TMin) $(ray.Direction) $(ray.TMax) };
        return hit;
    }
    static HitObject TraceMotionRay<T>(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hitGroupOffset,
            uint hitGroupStride, uint missIndex, RayDesc ray, float time, inout T payload) {
        HitObject hit;
        __RayVariables<T>.payload = payload;
        spirv_asm {
            OpHitObjectTraceRayMotionNV &hit $scene $flags $mask $hitGroupOffset $hitGroupStride $missIndex
                $(ray.Origin) $(ray.TMin) $(ray.Direction) $(ray.TMax) $time &(__RayVariables<T>.payload)
        };
        payload = __RayVariables<T>.payload;
        return hit;
    }
    static HitObject MakeMotionHit<T>(RaytracingAccelerationStructure scene, uint instance, uint geometry, uint primitive,
            uint kind, uint hitGroupOffset, uint hitGroupStride, RayDesc ray, float time, T attributes) {
        HitObject hit;
        __RayVariables<T>.hitObjectAttributes = attributes;
        spirv_asm {
            OpHitObjectRecordHitMotionNV &hit $scene $instance $primitive $geometry $kind $hitGroupOffset $hitGroupStride
                $(ray.Origin) $(ray.TMin) $(ray.Direction) $(ray.TMax) $time &(__RayVariables<T>.hitObjectAttributes)
        };
        return hit;
    }
    static HitObject MakeMotionHit<T>(uint hitGroup, RaytracingAccelerationStructure scene, uint instance, uint geometry, uint primitive,
            uint kind, RayDesc ray, float time, T attributes) {
        HitObject hit;
        __RayVariables<T>.hitObjectAttributes = attributes;
        spirv_asm {
            OpHitObjectRecordHitWithIndexMotionNV &hit $scene $instance $primitive $geometry $kind $hitGroup
                $(ray.Origin) $(ray.TMin) $(ray.Direction) $(ray.TMax) $time &(__RayVariables<T>.hitObjectAttributes)
        };
        return hit;
    }
    static HitObject MakeMotionMiss(uint missIndex, RayDesc ray, float time) {
        HitObject hit;
        if (__reordersPortably())
            spirv_asm { OpHitObjectRecordMissMotionEXT &hit $(0u) $missIndex $(ray.Origin) $(ray.TMin) $(ray.Direction) $(ray.TMax) $time };
        else
            spirv_asm { OpHitObjectRecordMissMotionNV &hit $missIndex $(ray.Origin) $(ray.TMin) $(ray.Direction) $(ray.TMax) $time };
        return hit;
    }
    static HitObject MakeNop() {
        HitObject hit;
        spirv_asm { OpHitObjectRecordEmptyNV &hit };
        return hit;
    }

    static void Invoke<T>(RaytracingAccelerationStructure scene, __constref HitObject hit, inout T payload) { Invoke(hit, payload); }
    static void Invoke<T>(__constref HitObject hit, inout T payload) {
        __RayVariables<T>.payload = payload;
        spirv_asm { OpHitObjectExecuteShaderNV &hit &(__RayVariables<T>.payload) };
        payload = __RayVariables<T>.payload;
    }

    T GetAttributes<T>() {
        spirv_asm { OpHitObjectGetAttributesNV &this &(__RayVariables<T>.hitObjectAttributes) };
        return __RayVariables<T>.hitObjectAttributes;
    }
    RayDesc GetRayDesc() { return { GetWorldRayOrigin(), GetRayTMin(), GetWorldRayDirection(), GetRayTCurrent() }; }
    uint GetRayFlags() { return spirv_asm { result : $$uint = OpHitObjectGetRayFlagsEXT &this }; }
    [__ref] void SetShaderTableIndex(uint index) { spirv_asm { OpHitObjectSetShaderBindingTableRecordIndexEXT &this $index }; }
    bool IsHit() { return spirv_asm { result : $$bool = OpHitObjectIsHitNV &this }; }
    bool IsMiss() { return spirv_asm { result : $$bool = OpHitObjectIsMissNV &this }; }
    bool IsNop() { return spirv_asm { result : $$bool = OpHitObjectIsEmptyNV &this }; }
    bool IsSphereHit() { return spirv_asm { result : $$bool = OpHitObjectIsSphereHitNV &this }; }
    bool IsLssHit() { return spirv_asm { result : $$bool = OpHitObjectIsLSSHitNV &this }; }
    uint GetInstanceIndex() { return spirv_asm { result : $$uint = OpHitObjectGetInstanceIdNV &this }; }
    uint GetInstanceID() { return spirv_asm { result : $$uint = OpHitObjectGetInstanceCustomIndexNV &this }; }
    uint GetGeometryIndex() { return spirv_asm { result : $$uint = OpHitObjectGetGeometryIndexNV &this }; }
    uint GetPrimitiveIndex() { return spirv_asm { result : $$uint = OpHitObjectGetPrimitiveIndexNV &this }; }
    uint GetHitKind() { return spirv_asm { result : $$uint = OpHitObjectGetHitKindNV &this }; }
    uint GetShaderTableIndex() { return spirv_asm { result : $$uint = OpHitObjectGetShaderBindingTableRecordIndexNV &this }; }
    uint2 GetShaderRecordBufferHandle() { return spirv_asm { result : $$uint2 = OpHitObjectGetShaderRecordBufferHandleNV &this }; }
    int GetClusterID() { return spirv_asm { result : $$int = OpHitObjectGetClusterIdNV &this }; }
    float GetCurrentTime() { return spirv_asm { result : $$float = OpHitObjectGetCurrentTimeNV &this }; }
    float GetRayTMin() { return spirv_asm { result : $$float = OpHitObjectGetRayTMinNV &this }; }
    float GetRayTCurrent() { return spirv_asm { result : $$float = OpHitObjectGetRayTMaxNV &this }; }
    float3 GetWorldRayOrigin() { return spirv_asm { result : $$float3 = OpHitObjectGetWorldRayOriginNV &this }; }
    float3 GetWorldRayDirection() { return spirv_asm { result : $$float3 = OpHitObjectGetWorldRayDirectionNV &this }; }
    float3 GetObjectRayOrigin() { return spirv_asm { result : $$float3 = OpHitObjectGetObjectRayOriginNV &this }; }
    float3 GetObjectRayDirection() { return spirv_asm { result : $$float3 = OpHitObjectGetObjectRayDirectionNV &this }; }
    float4x3 GetObjectToWorld() { return spirv_asm { result : $$float4x3 = OpHitObjectGetObjectToWorldNV &this }; }
    float4x3 GetWorldToObject() { return spirv_asm { result : $$float4x3 = OpHitObjectGetWorldToObjectNV &this }; }
}

void ReorderThread(uint hint, uint bits) { spirv_asm { OpReorderThreadWithHintNV $hint $bits }; }
void ReorderThread(__constref HitObject hit) { spirv_asm { OpReorderThreadWithHitObjectNV &hit }; }
void ReorderThread(__constref HitObject hit, uint hint, uint bits) {
    spirv_asm { OpReorderThreadWithHitObjectNV &hit $hint $bits };
}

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

    [__ref] T GetAttributes<T>() {
        spirv_asm { OpHitObjectGetAttributesNV &this &(__RayVariables<T>.hitObjectAttributes) };
        return __RayVariables<T>.hitObjectAttributes;
    }
    [__ref] RayDesc GetRayDesc() { return { GetWorldRayOrigin(), GetRayTMin(), GetWorldRayDirection(), GetRayTCurrent() }; }
    [__ref] uint GetRayFlags() { return spirv_asm { result : $$uint = OpHitObjectGetRayFlagsEXT &this }; }
    [__ref] void SetShaderTableIndex(uint index) { spirv_asm { OpHitObjectSetShaderBindingTableRecordIndexEXT &this $index }; }
    [__ref] bool IsHit() { return spirv_asm { result : $$bool = OpHitObjectIsHitNV &this }; }
    [__ref] bool IsMiss() { return spirv_asm { result : $$bool = OpHitObjectIsMissNV &this }; }
    [__ref] bool IsNop() { return spirv_asm { result : $$bool = OpHitObjectIsEmptyNV &this }; }
    [__ref] bool IsSphereHit() { return spirv_asm { result : $$bool = OpHitObjectIsSphereHitNV &this }; }
    [__ref] bool IsLssHit() { return spirv_asm { result : $$bool = OpHitObjectIsLSSHitNV &this }; }
    [__ref] uint GetInstanceIndex() { return spirv_asm { result : $$uint = OpHitObjectGetInstanceIdNV &this }; }
    [__ref] uint GetInstanceID() { return spirv_asm { result : $$uint = OpHitObjectGetInstanceCustomIndexNV &this }; }
    [__ref] uint GetGeometryIndex() { return spirv_asm { result : $$uint = OpHitObjectGetGeometryIndexNV &this }; }
    [__ref] uint GetPrimitiveIndex() { return spirv_asm { result : $$uint = OpHitObjectGetPrimitiveIndexNV &this }; }
    [__ref] uint GetHitKind() { return spirv_asm { result : $$uint = OpHitObjectGetHitKindNV &this }; }
    [__ref] uint GetShaderTableIndex() { return spirv_asm { result : $$uint = OpHitObjectGetShaderBindingTableRecordIndexNV &this }; }
    [__ref] uint2 GetShaderRecordBufferHandle() { return spirv_asm { result : $$uint2 = OpHitObjectGetShaderRecordBufferHandleNV &this }; }
    [__ref] int GetClusterID() { return spirv_asm { result : $$int = OpHitObjectGetClusterIdNV &this }; }
    [__ref] float GetCurrentTime() { return spirv_asm { result : $$float = OpHitObjectGetCurrentTimeNV &this }; }
    [__ref] float GetRayTMin() { return spirv_asm { result : $$float = OpHitObjectGetRayTMinNV &this }; }
    [__ref] float GetRayTCurrent() { return spirv_asm { result : $$float = OpHitObjectGetRayTMaxNV &this }; }
    [__ref] float3 GetWorldRayOrigin() { return spirv_asm { result : $$float3 = OpHitObjectGetWorldRayOriginNV &this }; }
    [__ref] float3 GetWorldRayDirection() { return spirv_asm { result : $$float3 = OpHitObjectGetWorldRayDirectionNV &this }; }
    [__ref] float3 GetObjectRayOrigin() { return spirv_asm { result : $$float3 = OpHitObjectGetObjectRayOriginNV &this }; }
    [__ref] float3 GetObjectRayDirection() { return spirv_asm { result : $$float3 = OpHitObjectGetObjectRayDirectionNV &this }; }
    [__ref] float4x3 GetObjectToWorld() { return spirv_asm { result : $$float4x3 = OpHitObjectGetObjectToWorldNV &this }; }
    [__ref] float4x3 GetWorldToObject() { return spirv_asm { result : $$float4x3 = OpHitObjectGetWorldToObjectNV &this }; }
}

void ReorderThread(uint hint, uint bits) { spirv_asm { OpReorderThreadWithHintNV $hint $bits }; }
void ReorderThread(__constref HitObject hit) { spirv_asm { OpReorderThreadWithHitObjectNV &hit }; }
void ReorderThread(__constref HitObject hit, uint hint, uint bits) {
    spirv_asm { OpReorderThreadWithHitObjectNV &hit $hint $bits };
}

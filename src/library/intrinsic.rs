//! The library's functions that are lowered by hand.

named_in_library! {
    /// A bodiless function or accessor marked `[__intrinsic(..)]`.
    ///
    /// Those of textures serve many overloads each: a parameter's name says which operand it is.
    Intrinsic {
        Sample,
        SampleLevelZero,
        GatherRed,
        GatherGreen,
        GatherBlue,
        GatherAlpha,
        ClampedLevelOfDetail,
        UnclampedLevelOfDetail,
        LoadTexel,
        StoreTexel,
        TexelPointer,
        TextureDimensions,
        BufferElement,
        BufferLength,
        BufferCounter,
        BufferStride,
        LoadBytes,
        StoreBytes,
        NonUniform,
        ResourceFromHeap,
        BitCast,
        Multiply,
        Transpose,
        Printf,
        Clip,
        WorkgroupSize,
        AppendVertex,
        RestartStrip,
        DispatchMesh,
        AttributeAtVertex,
        /// The place of a variable, of the storage class that the function's name says, for one call.
        RayPayload,
        CallableData,
        HitAttribute,
        LoadAddress,
        StoreAddress,
        Pointee,
    }
}

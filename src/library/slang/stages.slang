// What only some stages can do, ray tracing apart.

// Fragment shaders.
[__op("OpDPdx")] T ddx<T : __Floats>(T x);
[__op("OpDPdxCoarse")] T ddx_coarse<T : __Floats>(T x);
[__op("OpDPdxFine")] T ddx_fine<T : __Floats>(T x);
[__op("OpDPdy")] T ddy<T : __Floats>(T x);
[__op("OpDPdyCoarse")] T ddy_coarse<T : __Floats>(T x);
[__op("OpDPdyFine")] T ddy_fine<T : __Floats>(T x);
[__op("OpFwidth")] T fwidth<T : __Floats>(T x);
[__op("OpFwidthCoarse")] T fwidth_coarse<T : __Floats>(T x);
[__op("OpFwidthFine")] T fwidth_fine<T : __Floats>(T x);

void clip<T : __Floats>(T x) { if (any(x < T(0))) discard; }
bool IsHelperLane() { return spirv_asm { result : $$bool = OpIsHelperInvocationEXT }; }

[__intrinsic(Interpolate)] T EvaluateAttributeCentroid<T : __Numbers>(T input);
[__intrinsic(Interpolate)] T EvaluateAttributeAtCentroid<T : __Numbers>(T input);
[__intrinsic(Interpolate)] T EvaluateAttributeAtSample<T : __Numbers>(T input, uint sampleIndex);
[__intrinsic(Interpolate)] T EvaluateAttributeSnapped<T : __Numbers>(T input, int2 offset);
[__intrinsic(AttributeAtVertex)] T GetAttributeAtVertex<T>(T input, uint vertex);

[__only(slang)] void beginInvocationInterlock() { spirv_asm { OpBeginInvocationInterlockEXT }; }
[__only(slang)] void endInvocationInterlock() { spirv_asm { OpEndInvocationInterlockEXT }; }

// Compute, task and mesh shaders.
[__only(slang)] [__intrinsic(WorkgroupSize)] uint3 WorkgroupSize();
[__only(slang)] uint3 WorkgroupCount() { return spirv_asm { result : $$uint3 = OpLoad builtin(NumWorkgroups : uint3) }; }

// Hull and domain shaders.
[__builtin(InputPatch)] struct InputPatch<T, let N : int> {
    T __points[N];
    static const uint Length = N;
    __subscript(uint index) -> T { get { return __points[index]; } }
}

[__builtin(OutputPatch)] struct OutputPatch<T, let N : int> {
    T __points[N];
    static const uint Length = N;
    __subscript(uint index) -> T { get { return __points[index]; } }
}

// Geometry shaders.
[__builtin(PointStream)] struct PointStream<T> {
    uint __number;
    [__intrinsic(AppendVertex)] void Append(T vertex);
    [__intrinsic(RestartStrip)] void RestartStrip();
}

[__builtin(LineStream)] struct LineStream<T> {
    uint __number;
    [__intrinsic(AppendVertex)] void Append(T vertex);
    [__intrinsic(RestartStrip)] void RestartStrip();
}

[__builtin(TriangleStream)] struct TriangleStream<T> {
    uint __number;
    [__intrinsic(AppendVertex)] void Append(T vertex);
    [__intrinsic(RestartStrip)] void RestartStrip();
}

// Task and mesh shaders.
[__op("OpSetMeshOutputsEXT")] void SetMeshOutputCounts(uint vertexCount, uint primitiveCount);
[__intrinsic(DispatchMesh)] void DispatchMesh<T>(uint x, uint y, uint z, __constref T payload);

[__only(slang)] [__builtin(OutputVertices)] struct OutputVertices<T, let N : int> {
    T __elements[N];
    __subscript(uint index) -> T { [__intrinsic(WrappedElement)] ref; }
}

[__only(slang)] [__builtin(OutputIndices)] struct OutputIndices<T, let N : int> {
    T __elements[N];
    __subscript(uint index) -> T { [__intrinsic(WrappedElement)] ref; }
}

[__only(slang)] [__builtin(OutputPrimitives)] struct OutputPrimitives<T, let N : int> {
    T __elements[N];
    __subscript(uint index) -> T { [__intrinsic(WrappedElement)] ref; }
}

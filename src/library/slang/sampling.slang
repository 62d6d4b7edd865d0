// The sampling methods of textures. A parameter's name says which operand of the instruction it is; an
// offset or a clamp of zero is left out.

typealias __Gathered<T> = vector<__Element<T>, 4>;

// Textures of one to three dimensions.
extension<T, let D : int, let A : int, let F : int> __Texture<T, D, A, 0, 0, 0, F> {
    [__intrinsic(Sample)] T Sample(SamplerState s, vector<float, D + A> location, vector<int, D> offset = 0, float clamp = 0);
    [__intrinsic(Sample)] T Sample(SamplerState s, vector<float, D + A> location, vector<int, D> offset, float clamp, out uint status);
    [__intrinsic(Sample)] T SampleBias(SamplerState s, vector<float, D + A> location, float bias, vector<int, D> offset = 0, float clamp = 0);
    [__intrinsic(Sample)] T SampleBias(SamplerState s, vector<float, D + A> location, float bias, vector<int, D> offset, float clamp, out uint status);
    [__intrinsic(Sample)] T SampleGrad(SamplerState s, vector<float, D + A> location, vector<float, D> dx, vector<float, D> dy, vector<int, D> offset = 0, float clamp = 0);
    [__intrinsic(Sample)] T SampleGrad(SamplerState s, vector<float, D + A> location, vector<float, D> dx, vector<float, D> dy, vector<int, D> offset, float clamp, out uint status);
    [__intrinsic(Sample)] T SampleLevel(SamplerState s, vector<float, D + A> location, float level, vector<int, D> offset = 0);
    [__intrinsic(Sample)] T SampleLevel(SamplerState s, vector<float, D + A> location, float level, vector<int, D> offset, out uint status);
    [__intrinsic(Sample)] float SampleCmp(SamplerComparisonState s, vector<float, D + A> location, float compare, vector<int, D> offset = 0, float clamp = 0);
    [__intrinsic(Sample)] float SampleCmp(SamplerComparisonState s, vector<float, D + A> location, float compare, vector<int, D> offset, float clamp, out uint status);
    [__intrinsic(Sample)] float SampleCmpBias(SamplerComparisonState s, vector<float, D + A> location, float compare, float bias, vector<int, D> offset = 0, float clamp = 0);
    [__intrinsic(Sample)] float SampleCmpBias(SamplerComparisonState s, vector<float, D + A> location, float compare, float bias, vector<int, D> offset, float clamp, out uint status);
    [__intrinsic(Sample)] float SampleCmpGrad(SamplerComparisonState s, vector<float, D + A> location, float compare, vector<float, D> dx, vector<float, D> dy, vector<int, D> offset = 0, float clamp = 0);
    [__intrinsic(Sample)] float SampleCmpGrad(SamplerComparisonState s, vector<float, D + A> location, float compare, vector<float, D> dx, vector<float, D> dy, vector<int, D> offset, float clamp, out uint status);
    [__intrinsic(Sample)] float SampleCmpLevel(SamplerComparisonState s, vector<float, D + A> location, float compare, float level, vector<int, D> offset = 0);
    [__intrinsic(Sample)] float SampleCmpLevel(SamplerComparisonState s, vector<float, D + A> location, float compare, float level, vector<int, D> offset, out uint status);
    [__intrinsic(SampleLevelZero)] float SampleCmpLevelZero(SamplerComparisonState s, vector<float, D + A> location, float compare, vector<int, D> offset = 0);
    [__intrinsic(SampleLevelZero)] float SampleCmpLevelZero(SamplerComparisonState s, vector<float, D + A> location, float compare, vector<int, D> offset, out uint status);
    [__intrinsic(ClampedLevelOfDetail)] float CalculateLevelOfDetail(SamplerState s, vector<float, D> location);
    [__intrinsic(UnclampedLevelOfDetail)] float CalculateLevelOfDetailUnclamped(SamplerState s, vector<float, D> location);
    [__intrinsic(ClampedLevelOfDetail)] float CalculateLevelOfDetail(SamplerComparisonState s, vector<float, D> location);
    [__intrinsic(UnclampedLevelOfDetail)] float CalculateLevelOfDetailUnclamped(SamplerComparisonState s, vector<float, D> location);
}

extension<T, let A : int, let F : int> __Texture<T, 2, A, 0, 0, 0, F> {
    [__intrinsic(GatherRed)] __Gathered<T> Gather(SamplerState s, vector<float, 2 + A> location, int2 offset = 0);
    [__only(slang)] [__intrinsic(GatherRed)] __Gathered<T> Gather(SamplerState s, vector<float, 2 + A> location, int2 offset1, int2 offset2, int2 offset3, int2 offset4);
    [__intrinsic(GatherRed)] __Gathered<T> Gather(SamplerState s, vector<float, 2 + A> location, int2 offset, out uint status);
    [__intrinsic(GatherRed)] __Gathered<T> GatherRed(SamplerState s, vector<float, 2 + A> location, int2 offset = 0);
    [__intrinsic(GatherRed)] __Gathered<T> GatherRed(SamplerState s, vector<float, 2 + A> location, int2 offset, out uint status);
    [__intrinsic(GatherRed)] __Gathered<T> GatherRed(SamplerState s, vector<float, 2 + A> location, int2 offset1, int2 offset2, int2 offset3, int2 offset4);
    [__intrinsic(GatherRed)] __Gathered<T> GatherRed(SamplerState s, vector<float, 2 + A> location, int2 offset1, int2 offset2, int2 offset3, int2 offset4, out uint status);
    [__intrinsic(GatherGreen)] __Gathered<T> GatherGreen(SamplerState s, vector<float, 2 + A> location, int2 offset = 0);
    [__intrinsic(GatherGreen)] __Gathered<T> GatherGreen(SamplerState s, vector<float, 2 + A> location, int2 offset, out uint status);
    [__intrinsic(GatherGreen)] __Gathered<T> GatherGreen(SamplerState s, vector<float, 2 + A> location, int2 offset1, int2 offset2, int2 offset3, int2 offset4);
    [__intrinsic(GatherGreen)] __Gathered<T> GatherGreen(SamplerState s, vector<float, 2 + A> location, int2 offset1, int2 offset2, int2 offset3, int2 offset4, out uint status);
    [__intrinsic(GatherBlue)] __Gathered<T> GatherBlue(SamplerState s, vector<float, 2 + A> location, int2 offset = 0);
    [__intrinsic(GatherBlue)] __Gathered<T> GatherBlue(SamplerState s, vector<float, 2 + A> location, int2 offset, out uint status);
    [__intrinsic(GatherBlue)] __Gathered<T> GatherBlue(SamplerState s, vector<float, 2 + A> location, int2 offset1, int2 offset2, int2 offset3, int2 offset4);
    [__intrinsic(GatherBlue)] __Gathered<T> GatherBlue(SamplerState s, vector<float, 2 + A> location, int2 offset1, int2 offset2, int2 offset3, int2 offset4, out uint status);
    [__intrinsic(GatherAlpha)] __Gathered<T> GatherAlpha(SamplerState s, vector<float, 2 + A> location, int2 offset = 0);
    [__intrinsic(GatherAlpha)] __Gathered<T> GatherAlpha(SamplerState s, vector<float, 2 + A> location, int2 offset, out uint status);
    [__intrinsic(GatherAlpha)] __Gathered<T> GatherAlpha(SamplerState s, vector<float, 2 + A> location, int2 offset1, int2 offset2, int2 offset3, int2 offset4);
    [__intrinsic(GatherAlpha)] __Gathered<T> GatherAlpha(SamplerState s, vector<float, 2 + A> location, int2 offset1, int2 offset2, int2 offset3, int2 offset4, out uint status);
    [__intrinsic(GatherRed)] __Gathered<T> GatherCmp(SamplerComparisonState s, vector<float, 2 + A> location, float compare, int2 offset = 0);
    [__only(slang)] [__intrinsic(GatherRed)] __Gathered<T> GatherCmp(SamplerComparisonState s, vector<float, 2 + A> location, float compare, int2 offset1, int2 offset2, int2 offset3, int2 offset4);
    [__intrinsic(GatherRed)] __Gathered<T> GatherCmp(SamplerComparisonState s, vector<float, 2 + A> location, float compare, int2 offset, out uint status);
    [__intrinsic(GatherRed)] __Gathered<T> GatherCmpRed(SamplerComparisonState s, vector<float, 2 + A> location, float compare, int2 offset = 0);
    [__intrinsic(GatherRed)] __Gathered<T> GatherCmpRed(SamplerComparisonState s, vector<float, 2 + A> location, float compare, int2 offset, out uint status);
    [__intrinsic(GatherRed)] __Gathered<T> GatherCmpRed(SamplerComparisonState s, vector<float, 2 + A> location, float compare, int2 offset1, int2 offset2, int2 offset3, int2 offset4);
    [__intrinsic(GatherRed)] __Gathered<T> GatherCmpRed(SamplerComparisonState s, vector<float, 2 + A> location, float compare, int2 offset1, int2 offset2, int2 offset3, int2 offset4, out uint status);
}

// Cubes.
extension<T, let A : int, let F : int> __Texture<T, 3, A, 1, 0, 0, F> {
    [__intrinsic(Sample)] T Sample(SamplerState s, vector<float, 3 + A> location, float clamp = 0);
    [__intrinsic(Sample)] T Sample(SamplerState s, vector<float, 3 + A> location, float clamp, out uint status);
    [__intrinsic(Sample)] T SampleBias(SamplerState s, vector<float, 3 + A> location, float bias, float clamp = 0);
    [__intrinsic(Sample)] T SampleBias(SamplerState s, vector<float, 3 + A> location, float bias, float clamp, out uint status);
    [__intrinsic(Sample)] T SampleGrad(SamplerState s, vector<float, 3 + A> location, float3 dx, float3 dy, float clamp = 0);
    [__intrinsic(Sample)] T SampleGrad(SamplerState s, vector<float, 3 + A> location, float3 dx, float3 dy, float clamp, out uint status);
    [__intrinsic(Sample)] T SampleLevel(SamplerState s, vector<float, 3 + A> location, float level);
    [__intrinsic(Sample)] T SampleLevel(SamplerState s, vector<float, 3 + A> location, float level, out uint status);
    [__intrinsic(Sample)] float SampleCmp(SamplerComparisonState s, vector<float, 3 + A> location, float compare, float clamp = 0);
    [__intrinsic(Sample)] float SampleCmp(SamplerComparisonState s, vector<float, 3 + A> location, float compare, float clamp, out uint status);
    [__intrinsic(Sample)] float SampleCmpBias(SamplerComparisonState s, vector<float, 3 + A> location, float compare, float bias, float clamp = 0);
    [__intrinsic(Sample)] float SampleCmpBias(SamplerComparisonState s, vector<float, 3 + A> location, float compare, float bias, float clamp, out uint status);
    [__intrinsic(Sample)] float SampleCmpGrad(SamplerComparisonState s, vector<float, 3 + A> location, float compare, float3 dx, float3 dy, float clamp = 0);
    [__intrinsic(Sample)] float SampleCmpGrad(SamplerComparisonState s, vector<float, 3 + A> location, float compare, float3 dx, float3 dy, float clamp, out uint status);
    [__intrinsic(Sample)] float SampleCmpLevel(SamplerComparisonState s, vector<float, 3 + A> location, float compare, float level);
    [__intrinsic(Sample)] float SampleCmpLevel(SamplerComparisonState s, vector<float, 3 + A> location, float compare, float level, out uint status);
    [__intrinsic(SampleLevelZero)] float SampleCmpLevelZero(SamplerComparisonState s, vector<float, 3 + A> location, float compare);
    [__intrinsic(SampleLevelZero)] float SampleCmpLevelZero(SamplerComparisonState s, vector<float, 3 + A> location, float compare, out uint status);
    [__intrinsic(ClampedLevelOfDetail)] float CalculateLevelOfDetail(SamplerState s, float3 location);
    [__intrinsic(UnclampedLevelOfDetail)] float CalculateLevelOfDetailUnclamped(SamplerState s, float3 location);
    [__intrinsic(ClampedLevelOfDetail)] float CalculateLevelOfDetail(SamplerComparisonState s, float3 location);
    [__intrinsic(UnclampedLevelOfDetail)] float CalculateLevelOfDetailUnclamped(SamplerComparisonState s, float3 location);
    [__intrinsic(GatherRed)] __Gathered<T> Gather(SamplerState s, vector<float, 3 + A> location);
    [__intrinsic(GatherRed)] __Gathered<T> Gather(SamplerState s, vector<float, 3 + A> location, out uint status);
    [__intrinsic(GatherRed)] __Gathered<T> GatherRed(SamplerState s, vector<float, 3 + A> location);
    [__intrinsic(GatherRed)] __Gathered<T> GatherRed(SamplerState s, vector<float, 3 + A> location, out uint status);
    [__intrinsic(GatherGreen)] __Gathered<T> GatherGreen(SamplerState s, vector<float, 3 + A> location);
    [__intrinsic(GatherGreen)] __Gathered<T> GatherGreen(SamplerState s, vector<float, 3 + A> location, out uint status);
    [__intrinsic(GatherBlue)] __Gathered<T> GatherBlue(SamplerState s, vector<float, 3 + A> location);
    [__intrinsic(GatherBlue)] __Gathered<T> GatherBlue(SamplerState s, vector<float, 3 + A> location, out uint status);
    [__intrinsic(GatherAlpha)] __Gathered<T> GatherAlpha(SamplerState s, vector<float, 3 + A> location);
    [__intrinsic(GatherAlpha)] __Gathered<T> GatherAlpha(SamplerState s, vector<float, 3 + A> location, out uint status);
    [__intrinsic(GatherRed)] __Gathered<T> GatherCmp(SamplerComparisonState s, vector<float, 3 + A> location, float compare);
    [__intrinsic(GatherRed)] __Gathered<T> GatherCmp(SamplerComparisonState s, vector<float, 3 + A> location, float compare, out uint status);
    [__intrinsic(GatherRed)] __Gathered<T> GatherCmpRed(SamplerComparisonState s, vector<float, 3 + A> location, float compare);
    [__intrinsic(GatherRed)] __Gathered<T> GatherCmpRed(SamplerComparisonState s, vector<float, 3 + A> location, float compare, out uint status);
}

// Textures of one to three dimensions, combined with a sampler.
extension<T, let D : int, let A : int, let F : int> __Texture<T, D, A, 0, 0, 1, F> {
    [__intrinsic(Sample)] T Sample(vector<float, D + A> location, vector<int, D> offset = 0, float clamp = 0);
    [__intrinsic(Sample)] T Sample(vector<float, D + A> location, vector<int, D> offset, float clamp, out uint status);
    [__intrinsic(Sample)] T SampleBias(vector<float, D + A> location, float bias, vector<int, D> offset = 0, float clamp = 0);
    [__intrinsic(Sample)] T SampleBias(vector<float, D + A> location, float bias, vector<int, D> offset, float clamp, out uint status);
    [__intrinsic(Sample)] T SampleGrad(vector<float, D + A> location, vector<float, D> dx, vector<float, D> dy, vector<int, D> offset = 0, float clamp = 0);
    [__intrinsic(Sample)] T SampleGrad(vector<float, D + A> location, vector<float, D> dx, vector<float, D> dy, vector<int, D> offset, float clamp, out uint status);
    [__intrinsic(Sample)] T SampleLevel(vector<float, D + A> location, float level, vector<int, D> offset = 0);
    [__intrinsic(Sample)] T SampleLevel(vector<float, D + A> location, float level, vector<int, D> offset, out uint status);
    [__intrinsic(Sample)] float SampleCmp(vector<float, D + A> location, float compare, vector<int, D> offset = 0, float clamp = 0);
    [__intrinsic(Sample)] float SampleCmp(vector<float, D + A> location, float compare, vector<int, D> offset, float clamp, out uint status);
    [__intrinsic(Sample)] float SampleCmpBias(vector<float, D + A> location, float compare, float bias, vector<int, D> offset = 0, float clamp = 0);
    [__intrinsic(Sample)] float SampleCmpBias(vector<float, D + A> location, float compare, float bias, vector<int, D> offset, float clamp, out uint status);
    [__intrinsic(Sample)] float SampleCmpGrad(vector<float, D + A> location, float compare, vector<float, D> dx, vector<float, D> dy, vector<int, D> offset = 0, float clamp = 0);
    [__intrinsic(Sample)] float SampleCmpGrad(vector<float, D + A> location, float compare, vector<float, D> dx, vector<float, D> dy, vector<int, D> offset, float clamp, out uint status);
    [__intrinsic(Sample)] float SampleCmpLevel(vector<float, D + A> location, float compare, float level, vector<int, D> offset = 0);
    [__intrinsic(Sample)] float SampleCmpLevel(vector<float, D + A> location, float compare, float level, vector<int, D> offset, out uint status);
    [__intrinsic(SampleLevelZero)] float SampleCmpLevelZero(vector<float, D + A> location, float compare, vector<int, D> offset = 0);
    [__intrinsic(SampleLevelZero)] float SampleCmpLevelZero(vector<float, D + A> location, float compare, vector<int, D> offset, out uint status);
    [__intrinsic(ClampedLevelOfDetail)] float CalculateLevelOfDetail(vector<float, D> location);
    [__intrinsic(UnclampedLevelOfDetail)] float CalculateLevelOfDetailUnclamped(vector<float, D> location);
}

extension<T, let A : int, let F : int> __Texture<T, 2, A, 0, 0, 1, F> {
    [__intrinsic(GatherRed)] __Gathered<T> Gather(vector<float, 2 + A> location, int2 offset = 0);
    [__only(slang)] [__intrinsic(GatherRed)] __Gathered<T> Gather(vector<float, 2 + A> location, int2 offset1, int2 offset2, int2 offset3, int2 offset4);
    [__intrinsic(GatherRed)] __Gathered<T> Gather(vector<float, 2 + A> location, int2 offset, out uint status);
    [__intrinsic(GatherRed)] __Gathered<T> GatherRed(vector<float, 2 + A> location, int2 offset = 0);
    [__intrinsic(GatherRed)] __Gathered<T> GatherRed(vector<float, 2 + A> location, int2 offset, out uint status);
    [__intrinsic(GatherRed)] __Gathered<T> GatherRed(vector<float, 2 + A> location, int2 offset1, int2 offset2, int2 offset3, int2 offset4);
    [__intrinsic(GatherRed)] __Gathered<T> GatherRed(vector<float, 2 + A> location, int2 offset1, int2 offset2, int2 offset3, int2 offset4, out uint status);
    [__intrinsic(GatherGreen)] __Gathered<T> GatherGreen(vector<float, 2 + A> location, int2 offset = 0);
    [__intrinsic(GatherGreen)] __Gathered<T> GatherGreen(vector<float, 2 + A> location, int2 offset, out uint status);
    [__intrinsic(GatherGreen)] __Gathered<T> GatherGreen(vector<float, 2 + A> location, int2 offset1, int2 offset2, int2 offset3, int2 offset4);
    [__intrinsic(GatherGreen)] __Gathered<T> GatherGreen(vector<float, 2 + A> location, int2 offset1, int2 offset2, int2 offset3, int2 offset4, out uint status);
    [__intrinsic(GatherBlue)] __Gathered<T> GatherBlue(vector<float, 2 + A> location, int2 offset = 0);
    [__intrinsic(GatherBlue)] __Gathered<T> GatherBlue(vector<float, 2 + A> location, int2 offset, out uint status);
    [__intrinsic(GatherBlue)] __Gathered<T> GatherBlue(vector<float, 2 + A> location, int2 offset1, int2 offset2, int2 offset3, int2 offset4);
    [__intrinsic(GatherBlue)] __Gathered<T> GatherBlue(vector<float, 2 + A> location, int2 offset1, int2 offset2, int2 offset3, int2 offset4, out uint status);
    [__intrinsic(GatherAlpha)] __Gathered<T> GatherAlpha(vector<float, 2 + A> location, int2 offset = 0);
    [__intrinsic(GatherAlpha)] __Gathered<T> GatherAlpha(vector<float, 2 + A> location, int2 offset, out uint status);
    [__intrinsic(GatherAlpha)] __Gathered<T> GatherAlpha(vector<float, 2 + A> location, int2 offset1, int2 offset2, int2 offset3, int2 offset4);
    [__intrinsic(GatherAlpha)] __Gathered<T> GatherAlpha(vector<float, 2 + A> location, int2 offset1, int2 offset2, int2 offset3, int2 offset4, out uint status);
    [__intrinsic(GatherRed)] __Gathered<T> GatherCmp(vector<float, 2 + A> location, float compare, int2 offset = 0);
    [__only(slang)] [__intrinsic(GatherRed)] __Gathered<T> GatherCmp(vector<float, 2 + A> location, float compare, int2 offset1, int2 offset2, int2 offset3, int2 offset4);
    [__intrinsic(GatherRed)] __Gathered<T> GatherCmp(vector<float, 2 + A> location, float compare, int2 offset, out uint status);
    [__intrinsic(GatherRed)] __Gathered<T> GatherCmpRed(vector<float, 2 + A> location, float compare, int2 offset = 0);
    [__intrinsic(GatherRed)] __Gathered<T> GatherCmpRed(vector<float, 2 + A> location, float compare, int2 offset, out uint status);
    [__intrinsic(GatherRed)] __Gathered<T> GatherCmpRed(vector<float, 2 + A> location, float compare, int2 offset1, int2 offset2, int2 offset3, int2 offset4);
    [__intrinsic(GatherRed)] __Gathered<T> GatherCmpRed(vector<float, 2 + A> location, float compare, int2 offset1, int2 offset2, int2 offset3, int2 offset4, out uint status);
}

// Cubes, combined with a sampler.
extension<T, let A : int, let F : int> __Texture<T, 3, A, 1, 0, 1, F> {
    [__intrinsic(Sample)] T Sample(vector<float, 3 + A> location, float clamp = 0);
    [__intrinsic(Sample)] T Sample(vector<float, 3 + A> location, float clamp, out uint status);
    [__intrinsic(Sample)] T SampleBias(vector<float, 3 + A> location, float bias, float clamp = 0);
    [__intrinsic(Sample)] T SampleBias(vector<float, 3 + A> location, float bias, float clamp, out uint status);
    [__intrinsic(Sample)] T SampleGrad(vector<float, 3 + A> location, float3 dx, float3 dy, float clamp = 0);
    [__intrinsic(Sample)] T SampleGrad(vector<float, 3 + A> location, float3 dx, float3 dy, float clamp, out uint status);
    [__intrinsic(Sample)] T SampleLevel(vector<float, 3 + A> location, float level);
    [__intrinsic(Sample)] T SampleLevel(vector<float, 3 + A> location, float level, out uint status);
    [__intrinsic(Sample)] float SampleCmp(vector<float, 3 + A> location, float compare, float clamp = 0);
    [__intrinsic(Sample)] float SampleCmp(vector<float, 3 + A> location, float compare, float clamp, out uint status);
    [__intrinsic(Sample)] float SampleCmpBias(vector<float, 3 + A> location, float compare, float bias, float clamp = 0);
    [__intrinsic(Sample)] float SampleCmpBias(vector<float, 3 + A> location, float compare, float bias, float clamp, out uint status);
    [__intrinsic(Sample)] float SampleCmpGrad(vector<float, 3 + A> location, float compare, float3 dx, float3 dy, float clamp = 0);
    [__intrinsic(Sample)] float SampleCmpGrad(vector<float, 3 + A> location, float compare, float3 dx, float3 dy, float clamp, out uint status);
    [__intrinsic(Sample)] float SampleCmpLevel(vector<float, 3 + A> location, float compare, float level);
    [__intrinsic(Sample)] float SampleCmpLevel(vector<float, 3 + A> location, float compare, float level, out uint status);
    [__intrinsic(SampleLevelZero)] float SampleCmpLevelZero(vector<float, 3 + A> location, float compare);
    [__intrinsic(SampleLevelZero)] float SampleCmpLevelZero(vector<float, 3 + A> location, float compare, out uint status);
    [__intrinsic(ClampedLevelOfDetail)] float CalculateLevelOfDetail(float3 location);
    [__intrinsic(UnclampedLevelOfDetail)] float CalculateLevelOfDetailUnclamped(float3 location);
    [__intrinsic(GatherRed)] __Gathered<T> Gather(vector<float, 3 + A> location);
    [__intrinsic(GatherRed)] __Gathered<T> Gather(vector<float, 3 + A> location, out uint status);
    [__intrinsic(GatherRed)] __Gathered<T> GatherRed(vector<float, 3 + A> location);
    [__intrinsic(GatherRed)] __Gathered<T> GatherRed(vector<float, 3 + A> location, out uint status);
    [__intrinsic(GatherGreen)] __Gathered<T> GatherGreen(vector<float, 3 + A> location);
    [__intrinsic(GatherGreen)] __Gathered<T> GatherGreen(vector<float, 3 + A> location, out uint status);
    [__intrinsic(GatherBlue)] __Gathered<T> GatherBlue(vector<float, 3 + A> location);
    [__intrinsic(GatherBlue)] __Gathered<T> GatherBlue(vector<float, 3 + A> location, out uint status);
    [__intrinsic(GatherAlpha)] __Gathered<T> GatherAlpha(vector<float, 3 + A> location);
    [__intrinsic(GatherAlpha)] __Gathered<T> GatherAlpha(vector<float, 3 + A> location, out uint status);
    [__intrinsic(GatherRed)] __Gathered<T> GatherCmp(vector<float, 3 + A> location, float compare);
    [__intrinsic(GatherRed)] __Gathered<T> GatherCmp(vector<float, 3 + A> location, float compare, out uint status);
    [__intrinsic(GatherRed)] __Gathered<T> GatherCmpRed(vector<float, 3 + A> location, float compare);
    [__intrinsic(GatherRed)] __Gathered<T> GatherCmpRed(vector<float, 3 + A> location, float compare, out uint status);
}

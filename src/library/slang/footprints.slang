// The texels that a sample would read.

[__only(slang)];

struct TextureFootprint<let D : int> {
    bool isSingleLevel;
    vector<uint, D> anchor;
    vector<uint, D> offset;
    uint2 mask;
    uint lod;
    uint granularity;
}

typealias TextureFootprint2D = TextureFootprint<2>;
typealias TextureFootprint3D = TextureFootprint<3>;

extension<T, let D : int, let F : int> __Texture<T, D, 0, 0, 0, 0, F> {
    [__intrinsic(Footprint)]
    TextureFootprint<D> queryFootprintCoarse(uint granularity, SamplerState s, vector<float, D> location);
    [__intrinsic(Footprint)]
    TextureFootprint<D> queryFootprintCoarseClamp(uint granularity, SamplerState s, vector<float, D> location, float clamp);
    [__intrinsic(Footprint)]
    TextureFootprint<D> queryFootprintCoarseBias(uint granularity, SamplerState s, vector<float, D> location, float bias);
    [__intrinsic(Footprint)]
    TextureFootprint<D> queryFootprintCoarseBiasClamp(uint granularity, SamplerState s, vector<float, D> location, float bias, float clamp);
    [__intrinsic(Footprint)]
    TextureFootprint<D> queryFootprintCoarseLevel(uint granularity, SamplerState s, vector<float, D> location, float level);
    [__intrinsic(Footprint)]
    TextureFootprint<D> queryFootprintCoarseGrad(uint granularity, SamplerState s, vector<float, D> location, vector<float, D> dx, vector<float, D> dy);
    [__intrinsic(Footprint)]
    TextureFootprint<D> queryFootprintCoarseGradClamp(uint granularity, SamplerState s, vector<float, D> location, vector<float, D> dx, vector<float, D> dy, float clamp);
    [__intrinsic(Footprint)]
    TextureFootprint<D> queryFootprintFine(uint granularity, SamplerState s, vector<float, D> location);
    [__intrinsic(Footprint)]
    TextureFootprint<D> queryFootprintFineClamp(uint granularity, SamplerState s, vector<float, D> location, float clamp);
    [__intrinsic(Footprint)]
    TextureFootprint<D> queryFootprintFineBias(uint granularity, SamplerState s, vector<float, D> location, float bias);
    [__intrinsic(Footprint)]
    TextureFootprint<D> queryFootprintFineBiasClamp(uint granularity, SamplerState s, vector<float, D> location, float bias, float clamp);
    [__intrinsic(Footprint)]
    TextureFootprint<D> queryFootprintFineLevel(uint granularity, SamplerState s, vector<float, D> location, float level);
    [__intrinsic(Footprint)]
    TextureFootprint<D> queryFootprintFineGrad(uint granularity, SamplerState s, vector<float, D> location, vector<float, D> dx, vector<float, D> dy);
    [__intrinsic(Footprint)]
    TextureFootprint<D> queryFootprintFineGradClamp(uint granularity, SamplerState s, vector<float, D> location, vector<float, D> dx, vector<float, D> dy, float clamp);
}

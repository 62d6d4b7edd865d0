// Textures, typed buffers, subpass inputs and samplers. Their sampling methods are in `sampling.slang`.

// Kind: 0 plain, 1 cube, 2 multisampled, 3 buffer, 4 subpass input, 5 multisampled subpass input.
// Use: 0 read, 1 read and write, 2 rasterizer-ordered, 3 write.
[__builtin(Texture)]
struct __Texture<T, let Dimensions : int, let Arrayed : int, let Kind : int, let Use : int, let Combined : int, let Format : int>
    : IOpaqueDescriptor {}

[__builtin(Sampler)] struct SamplerState : __Samplers {}
[__builtin(Sampler)] struct SamplerComparisonState : __Samplers {}
[__only(slang)] typealias texture2D = Texture2D<float4>;
[__only(hlsl)] typealias sampler = SamplerState;

[__op("OpImageSparseTexelsResident")] bool CheckAccessFullyMapped(uint status);

[__only(slang)] interface __ITextureShape { static const int dimensions; static const int __kind; }
[__only(slang)] struct __Shape1D : __ITextureShape { static const int dimensions = 1; static const int __kind = 0; }
[__only(slang)] struct __Shape2D : __ITextureShape { static const int dimensions = 2; static const int __kind = 0; }
[__only(slang)] struct __Shape3D : __ITextureShape { static const int dimensions = 3; static const int __kind = 0; }
[__only(slang)] struct __ShapeCube : __ITextureShape { static const int dimensions = 3; static const int __kind = 1; }
[__only(slang)] struct __ShapeBuffer : __ITextureShape { static const int dimensions = 1; static const int __kind = 3; }

// Slang's general form, in which the uses 2 and 3 trade places.
[__only(slang)]
typealias _Texture<T, Shape : __ITextureShape, let Arrayed : int, let Multisampled : int, let Samples : int, let Use : int, let Shadow : int, let Combined : int, let Format : int>
    = __Texture<T, Shape.dimensions, Arrayed, Shape.__kind + 2 * Multisampled, Use + Use / 2 * (5 - 2 * Use), Combined, Format>;

typealias Texture1D<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 1, 0, 0, 0, 0, Format>;
typealias Texture1DArray<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 1, 1, 0, 0, 0, Format>;
typealias Texture2D<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 2, 0, 0, 0, 0, Format>;
typealias Texture2DArray<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 2, 1, 0, 0, 0, Format>;
typealias Texture3D<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 3, 0, 0, 0, 0, Format>;
typealias TextureCube<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 3, 0, 1, 0, 0, Format>;
typealias TextureCubeArray<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 3, 1, 1, 0, 0, Format>;
typealias Texture2DMS<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 2, 0, 2, 0, 0, Format>;
typealias Texture2DMSArray<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 2, 1, 2, 0, 0, Format>;
typealias Buffer<T = float4, let Format : int = 0> = __Texture<T, 1, 0, 3, 0, 0, Format>;

typealias RWTexture1D<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 1, 0, 0, 1, 0, Format>;
typealias RWTexture1DArray<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 1, 1, 0, 1, 0, Format>;
typealias RWTexture2D<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 2, 0, 0, 1, 0, Format>;
typealias RWTexture2DArray<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 2, 1, 0, 1, 0, Format>;
typealias RWTexture3D<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 3, 0, 0, 1, 0, Format>;
typealias RWTexture2DMS<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 2, 0, 2, 1, 0, Format>;
typealias RWTexture2DMSArray<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 2, 1, 2, 1, 0, Format>;
typealias RWBuffer<T = float4, let Format : int = 0> = __Texture<T, 1, 0, 3, 1, 0, Format>;

typealias RasterizerOrderedTexture1D<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 1, 0, 0, 2, 0, Format>;
typealias RasterizerOrderedTexture1DArray<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 1, 1, 0, 2, 0, Format>;
typealias RasterizerOrderedTexture2D<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 2, 0, 0, 2, 0, Format>;
typealias RasterizerOrderedTexture2DArray<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 2, 1, 0, 2, 0, Format>;
typealias RasterizerOrderedTexture3D<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 3, 0, 0, 2, 0, Format>;
typealias RasterizerOrderedBuffer<T = float4, let Format : int = 0> = __Texture<T, 1, 0, 3, 2, 0, Format>;

[__only(slang)] typealias WTexture1D<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 1, 0, 0, 3, 0, Format>;
[__only(slang)] typealias WTexture1DArray<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 1, 1, 0, 3, 0, Format>;
[__only(slang)] typealias WTexture2D<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 2, 0, 0, 3, 0, Format>;
[__only(slang)] typealias WTexture2DArray<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 2, 1, 0, 3, 0, Format>;
[__only(slang)] typealias WTexture3D<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 3, 0, 0, 3, 0, Format>;

typealias SubpassInput<T = float4, let Multisampled : int = 0> = __Texture<T, 2, 0, 4 + Multisampled, 0, 0, 0>;
typealias SubpassInputMS<T = float4> = __Texture<T, 2, 0, 5, 0, 0, 0>;

[__only(slang)] typealias Sampler1D<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 1, 0, 0, 0, 1, Format>;
[__only(slang)] typealias Sampler1DArray<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 1, 1, 0, 0, 1, Format>;
[__only(slang)] typealias Sampler2D<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 2, 0, 0, 0, 1, Format>;
[__only(slang)] typealias Sampler2DArray<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 2, 1, 0, 0, 1, Format>;
[__only(slang)] typealias Sampler3D<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 3, 0, 0, 0, 1, Format>;
[__only(slang)] typealias SamplerCube<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 3, 0, 1, 0, 1, Format>;
[__only(slang)] typealias SamplerCubeArray<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 3, 1, 1, 0, 1, Format>;
[__only(slang)] typealias Sampler2DMS<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 2, 0, 2, 0, 1, Format>;
[__only(slang)] typealias Sampler2DMSArray<T = float4, let Samples : int = 0, let Format : int = 0> = __Texture<T, 2, 1, 2, 0, 1, Format>;
[__only(slang)] typealias Sampler1DShadow = __Texture<float, 1, 0, 0, 0, 1, 0>;
[__only(slang)] typealias Sampler1DArrayShadow = __Texture<float, 1, 1, 0, 0, 1, 0>;
[__only(slang)] typealias Sampler2DShadow = __Texture<float, 2, 0, 0, 0, 1, 0>;
[__only(slang)] typealias Sampler2DArrayShadow = __Texture<float, 2, 1, 0, 0, 1, 0>;
[__only(slang)] typealias SamplerCubeShadow = __Texture<float, 3, 0, 1, 0, 1, 0>;
[__only(slang)] typealias SamplerCubeArrayShadow = __Texture<float, 3, 1, 1, 0, 1, 0>;
[__only(slang)] typealias DepthTexture1D = __Texture<float, 1, 0, 0, 0, 0, 0>;
[__only(slang)] typealias DepthTexture1DArray = __Texture<float, 1, 1, 0, 0, 0, 0>;
[__only(slang)] typealias DepthTexture2D = __Texture<float, 2, 0, 0, 0, 0, 0>;
[__only(slang)] typealias DepthTexture2DArray = __Texture<float, 2, 1, 0, 0, 0, 0>;
[__only(slang)] typealias DepthTextureCube = __Texture<float, 3, 0, 1, 0, 0, 0>;
[__only(slang)] typealias DepthTextureCubeArray = __Texture<float, 3, 1, 1, 0, 0, 0>;
[__only(slang)] typealias DepthTexture2DMS = __Texture<float, 2, 0, 2, 0, 0, 0>;
[__only(slang)] typealias DepthTexture2DMSArray = __Texture<float, 2, 1, 2, 0, 0, 0>;

[__only(hlsl)] namespace vk {
    typealias SampledTexture1D<T = float4, let Samples : int = 0> = __Texture<T, 1, 0, 0, 0, 1, 0>;
    typealias SampledTexture1DArray<T = float4, let Samples : int = 0> = __Texture<T, 1, 1, 0, 0, 1, 0>;
    typealias SampledTexture2D<T = float4, let Samples : int = 0> = __Texture<T, 2, 0, 0, 0, 1, 0>;
    typealias SampledTexture2DArray<T = float4, let Samples : int = 0> = __Texture<T, 2, 1, 0, 0, 1, 0>;
    typealias SampledTexture3D<T = float4, let Samples : int = 0> = __Texture<T, 3, 0, 0, 0, 1, 0>;
    typealias SampledTextureCUBE<T = float4, let Samples : int = 0> = __Texture<T, 3, 0, 1, 0, 1, 0>;
    typealias SampledTextureCUBEArray<T = float4, let Samples : int = 0> = __Texture<T, 3, 1, 1, 0, 1, 0>;
    typealias SampledTexture2DMS<T = float4, let Samples : int = 0> = __Texture<T, 2, 0, 2, 0, 1, 0>;
    typealias SampledTexture2DMSArray<T = float4, let Samples : int = 0> = __Texture<T, 2, 1, 2, 0, 1, 0>;
}

// Reading and writing texels.

extension<T, let D : int, let A : int, let C : int, let F : int> __Texture<T, D, A, 0, 0, C, F> {
    [__intrinsic(LoadTexel)] T Load(vector<int, D + A + 1> locationAndLevel, vector<int, D> offset = 0);
    [__intrinsic(LoadTexel)] T Load(vector<int, D + A + 1> locationAndLevel, vector<int, D> offset, out uint status);
    [__intrinsic(LoadTexel)] T __load(vector<uint, D + A> location, uint level);
    __subscript(vector<uint, D + A> location) -> T { [__intrinsic(LoadTexel)] get; }
    property mips : __Levels<T, D, A, C, F> { get { return { this }; } }
}

struct __Levels<T, let D : int, let A : int, let C : int, let F : int> {
    __Texture<T, D, A, 0, 0, C, F> texture;
    __subscript(uint level) -> __Level<T, D, A, C, F> { get { return { texture, level }; } }
}
struct __Level<T, let D : int, let A : int, let C : int, let F : int> {
    __Texture<T, D, A, 0, 0, C, F> texture;
    uint level;
    __subscript(vector<uint, D + A> location) -> T { get { return texture.__load(location, level); } }
}

extension<T, let A : int, let U : int, let C : int, let F : int> __Texture<T, 2, A, 2, U, C, F> {
    [__intrinsic(LoadTexel)] T Load(vector<int, 2 + A> location, int sampleIndex, int2 offset = 0);
    [__intrinsic(LoadTexel)] T Load(vector<int, 2 + A> location, int sampleIndex, int2 offset, out uint status);
    property sample : __Samples<T, A, U, C, F> { get { return { this }; } }
    float2 GetSamplePosition(int index) { return __standardSamplePosition(__sampleCount(), uint(index)); }
    [__intrinsic(SampleCount)] uint __sampleCount();
}
extension<T, let A : int, let C : int, let F : int> __Texture<T, 2, A, 2, 0, C, F> {
    __subscript(vector<uint, 2 + A> location) -> T { [__intrinsic(LoadTexel)] get; }
    __subscript(vector<uint, 2 + A> location, int sampleIndex) -> T { [__intrinsic(LoadTexel)] get; }
}

struct __Samples<T, let A : int, let U : int, let C : int, let F : int> {
    __Texture<T, 2, A, 2, U, C, F> texture;
    __subscript(uint index) -> __Sample<T, A, U, C, F> { get { return { texture, index }; } }
}
struct __Sample<T, let A : int, let U : int, let C : int, let F : int> {
    __Texture<T, 2, A, 2, U, C, F> texture;
    uint index;
    __subscript(vector<uint, 2 + A> location) -> T { get { return texture.Load(vector<int, 2 + A>(location), int(index)); } }
}

// Direct3D's patterns for 1, 2, 4, 8 and 16 samples, in sixteenths of a pixel.
static const int2 __samplePatterns[31] = {
    int2(0, 0),
    int2(4, 4), int2(-4, -4),
    int2(-2, -6), int2(6, -2), int2(-6, 2), int2(2, 6),
    int2(1, -3), int2(-1, 3), int2(5, 1), int2(-3, -5), int2(-5, 5), int2(-7, -1), int2(3, 7), int2(7, -7),
    int2(1, 1), int2(-1, -3), int2(-3, 2), int2(4, -1), int2(-5, -2), int2(2, 5), int2(5, 3), int2(3, -5),
    int2(-2, 6), int2(0, -7), int2(-4, -6), int2(-6, 4), int2(-8, 0), int2(7, -4), int2(6, 7), int2(-7, -8)
};
float2 __standardSamplePosition(uint count, uint index) {
    return count <= 16 && index < count ? float2(__samplePatterns[count - 1 + index]) / 16.0 : float2(0.0);
}

extension<T, let F : int> __Texture<T, 1, 0, 3, 0, 0, F> {
    __subscript(uint location) -> T { [__intrinsic(LoadTexel)] get; }
}
extension<T, let U : int, let F : int> __Texture<T, 1, 0, 3, U, 0, F> {
    [__intrinsic(LoadTexel)] T Load(int location);
    [__intrinsic(LoadTexel)] T Load(int location, out uint status);
}

extension<T, let D : int, let A : int, let K : int, let F : int> __Texture<T, D, A, K, 1, 0, F> {
    __subscript(vector<uint, D + A> location) -> T {
        [__intrinsic(LoadTexel)] get;
        [nonmutating] [__intrinsic(StoreTexel)] set;
        [nonmutating] [__intrinsic(TexelPointer)] ref;
    }
}
extension<T, let D : int, let A : int, let F : int> __Texture<T, D, A, 0, 1, 0, F> {
    [__intrinsic(LoadTexel)] T Load(vector<int, D + A> location);
    [__intrinsic(LoadTexel)] T Load(vector<int, D + A> location, out uint status);
    [__only(slang)] [__intrinsic(StoreTexel)] void Store(vector<uint, D + A> location, T value);
}

extension<T, let D : int, let A : int, let K : int, let F : int> __Texture<T, D, A, K, 2, 0, F> {
    __subscript(vector<uint, D + A> location) -> T {
        [__intrinsic(LoadTexel)] get;
        [nonmutating] [__intrinsic(StoreTexel)] set;
        [nonmutating] [__intrinsic(TexelPointer)] ref;
    }
}
extension<T, let D : int, let A : int, let F : int> __Texture<T, D, A, 0, 2, 0, F> {
    [__intrinsic(LoadTexel)] T Load(vector<int, D + A> location);
    [__intrinsic(LoadTexel)] T Load(vector<int, D + A> location, out uint status);
    [__only(slang)] [__intrinsic(StoreTexel)] void Store(vector<uint, D + A> location, T value);
}

extension<T, let A : int, let F : int> __Texture<T, 2, A, 2, 1, 0, F> {
    __subscript(vector<uint, 2 + A> location, int sampleIndex) -> T {
        [__intrinsic(LoadTexel)] get;
        [nonmutating] [__intrinsic(StoreTexel)] set;
        [nonmutating] [__intrinsic(TexelPointer)] ref;
    }
}

extension<T, let D : int, let A : int, let F : int> __Texture<T, D, A, 0, 3, 0, F> {
    [__intrinsic(StoreTexel)] void Store(vector<uint, D + A> location, T value);
}

extension<T> __Texture<T, 2, 0, 4, 0, 0, 0> {
    [__intrinsic(LoadTexel)] T SubpassLoad();
}
extension<T> __Texture<T, 2, 0, 5, 0, 0, 0> {
    [__intrinsic(LoadTexel)] T SubpassLoad(int sampleIndex);
}

// Sizes.

extension<T, let U : int, let C : int, let F : int> __Texture<T, 1, 0, 0, U, C, F> {
    [__intrinsic(TextureDimensions)] void GetDimensions<N : __Scalars>(out N width);
    [__intrinsic(TextureDimensions)] void GetDimensions<N : __Scalars>(uint level, out N width, out N levels);
}

extension<T, let U : int, let C : int, let F : int> __Texture<T, 1, 1, 0, U, C, F> {
    [__intrinsic(TextureDimensions)] void GetDimensions<N : __Scalars>(out N width, out N layers);
    [__intrinsic(TextureDimensions)] void GetDimensions<N : __Scalars>(uint level, out N width, out N layers, out N levels);
}

extension<T, let U : int, let C : int, let F : int> __Texture<T, 2, 0, 0, U, C, F> {
    [__intrinsic(TextureDimensions)] void GetDimensions<N : __Scalars>(out N width, out N height);
    [__intrinsic(TextureDimensions)] void GetDimensions<N : __Scalars>(uint level, out N width, out N height, out N levels);
}

extension<T, let U : int, let C : int, let F : int> __Texture<T, 2, 1, 0, U, C, F> {
    [__intrinsic(TextureDimensions)] void GetDimensions<N : __Scalars>(out N width, out N height, out N layers);
    [__intrinsic(TextureDimensions)] void GetDimensions<N : __Scalars>(uint level, out N width, out N height, out N layers, out N levels);
}

extension<T, let U : int, let C : int, let F : int> __Texture<T, 3, 0, 0, U, C, F> {
    [__intrinsic(TextureDimensions)] void GetDimensions<N : __Scalars>(out N width, out N height, out N depth);
    [__intrinsic(TextureDimensions)] void GetDimensions<N : __Scalars>(uint level, out N width, out N height, out N depth, out N levels);
}

extension<T, let U : int, let C : int, let F : int> __Texture<T, 3, 0, 1, U, C, F> {
    [__intrinsic(TextureDimensions)] void GetDimensions<N : __Scalars>(out N width, out N height);
    [__intrinsic(TextureDimensions)] void GetDimensions<N : __Scalars>(uint level, out N width, out N height, out N levels);
}

extension<T, let U : int, let C : int, let F : int> __Texture<T, 3, 1, 1, U, C, F> {
    [__intrinsic(TextureDimensions)] void GetDimensions<N : __Scalars>(out N width, out N height, out N layers);
    [__intrinsic(TextureDimensions)] void GetDimensions<N : __Scalars>(uint level, out N width, out N height, out N layers, out N levels);
}

extension<T, let U : int, let C : int, let F : int> __Texture<T, 2, 0, 2, U, C, F> {
    [__intrinsic(TextureDimensions)] void GetDimensions<N : __Scalars>(out N width, out N height, out N samples);
}

extension<T, let U : int, let C : int, let F : int> __Texture<T, 2, 1, 2, U, C, F> {
    [__intrinsic(TextureDimensions)] void GetDimensions<N : __Scalars>(out N width, out N height, out N layers, out N samples);
}

extension<T, let U : int, let C : int, let F : int> __Texture<T, 1, 0, 3, U, C, F> {
    [__intrinsic(TextureDimensions)] void GetDimensions<N : __Scalars>(out N width);
}

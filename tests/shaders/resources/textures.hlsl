// bind 0: texture r32f 2x2 f32 1 2 3 4
// bind 1: sampler
// bind 2: sampler linear
// bind 3: texels r32f f32 7 8
// bind 4: image r32u 2x1 u32 5 6
// expect 5: f32 4 2.5 2 3 4 2 1 3 4 2 2 2 1 8 6
// expect 4: u32 11 6
Texture2D<float> heights : register(t0);
SamplerState nearest : register(s1);
SamplerState smooth : register(s2);
Buffer<float> texels : register(t3);
RWTexture2D<uint> counts : register(u4);
RWStructuredBuffer<float> results : register(u5);

[numthreads(1, 1, 1)]
void main() {
    uint width, height, levels;
    heights.GetDimensions(0, width, height, levels);
    float values[] = {
        heights.SampleLevel(nearest, 0.75, 0), heights.SampleLevel(smooth, 0.5, 0),
        heights.SampleLevel(nearest, 0.25, 0, int2(1, 0)), heights.GatherRed(nearest, 0.5),
        heights[uint2(0, 1)], heights.Load(int3(0, 1, 0), int2(1, 0)), heights.mips[0][uint2(1, 0)],
        width, height, levels, texels[1], counts[uint2(1, 0)],
    };
    for (int i = 0; i < 15; i++) results[i] = values[i];
    InterlockedAdd(counts[uint2(0, 0)], 6);
}

// A loop is unrolled without being asked to where its counter becomes a texel offset.
// bind 0: texture r32f 3x1 f32 1 2 4
// bind 1: sampler
// expect 2: f32 7
// lacks: OpLoopMerge
Texture2D<float> image;
SamplerState nearest;
RWStructuredBuffer<float> data;
float tap(int2 offset) { return image.SampleLevel(nearest, float2(0.5, 0.5), 0, offset); }
[shader("compute")] [numthreads(1, 1, 1)] void main() {
    float sum = 0;
    for (int x = -1; x <= 1; ++x) sum += tap(int2(x, 0));
    data[0] = sum;
}

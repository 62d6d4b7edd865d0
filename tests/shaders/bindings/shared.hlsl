Texture2D<float> picture : register(t0);
SamplerState filter : register(s0);
StructuredBuffer<float> source : register(t1);
RWStructuredBuffer<float> target : register(u1); // warning: `target` shares binding 1 of set 0 with `source`
RWStructuredBuffer<float> unused : register(u0);

[numthreads(1, 1, 1)]
void main() { target[0] = source[0] + picture.SampleLevel(filter, 0, 0); }

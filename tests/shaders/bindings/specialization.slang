// spec 0: u32 4
// spec 1: f32 0.5
// expect 0: f32 0.5 1.5 2.5 3.5
[SpecializationConstant] const float start = 0.0;
[vk::constant_id(0)] const uint width = 1;
RWStructuredBuffer<float> results;

[numthreads(width, 1, 1)]
void main(uint index : SV_GroupIndex) { results[index] = start + float(index + WorkgroupSize().x - 4); }

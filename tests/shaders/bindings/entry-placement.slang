// Only `vk::binding` places a parameter of an entry point.
// bind 0: uniform f32 2
// bind 1: uniform f32 3
// bind 2: storage f32 5
// expect 1.4: f32 30
struct Factor { float value; }

[numthreads(1, 1, 1)]
void main(
    [[vk::push_constant]] ConstantBuffer<Factor> pushed, // warning: `vk::push_constant` has no effect
    [[vk::push_constant]] // warning: `vk::push_constant` has no effect
    [[vk::shader_record]] ConstantBuffer<Factor> recorded, // warning: `vk::shader_record` has no effect
    StructuredBuffer<float> source : register(t7, space2), // warning: `register` has no effect
    [[vk::binding(4, 1)]] RWStructuredBuffer<float> target) {
    target[0] = pushed.value * recorded.value * source[0];
}

// A promoted variable is described at each change, through a parameter that shares it, and where paths meet.
// args: --debug-only variables
// args: -g
// args: dxc -spirv -T cs_6_0 -fspv-debug=vulkan-with-source
// bind 0: storage f32 2 3 4
// expect 0: f32 75
// snapshot: asm
RWStructuredBuffer<float> data;
struct Light {
    float3 color;
    float power;
};
static uint calls = 0;

void brighten(inout Light light, float by) {
    light.power *= by;
    calls++;
}

[numthreads(1, 1, 1)] void main() {
    Light light = { data[0].xxx, data[1] };
    for (uint i = 0; i < 3; ++i) {
        float step = data[i];
        brighten(light, step);
    }
    data[0] = light.power + calls;
}

struct Light {
    [[vk::binding(1)]] float power; // error: belongs on a global resource
    float range : packoffset(c1); // error: only a member of a `cbuffer`
};
RWTexture2D<float> image : register(t0); // error: needs a `u` register
Texture2D unnumbered : register(t); // error: a letter and a number
[[vk::location(0)]] cbuffer Frame { float time; }; // error: belongs on an input or an output
[[vk::push_constant]] float bare; // error: push constants are a struct
static SubpassInput attachment; // error: cannot be `static`
[[vk::ext_builtin_input(24)]] static uint3 groups; // error: must be `const`

struct [raypayload] Payload {
    float3 color : read(caller) : write(everyone); // error: a payload is accessed by
    float distance; // error: needs `read(…)` and `write(…)`
};

struct Point { float4 position : SV_Position; };
void emit(PointStream<Point> stream) {} // error: must be `inout`

[numthreads(1, 1, 1)]
void main() {}

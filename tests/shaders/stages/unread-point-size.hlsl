// lacks: PointSize
struct Varyings {
    float4 position : SV_Position;
    [[vk::builtin("PointSize")]] float size : PSIZE;
};

[shader("pixel")]
float4 main(Varyings input) : SV_Target { return input.position; }

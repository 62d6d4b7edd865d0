// Each entry point has only the code of the type that it passes, which its stage allows.
// lacks: OpSwitch
RWStructuredBuffer<float> results;

interface ISlope { float of(float value); }
struct Measured : ISlope { float of(float value) { return ddx(value); } }
struct Guessed : ISlope { float of(float value) { return 1; } }

[noinline] float inner(ISlope slope, float value) { return slope.of(value); }
[noinline] float outer(ISlope slope, float value) { return inner(slope, value) + 1; }

[shader("fragment")]
float fragment(float value : VALUE) : SV_Target { return outer(Measured(), value); }

[shader("vertex")]
float4 vertex(float value : VALUE, out float passed : VALUE) : SV_Position {
    passed = value;
    return outer(Guessed(), value);
}

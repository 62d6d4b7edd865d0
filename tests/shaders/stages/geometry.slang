// One point's worth of a triangle becomes a strip that covers the target.
// expect pixel 3 3: f32 6 0 0 1
struct Vertex {
    float4 position : SV_Position;
    float shade : SHADE;
}

[shader("vertex")]
Vertex place(uint index : SV_VertexID) { return { float4(0.0, 0.0, 0.0, 1.0), float(index + 1) }; }

void corner(inout TriangleStream<Vertex> strip, float x, float y, float shade) {
    strip.Append({ float4(x, y, 0.0, 1.0), shade });
}

[shader("geometry")]
[maxvertexcount(4)]
void cover(triangle Vertex inputs[3], inout TriangleStream<Vertex> strip) {
    for (int i = 0; i < 4; i++)
        corner(strip, float(i % 2 * 2 - 1), float(i / 2 * 2 - 1), inputs[0].shade + inputs[1].shade + inputs[2].shade);
    strip.RestartStrip();
}

[shader("fragment")]
float4 shade(Vertex input) : SV_Target { return float4(input.shade, 0.0, 0.0, 1.0); }

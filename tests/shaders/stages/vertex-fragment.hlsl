// expect pixel 1 2: f32 1.5 2.5 7 1
struct Between {
    float4 position : SV_Position;
    uint number : NUMBER;
    bool flag : FLAG;
    float2 distances : SV_ClipDistance;
};

[shader("vertex")]
Between place(uint index : SV_VertexID) {
    Between vertex = {float4(index == 1 ? 3 : -1, index == 2 ? 3 : -1, 0, 1), 7, true, 1, 1};
    return vertex;
}

[shader("pixel")]
float4 shade(Between input) : SV_Target { return float4(input.position.xy, input.number, input.flag); }

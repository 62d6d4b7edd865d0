[shader("vertex")]
float4 place(out float2 uv : UV, out float3 normal : NORMAL, out float3 tint : TINT) : SV_Position {
    uv = 0;
    normal = tint = 1;
    return 1;
}

[shader("pixel")]
float4 shade(float3 uv : UV, // error: at location 0, where `place` writes a `float2`
             float3 tint : TINT, // error: at location 1, where `place` writes `NORMAL`
             float3 unread : NORMAL,
             float fog : FOG // error: at location 3, where `place` writes nothing
) : SV_Target {
    return float4(uv + tint, fog);
}

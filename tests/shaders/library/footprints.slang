// contains: OpImageSampleFootprintNV
Texture2D albedo;
SamplerState filter;

[shader("fragment")]
uint2 main(float2 uv : UV) : SV_Target {
    let coarse = albedo.queryFootprintCoarse(1, filter, uv);
    let fine = albedo.queryFootprintFineGradClamp(1, filter, uv, ddx(uv), ddy(uv), 2.0);
    return coarse.isSingleLevel ? coarse.mask : fine.anchor + fine.lod;
}

// A textured mesh under a few point lights: a vertex and a fragment shader in one module.

#ifndef LIGHT_COUNT
#define LIGHT_COUNT 4
#endif

struct Light {
    float3 position;
    float radius;
    float3 color;
};

cbuffer Frame : register(b0) {
    float4x4 viewProjection;
    float3 eye;
    Light lights[LIGHT_COUNT];
};

struct Instance {
    float4x4 model;
    float roughness;
};

[[vk::push_constant]] Instance instance;
Texture2D<float4> albedo : register(t0, space1);
SamplerState filtering : register(s1, space1);

struct Surface {
    float4 clipPosition : SV_Position;
    float3 position : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD0;
};

[shader("vertex")]
Surface transform(float3 position : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD0) {
    Surface surface;
    surface.position = mul(instance.model, float4(position, 1)).xyz;
    surface.clipPosition = mul(viewProjection, float4(surface.position, 1));
    surface.normal = mul((float3x3)instance.model, normal);
    surface.uv = uv;
    return surface;
}

float3 reflected(Light light, Surface surface, float3 color) {
    float3 toLight = light.position - surface.position;
    float3 normal = normalize(surface.normal);
    float3 halfway = normalize(normalize(toLight) + normalize(eye - surface.position));
    float falloff = saturate(1 - length(toLight) / light.radius);
    float diffuse = saturate(dot(normal, normalize(toLight)));
    float specular = pow(saturate(dot(normal, halfway)), lerp(256, 4, instance.roughness));
    return light.color * falloff * falloff * diffuse * (color + specular);
}

[shader("pixel")]
float4 shade(Surface surface) : SV_Target {
    float4 color = albedo.Sample(filtering, surface.uv);
    clip(color.a - 0.5);
    float3 total = 0;
    for (int i = 0; i < LIGHT_COUNT; ++i) {
        total += reflected(lights[i], surface, color.rgb);
    }
    return float4(total, 1);
}

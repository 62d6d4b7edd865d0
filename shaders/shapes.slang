// Marches rays through a scene that is put together from generic signed distance fields.

interface IShape {
    float distanceTo(float3 point);
}

struct Sphere : IShape {
    float3 center;
    float radius;
    float distanceTo(float3 point) { return length(point - center) - radius; }
}

struct Ring : IShape {
    float3 center;
    float radius;
    float thickness;
    float distanceTo(float3 point) {
        let local = point - center;
        return length(float2(length(local.xz) - radius, local.y + 0.25 * local.x)) * 0.9 - thickness;
    }
}

struct Floor : IShape {
    float height;
    float distanceTo(float3 point) { return point.y - height; }
}

// The union of two shapes, with a fillet where they meet.
struct Blend<A : IShape, B : IShape> : IShape {
    A first;
    B second;
    float fillet;
    float distanceTo(float3 point) {
        let a = first.distanceTo(point);
        let b = second.distanceTo(point);
        let overlap = max(fillet - abs(a - b), 0.0) / fillet;
        return min(a, b) - 0.25 * fillet * overlap * overlap;
    }
}

Optional<float3> march<S : IShape>(S shape, float3 origin, float3 direction) {
    var travelled = 0.0;
    for (int i = 0; i < 160 && travelled < 40; ++i) {
        let gap = shape.distanceTo(origin + travelled * direction);
        if (gap < 0.0005 * travelled)
            return origin + travelled * direction;
        travelled += gap;
    }
    return none;
}

float3 normalAt<S : IShape>(S shape, float3 point) {
    let nudge = float2(0.002, 0);
    let nearby = float3(shape.distanceTo(point + nudge.xyy), shape.distanceTo(point + nudge.yxy),
                        shape.distanceTo(point + nudge.yyx));
    return normalize(nearby - shape.distanceTo(point));
}

float sunlightAt<S : IShape>(S shape, float3 point, float3 toSun) {
    var light = 1.0;
    for (var travelled = 0.05; travelled < 6; travelled += 0.05)
        light = min(light, 10 * shape.distanceTo(point + travelled * toSun) / travelled);
    return smoothstep(0.0, 1.0, light);
}

struct Screen {
    float4 position : SV_Position;
    float2 coordinates;
}

[shader("vertex")]
Screen coverScreen(uint vertex : SV_VertexID) {
    let corner = float2(vertex & 1, vertex >> 1) * 4 - 1;
    return { float4(corner, 0, 1), corner * float2(2, -1) };
}

[shader("fragment")]
float4 render(Screen screen) : SV_Target {
    let planet = Blend<Sphere, Ring>(Sphere(float3(0, 0.1, 0), 0.75), Ring(float3(0, 0.1, 0), 1.4, 0.1), 0.1);
    let world = Blend<Sphere, Floor>(Sphere(float3(2.1, -0.7, 0.6), 0.4), Floor(-0.9), 0.5);
    let scene = Blend<Blend<Sphere, Ring>, Blend<Sphere, Floor>>(planet, world, 0.01);

    let sky = float3(0.55, 0.7, 0.9);
    let toSun = normalize(float3(-0.6, 0.7, -0.4));
    var color = sky;
    if (let hit = march(scene, float3(0, 1.2, -4.2), normalize(float3(screen.coordinates - float2(0, 0.85), 3)))) {
        let normal = normalAt(scene, hit);
        let paint = planet.distanceTo(hit) < 0.02 ? float3(0.85, 0.3, 0.1) : float3(0.6, 0.6, 0.55);
        let sun = saturate(dot(normal, toSun)) * sunlightAt(scene, hit + 0.02 * normal, toSun);
        color = lerp(sky, paint * (sun + 0.3 * sky * (1 + normal.y) * 0.6), exp(-0.004 * dot(hit, hit)));
    }
    return float4(sqrt(color), 1);
}

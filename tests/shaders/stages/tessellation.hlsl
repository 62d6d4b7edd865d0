// The patch constant function sees what every invocation of the hull shader wrote.
// expect pixel 1 1: f32 12 0 0 1
struct Point { float2 place : PLACE; float weight : WEIGHT; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float total : TOTAL; };
struct Shaded { float4 position : SV_Position; float total : TOTAL; };

[shader("vertex")]
Point place(uint index : SV_VertexID) {
    Point corner = {index == 1 ? 3 : -1, index == 2 ? 3 : -1, index + 1};
    return corner;
}

Factors factors(const OutputPatch<Point, 3> points) {
    Factors result = {2, 2, 2, 2, points[0].weight + points[1].weight + points[2].weight};
    return result;
}

[shader("hull")]
[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
[patchconstantfunc("factors")]
Point control(InputPatch<Point, 3> points, uint index : SV_OutputControlPointID) {
    Point doubled = points[index];
    doubled.weight *= 2;
    return doubled;
}

[shader("domain")]
[domain("tri")]
Shaded evaluate(Factors patch, float3 at : SV_DomainLocation, const OutputPatch<Point, 3> points) {
    Shaded shaded = {points[0].place * at.x + points[1].place * at.y + points[2].place * at.z, 0, 1, patch.total};
    return shaded;
}

[shader("pixel")]
float4 shade(Shaded input) : SV_Target { return float4(input.total, 0, 0, 1); }

// Loose variables take binding 0; each parameter block takes a set, with its bytes first.
// bind 0.0: uniform f32 1
// bind 1.0: uniform f32 10 0 0 0 20 0 0 0 30 0 0 0
// bind 1.1[0]: storage f32 100
// bind 1.1[1]: storage f32 200
// bind 2.0: storage f32 1000
// push: i32 1
// expect 0.1: f32 1241
struct Layer { float weight; StructuredBuffer<float> values; }
struct Detail { StructuredBuffer<float> values; }
struct Material {
    float bias;
    Layer layers[2];
    ParameterBlock<Detail> detail;

    float total(int layer) { return bias + layers[layer].weight + layers[layer].values[0] + detail.values[0]; }
}

RWStructuredBuffer<float> result;
ParameterBlock<Material> material;
uniform float offset;

[numthreads(1, 1, 1)]
void main(uniform int layer) { result[0] = offset + material.total(layer); }

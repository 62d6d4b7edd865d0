// What only dead code names stays declared, unless that would need a device feature.
// contains: OpDecorate %spare Binding 1
// lacks: Float64
RWStructuredBuffer<float> results;
StructuredBuffer<float> spare;
StructuredBuffer<double> precision;

float weight() { return 0; }

[numthreads(1, 1, 1)]
void main() { results[0] = weight() > 0 ? spare[0] + float(precision[0]) : 1; }

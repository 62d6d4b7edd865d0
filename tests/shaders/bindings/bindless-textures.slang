// args: slangc -capability spvBindlessTextureNV
// contains: OpSamplerImageAddressingModeNV 64
// contains: OpConvertUToSampledImageNV
RWStructuredBuffer<float4> results;

[numthreads(1, 1, 1)]
void main(uniform Sampler2D.Handle albedo) { results[0] = albedo.SampleLevel(0, 0); }

// GLSL's names for vectors, which headers that are shared with GLSL bring into Slang.

[__only(slang)];

typealias vec2 = float2;
typealias vec3 = float3;
typealias vec4 = float4;
typealias ivec2 = int2;
typealias ivec3 = int3;
typealias ivec4 = int4;
typealias uvec2 = uint2;
typealias uvec3 = uint3;
typealias uvec4 = uint4;
typealias bvec2 = bool2;
typealias bvec3 = bool3;
typealias bvec4 = bool4;
typealias dvec2 = double2;
typealias dvec3 = double3;
typealias dvec4 = double4;

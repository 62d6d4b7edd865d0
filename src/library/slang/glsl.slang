// GLSL's names for vectors, which headers that are shared with GLSL bring into Slang.

[__only(slang)] typealias vec2 = float2;
[__only(slang)] typealias vec3 = float3;
[__only(slang)] typealias vec4 = float4;
[__only(slang)] typealias ivec2 = int2;
[__only(slang)] typealias ivec3 = int3;
[__only(slang)] typealias ivec4 = int4;
[__only(slang)] typealias uvec2 = uint2;
[__only(slang)] typealias uvec3 = uint3;
[__only(slang)] typealias uvec4 = uint4;
[__only(slang)] typealias bvec2 = bool2;
[__only(slang)] typealias bvec3 = bool3;
[__only(slang)] typealias bvec4 = bool4;
[__only(slang)] typealias dvec2 = double2;
[__only(slang)] typealias dvec3 = double3;
[__only(slang)] typealias dvec4 = double4;

// args: dxc -spirv -T cs_6_0 -E main -fspv-extension=KHR
// expect 0: u32 3 8 7
// contains: OpCapability Int8
// contains: OpTypeInt 16 0
#include <vk/spirv.h>
#include <vk/opcode_selector.h>

[[vk::ext_instruction(/* OpBitCount */ 205)]] vk::ext_result_id<uint> countBits(uint x);
[[vk::ext_instruction(/* UMax */ 41, "GLSL.std.450")]] uint larger(uint x, uint y);
[[vk::ext_type_def(0, /* OpTypeInt */ 21)]] void defineShort([[vk::ext_literal]] int width, [[vk::ext_literal]] int sign);
[[vk::ext_instruction(/* OpUConvert */ 113)]] vk::ext_type<0> narrow(uint x);
[[vk::ext_instruction(/* OpUConvert */ 113)]] uint widen(vk::ext_type<0> x);

[[vk::ext_capability(/* Int8 */ 39)]] [[vk::ext_builtin_input(/* NumWorkgroups */ 24)]] static const uint3 groups;
RWStructuredBuffer<uint> results;

[numthreads(1, 1, 1)]
void main() {
    defineShort(16, 0);
    results[0] = countBits(6 + groups.x);
    results[1] = larger(groups.x, vk::util::ArithmeticSelector<uint>::Add(uint(vk::ScopeSubgroup), 5u));
    results[2] = widen(narrow(0x10006 + groups.x));
}

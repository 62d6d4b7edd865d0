// args: dxc -spirv -T cs_6_0 -fspv-target-env=vulkan1.0
RWStructuredBuffer<uint> data;
[numthreads(8, 1, 1)] void main() {
    data[0] = WaveActiveSum(data[1]); // error: needs SPIR-V 1.3, but the target is 1.0
}

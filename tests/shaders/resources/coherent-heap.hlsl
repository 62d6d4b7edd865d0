// args: dxc -spirv -T cs_6_6 -E main
// contains: OpDecorate %ResourceDescriptorHeap Coherent
RWByteAddressBuffer progress() {
    globallycoherent RWByteAddressBuffer buffer = ResourceDescriptorHeap[0];
    return buffer;
}

[numthreads(1, 1, 1)]
void main() { progress().Store(0, 1); }

[[vk::image_format("r8ui")]] RWTexture2D<uint> counts;

[numthreads(1, 1, 1)]
void main() {
    InterlockedAdd(counts[uint2(0, 0)], 1); // error: has no atomic operations
}

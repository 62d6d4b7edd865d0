Texture2D<float> image;
RWStructuredBuffer<int2> data;
[numthreads(1, 1, 1)] void main() {
    data[1] = image.Load(int3(0, 0, 0), int2(1, 1) * 2);
    data[2] = image.SampleLevel((SamplerState)SamplerDescriptorHeap[0], 0.5, 0, data[0]); // error: must be a constant
}

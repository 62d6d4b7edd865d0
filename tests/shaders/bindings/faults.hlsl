struct Constants { float value; };
[[vk::binding(1)]] float loose; // error: is no resource
[[vk::push_constant]] Constants first;
[[vk::push_constant]] Constants second; // error: only one block of push constants
[[vk::counter_binding(2)]] Texture2D uncounted; // error: has a counter
[[vk::image_format("r32i")]] RWTexture2D<float> mismatched; // error: cannot hold texels
[[vk::binding(-1)]] SamplerState negative; // error: not negative

[numthreads(1, 1, 1)]
void main() {}

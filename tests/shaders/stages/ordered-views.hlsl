// contains: PixelInterlockOrderedEXT
// contains: OpBeginInvocationInterlockEXT
RasterizerOrderedTexture2D<float4> layers;

[shader("pixel")]
void main(float4 position : SV_Position) { layers[position.xy] *= 0.5; }

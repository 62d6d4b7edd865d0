[shader("vertex")]
float3 place(
    float bare, // error: needs a semantic
    float depth : SV_Depth, // error: is no input of a vertex shader
    float first : UV0,
    float second : uv // error: used twice
) : SV_Position { return 0; } // error: holds `float4`

[shader("pixel")]
void shade(
    [[vk::location(0)]] double4 wide : WIDE,
    [[vk::location(1)]] float narrow : NARROW, // error: overlaps `wide`
    float unplaced : UNPLACED // error: needs a `vk::location`
) {}

[shader("compute")]
void sizeless() {} // error: needs a `numthreads` attribute

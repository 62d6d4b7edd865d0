// contains: %first.low Location 2
// contains: %first.high Location 4
// contains: %second.alone Location 5
// contains: %second.pair.low Location 6
// contains: %second.pair.high Location 8
// contains: %fixed Location 1
// contains: %small Location 0
struct Pair { [[vk::location(2)]] float high; [[vk::location(0)]] float low; }
struct Nested { float alone; Pair pair; }

[shader("fragment")]
float4 main(Pair first, Nested second, [[vk::location(1)]] float fixed, float small) : SV_Target {
    return float4(first.low + first.high, second.alone + second.pair.low + second.pair.high, fixed, small);
}

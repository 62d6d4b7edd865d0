// bind 0: storage f32 -2.5 0.25 4 100
// expect 1: f32 2.5 -3 -2 -2 0.5 -0.5 0 1 0.25 2 0.5 2 1 0.15625 -1 8 -0.5 -2 0.5 3 99.375 16 1 0.78539816
StructuredBuffer<float> inputs : register(t0);
RWStructuredBuffer<float> results : register(u1);

[numthreads(1, 1, 1)]
void main() {
    float negative = inputs[0], quarter = inputs[1], four = inputs[2], hundred = inputs[3];
    float whole, exponent;
    float values[] = {
        abs(negative), floor(negative), ceil(negative), round(negative), frac(negative), fmod(negative, 2),
        saturate(negative), saturate(four), rcp(four), sqrt(four), rsqrt(four), log10(hundred),
        step(quarter, four), smoothstep(0, 1, quarter), sign(negative), ldexp(four, 1),
        modf(negative, whole), whole, frexp(four, exponent), exponent,
        mad(negative, quarter, hundred), pow(four, 2), lerp(0, four, quarter), atan2(four, four),
    };
    for (int i = 0; i < 24; i++) results[i] = values[i];
}

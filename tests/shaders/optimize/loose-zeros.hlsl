// A feature whose weight is zero vanishes, with the resource that it reads.
// bind 0: storage f32 3
// expect 0: f32 3
// lacks: OpTypeImage
RWStructuredBuffer<float> data;
Texture2D<float> fog;
static const float FOG_WEIGHT = 0;
[numthreads(1, 1, 1)] void main() { data[0] += FOG_WEIGHT * fog[uint2(0, 0)]; }

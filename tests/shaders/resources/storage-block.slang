// bind 0: storage u32 2 0 0 0 10 20 30
// expect 0: u32 2 0 f32 0.5 1.5 u32 10 20 31
struct Particles { uint count; float2 drift; uint ages[]; }
GLSLShaderStorageBuffer<Particles> particles;

[numthreads(1, 1, 1)]
void main() {
    particles.drift = float2(0.5, 1.5);
    particles.ages[particles.count] += 1;
}

// Moves particles under gravity, through a pointer that arrives as a push constant.

struct Particle {
    float3 position;
    float3 velocity;

    [mutating]
    void advance(float seconds) {
        velocity.y -= 10 * seconds;
        position += velocity * seconds;
        if (position.y < 0) {
            position.y = -position.y;
            velocity.y *= -0.5;
        }
    }
}

[numthreads(64, 1, 1)]
void main(uint index : SV_DispatchThreadID, uniform Particle* particles, uniform uint count, uniform float seconds) {
    if (index < count)
        particles[index].advance(seconds);
}

// args: --layout scalar
// bind 0: storage f32 0 9 0 2 0 0 0 1 0 0 -1 0
// push: address 0 u32 2 f32 0.5
// expect 0: f32 1 6.5 0 2 -5 0 0 2 0 0 3 0

// A struct behind a pointer may end in an array of no length.
// args: --layout scalar
// bind 0: storage u32 1 f32 1 2 3 4 5 6
// push: address 0
// expect 0: u32 1 f32 5 7 9 4 5 6
struct Path { uint last; float3 points[]; }

[numthreads(1, 1, 1)]
void main(uniform Path* path) { path.points[0] += path.points[path.last]; }

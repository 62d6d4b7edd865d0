// bind 0: storage f32 3 4
// push: address 0
// expect 0: f32 3 12
struct Pair { float first, second; };
struct Constants { vk::BufferPointer<Pair> pair; };
[[vk::push_constant]] Constants constants;

[numthreads(1, 1, 1)]
void main() {
    constants.pair.Get().second *= vk::RawBufferLoad<float>((uint64_t)constants.pair);
}

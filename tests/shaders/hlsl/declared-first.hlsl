// Types and members that are declared in one place and defined in another.
// expect 0: 8 3 5 1 32
RWStructuredBuffer<uint> data;
GlobalRootSignature root = { "UAV(u0)" };
RaytracingShaderConfig sizes = { 16, 8 };

struct Open;
struct Packed {
    uint word;
    Open open();
    static uint rank(float value);
    uint rank(uint value);
};
struct Open { uint value; };
uint twice(uint value) { return 2 * value; }
Open Packed::open() { Open result = { twice(word) }; return result; }
uint Packed::rank(float value) { return 1; }
uint Packed::rank(uint value) { return value + word - 4; }

uint first(struct Later later);
struct Later { uint value; };
uint first(struct Later later) { return later.value; }

struct Base { uint id() { return 1; } };
struct Derived : Base { uint id() { return 2; } };
struct Padded { uint low : 2; uint : 3; uint high : 4; };

[numthreads(1, 1, 1)]
void main() {
    Packed packed = { 4 };
    Later later = { 5 };
    Derived derived;
    Padded padded = { 0, 1 };
    data[0] = packed.open().value;
    data[1] = Packed::rank(0.5f) + packed.rank(2u);
    data[2] = first(later);
    data[3] = derived.Base::id();
    data[4] = (uint)padded;
}

// A variable or a function may have the name of a type, and hides it only where a value can stand.
// bind 1: uniform 7
// expect 0: 7 2 1 3 5
RWStructuredBuffer<uint> data;
struct Constants { uint count; };
ConstantBuffer<Constants> Constants;

enum class Mode { Off, On };
struct Color { uint red; };
struct Light {
    Color Color;
    Mode Mode;
    bool isOn() { return Mode == Mode::On; }
};

struct Next { uint unused; };
uint Next(uint value) { return value + 1; }
uint select(Light light) { return light.Color.red; }

[numthreads(1, 1, 1)]
void main() {
    Light light = { 2, Mode::On };
    struct Constants copy = Constants;
    data[0] = Constants.count + copy.count - 7;
    data[1] = select(light);
    data[2] = light.isOn();
    data[3] = Next(2);
    data[4] = select(light.isOn(), 5, 6);
}

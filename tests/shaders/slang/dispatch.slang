// args: slangc -target spirv -conformance Scale:IStep=4 -conformance Shift:IStep=9
// args: slangc -target spirv -O0 -conformance Scale:IStep=4 -conformance Shift:IStep=9
// bind 0: storage u32 4 9 3
// expect 1: i32 30 13 1 0 3 40 2 13
StructuredBuffer<uint> inputs;
RWStructuredBuffer<int> results;

interface IStep {
    int apply(int value);
    [mutating] void grow();
    static int id();
}
struct Scale : IStep {
    int factor;
    int apply(int value) { return value * factor; }
    [mutating] void grow() { factor++; }
    static int id() { return 1; }
}
struct Shift : IStep {
    int amount;
    float unused;
    int apply(int value) { return value + amount; }
    [mutating] void grow() { amount++; }
    static int id() { return 2; }
}

int viaGeneric<T : IStep>(T step) { return step.apply(10); }

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
    IStep first = createDynamicObject<IStep>(inputs[0], inputs[2]);
    IStep second = createDynamicObject<IStep>(inputs[1], inputs[2]);
    results[0] = first.apply(10);
    results[1] = second.apply(10);
    results[2] = first is Scale;
    results[3] = second is Scale;
    if (let shift = second as Shift) results[4] = shift.amount;
    first.grow();
    results[5] = first.apply(10);
    results[6] = second.id();
    results[7] = viaGeneric(second);
}

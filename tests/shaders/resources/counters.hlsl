// An append buffer's counter follows it; a counter that is only used comes after every declared resource.
// bind 0: storage f32 0 0 0
// bind 1: storage i32 1
// bind 2: storage u32 0 0 0
// bind 3: storage u32 0
// bind 4: storage i32 2
// expect 0: f32 0 5 0
// expect 1: i32 2
// expect 2: u32 0 0 8
// expect 3: u32 4
// expect 4: i32 3
AppendStructuredBuffer<float> appended;
RWStructuredBuffer<uint> counted;
RWStructuredBuffer<uint> plain;

void push(RWStructuredBuffer<uint> list, uint value) { list[list.IncrementCounter()] = value; }

[numthreads(1, 1, 1)]
void main() {
    appended.Append(5);
    push(counted, 8);
    uint count, stride;
    plain.GetDimensions(count, stride);
    plain[0] = count * stride;
}

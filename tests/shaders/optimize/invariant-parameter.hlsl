// A resource that a loop only passes on is still known after it.
// bind 0: storage u32 3 0
// expect 0: u32 3 3
RWStructuredBuffer<uint> data;
struct Writer {
    RWStructuredBuffer<uint> target;
    uint count;
};
Writer advanced(Writer writer) {
    writer.count++;
    return writer;
}
[numthreads(1, 1, 1)] void main() {
    Writer writer = { data, 0 };
    while (writer.count < data[0]) writer = advanced(writer);
    writer.target[1] = writer.count;
}

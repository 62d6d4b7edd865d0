// A struct of mixed widths keeps its bytes through a load and a store.
// args: dxc -spirv -T cs_6_6 -E main -enable-16bit-types
// bind 0: storage u16 1 2 f32 3 f64 4 f32 5 6 7 8
// bind 1: storage u32 0*8 u16 9 9 u32 0 0
// expect 1: u16 1 3 f32 3 f64 8 f32 5 6 7 8 u16 9 2 f32 7 u32 32
struct Record {
    uint16_t2 small;
    float single;
    double wide;
    float2x2 square;
};

ByteAddressBuffer source : register(t0);
RWByteAddressBuffer target : register(u1);

[numthreads(1, 1, 1)]
void main() {
    Record record = source.Load<Record>(0);
    target.Store<uint16_t>(34, record.small.y++);
    record.wide *= 2;
    target.Store(0, record);
    target.Store(36, record.square[0][1]);
    uint size;
    source.GetDimensions(size);
    target.Store(40, size);
}

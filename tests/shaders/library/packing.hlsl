// bind 0: storage u32 4278387201
// expect 1: i32 1 2 3 -1 255 269 13 u32 2155839233 0 255 256 258
StructuredBuffer<uint> packed : register(t0);
RWStructuredBuffer<int> results : register(u1);

[numthreads(1, 1, 1)]
void main() {
    uint word = packed[0];
    int values[] = {
        unpack_s8s32(word), unpack_u8u32(word).w,
        dot4add_u8packed(word, 0x01030201, 0), dot4add_i8packed(word, 0x01030201, 0),
        pack_clamp_s8(int4(1, 200, 300, -300)), msad4(word, uint2(word, 0), 0).x,
    };
    for (int i = 0; i < 9; i++) results[i] = values[i];
    results[9] = D3DCOLORtoUBYTE4(float4(0, 0, 1, 0)).x;
    results[10] = pack_u8(uint4(256, 1, 0, 0));
    results[11] = pack_clamp_u8(int4(2, 1, -5, 0));
}

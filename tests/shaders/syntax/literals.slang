// expect 0: u32 255 8 5 65 10 0x3fc00000 0x41400000 0x7f800000 0x3c23d70a 0x12345678 65
RWStructuredBuffer<uint> results;

[numthreads(1, 1, 1)]
void main() {
    results[0] = 0xFFu;
    results[1] = 010;
    results[2] = 0b101;
    results[3] = 'A';
    results[4] = '\n';
    results[5] = asuint(1.5f);
    results[6] = asuint(0x1.8p3f);
    results[7] = asuint(1.#INF);
    results[8] = asuint(.1e-1);
    results[9] = '\U12345678';
    results[10] = '\x{41}';
}

// Early returns and `continue` become branches of an `if`, and a return from a final loop becomes a `break`.
// bind 0: storage u32 0 4 9 7
// expect 0: u32 3 1 2 20
// lacks: OpSwitch
// snapshot: ir
RWStructuredBuffer<uint> data;
uint size(uint x) {
    if (x == 0) return 0;
    if (x < 5) return 1;
    return 2;
}
uint find(uint wanted) {
    for (uint i = 0; i < 4; ++i) {
        if (data[i] == wanted) return i;
    }
    return 99;
}
[numthreads(1, 1, 1)] void main() {
    uint sum = 0;
    for (uint i = 0; i < 4; ++i) {
        if (data[i] == 0) continue;
        sum += data[i];
    }
    data[0] = find(7);
    data[1] = size(data[1]);
    data[2] = size(data[2]);
    data[3] = sum;
}

// args: --layout c
// bind 0: storage u8 0 1 0 0 u32 7 u8 1 0 0 0 u32 9
// expect 0: u8 0 1 0 0 u32 7 u8 1 1 0 0 u32 16
struct Record { bool first; bool second; uint count; }
RWStructuredBuffer<Record> records;

[numthreads(1, 1, 1)]
void main() {
    records[1].second = records[0].second && !records[0].first;
    records[1].count += records[0].count;
}

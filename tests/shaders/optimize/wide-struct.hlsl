// Of a record that is passed by value, only the members that are read are loaded.
// bind 0: storage u32 0*20 7 0*20 5
// bind 1: storage u32 19
// expect 1: u32 12
// snapshot: ir
struct Record { uint id; uint slots[40]; uint bias; };
StructuredBuffer<Record> records;
RWStructuredBuffer<uint> data;
uint biased(Record record, uint slot) { return record.slots[slot] + record.bias; }
[numthreads(1, 1, 1)] void main() { data[0] = biased(records[0], data[0]); }

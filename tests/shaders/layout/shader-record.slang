// A declared record is std140, so its `after` lies behind two registers.
// contains: 1 Offset 32
struct Record { float pair[2]; float after; }
struct Wrapper { Record inner; }
[[vk::shader_record]] ConstantBuffer<Record> record;
RWStructuredBuffer<float> results;

[shader("raygeneration")]
void main() { results[0] = record.after + Wrapper(0).inner.after; }

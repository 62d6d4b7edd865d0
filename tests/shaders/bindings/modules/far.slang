RWStructuredBuffer<uint> distant;
void writeFar() { distant[0] = 5; }

RWStructuredBuffer<uint> neighbour;
void writeBeside() { neighbour[0] = 4; }

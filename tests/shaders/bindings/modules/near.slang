import far;
RWStructuredBuffer<uint> nearby;
void writeNear() { nearby[0] = 3; writeFar(); }

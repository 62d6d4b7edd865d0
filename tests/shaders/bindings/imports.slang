// A module's parameters come before its namespaces', and then those of its imports, breadth first.
// expect 0: u32 1
// expect 1: u32 2
// expect 2: u32 3
// expect 3: u32 4
// expect 4: u32 5
import modules.near;
import modules.beside;

namespace inner { RWStructuredBuffer<uint> nested; }
RWStructuredBuffer<uint> own;

[numthreads(1, 1, 1)]
void main() {
    own[0] = 1;
    inner.nested[0] = 2;
    writeNear();
    writeBeside();
}

RWStructuredBuffer<int> results;

interface INode { int value(); }
struct Leaf : INode { int value() { return 1; } }
struct Branch : INode { // error: holds a value of it
    INode child;
    int value() { return child.value(); }
}

[numthreads(1, 1, 1)]
void main() { results[0] = createDynamicObject<INode>(results[1], 0).value(); }

struct Node { // error: contains itself
    Node next;
    uint value;
}

[numthreads(1, 1, 1)] void main() {
    Node defaulted = {};
    Node constructed = Node(1, 2);
    Node cast = (Node)1.5;
}

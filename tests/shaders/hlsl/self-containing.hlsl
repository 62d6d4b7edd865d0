struct Node { // error: contains itself
    Node next;
    uint value;
};

template <typename T> struct Box { T content; }; // error: contains itself
struct Boxed {
    Box<Boxed> inner[2];
};

[numthreads(1, 1, 1)] void main() {
    Node listed = { 1, 2 };
    Node cast = (Node)0;
    Boxed boxed = { 1, 2 };
}

#define INCREMENT(x) ((x) + 1)
uint twice(uint x) {
    return x + x;
}

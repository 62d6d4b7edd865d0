[numthreads(1, 1, 1)]
void main() {
    uint local = 0;
    InterlockedAdd(local, 1); // error: an atomic operation needs
}

float twice(float x) {
    return max(x, (x * 2); // error: expected `)`
}

// contains: "braces A é"
// contains: "bytes é é"
// contains: "points é 😀 éb"
// contains: "joined é"
// contains: "ended"
[numthreads(1, 1, 1)]
void main() {
    printf("braces \x{41} \u{e9}");
    printf("bytes \303\251 \xc3\xa9");
    printf("points \u00e9 \U0001F600 \u00e9b");
    printf("joined \xc3" "\xa9");
    printf("ended\0 by a zero");
}

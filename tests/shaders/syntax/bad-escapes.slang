void faults() {
    printf("\u12xy"); // error: the escape `\u12` stands for no byte or character
    printf("\U1234"); // error: `\U1234`
    printf("\xy"); // error: `\x`
    printf("\x{}"); // error: `\x{}`
    printf("\u{41"); // error: `\u`
    printf("\xe9b"); // error: `\xe9b`
    printf("\xe9"); // error: bytes are not UTF-8
    printf("\400"); // error: `\400`
    printf("\ud800"); // error: `\ud800`
}

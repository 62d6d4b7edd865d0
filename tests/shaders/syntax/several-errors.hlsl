// snapshot: messages
#define HALF(x) (x / )

struct Light {
    float3 direction // error: expected `;`
    float power;
};

float shade(float a) {
    float b = a +; // error: expected an expression
    if (a > b) return 1 2; // error: expected `;`
    else return 3;
    return HALF(a); // error: expected an expression
}

float wide = 1 @ 2; // error: stray character '@'

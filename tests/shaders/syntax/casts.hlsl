// bind 0: storage i32 5 2 0*8
// expect 0: i32 _ _ -2 3 -10 6 1 1 3 15
RWStructuredBuffer<int> data;

typedef int Whole;
int twice(int x) { return 2 * x; }

[numthreads(1, 1, 1)]
void main() {
    int a = data[0], b = data[1];
    data[2] = (Whole) - b;
    data[3] = (a) - b;
    data[4] = a * (Whole) - b;
    data[5] = (twice)(3);
    data[6] = (unsigned int)1.5;
    data[7] = 1.xx.y + 0.5.xx.x;
    data[8] = (Whole)++b;
    data[9] = (a)++ * b;
}

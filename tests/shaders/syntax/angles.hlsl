// bind 0: storage i32 1 2 3 4 0*6
// expect 0: i32 _ _ _ _ 1 10 1 7 1 0
RWStructuredBuffer<int> data;

template <int A, int B> int scaled(int x) { return A * x + B; }
template <typename T> struct Box { T value; };
int both(bool first, bool second) { return first && !second; }

[numthreads(1, 1, 1)]
void main() {
    int a = data[0], b = data[1], distance = data[2], step = data[3];
    data[4] = both(a < b, distance > (step));
    data[5] = max(a, scaled<2, 4>(distance));
    data[6] = distance < step && b > (a);
    Box<Box<vector<int, 2>>> nested;
    nested.value.value = int2(3, 4);
    data[7] = nested.value.value.x + nested.value.value.y;
    data[8] = a < step >> 1;
    data[9] = a < b > distance;
}

// bind 0: storage i32 3
// expect 1: i32 9 6 12 30 5 7 1 2
StructuredBuffer<int> inputs;
RWStructuredBuffer<int> results;

interface IShape {
    associatedtype Measure : IArithmetic;
    static const int sides;
    Measure area();
    Measure doubled() { return area() + area(); }
}
struct Square : IShape {
    typealias Measure = int;
    static const int sides = 4;
    int side;
    int area() { return side * side; }
}

T.Measure areaOf<T : IShape>(T shape) { return shape.area(); }
int corners<T>(int shapes) where T : IShape {
    int list[T.sides];
    return shapes * list.getCount();
}

struct Window<T, let N : int = 2> { T values[N * 2]; }
extension<T : __BuiltinArithmeticType, let N : int> Window<T, N> {
    T total() {
        T sum = T(0);
        for (int i = 0; i < N * 2; i++) sum += values[i];
        return sum;
    }
}

T.Measure offset<T : IShape>(T shape) where T.Measure == int { return shape.area() - 4; }
T larger<T : IComparable>(T a, T b) { return a > b ? a : b; }

// The overload is chosen once, against the constraint.
int which<T>(T value) { return 1; }
int which(int value) { return 2; }
int generic<T>(T value) { return which(value); }

[numthreads(1, 1, 1)]
void main() {
    Square square = { inputs[0] };
    results[0] = areaOf(square);
    results[1] = square.doubled() / 3;
    results[2] = corners<Square>(inputs[0]);
    Window<int> window = { { 3, 6, 9, 12 } };
    results[3] = window.total();
    results[4] = offset(square);
    results[5] = larger(inputs[0], 7);
    results[6] = generic(1);
    results[7] = which(1);
}

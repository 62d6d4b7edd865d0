// snapshot: messages
template <typename T> float inner(T value) { return value.lenth; } // error: no member `lenth`
template <typename T> float outer(T value) { return inner(value); }
struct Rope { float length; };

float main() : SV_Target {
    Rope rope = { 1 };
    return outer(rope);
}
// args: --entry main --stage fragment

template <typename T> using ElementOf = typename T::Element; // error: has no member `Element`
struct Plain {};
static ElementOf<Plain> value;

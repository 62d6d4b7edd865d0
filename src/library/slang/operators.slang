// Slang's operators and conversions on tuples, atomics, enums and handles.

[__only(slang)];

extension<each T : IComparable> Tuple<expand each T> : IComparable {
    bool equals(This other) { return __order(this, other) == 0; }
    bool lessThan(This other) { return __order(this, other) < 0; }
    bool lessThanOrEquals(This other) { return __order(this, other) <= 0; }
}

// The first members that differ decide.
int __order<each T : IComparable>(Tuple<expand each T> left, Tuple<expand each T> right) {
    int order = 0;
    expand __orderMember(order, each left, each right);
    return order;
}

void __orderMember<T : IComparable>(inout int order, T left, T right) {
    if (order == 0 && !left.equals(right)) order = left.lessThan(right) ? -1 : 1;
}

extension<E : __EnumType> E {
    bool equals(E other) { return this == other; }
    bool lessThan(E other) { return this < other; }
    bool lessThanOrEquals(E other) { return this <= other; }
    E bitAnd(E other) { return this & other; }
    E bitOr(E other) { return this | other; }
    E bitXor(E other) { return this ^ other; }
    E bitNot() { return ~this; }
}

T operator+= <T : IArithmeticAtomicable>(__ref Atomic<T> target, T value) { return target.add(value) + value; }
T operator-= <T : IArithmeticAtomicable>(__ref Atomic<T> target, T value) { return target.sub(value) - value; }
T operator&= <T : IBitAtomicable>(__ref Atomic<T> target, T value) { return target.and(value) & value; }
T operator|= <T : IBitAtomicable>(__ref Atomic<T> target, T value) { return target.or(value) | value; }
T operator^= <T : IBitAtomicable>(__ref Atomic<T> target, T value) { return target.xor(value) ^ value; }
T operator++ <T : IBitAtomicable>(__ref Atomic<T> target) { return target.add(T(1)) + T(1); }
T operator-- <T : IBitAtomicable>(__ref Atomic<T> target) { return target.sub(T(1)) - T(1); }
T operator++ <T : IBitAtomicable>(__ref Atomic<T> target, int postfix) { return target.add(T(1)); }
T operator-- <T : IBitAtomicable>(__ref Atomic<T> target, int postfix) { return target.sub(T(1)); }

extension vector<uint, 2> {
    __init<T : IOpaqueDescriptor>(DescriptorHandle<T> handle) { this = handle.__indices; }
}

extension uint64_t {
    __init<T : IOpaqueDescriptor>(DescriptorHandle<T> handle) { this = uint64_t(handle.__indices.x) | uint64_t(handle.__indices.y) << 32; }
}

// A function with such a parameter is checked again for each length that it is given.
extension<T> Array<T> {
    int getCount() {
        static_assert(false, "an unbounded array has no count");
        return 0;
    }
}

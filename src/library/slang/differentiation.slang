// What code that carries derivatives declares. Nothing here differentiates.

[__only(slang)];

struct DifferentialPair<T : IDifferentiable> : IDifferentiable {
    typealias DifferentialElementType = T.Differential;
    T p;
    T.Differential d;

    __init(T primal, T.Differential differential) { p = primal; d = differential; }
    property v : T { get { return p; } }
    T getPrimal() { return p; }
    T.Differential getDifferential() { return d; }
}

struct DifferentialPtrPair<T : IDifferentiablePtrType> : IDifferentiablePtrType {
    typealias Differential = DifferentialPtrPair<T.Differential>;
    T p;
    T.Differential d;

    __init(T primal, T.Differential differential) { p = primal; d = differential; }
    property v : T { get { return p; } }
}

DifferentialPair<T> diffPair<T : IDifferentiable>(T primal, T.Differential differential) {
    return DifferentialPair<T>(primal, differential);
}
DifferentialPair<T> diffPair<T : IDifferentiable>(T primal) { return DifferentialPair<T>(primal, T.dzero()); }

void updatePrimal<T : IDifferentiable>(inout DifferentialPair<T> pair, T primal) { pair.p = primal; }
void updateDiff<T : IDifferentiable>(inout DifferentialPair<T> pair, T.Differential differential) {
    pair.d = differential;
}
void updatePair<T : IDifferentiable>(inout DifferentialPair<T> pair, T primal, T.Differential differential) {
    pair = diffPair(primal, differential);
}

extension<T : IDifferentiable, let N : int> Array<T, N> : IDifferentiable {
    typealias Differential = Array<T.Differential, N>;
    static Differential dzero() { return makeArrayFromElement<T.Differential, N>(T.dzero()); }
    static Differential dadd(Differential x, Differential y) {
        for (int i = 0; i < N; i++) x[i] = T.dadd(x[i], y[i]);
        return x;
    }
}

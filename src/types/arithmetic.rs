//! Arithmetic on value arguments that are not known yet.
//!
//! Sums and products are kept as polynomials in one normal form, so that `T[N + N]` and `T[2 * N]` are one type.

use super::{BinaryOp, Constant, Scalar, Ty, TyKind, Types};

/// A larger product is not multiplied out.
const MAX_TERMS: usize = 64;

#[derive(Clone)]
struct Term<'a> {
    coefficient: i64,
    factors: Vec<Ty<'a>>,
}

impl<'a> Types<'a> {
    pub fn arithmetic(&self, op: BinaryOp, left: Ty<'a>, right: Ty<'a>) -> Ty<'a> {
        let wide = |value: i64| Constant::from_int(Scalar::I64, value.into());
        match (op, left.as_int(), right.as_int()) {
            (_, Some(a), Some(b)) => wide(a).binary(op, wide(b)).map_or(self.error(), |c| self.int(c.to_int() as i64)),
            _ if left.has_error() || right.has_error() => self.error(),
            (BinaryOp::Divide, _, Some(1)) => left,
            (BinaryOp::Add, ..) => self.sum([terms(left), terms(right)].concat()),
            (BinaryOp::Subtract, ..) => self.sum([terms(left), product(&terms(right), &terms(self.int(-1)))].concat()),
            (BinaryOp::Multiply, ..) if terms(left).len() * terms(right).len() <= MAX_TERMS => {
                self.sum(product(&terms(left), &terms(right)))
            }
            _ => self.intern(TyKind::Arithmetic(op, left, right)),
        }
    }

    /// Joins like terms. The constant one comes last, and each coefficient after its factors.
    fn sum(&self, mut terms: Vec<Term<'a>>) -> Ty<'a> {
        // Spelling comes first, because the order in which types are made depends on what else has been checked.
        let rank = |factor: &Ty<'a>| (factor.to_string(), factor.0.serial);
        terms.iter_mut().for_each(|term| term.factors.sort_by_cached_key(rank));
        terms.sort_by_cached_key(|term| (term.factors.is_empty(), term.factors.iter().map(rank).collect::<Vec<_>>()));
        let joined = |op| move |left, right| self.intern(TyKind::Arithmetic(op, left, right));
        let term = |alike: &[Term<'a>]| {
            let coefficient = alike.iter().map(|term| term.coefficient).fold(0, i64::wrapping_add);
            let written = (coefficient != 1 || alike[0].factors.is_empty()).then(|| self.int(coefficient));
            let factors = alike[0].factors.iter().copied().chain(written);
            factors.reduce(joined(BinaryOp::Multiply)).filter(|_| coefficient != 0)
        };
        let terms = terms.chunk_by(|a, b| a.factors == b.factors).filter_map(term);
        terms.reduce(joined(BinaryOp::Add)).unwrap_or(self.int(0))
    }
}

fn terms(value: Ty<'_>) -> Vec<Term<'_>> {
    let is_sum = |value: Ty<'_>| matches!(value.kind(), TyKind::Arithmetic(BinaryOp::Add, ..));
    match value.kind() {
        TyKind::Int(coefficient) => vec![Term { coefficient, factors: Vec::new() }],
        TyKind::Arithmetic(BinaryOp::Add, left, right) => [terms(left), terms(right)].concat(),
        TyKind::Arithmetic(BinaryOp::Multiply, left, right) if !is_sum(left) && !is_sum(right) => {
            product(&terms(left), &terms(right))
        }
        _ => vec![Term { coefficient: 1, factors: vec![value] }],
    }
}

fn product<'a>(left: &[Term<'a>], right: &[Term<'a>]) -> Vec<Term<'a>> {
    let times = |(a, b): (&Term<'a>, &Term<'a>)| Term {
        coefficient: a.coefficient.wrapping_mul(b.coefficient),
        factors: [&a.factors[..], &b.factors].concat(),
    };
    left.iter().flat_map(|a| right.iter().map(move |b| (a, b))).map(times).collect()
}

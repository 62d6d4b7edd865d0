//! Conversions among scalars, vectors and matrices, whose elements and sizes may be generic.

use super::{Operand, cost};
use crate::check::Checker;
use crate::check::tree::{Expr, ExprKind};
use crate::types::{Family, Scalar, ScalarClass, Ty, TyKind};

/// A numeric type, taken apart.
#[derive(Clone, Copy)]
pub(in crate::check) struct Numeric<'a> {
    pub element: Ty<'a>,
    pub form: Form<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::check) enum Form<'a> {
    Scalar,
    Vector(Ty<'a>),
    Matrix(Ty<'a>, Ty<'a>),
    /// The shape of a generic parameter, which may be any.
    Like(Ty<'a>),
}

impl Form<'_> {
    pub fn count(self) -> Option<i64> {
        match self {
            Form::Scalar => Some(1),
            Form::Vector(count) => count.as_int(),
            Form::Matrix(rows, columns) => Some(rows.as_int()? * columns.as_int()?),
            Form::Like(_) => None,
        }
    }

    pub fn is_single(self) -> bool {
        self.count() == Some(1)
    }

    /// A vector, or a matrix of one row or one column.
    fn is_linear(self) -> bool {
        match self {
            Form::Matrix(rows, columns) => rows.as_int() == Some(1) || columns.as_int() == Some(1),
            _ => matches!(self, Form::Vector(_)),
        }
    }

    /// What it costs to rearrange elements. Anything from `TRUNCATION` on may need a cast.
    pub(super) fn cost(self, to: Self) -> Option<u32> {
        let is_within = |small: Ty<'_>, large: Ty<'_>| {
            small.as_int().zip(large.as_int()).is_some_and(|(small, large)| small <= large)
        };
        match (self, to) {
            _ if self == to => Some(0),
            _ if self.is_single() && to.is_single() => Some(cost::RESHAPE),
            (_, Form::Matrix(..)) if self.is_single() => Some(cost::MATRIX_SPLAT),
            _ if self.is_single() => Some(cost::VECTOR_SPLAT),
            (Form::Matrix(rows, columns), Form::Matrix(new_rows, new_columns)) if !to.is_single() => {
                (is_within(new_rows, rows) && is_within(new_columns, columns)).then_some(cost::TRUNCATION)
            }
            _ => match (self.count()?, to.count()?) {
                (old, new) if old == new => {
                    Some(if self.is_linear() && to.is_linear() { cost::MATRIX_SPLAT } else { cost::GENERAL })
                }
                (old, new) if new == 1 || new < old && self.is_linear() && to.is_linear() => {
                    Some(cost::TRUNCATION + 100 * (old - new) as u32)
                }
                _ => None,
            },
        }
    }
}

impl<'a> Checker<'a> {
    pub(in crate::check) fn numeric(&mut self, ty: Ty<'a>) -> Option<Numeric<'a>> {
        let (element, form) = match ty.kind() {
            TyKind::Scalar(_) | TyKind::Element(_) => (ty, Form::Scalar),
            TyKind::Vector(element, count) => (element, Form::Vector(count)),
            TyKind::Matrix(element, rows, columns) => (element, Form::Matrix(rows, columns)),
            TyKind::Rebind(shape, element) => (element, Form::Like(shape)),
            _ if !ty.is_generic() => return None,
            _ if self.family_of(ty)?.shapes() == Family::SCALAR => (ty, Form::Scalar),
            _ => (self.element_type(ty), Form::Like(ty)),
        };
        Some(Numeric { element, form })
    }

    pub(in crate::check) fn formed(&mut self, element: Ty<'a>, form: Form<'a>) -> Ty<'a> {
        match form {
            Form::Scalar => element,
            Form::Vector(count) => self.types.intern(TyKind::Vector(element, count)),
            Form::Matrix(rows, columns) => self.types.intern(TyKind::Matrix(element, rows, columns)),
            Form::Like(shape) => self.rebind_type(shape, element),
        }
    }

    /// The number that an unscoped enum counts as; any other type itself.
    pub(in crate::check) fn decayed(&self, ty: Ty<'a>) -> Ty<'a> {
        match ty.kind() {
            TyKind::Enum(reference, scalar) if self.is_unscoped(reference.decl) => self.types.scalar(scalar),
            _ => ty,
        }
    }

    /// The same in arithmetic, where any enum of Slang's counts as a number.
    pub(in crate::check) fn operated_as(&self, ty: Ty<'a>) -> Ty<'a> {
        match ty.kind() {
            TyKind::Enum(_, scalar) if self.rules().enum_arithmetic => self.types.scalar(scalar),
            _ => self.decayed(ty),
        }
    }

    pub(super) fn numeric_cost(&mut self, operand: Operand<'a>, to: Ty<'a>) -> Option<u32> {
        if matches!(operand.ty.kind(), TyKind::Enum(_, scalar) if self.rules().enum_arithmetic && to.as_scalar() == Some(scalar))
        {
            return Some(cost::PROMOTION);
        }
        let source = self.decayed(operand.ty);
        let (from, target) = (self.numeric(source)?, self.numeric(to)?);
        let shape = from.form.cost(target.form)?;
        if shape >= cost::GENERAL && !self.rules().implicit_truncation {
            return None;
        }
        let element = match (from.element.as_scalar(), target.element.as_scalar()) {
            _ if from.element == target.element => 0,
            (Some(from), Some(target)) if operand.is_literal => literal_cost(from, target),
            (Some(from), Some(target)) => scalar_cost(from, target),
            (Some(_), None) => cost::GENERAL,
            (None, _) if self.context.module.is_library() => cost::GENERAL,
            (None, _) => return None,
        };
        Some(shape + element + if source == operand.ty { 0 } else { cost::LITERAL })
    }

    /// Orders the element types that an argument could be moved to: the plain 32-bit ones come first.
    pub(in crate::check) fn preference(from: Scalar, to: Scalar) -> (bool, bool, u32) {
        (
            to.representation() != to,
            to.bits() != if from.is_float() { 32 } else { from.bits().max(32) } && to.bits() != 32,
            scalar_cost(from, to),
        )
    }

    /// The type to which two numeric operands are both converted.
    pub(in crate::check) fn common_numeric_type(&mut self, left: Operand<'a>, right: Operand<'a>) -> Option<Ty<'a>> {
        if left.ty == right.ty {
            return self.numeric(left.ty).map(|_| left.ty);
        }
        let (first, second) = (self.numeric(self.operated_as(left.ty))?, self.numeric(self.operated_as(right.ty))?);
        let form = self.common_form(first.form, second.form)?;
        let element = match (first.element.as_scalar(), second.element.as_scalar()) {
            (Some(a), Some(b)) => self.types.scalar(match (left.is_literal, right.is_literal) {
                (true, false) if self.rules().literals_yield => yielded(a, b),
                (false, true) if self.rules().literals_yield => yielded(b, a),
                _ => a.max(b),
            }),
            (Some(_), None) => second.element,
            (None, None) if first.element != second.element && !self.context.module.is_library() => return None,
            (None, _) => first.element,
        };
        Some(self.formed(element, form))
    }

    pub(in crate::check) fn common_form(&self, first: Form<'a>, second: Form<'a>) -> Option<Form<'a>> {
        let least = |a: Ty<'a>, b: Ty<'a>| Some(self.types.int(a.as_int()?.min(b.as_int()?)));
        match (first, second) {
            _ if first == second || second == Form::Scalar => Some(first),
            _ if first.is_single() => Some(second),
            _ if second.is_single() => Some(first),
            _ if !self.rules().implicit_truncation => None,
            (Form::Matrix(a, b), Form::Matrix(c, d)) => Some(Form::Matrix(least(a, c)?, least(b, d)?)),
            _ if second.cost(first).is_some() => Some(first),
            _ => first.cost(second).map(|_| second),
        }
    }

    /// Converts between numeric types and enums, whether or not the language would do it unasked.
    pub(in crate::check) fn convert(&self, value: &'a Expr<'a>, to: Ty<'a>) -> &'a Expr<'a> {
        let span = value.span;
        if value.ty == to && !value.is_literal() || value.ty.has_error() {
            return value;
        }
        match (value.kind, to.kind()) {
            (ExprKind::Constant(constant), TyKind::Scalar(scalar) | TyKind::Enum(_, scalar)) => {
                self.node(ExprKind::Constant(constant.convert(scalar)), to, span)
            }
            (ExprKind::Constant(_), TyKind::Vector(element, _) | TyKind::Matrix(element, ..)) => {
                self.node(ExprKind::Convert(self.convert(value, element)), to, span)
            }
            (ExprKind::Convert(scalar), _) if value.is_literal() => self.convert(scalar, to),
            (ExprKind::Conditional(condition, then, otherwise), _) if value.is_literal() => self.node(
                ExprKind::Conditional(condition, self.convert(then, to), self.convert(otherwise, to)),
                to,
                span,
            ),
            _ => self.node(ExprKind::Convert(value), to, span),
        }
    }

    /// A value whose type no longer yields.
    pub(in crate::check) fn settled(&self, value: &'a Expr<'a>) -> &'a Expr<'a> {
        self.convert(value, value.ty)
    }
}

fn yielded(literal: Scalar, other: Scalar) -> Scalar {
    if other == Scalar::Bool || literal.is_float() && !other.is_float() { literal } else { other }
}

fn literal_cost(from: Scalar, to: Scalar) -> u32 {
    let oddity = u32::from(to.bits() != 32) * 2 + u32::from(to.representation() != to) * 2 + u32::from(to.bits() < 32);
    match (from.is_float(), to.class()) {
        (true, ScalarClass::Float) | (false, ScalarClass::Signed | ScalarClass::Unsigned) => {
            cost::LITERAL + oddity + u32::from(!to.is_signed())
        }
        _ => scalar_cost(from, to),
    }
}

fn scalar_cost(from: Scalar, to: Scalar) -> u32 {
    use ScalarClass::{Bool, Float, Signed, Unsigned};
    let steps = (to as u32).abs_diff(from as u32);
    match (from.class(), to.class()) {
        _ if from == to => 0,
        _ if from.bits() == 16 && from.representation() == to.representation() => cost::LITERAL + steps,
        (Signed, Signed) | (Unsigned, Unsigned) | (Float, Float) if to > from => cost::PROMOTION + steps,
        (Bool, Signed) if to == Scalar::I32 => cost::PROMOTION,
        (Unsigned, Signed) if to > from => cost::PROMOTION + 50 + steps,
        (Signed, Unsigned) if to > from => cost::SIGN_CHANGE + steps,
        (Unsigned, Signed) if to.bits() == from.bits() => cost::SIGN_CHANGE + 50,
        (Bool, Signed | Unsigned) => cost::SIGN_CHANGE + 100 + (to as u32).abs_diff(Scalar::U32 as u32),
        (Signed | Unsigned | Bool, Float) => {
            cost::TO_FLOAT + if to == Scalar::F32 { 0 } else { 100 + Scalar::F64 as u32 - to as u32 }
        }
        (Float, Float) | (Signed | Unsigned, Signed | Unsigned) => cost::NARROWING + steps,
        (_, Bool) => cost::GENERAL + 50,
        _ => cost::GENERAL + (to as u32).abs_diff(Scalar::I32 as u32),
    }
}

//! Expressions that can only be values.

mod asm;
mod assignment;
mod chain;
mod fold;
mod lambda;
mod operator;
mod pack;
mod pointer;
mod subscript;

use super::conversion::{Form, Operand};
use super::name::Item;
use super::node::{Exprs, Prelude};
use super::tree::{Expr, ExprKind, Pending};
use super::{Checker, codes};
use crate::source::Span;
use crate::syntax::ast;
use crate::types::{Constant, Scalar, Ty, TyKind};

impl<'a> Checker<'a> {
    pub(super) fn resolve_operation(&mut self, syntax: &'a ast::Expr<'a>) -> Item<'a> {
        let span = syntax.span;
        Item::Value(match syntax.kind {
            ast::ExprKind::Integer(literal) => self.integer_literal(literal, span),
            ast::ExprKind::Float(value, suffix) => self.float_literal(value, suffix, span),
            ast::ExprKind::Bool(value) => self.boolean(value, span),
            ast::ExprKind::String(text) => self.node(ExprKind::String(text), self.types.intern(TyKind::String), span),
            ast::ExprKind::Call(callee, arguments) => return self.call(callee, arguments, span, false),
            ast::ExprKind::Unary(ast::UnaryOp::Try, operand) => match operand.kind {
                ast::ExprKind::Call(callee, arguments) => return self.call(callee, arguments, span, true),
                _ => self.bad_expr(codes::ERROR_HANDLING, span, "`try` must stand before a call"),
            },
            ast::ExprKind::Cast(ty, operand) => return self.cast_or_call(ty, operand, span),
            // The least `int` and the least `int64_t` are written with a literal that is too large for them.
            ast::ExprKind::Unary(ast::UnaryOp::Negate, &ast::Expr { kind: ast::ExprKind::Integer(literal), .. })
                if literal.is_decimal
                    && !literal.is_unsigned
                    && (literal.value == 1 << 63 || literal.value == 1 << 31 && literal.longs < 2) =>
            {
                self.literal(Constant::from_int(Scalar::I64, -i128::from(literal.value)), span)
            }
            ast::ExprKind::Unary(op, operand) => {
                let operand = self.value_of(operand);
                self.unary(op, operand, span)
            }
            ast::ExprKind::Assign(op, place, value) => {
                let (place, value) = (self.value_of(place), self.value_of(value));
                match op {
                    Some(op) => self.compound_assignment(op, place, value, span),
                    None => self.assignment(place, value, span),
                }
            }
            ast::ExprKind::Conditional(condition, then, otherwise) => {
                let (condition, then, otherwise) =
                    (self.value_of(condition), self.value_of(then), self.value_of(otherwise));
                self.conditional(condition, then, otherwise, span)
            }
            ast::ExprKind::Comma(operands) => return self.comma(operands, span),
            ast::ExprKind::List(items) => {
                let items: Vec<_> = items.iter().map(|item| self.value_of(item)).collect();
                self.pending(Pending::List(self.slice(&items)), self.types.void(), span)
            }
            ast::ExprKind::Lambda(function) => self.lambda(function, span),
            ast::ExprKind::Asm(instructions) => self.asm(instructions, span),
            _ => self.error_expr(span),
        })
    }

    fn integer_literal(&mut self, literal: ast::IntegerLiteral, span: Span) -> &'a Expr<'a> {
        let rules = self.rules();
        let value = i128::from(literal.value);
        let has_suffix = literal.is_unsigned || literal.longs > 0;
        let is_wide = literal.longs > 1 || literal.longs == 1 && rules.long_is_64_bits;
        let may_be_unsigned = literal.is_unsigned || !literal.is_decimal || rules.unsigned_decimal_literals;
        let scalar = match (is_wide, literal.is_unsigned) {
            (false, false) if i32::try_from(value).is_ok() => Scalar::I32,
            (false, _) if may_be_unsigned && u32::try_from(value).is_ok() => Scalar::U32,
            (_, false) if i64::try_from(value).is_ok() => Scalar::I64,
            _ => Scalar::U64,
        };
        if has_suffix || scalar != Scalar::I32 && !rules.literals_yield {
            return self.integer(scalar, value, span);
        }
        self.literal(Constant::from_int(scalar.max(Scalar::I64), value), span)
    }

    fn float_literal(&mut self, value: f64, suffix: ast::FloatSuffix, span: Span) -> &'a Expr<'a> {
        let scalar = match suffix {
            ast::FloatSuffix::None if self.rules().wide_float_literals => {
                return self.literal(Constant::from_float(Scalar::F64, value), span);
            }
            ast::FloatSuffix::Half if self.rules().has_16_bit_types => Scalar::F16,
            ast::FloatSuffix::Half => Scalar::WideHalf,
            ast::FloatSuffix::Float | ast::FloatSuffix::None => Scalar::F32,
            ast::FloatSuffix::Double => Scalar::F64,
        };
        self.constant(Constant::from_float(scalar, value), span)
    }

    /// `(a)b`, which is a call if `a` is no type: `(f)(x).y`.
    fn cast_or_call(&mut self, head: &'a ast::Type<'a>, operand: &'a ast::Expr<'a>, span: Span) -> Item<'a> {
        let item = self.resolve(head);
        if !item.is_type()
            && !item.is_error()
            && let Some(call) = self.with_callee(operand, head)
        {
            return self.resolve(call);
        }
        let ty = self.expect_type(item, head.span);
        let value = self.value_of(operand);
        let cast = self.cast(value, ty, span);
        // Only a cast to a base stays a place.
        Item::Value(if matches!(ty.kind(), TyKind::Struct(_)) || ty == value.ty { cast } else { self.read_only(cast) })
    }

    /// Turns the leftmost parenthesis of `operand` into the arguments of `callee`.
    fn with_callee(&self, operand: &'a ast::Expr<'a>, callee: &'a ast::Expr<'a>) -> Option<&'a ast::Expr<'a>> {
        let kind = match operand.kind {
            ast::ExprKind::Paren(&ast::Expr { kind: ast::ExprKind::Comma(arguments), .. })
            | ast::ExprKind::Comma(arguments) => ast::ExprKind::Call(callee, arguments),
            ast::ExprKind::Paren(only) => ast::ExprKind::Call(callee, std::slice::from_ref(only)),
            ast::ExprKind::Member(base, access, name) => {
                ast::ExprKind::Member(self.with_callee(base, callee)?, access, name)
            }
            ast::ExprKind::Index(base, indices) => ast::ExprKind::Index(self.with_callee(base, callee)?, indices),
            ast::ExprKind::Call(base, arguments) => ast::ExprKind::Call(self.with_callee(base, callee)?, arguments),
            _ => return None,
        };
        Some(self.alloc(ast::Expr { kind, span: callee.span.to(operand.span) }))
    }

    fn comma(&mut self, operands: &'a [ast::Expr<'a>], span: Span) -> Item<'a> {
        let values: Exprs<'a> = operands.iter().map(|operand| self.value_of(operand)).collect();
        if self.declarations.has_operators
            && let Some(call) = self.declared_operator(",", &values, span)
        {
            return Item::Value(call);
        }
        Item::Value(match values.split_last() {
            None => self.tuple_of(&[], span),
            Some((&last, earlier)) => {
                let prelude: Prelude<'a> = earlier.iter().map(|value| Self::evaluated(value)).collect();
                self.after(&prelude, self.settled(last))
            }
        })
    }

    /// `(a, b)`, which is a tuple from Slang 2026 on.
    pub(super) fn parenthesized(&mut self, inner: &'a ast::Expr<'a>) -> Item<'a> {
        match inner.kind {
            ast::ExprKind::Comma(operands) if self.rules().generics && self.language_version() >= 2026 => {
                let members: Exprs<'a> = operands.iter().map(|operand| self.value_of(operand)).collect();
                Item::Value(self.tuple_of(&members, inner.span))
            }
            _ => self.resolve(inner),
        }
    }

    fn conditional(
        &mut self,
        condition: &'a Expr<'a>,
        then: &'a Expr<'a>,
        otherwise: &'a Expr<'a>,
        span: Span,
    ) -> &'a Expr<'a> {
        if [condition, then, otherwise].iter().any(|operand| operand.ty.has_error()) {
            return self.error_expr(span);
        }
        if matches!(condition.ty.kind(), TyKind::Struct(_))
            && let Some(call) = self.declared_operator("?:", &[condition, then, otherwise], span)
        {
            return call;
        }
        if self.numeric(condition.ty).is_some_and(|numeric| !numeric.form.is_single()) {
            if !self.rules().vector_logic {
                return self.bad_expr(
                    codes::OPERANDS,
                    condition.span,
                    format!("the condition of `?:` must be a scalar, not `{}`; use `select`", condition.ty),
                );
            }
            return self.select(condition, then, otherwise, span);
        }
        let ty = self.type_of_arms(then, otherwise, span);
        let condition = self.condition(condition);
        if then.is_literal() && otherwise.is_literal() && ty.as_scalar().is_some() && self.rules().literals_yield {
            let widen = |arm: &'a Expr<'a>| self.alloc(Expr { ty, ..*arm });
            return self.conditional_node(condition, widen(then), widen(otherwise), span);
        }
        let (then, otherwise) = (self.coerce(then, ty), self.coerce(otherwise, ty));
        let evaluates_both = !self.rules().short_circuit
            && (then.has_effects() || otherwise.has_effects())
            && self.numeric(ty).is_some();
        if evaluates_both {
            self.node(ExprKind::Select(condition, then, otherwise), ty, span)
        } else {
            self.conditional_node(condition, then, otherwise, span)
        }
    }

    /// Evaluates both arms, and chooses element by element.
    pub(super) fn select(
        &mut self,
        condition: &'a Expr<'a>,
        then: &'a Expr<'a>,
        otherwise: &'a Expr<'a>,
        span: Span,
    ) -> &'a Expr<'a> {
        let (mut ty, mut mask) = (self.type_of_arms(then, otherwise, span), self.types.bool());
        let form = self.numeric(condition.ty).map_or(Form::Scalar, |numeric| numeric.form);
        if !form.is_single() && !ty.has_error() {
            let Some((arms, form)) = self.numeric(ty).and_then(|arms| Some((arms, self.common_form(form, arms.form)?)))
            else {
                return self.bad_expr(
                    codes::OPERANDS,
                    condition.span,
                    format!("`{}` cannot choose among the elements of `{ty}`", condition.ty),
                );
            };
            (ty, mask) = (self.formed(arms.element, form), self.formed(mask, form));
        }
        let (condition, then, otherwise) =
            (self.coerce(condition, mask), self.coerce(then, ty), self.coerce(otherwise, ty));
        match self.numeric(ty) {
            Some(_) => self.node(ExprKind::Select(condition, then, otherwise), ty, span),
            None => self.conditional_node(condition, then, otherwise, span),
        }
    }

    fn type_of_arms(&mut self, then: &'a Expr<'a>, otherwise: &'a Expr<'a>, span: Span) -> Ty<'a> {
        self.common_type(then, otherwise).unwrap_or_else(|| {
            self.bad_type(
                codes::MISMATCH,
                span,
                format!("the choices have the types `{}` and `{}`, which have none in common", then.ty, otherwise.ty),
            )
        })
    }

    fn common_type(&mut self, left: &'a Expr<'a>, right: &'a Expr<'a>) -> Option<Ty<'a>> {
        if left.ty == right.ty {
            return left.as_list().is_none().then_some(left.ty);
        }
        self.common_numeric_type(Operand::of(left), Operand::of(right)).or_else(|| {
            match (self.conversion_cost(right, left.ty), self.conversion_cost(left, right.ty)) {
                (Some(to_left), Some(to_right)) if to_right < to_left => Some(right.ty),
                (Some(_), _) => Some(left.ty),
                (None, to_right) => to_right.map(|_| right.ty),
            }
        })
    }
}

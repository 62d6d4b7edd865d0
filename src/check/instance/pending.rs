//! Spells out what had to wait for generic arguments.

use super::copy::{Access, Copier};
use super::known::held;
use crate::check::node::{Exprs, Prelude};
use crate::check::tree::{Expr, ExprKind, Pending};
use crate::check::{Checker, codes};
use crate::source::Span;
use crate::types::{Scalar, Synthetic, Ty, TyKind};

impl<'a> Copier<'_, 'a> {
    pub fn pending(&mut self, pending: Pending<'a>, ty: Ty<'a>, span: Span, access: Access) -> &'a Expr<'a> {
        let blamed = self.checker.blamed(span);
        // Most results are checked code over concrete types, which is copied in turn.
        let checked = match pending {
            Pending::Error => return self.checker.error_expr(span),
            Pending::Value(argument) => {
                let argument = self.ty(argument);
                self.checker.known_value(argument, ty, blamed)
            }
            Pending::Portion(portion, whole) => {
                let whole = self.value(whole);
                self.checker.portion_of_value(portion, whole, ty, span)
            }
            Pending::List(items) => {
                let items = self.values(items);
                if ty.is_void() {
                    return self.checker.pending(Pending::List(items), ty, span);
                }
                self.checker.initialize(ty, items, blamed)
            }
            Pending::Construct(arguments) => {
                let arguments = self.values(arguments);
                self.checker.construction(ty, arguments, blamed)
            }
            Pending::Default => self.checker.default_value(ty, span),
            Pending::Cast(operand) => {
                let operand = self.expr(operand, access);
                match self.checker.concrete_cast(operand, ty, blamed) {
                    cast if operand.ty.is_dynamic() || ty.is_dynamic() => return cast,
                    cast => cast,
                }
            }
            Pending::Is(value, subject, target) => {
                let (subject, target) = (self.ty(subject), self.ty(target));
                match value.filter(|_| subject.is_dynamic() && !target.is_dynamic()).map(|value| self.value(value)) {
                    Some(value) if let Some(known) = held(value) => {
                        self.checker.is_of_type(None, known.ty, target, span)
                    }
                    Some(value) => self.checker.synthetic_call(Synthetic::Holds, &[subject, target], &[value], span),
                    None => self.checker.is_of_type(None, subject, target, span),
                }
            }
            Pending::Create(id, data) => {
                let (id, data) = (self.value(id), self.value(data));
                self.checker.created(ty, id, data, blamed)
            }
            Pending::Reinterpret(operand) => {
                let operand = self.value(operand);
                self.checker.reinterpreted(operand, ty, blamed)
            }
            Pending::Assert(condition, text) => {
                let condition = self.value(condition);
                self.checker.assert_holds(condition, text, blamed)
            }
            Pending::Each(whole) => {
                let whole = self.expr(whole, access);
                return self.checker.field(whole, self.checker.relations.pack_position.unwrap_or(0), ty);
            }
            Pending::Expand(pattern, pack) => return self.expand(pattern, pack, ty, span),
        };
        if checked.ty.is_generic() { self.checker.error_expr(span) } else { self.expr(checked, access) }
    }

    fn expand(&mut self, pattern: &'a Expr<'a>, pack: Ty<'a>, ty: Ty<'a>, span: Span) -> &'a Expr<'a> {
        let outer = self.checker.relations.pack_position.take();
        let count =
            if let TyKind::Pack(members) | TyKind::Tuple(members) = self.ty(pack).kind() { members.len() } else { 0 };
        let round = |position| {
            self.checker.relations.pack_position = Some(position);
            self.value(pattern)
        };
        let members: Exprs<'a> = (0..count).map(round).collect();
        self.checker.relations.pack_position = outer;
        if ty.is_void() {
            let statements: Prelude<'a> = members.into_iter().map(Checker::evaluated).collect();
            return self.checker.after(&statements, self.checker.nothing(span));
        }
        self.checker.construct(ty, &members, span)
    }
}

impl<'a> Checker<'a> {
    /// A value argument that mentions no generic parameter, as an expression.
    fn known_value(&mut self, argument: Ty<'a>, ty: Ty<'a>, span: Span) -> &'a Expr<'a> {
        match argument.kind() {
            TyKind::Int(_) => self.argument_value(argument, ty, span),
            TyKind::Constant(variable) if !variable.is_generic() => {
                let value = self.global(variable, span);
                self.convert(value, ty)
            }
            TyKind::Arithmetic(op, left, right) => {
                let int = self.types.scalar(Scalar::I32);
                let (left, right) = (self.known_value(left, int, span), self.known_value(right, int, span));
                let result = if op.is_comparison() { self.types.bool() } else { int };
                self.convert(self.node(ExprKind::Binary(op, left, right), result, span), ty)
            }
            _ => self.bad_expr(codes::NOT_CONSTANT, span, "this has no value for the generic arguments given"),
        }
    }

    pub(super) fn concrete_cast(&mut self, value: &'a Expr<'a>, to: Ty<'a>, span: Span) -> &'a Expr<'a> {
        let value = held(value).filter(|known| known.ty == to || to.is_dynamic()).unwrap_or(value);
        match (value.ty.is_dynamic(), to.is_dynamic()) {
            _ if value.ty == to => value,
            (_, true) => self.synthetic_call(Synthetic::Wrap, &[to, value.ty], &[value], span),
            (true, false) => self.synthetic_call(Synthetic::Unwrap, &[value.ty, to], &[value], span),
            _ if self.supertypes(value.ty).contains(&to) => self.upcast(value, to),
            _ => self.cast(value, to, span),
        }
    }
}

//! Assignment, compound assignment, `++` and `--`.

use super::operator::symbol_of;
use crate::check::node::Prelude;
use crate::check::tree::{Expr, ExprKind, Storage};
use crate::check::{Checker, codes};
use crate::library::BuiltinType;
use crate::source::Span;
use crate::syntax::ast;
use crate::types::{Constant, Scalar, TyKind};

impl<'a> Checker<'a> {
    pub(in crate::check) fn assignment(
        &mut self,
        place: &'a Expr<'a>,
        value: &'a Expr<'a>,
        span: Span,
    ) -> &'a Expr<'a> {
        if let (ExprKind::Construct(members), TyKind::Tuple(_)) = (place.kind, place.ty.kind()) {
            return self.assign_members(members, place, value, span);
        }
        let place = self.assigned_place(place);
        if !self.check_writable(place) {
            return self.error_expr(span);
        }
        if place.ty.builtin().is_some_and(|(builtin, _)| builtin == BuiltinType::Atomic) {
            return self.call_method(place, "store", &[value], span);
        }
        let (value, mut prelude) = (self.coerce(value, place.ty), Prelude::new());
        let place = self.pinned_before(place, value, &mut prelude);
        self.after(&prelude, self.node(ExprKind::Assign(place, value), place.ty, span))
    }

    /// Evaluates a place now, where the dialect puts it before a value and the order could show.
    fn pinned_before(&mut self, place: &'a Expr<'a>, value: &'a Expr<'a>, prelude: &mut Prelude<'a>) -> &'a Expr<'a> {
        let may_move = |part: &Expr<'a>| match part.kind {
            ExprKind::Index(_, index) => index.as_constant().is_none(),
            ExprKind::Accessor(accessor) => accessor.arguments.len() > 1 || part.has_effects(),
            kind => matches!(kind, ExprKind::Deref(_) | ExprKind::Call(..) | ExprKind::Block(..)),
        };
        let is_needed = self.rules().places_first
            && (place.has_effects() || value.has_effects())
            && std::iter::successors(Some(place), |part| part.whole()).any(may_move);
        if is_needed { self.pinned(place, prelude) } else { place }
    }

    /// Where a place is needed, an assignment stands for the place that it wrote.
    pub(in crate::check) fn assigned_place(&mut self, expr: &'a Expr<'a>) -> &'a Expr<'a> {
        match expr.kind {
            ExprKind::Assign(place, value) => {
                let mut prelude = Prelude::new();
                let place = self.pinned(place, &mut prelude);
                prelude.push(self.assign(place, value));
                self.after(&prelude, place)
            }
            ExprKind::Block(statements, Some(last)) if matches!(last.kind, ExprKind::Assign(..)) => {
                let place = self.assigned_place(last);
                self.after(statements, place)
            }
            _ => expr,
        }
    }

    /// Assigns to a tuple of places.
    fn assign_members(
        &mut self,
        members: &[&'a Expr<'a>],
        tuple: &'a Expr<'a>,
        value: &'a Expr<'a>,
        span: Span,
    ) -> &'a Expr<'a> {
        let mut prelude = Prelude::new();
        let value = self.coerce(value, tuple.ty);
        let copy = self.temporary(value, &mut prelude);
        for (member, part) in members.iter().zip(self.parts_of(copy, &mut prelude)) {
            prelude.push(Self::evaluated(self.assignment(member, part, span)));
        }
        self.read_only(self.after(&prelude, copy))
    }

    /// Reports why a place cannot be written, if it cannot.
    pub(in crate::check) fn check_writable(&mut self, place: &'a Expr<'a>) -> bool {
        if place.is_mutable() {
            return !place.ty.has_error();
        }
        let repeats = std::iter::successors(Some(place), |part| part.whole())
            .any(|part| part.whole().is_some_and(|whole| whole.is_mutable() && !part.is_mutable()));
        let why = match place.root().kind {
            _ if repeats => "it is `const`, or a swizzle that names a component twice".to_owned(),
            ExprKind::Global(variable) if self.storage(variable.decl) == Storage::Uniform => {
                format!(
                    "`{}` is a shader parameter, which the host sets; declare it `static` to make it a variable",
                    variable.decl.name
                )
            }
            ExprKind::Global(variable) => format!("`{}` is a constant", variable.decl.name),
            ExprKind::Local(id) => match self.context.body.locals[id.0 as usize].syntax {
                Some(syntax) => format!("`{}` is read-only", syntax.name.name),
                None if self.rules().mutable_this => "the method is `const`".to_owned(),
                None => "the method is not marked `[mutating]`".to_owned(),
            },
            ExprKind::Deref(pointer) => format!("`{}` is read-only", pointer.ty),
            ExprKind::Accessor(_) => "it can only be read".to_owned(),
            _ => "it is a value, not a variable".to_owned(),
        };
        self.error(codes::IMMUTABLE, place.span, format!("this cannot be written: {why}"));
        false
    }

    pub(super) fn compound_assignment(
        &mut self,
        op: ast::BinaryOp,
        place: &'a Expr<'a>,
        value: &'a Expr<'a>,
        span: Span,
    ) -> &'a Expr<'a> {
        let place = self.assigned_place(place);
        if matches!(place.ty.kind(), TyKind::Struct(_))
            && let Some(call) = self.declared_operator(&format!("{}=", symbol_of(op)), &[place, value], span)
        {
            return call;
        }
        if !self.check_writable(place) {
            return self.error_expr(span);
        }
        let mut prelude = Prelude::new();
        let place = self.pinned_before(place, value, &mut prelude);
        let value = if value.has_effects() && !value.is_literal() && value.as_list().is_none() {
            self.temporary(value, &mut prelude)
        } else {
            value
        };
        let place = if place.has_effects() { self.pinned(place, &mut prelude) } else { place };
        let result = self.binary(op, place, value, span);
        let assignment = self.assignment(place, result, span);
        self.after(&prelude, assignment)
    }

    pub(super) fn increment(&mut self, op: ast::UnaryOp, place: &'a Expr<'a>, span: Span) -> &'a Expr<'a> {
        use ast::UnaryOp::{PostDecrement, PostIncrement, PreIncrement};
        let (step, symbol) = if matches!(op, PreIncrement | PostIncrement) {
            (ast::BinaryOp::Add, "++")
        } else {
            (ast::BinaryOp::Subtract, "--")
        };
        let place = self.assigned_place(place);
        let is_postfix = matches!(op, PostIncrement | PostDecrement);
        let one = self.literal(Constant::from_int(Scalar::I64, 1), span);
        let numeric = self.numeric(place.ty);
        if numeric.is_none_or(|numeric| numeric.element.as_scalar() == Some(Scalar::Bool))
            && place.ty.as_pointer().is_none()
        {
            let with_marker = is_postfix.then(|| self.declared_operator(symbol, &[place, one], span)).flatten();
            let unfit = if is_postfix { "__prefix" } else { "__postfix" };
            if let Some(call) = with_marker.or_else(|| self.declared_operator_without(unfit, symbol, &[place], span)) {
                return call;
            }
            if !place.ty.is_abstract() {
                return self.bad_expr(codes::OPERANDS, span, format!("`{symbol}` cannot be applied to `{}`", place.ty));
            }
        }
        let one = if place.ty.as_pointer().is_some() {
            one
        } else {
            self.cast(one, numeric.map_or(place.ty, |numeric| numeric.element), span)
        };
        if !is_postfix {
            return self.compound_assignment(step, place, one, span);
        }
        if !self.check_writable(place) {
            return self.error_expr(span);
        }
        let mut prelude = Prelude::new();
        let place = if place.has_effects() { self.pinned(place, &mut prelude) } else { place };
        let old = self.temporary(place, &mut prelude);
        let new = self.binary(step, old, one, span);
        prelude.push(Self::evaluated(self.assignment(place, new, span)));
        self.read_only(self.after(&prelude, old))
    }
}

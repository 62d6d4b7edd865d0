//! `value[index]`

use crate::check::conversion::Form;
use crate::check::name::{Found, Overloads};
use crate::check::node::Exprs;
use crate::check::tree::{Expr, ExprKind};
use crate::check::{Checker, codes};
use crate::source::Span;
use crate::syntax::ast;
use crate::types::{DeclKind, Scalar, Ty, TyKind};

impl<'a> Checker<'a> {
    pub(in crate::check) fn subscript(
        &mut self,
        base: &'a Expr<'a>,
        written: &'a [ast::Expr<'a>],
        span: Span,
    ) -> &'a Expr<'a> {
        let indices: Exprs<'a> = written.iter().map(|index| self.value_of(index)).collect();
        if base.ty.has_error() || indices.iter().any(|index| index.ty.has_error()) {
            return self.error_expr(span);
        }
        self.subscript_with(base, &indices, span)
    }

    pub(in crate::check) fn subscript_with(
        &mut self,
        base: &'a Expr<'a>,
        indices: &[&'a Expr<'a>],
        span: Span,
    ) -> &'a Expr<'a> {
        if let &[index] = indices
            && let Some(element) = self.builtin_subscript(base, index, span)
        {
            return element;
        }
        let name = if self.rules().generics || base.ty.declaration().is_some_and(|owner| owner.decl.is_library()) {
            "__subscript"
        } else {
            "operator[]"
        };
        let name = ast::Ident { name: self.names.intern(name), span };
        let candidates = self.find_members(base.ty, name.name);
        let overloads = Overloads { name, candidates, receiver: Some(base), generic_arguments: None };
        match candidates.first() {
            Some(first) if first.reference.decl.kind == DeclKind::Function => {
                self.call_overloads(&overloads, indices, span)
            }
            Some(_) => match self.choose_or_report(&overloads, indices, span) {
                Some(reference) => {
                    self.check_access(reference.decl, span);
                    let indices = self.pass_indices(reference, indices, span);
                    self.property_use(Found { reference, owner: None, distance: 0 }, Some(base), indices, span)
                }
                None => self.error_expr(span),
            },
            None => match (
                Self::forwarded_type(base.ty).and_then(|_| self.forwarded(base)),
                self.declared_operator("[]", &[&[base], indices].concat(), span),
            ) {
                (Some(inner), _) => self.subscript_with(inner, indices, span),
                (_, Some(call)) => call,
                _ if self.indexed(base.ty).is_some() => {
                    self.bad_expr(codes::MISMATCH, span, format!("`{}` takes one integer as its index", base.ty))
                }
                _ => self.bad_expr(codes::NO_MEMBER, span, format!("`{}` cannot be indexed", base.ty)),
            },
        }
    }

    fn builtin_subscript(&mut self, base: &'a Expr<'a>, index: &'a Expr<'a>, span: Span) -> Option<&'a Expr<'a>> {
        if base.ty.as_pointer().is_some() {
            let moved = self.offset(base, index, span)?;
            return self.forwarded(moved);
        }
        if let TyKind::Tuple(members) | TyKind::Pack(members) = base.ty.kind() {
            let position = usize::try_from(self.fold(index)?.as_constant()?.to_int()).ok()?;
            return Some(self.field(base, position, *members.get(position)?));
        }
        let (element, length) = self.indexed(base.ty)?;
        let index = self.as_index(index)?;
        // As in C, a member of one element may stand for an array that runs on.
        let runs_on = matches!(base.kind, ExprKind::Field(..)) && length.and_then(Ty::as_int) == Some(1);
        let is_checked =
            if matches!(base.ty.kind(), TyKind::Array(..)) { !runs_on } else { self.rules().checks_vector_bounds };
        if let (Some(position), Some(length)) = (index.as_constant(), length.and_then(Ty::as_int))
            && is_checked
            && !(0..length.into()).contains(&position.to_int())
        {
            return Some(self.bad_expr(
                codes::OUT_OF_RANGE,
                span,
                format!("the index {position} is outside `{}`", base.ty),
            ));
        }
        let base = self.settled(base);
        Some(self.part(ExprKind::Index(base, index), base, element, span))
    }

    /// The element and length of a type that has a built-in subscript.
    fn indexed(&mut self, ty: Ty<'a>) -> Option<(Ty<'a>, Option<Ty<'a>>)> {
        if let TyKind::Array(element, length) = ty.kind() {
            return Some((element, length));
        }
        let numeric = self.numeric(ty)?;
        match numeric.form {
            Form::Vector(count) => Some((numeric.element, Some(count))),
            Form::Matrix(rows, columns) => Some((self.formed(numeric.element, Form::Vector(columns)), Some(rows))),
            Form::Like(_) => Some((numeric.element, None)),
            Form::Scalar => None,
        }
    }

    /// A value as an integer scalar, if it can be one.
    pub(super) fn as_index(&mut self, index: &'a Expr<'a>) -> Option<&'a Expr<'a>> {
        let stored = self.stored_as(index.ty);
        let Some(numeric) =
            self.numeric(stored).filter(|numeric| numeric.form.is_single() || self.rules().implicit_truncation)
        else {
            let int = self.types.scalar(Scalar::I32);
            return self.conversion_cost(index, int).map(|_| self.coerce(index, int));
        };
        Some(match numeric.element.as_scalar() {
            Some(scalar) if !scalar.is_integer() => self.convert(index, self.types.scalar(Scalar::U32)),
            _ => self.convert(index, numeric.element),
        })
    }
}

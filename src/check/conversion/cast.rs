//! Explicit conversions.

use super::Operand;
use crate::check::tree::{Expr, ExprKind, Pending};
use crate::check::{Checker, codes};
use crate::source::Span;
use crate::types::{BinaryOp, Scalar, Ty, TyKind};

impl<'a> Checker<'a> {
    pub(in crate::check) fn can_cast(&mut self, from: Ty<'a>, to: Ty<'a>) -> bool {
        let value = self.node(ExprKind::Zero, from, Span::NONE);
        self.quietly(|checker| checker.cast(value, to, Span::NONE)).is_some()
    }

    /// `(to)value`
    pub(in crate::check) fn cast(&mut self, value: &'a Expr<'a>, to: Ty<'a>, span: Span) -> &'a Expr<'a> {
        if let Some(cast) = self.builtin_cast(value, to, span) {
            return cast;
        }
        if self.rules().constructors || to.builtin().is_some() {
            let is_zero = value.is_literal_zero();
            if is_zero
                && let Some(constructed) =
                    self.quietly(|checker| checker.call_constructor(to, &[value], span)).flatten()
            {
                return constructed;
            }
            if is_zero && !to.is_dynamic() && (!to.is_abstract() || self.context.module.is_library()) {
                return self.default_value(to, span);
            }
            if let Some(constructed) = self.call_constructor(to, &[value], span) {
                return constructed;
            }
        }
        if let Some(converted) = self.call_conversion_operator(value, to) {
            return converted;
        }
        if self.rules().flat_aggregates {
            return self.flat_cast(value, to, span);
        }
        if value.ty.as_scalar().is_some()
            && matches!(to.kind(), TyKind::Struct(_) | TyKind::Array(..))
            && to.builtin().is_none()
        {
            let first_member = matches!(to.kind(), TyKind::Struct(_))
                .then(|| self.quietly(|checker| checker.take_members(to, &mut &[value][..], true, span)));
            return first_member.flatten().unwrap_or_else(|| self.initialize(to, self.slice(&[value]), span));
        }
        self.bad_expr(codes::MISMATCH, span, format!("`{}` cannot be converted to `{to}`", value.ty))
    }

    /// The casts that involve no constructor and no aggregate.
    pub(in crate::check) fn builtin_cast(
        &mut self,
        value: &'a Expr<'a>,
        to: Ty<'a>,
        span: Span,
    ) -> Option<&'a Expr<'a>> {
        let from = value.ty;
        if to.is_void() {
            return Some(self.after(&[Self::evaluated(value)], self.nothing(span)));
        }
        if value.as_list().is_some() || from.has_error() || to.has_error() {
            return Some(self.coerce(value, to));
        }
        let (source, target) = (self.stored_as(from), self.stored_as(to));
        if let (Some(source), Some(target)) = (self.numeric(source), self.numeric(target)) {
            let is_generic = source.form.count().is_none() || target.form.count().is_none();
            let fits = is_generic || source.form.cost(target.form).is_some();
            return fits.then(|| self.moved_to(self.convert(value, to), span));
        }
        let is_integer = |ty: Ty<'a>| ty.as_scalar().is_some_and(Scalar::is_integer);
        let address = self.types.scalar(Scalar::U64);
        match (from.kind(), to.kind()) {
            (TyKind::Pointer(..), TyKind::Pointer(..)) => Some(self.convert(value, to)),
            (TyKind::Pointer(..), TyKind::Scalar(Scalar::Bool)) => {
                Some(self.binary_node(BinaryOp::NotEqual, value, self.zero(from, span), to, span))
            }
            (TyKind::Pointer(..), _) if is_integer(to) => Some(self.convert(self.convert(value, address), to)),
            (_, TyKind::Pointer(..)) if is_integer(from) => Some(self.convert(self.convert(value, address), to)),
            (TyKind::Pointer(..), TyKind::Vector(..)) | (TyKind::Vector(..), TyKind::Pointer(..)) => {
                Some(self.pending(Pending::Reinterpret(value), to, span))
            }
            _ if self.classify(Operand::of(value), to).is_some() => Some(self.coerce(value, to)),
            _ => {
                let inner = Self::forwarded_type(from).and_then(|_| self.forwarded(value))?;
                self.quietly(|checker| checker.cast(inner, to, span))
            }
        }
    }

    /// The scalar of an enum, even a generic one; any other type itself.
    pub(in crate::check) fn stored_as(&mut self, ty: Ty<'a>) -> Ty<'a> {
        match ty.kind() {
            TyKind::Enum(_, scalar) => self.types.scalar(scalar),
            _ if self.is_generic_enum(ty) => self.types.scalar(Scalar::I32),
            _ => ty,
        }
    }

    pub(in crate::check) fn is_generic_enum(&mut self, ty: Ty<'a>) -> bool {
        let is_marker = |supertype: &Ty<'a>| {
            supertype.declaration().is_some_and(|interface| interface.decl.name.as_str() == "__EnumType")
        };
        ty.is_generic() && ty.is_abstract() && self.family_of(ty).is_none() && self.supertypes(ty).iter().any(is_marker)
    }

    /// HLSL's `operator T()`.
    fn call_conversion_operator(&mut self, value: &'a Expr<'a>, to: Ty<'a>) -> Option<&'a Expr<'a>> {
        if !matches!(value.ty.kind(), TyKind::Struct(_)) {
            return None;
        }
        let operators = self.find_members(value.ty, self.names.intern("operator"));
        let chosen = operators.iter().find(|found| self.signature(found.reference).result == to)?;
        Some(self.finish_call(chosen.reference, Some(value), &[], value.span))
    }
}

//! Implicit conversions and what they cost; casts; initialiser lists.

mod aggregate;
mod cast;
mod default;
mod numeric;

pub(super) use default::has_initializer;
pub(super) use numeric::Form;

use super::node::{Exprs, Prelude};
use super::tree::{Expr, ExprKind, Pending};
use super::{Checker, codes};
use crate::diagnostics::Diagnostic;
use crate::library::BuiltinType;
use crate::source::Span;
use crate::syntax::ast;
use crate::types::{AddressSpace, DeclRef, Scalar, Ty, TyKind};

/// A type, and whether it is that of a literal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Operand<'a> {
    pub ty: Ty<'a>,
    pub is_literal: bool,
}

impl<'a> Operand<'a> {
    pub fn of(value: &Expr<'a>) -> Self {
        Operand { ty: value.ty, is_literal: value.is_literal() }
    }

    pub fn typed(ty: Ty<'a>) -> Self {
        Operand { ty, is_literal: false }
    }
}

/// Overloading prefers the lowest sum of these over a call's arguments.
pub(super) mod cost {
    pub const RESHAPE: u32 = 1;
    pub const VECTOR_SPLAT: u32 = 2;
    pub const MATRIX_SPLAT: u32 = 10;
    pub const FORWARD: u32 = 10;
    pub const LITERAL: u32 = 20;
    pub const SUPERTYPE: u32 = 50;
    pub const PROMOTION: u32 = 150;
    pub const SIGN_CHANGE: u32 = 250;
    pub const TO_FLOAT: u32 = 400;
    pub const NARROWING: u32 = 800;
    pub const GENERAL: u32 = 900;
    pub const TRUNCATION: u32 = 4000;
    /// The argument cannot be written, which is an error unless another overload is better.
    pub const NOT_WRITABLE: u32 = 100_000;
}

#[derive(Clone, Copy)]
enum Conversion<'a> {
    Identity,
    /// Whatever `ExprKind::Convert` does.
    Convert,
    /// From a constant buffer or a descriptor handle to its contents, and on.
    Forward,
    Upcast,
    /// To an interface type.
    Wrap,
    Null,
    /// To an `Optional` that has a value.
    Some,
    /// From one `Optional` to another.
    MapOptional,
    /// Member by member, between tuples or packs.
    Members,
    Flat,
    Constructor(DeclRef<'a>),
}

impl<'a> Checker<'a> {
    pub(super) fn type_conversion_cost(&mut self, from: Ty<'a>, to: Ty<'a>) -> Option<u32> {
        self.classify(Operand::typed(from), to).map(|(_, cost)| cost)
    }

    pub(super) fn conversion_cost(&mut self, value: &'a Expr<'a>, to: Ty<'a>) -> Option<u32> {
        match value.as_list() {
            Some(_) => self.quietly(|checker| checker.coerce(value, to)).map(|_| cost::SUPERTYPE),
            None => self.classify(Operand::of(value), to).map(|(_, cost)| cost),
        }
    }

    fn classify(&mut self, operand: Operand<'a>, to: Ty<'a>) -> Option<(Conversion<'a>, u32)> {
        let from = operand.ty;
        if from == to || from.has_error() || to.has_error() {
            return Some((Conversion::Identity, 0));
        }
        if let Some(cost) = self.numeric_cost(operand, to) {
            return Some((Conversion::Convert, cost));
        }
        if let Some(inner) = Self::forwarded_type(from)
            && let Some(cost) = self.type_conversion_cost(inner, to)
        {
            return Some((Conversion::Forward, cost + cost::FORWARD));
        }
        match (from.kind(), to.kind()) {
            (TyKind::Null, TyKind::Pointer(..)) => Some((Conversion::Null, 0)),
            (
                TyKind::Pointer(target, access, space, layout),
                TyKind::Pointer(new_target, new_access, new_space, new_layout),
            ) => {
                let keeps_access = access == new_access || access.as_int() == Some(0) || new_access.as_int() == Some(1);
                let is_inferred = from.as_pointer().is_some_and(|(_, space)| space == AddressSpace::Inferred);
                let fits = ((target, layout) == (new_target, new_layout) || new_target.is_void())
                    && keeps_access
                    && (space == new_space || is_inferred);
                fits.then_some((Conversion::Convert, cost::SUPERTYPE))
            }
            (TyKind::Pointer(..), TyKind::Scalar(Scalar::Bool)) => Some((Conversion::Convert, cost::GENERAL)),
            (_, TyKind::Interface(_) | TyKind::Conjunction(_)) => {
                self.conforms(from, to).then_some((Conversion::Wrap, cost::SUPERTYPE))
            }
            (TyKind::Pack(members), TyKind::Pack(targets)) if members.len() == targets.len() => {
                let costs =
                    members.iter().zip(targets).map(|(&member, &target)| self.type_conversion_cost(member, target));
                Some((Conversion::Members, costs.sum::<Option<u32>>()?))
            }
            (_, TyKind::Struct(target)) if Self::is_optional(target) => {
                self.classify_optional(operand, target.arguments[0])
            }
            (TyKind::Struct(_) | TyKind::Parameter(..), TyKind::Struct(_)) if self.supertypes(from).contains(&to) => {
                let distance = self.supertypes(from).iter().position(|&supertype| supertype == to)?;
                Some((Conversion::Upcast, cost::SUPERTYPE + distance as u32))
            }
            _ if self.converts_flat(from, to) => Some((Conversion::Flat, cost::GENERAL)),
            _ => self.implicit_constructor(operand, to),
        }
    }

    fn classify_optional(&mut self, operand: Operand<'a>, payload: Ty<'a>) -> Option<(Conversion<'a>, u32)> {
        if operand.ty.kind() == TyKind::Null {
            return Some((Conversion::Null, 0));
        }
        if let Some((_, cost)) = self.classify(operand, payload) {
            return Some((Conversion::Some, cost + cost::PROMOTION));
        }
        let cost = self.type_conversion_cost(Self::optional_payload(operand.ty)?, payload)?;
        Some((Conversion::MapOptional, cost + cost::RESHAPE))
    }

    fn implicit_constructor(&mut self, operand: Operand<'a>, to: Ty<'a>) -> Option<(Conversion<'a>, u32)> {
        let both_numeric = self.numeric(operand.ty).is_some() && self.numeric(to).is_some();
        let is_built_in = |ty: Ty<'a>| !matches!(ty.kind(), TyKind::Struct(_)) && !ty.is_abstract();
        if both_numeric || self.context.is_converting || is_built_in(operand.ty) && is_built_in(to) {
            return None;
        }
        if self.assumptions(to).iter().any(|clause| {
            matches!(clause.kind, ast::ConstraintKind::Converts | ast::ConstraintKind::Coerces)
                && clause.bound == operand.ty
        }) {
            return Some((Conversion::Wrap, cost::GENERAL));
        }
        let mut constructors = self.find_members(to, self.names.intern("__init")).to_vec();
        constructors.retain(|found| {
            let decl = found.reference.decl;
            decl.attribute("__implicit_conversion").is_some() || decl.modifiers().has("__implicit_conversion")
        });
        if constructors.is_empty() {
            return None;
        }
        let argument = self.node(ExprKind::Zero, operand.ty, Span::NONE);
        self.context.is_converting = true;
        let best = self.best_overload(&constructors, &[argument]);
        self.context.is_converting = false;
        best.map(|(constructor, cost)| (Conversion::Constructor(constructor), cost + cost::GENERAL))
    }

    /// Converts a value without a cast, or reports that it cannot be.
    #[inline]
    pub(super) fn coerce(&mut self, value: &'a Expr<'a>, to: Ty<'a>) -> &'a Expr<'a> {
        let is_ready = value.ty == to && !value.is_literal() && !matches!(value.kind, ExprKind::Pending(_));
        if is_ready && !to.has_error() { value } else { self.coerce_anew(value, to) }
    }

    #[inline(never)]
    fn coerce_anew(&mut self, value: &'a Expr<'a>, to: Ty<'a>) -> &'a Expr<'a> {
        let span = value.span;
        if let Some(items) = value.as_list() {
            return self.initialize(to, items, span);
        }
        let Some((conversion, cost)) = self.classify(Operand::of(value), to) else {
            return self.mismatch(value, to);
        };
        match conversion {
            Conversion::Identity if to.has_error() => self.error_expr(span),
            Conversion::Identity if value.is_literal() => self.convert(value, to),
            Conversion::Identity => value,
            Conversion::Convert if matches!(value.ty.kind(), TyKind::Pointer(..)) => self.cast(value, to, span),
            Conversion::Convert => {
                self.warn_of_loss(value, to, cost);
                self.convert(value, to)
            }
            Conversion::Forward => self.forwarded(value).map_or(value, |inner| self.coerce(inner, to)),
            Conversion::Upcast => self.upcast(value, to),
            Conversion::Wrap => self.pending(Pending::Cast(self.settled(value)), to, span),
            Conversion::Null => self.zero(to, span),
            Conversion::Some => self.some(to, value),
            Conversion::MapOptional => self.map_optional(value, to),
            Conversion::Members => self.coerce_members(value, to),
            Conversion::Flat => self.flat_cast(value, to, span),
            Conversion::Constructor(constructor) => self.finish_call(constructor, None, &[value], span),
        }
    }

    fn warn_of_loss(&mut self, value: &Expr<'a>, to: Ty<'a>, cost: u32) {
        if cost < cost::NARROWING || self.context.module.is_library() || self.context.sees_private {
            return;
        }
        let is_number = to.as_numeric().is_some_and(|(scalar, _)| scalar != Scalar::Bool);
        if cost >= cost::TRUNCATION {
            self.error(codes::TRUNCATION, value.span, format!("`{}` is truncated to `{to}`", value.ty));
        } else if self.rules().warns_of_narrowing && is_number && value.as_constant().is_none() {
            self.error(codes::NARROWING, value.span, format!("`{}` is narrowed to `{to}`", value.ty));
        }
    }

    fn mismatch(&mut self, value: &'a Expr<'a>, to: Ty<'a>) -> &'a Expr<'a> {
        let mut diagnostic =
            Diagnostic::new(codes::MISMATCH, value.span, format!("expected `{to}`, found `{}`", value.ty));
        if self.can_cast(value.ty, to) {
            diagnostic = diagnostic.note(format!("a cast would convert it: `({to})value`"));
        }
        self.report(diagnostic);
        self.error_expr(value.span)
    }

    fn coerce_members(&mut self, value: &'a Expr<'a>, to: Ty<'a>) -> &'a Expr<'a> {
        let mut prelude = Prelude::new();
        let members = self.parts_of(value, &mut prelude);
        let members: Exprs<'a> =
            members.into_iter().zip(self.fields(to)).map(|(member, field)| self.coerce(member, field.ty)).collect();
        self.after(&prelude, self.construct(to, &members, value.span))
    }

    pub(super) fn forwarded_type(ty: Ty<'a>) -> Option<Ty<'a>> {
        let (builtin, arguments) = ty.builtin()?;
        arguments.first().copied().filter(|_| builtin.is_parameter_group() || builtin == BuiltinType::DescriptorHandle)
    }

    pub(super) fn is_optional(reference: DeclRef<'a>) -> bool {
        reference.decl.is_library() && reference.decl.name.as_str() == "Optional"
    }

    pub(super) fn optional_payload(ty: Ty<'a>) -> Option<Ty<'a>> {
        ty.declaration().filter(|&reference| Self::is_optional(reference))?.arguments.first().copied()
    }

    pub(super) fn optional_type(&mut self, payload: Ty<'a>) -> Ty<'a> {
        let arguments = self.slice(&[payload]);
        self.library_type("Optional").map_or(self.types.error(), |decl| self.named_type(DeclRef { decl, arguments }))
    }

    /// Whether an `Optional` has a value, and that value.
    pub(super) fn open_optional(&mut self, optional: &'a Expr<'a>) -> (&'a Expr<'a>, &'a Expr<'a>) {
        let payload = Self::optional_payload(optional.ty).unwrap_or(self.types.error());
        (self.field(optional, 1, self.types.bool()), self.field(optional, 0, payload))
    }

    pub(super) fn some(&mut self, optional: Ty<'a>, value: &'a Expr<'a>) -> &'a Expr<'a> {
        let value = self.coerce(value, Self::optional_payload(optional).unwrap_or(self.types.error()));
        self.construct(optional, &[value, self.boolean(true, value.span)], value.span)
    }

    fn map_optional(&mut self, value: &'a Expr<'a>, to: Ty<'a>) -> &'a Expr<'a> {
        let mut prelude = Prelude::new();
        let optional = self.reusable(value, &mut prelude);
        let (has_value, payload) = self.open_optional(optional);
        let converted = self.some(to, payload);
        self.after(&prelude, self.conditional_node(has_value, converted, self.zero(to, value.span), value.span))
    }

    /// A value as a condition.
    pub(super) fn condition(&mut self, value: &'a Expr<'a>) -> &'a Expr<'a> {
        let bool = self.types.bool();
        if self.numeric(value.ty).is_some_and(|numeric| !numeric.form.is_single()) {
            return self.bad_expr(
                codes::MISMATCH,
                value.span,
                format!("a condition must be a scalar, not `{}`; use `any` or `all`", value.ty),
            );
        }
        if matches!(value.ty.kind(), TyKind::Enum(..)) && self.rules().enum_arithmetic {
            self.cast(value, bool, value.span)
        } else {
            self.coerce(value, bool)
        }
    }
}

impl<'a> Expr<'a> {
    pub(super) fn as_list(&self) -> Option<&'a [&'a Expr<'a>]> {
        if let ExprKind::Pending(&Pending::List(items)) = self.kind { Some(items) } else { None }
    }
}

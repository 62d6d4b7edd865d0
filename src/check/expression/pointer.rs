//! Taking addresses, and arithmetic on pointers.

use crate::check::tree::{Expr, ExprKind, Storage};
use crate::check::{Checker, codes};
use crate::source::Span;
use crate::types::{AddressSpace, BinaryOp, Scalar, TyKind, UnaryOp};

impl<'a> Checker<'a> {
    pub(in crate::check) fn address_of(&mut self, place: &'a Expr<'a>, span: Span) -> &'a Expr<'a> {
        if !self.rules().pointers {
            return self.bad_expr(codes::OPERANDS, span, "HLSL has no operator that takes an address");
        }
        let ty = match place.root().kind {
            _ if !place.is_place() => {
                return self.bad_expr(codes::OPERANDS, span, "this is a value, which has no address");
            }
            ExprKind::Deref(pointer) if let TyKind::Pointer(_, access, space, layout) = pointer.ty.kind() => {
                self.types.intern(TyKind::Pointer(place.ty, access, space, layout))
            }
            ExprKind::Global(variable) if self.storage(variable.decl) == Storage::GroupShared => {
                self.types.pointer(place.ty, AddressSpace::GroupShared)
            }
            _ if !place.is_mutable() && !self.context.module.is_library() => {
                return self.bad_expr(
                    codes::IMMUTABLE,
                    span,
                    "the address of something that cannot be written cannot be taken",
                );
            }
            _ => self.types.pointer(place.ty, AddressSpace::Inferred),
        };
        self.node(ExprKind::AddressOf(place), ty, span)
    }

    pub(super) fn pointer_binary(
        &mut self,
        op: BinaryOp,
        left: &'a Expr<'a>,
        right: &'a Expr<'a>,
        span: Span,
    ) -> Option<&'a Expr<'a>> {
        let is_pointer = |value: &Expr<'a>| value.ty.as_pointer().is_some();
        match op {
            BinaryOp::Add if is_pointer(right) && !is_pointer(left) => self.offset(right, left, span),
            BinaryOp::Add if is_pointer(left) => self.offset(left, right, span),
            BinaryOp::Subtract if is_pointer(left) && left.ty == right.ty => self.pointer_difference(left, right, span),
            BinaryOp::Subtract if is_pointer(left) => {
                let count = right.ty.as_scalar().filter(|scalar| scalar.is_integer())?;
                let signed = self.types.scalar(if count.bits() == 64 { Scalar::I64 } else { Scalar::I32 });
                self.offset(left, self.unary_node(UnaryOp::Negate, self.convert(right, signed), span), span)
            }
            _ if op.is_comparison() && (is_pointer(left) || is_pointer(right)) => {
                let ty = if is_pointer(left) { left.ty } else { right.ty };
                let is_comparable = |value: &Expr<'a>| is_pointer(value) || value.ty.kind() == TyKind::Null;
                (is_comparable(left) && is_comparable(right)).then(|| {
                    let (left, right) = (self.cast(left, ty, left.span), self.cast(right, ty, right.span));
                    self.binary_node(op, left, right, self.types.bool(), span)
                })
            }
            _ => None,
        }
    }

    pub(super) fn offset(&mut self, pointer: &'a Expr<'a>, count: &'a Expr<'a>, span: Span) -> Option<&'a Expr<'a>> {
        let count = self.as_index(count)?;
        Some(self.node(ExprKind::Offset(pointer, count), pointer.ty, span))
    }

    fn pointer_difference(&mut self, left: &'a Expr<'a>, right: &'a Expr<'a>, span: Span) -> Option<&'a Expr<'a>> {
        let ty = self.types.scalar(Scalar::I64);
        let second = self.offset(self.zero(left.ty, span), self.integer(Scalar::I32, 1, span), span)?;
        let size = self.cast(second, ty, span);
        let (left, right) = (self.cast(left, ty, span), self.cast(right, ty, span));
        Some(self.binary_node(
            BinaryOp::Divide,
            self.binary_node(BinaryOp::Subtract, left, right, ty, span),
            size,
            ty,
            span,
        ))
    }
}

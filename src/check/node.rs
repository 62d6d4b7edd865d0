//! Builds the nodes of the typed tree, folding scalar constants on the way.

use super::Checker;
use super::tree::{Components, Expr, ExprKind, Facts, Hint, If, LocalId, Pending, Stmt, StmtKind};
use super::walk::Node;
use crate::source::Span;
use crate::types::{BinaryOp, Constant, Scalar, Ty, TyKind, UnaryOp};
use smallvec::SmallVec;

/// Statements that must run before the expression being built.
pub(super) type Prelude<'a> = SmallVec<[Stmt<'a>; 2]>;
pub(super) type Exprs<'a> = SmallVec<[&'a Expr<'a>; 8]>;

impl<'a> Checker<'a> {
    pub(super) fn node(&self, kind: ExprKind<'a>, ty: Ty<'a>, span: Span) -> &'a Expr<'a> {
        self.node_with(kind, ty, span, Facts::empty())
    }

    pub(super) fn node_with(&self, kind: ExprKind<'a>, ty: Ty<'a>, span: Span, mut facts: Facts) -> &'a Expr<'a> {
        match kind {
            ExprKind::Assign(..) | ExprKind::Call(..) | ExprKind::Asm(_) | ExprKind::Block(..) => {
                facts |= Facts::EFFECTS
            }
            _ => kind.for_each_child(&mut |child| {
                if let Node::Expr(operand) = child {
                    facts |= operand.facts & Facts::EFFECTS;
                }
            }),
        }
        self.alloc(Expr { kind, ty, span, facts })
    }

    /// A node that selects a part of `whole`, and can be written where that can.
    pub(super) fn part(&self, kind: ExprKind<'a>, whole: &Expr<'a>, ty: Ty<'a>, span: Span) -> &'a Expr<'a> {
        self.node_with(kind, ty, span, whole.facts & Facts::MUTABLE)
    }

    pub(super) fn pending(&self, pending: Pending<'a>, ty: Ty<'a>, span: Span) -> &'a Expr<'a> {
        self.node(ExprKind::Pending(self.alloc(pending)), ty, span)
    }

    pub(super) fn error_expr(&self, span: Span) -> &'a Expr<'a> {
        self.node_with(ExprKind::Pending(&Pending::Error), self.types.error(), span, Facts::MUTABLE)
    }

    pub(super) fn moved_to(&self, expr: &Expr<'a>, span: Span) -> &'a Expr<'a> {
        self.alloc(Expr { span, ..*expr })
    }

    pub(super) fn read_only(&self, expr: &Expr<'a>) -> &'a Expr<'a> {
        self.alloc(Expr { facts: expr.facts - Facts::MUTABLE, ..*expr })
    }

    pub(super) fn constant(&self, value: Constant, span: Span) -> &'a Expr<'a> {
        self.node(ExprKind::Constant(value), self.types.scalar(value.scalar()), span)
    }

    pub(super) fn integer(&self, scalar: Scalar, value: i128, span: Span) -> &'a Expr<'a> {
        self.constant(Constant::from_int(scalar, value), span)
    }

    pub(super) fn boolean(&self, value: bool, span: Span) -> &'a Expr<'a> {
        self.constant(Constant::bool(value), span)
    }

    pub(super) fn zero(&self, ty: Ty<'a>, span: Span) -> &'a Expr<'a> {
        match ty.kind() {
            TyKind::Scalar(scalar) | TyKind::Enum(_, scalar) => {
                self.node(ExprKind::Constant(Constant::from_int(scalar, 0)), ty, span)
            }
            _ => self.node(ExprKind::Zero, ty, span),
        }
    }

    pub(super) fn nothing(&self, span: Span) -> &'a Expr<'a> {
        self.node(ExprKind::Block(&[], None), self.types.void(), span)
    }

    pub(super) fn local(&self, id: LocalId, span: Span) -> &'a Expr<'a> {
        self.node_with(ExprKind::Local(id), self.context.body.locals[id.0 as usize].ty, span, Facts::MUTABLE)
    }

    pub(super) fn field(&self, whole: &'a Expr<'a>, position: usize, ty: Ty<'a>) -> &'a Expr<'a> {
        self.part(ExprKind::Field(whole, position as u32), whole, ty, whole.span)
    }

    pub(super) fn element(&self, whole: &'a Expr<'a>, position: usize, ty: Ty<'a>) -> &'a Expr<'a> {
        let index = self.integer(Scalar::I32, position as i128, whole.span);
        self.part(ExprKind::Index(whole, index), whole, ty, whole.span)
    }

    pub(super) fn component(&self, vector: &'a Expr<'a>, position: u8, ty: Ty<'a>) -> &'a Expr<'a> {
        let components = Components { indices: [position; 4], count: 1 };
        self.part(ExprKind::Swizzle(vector, components), vector, ty, vector.span)
    }

    pub(super) fn construct(&self, ty: Ty<'a>, parts: &[&'a Expr<'a>], span: Span) -> &'a Expr<'a> {
        self.node(ExprKind::Construct(self.slice(parts)), ty, span)
    }

    pub(super) fn assign(&self, place: &'a Expr<'a>, value: &'a Expr<'a>) -> Stmt<'a> {
        Self::evaluated(self.node(ExprKind::Assign(place, value), place.ty, place.span))
    }

    pub(super) fn evaluated(expr: &'a Expr<'a>) -> Stmt<'a> {
        Stmt { kind: StmtKind::Expr(expr), span: expr.span }
    }

    pub(super) fn returning(value: &'a Expr<'a>) -> Stmt<'a> {
        Stmt { kind: StmtKind::Return(Some(value)), span: value.span }
    }

    pub(super) fn when(&self, condition: &'a Expr<'a>, then: &[Stmt<'a>]) -> Stmt<'a> {
        let branch = If { condition, then: self.slice(then), otherwise: &[], hint: Hint::None };
        Stmt { kind: StmtKind::If(self.alloc(branch)), span: condition.span }
    }

    /// `last`, after the statements.
    #[inline]
    pub(super) fn after(&self, statements: &[Stmt<'a>], last: &'a Expr<'a>) -> &'a Expr<'a> {
        if statements.is_empty() { last } else { self.block_expr(statements, last) }
    }

    fn block_expr(&self, statements: &[Stmt<'a>], last: &'a Expr<'a>) -> &'a Expr<'a> {
        if last.ty.is_void() {
            let all = self.arena.alloc_slice_fill_with(statements.len() + 1, |position| {
                statements.get(position).copied().unwrap_or(Self::evaluated(last))
            });
            self.node(ExprKind::Block(all, None), last.ty, last.span)
        } else {
            self.part(ExprKind::Block(self.slice(statements), Some(last)), last, last.ty, last.span)
        }
    }

    /// A new variable that starts with `value`.
    pub(super) fn temporary(&mut self, value: &'a Expr<'a>, prelude: &mut Prelude<'a>) -> &'a Expr<'a> {
        let id = self.new_local(value.ty, None);
        prelude.push(Stmt { kind: StmtKind::Declare(id, Some(value)), span: value.span });
        self.local(id, value.span)
    }

    /// A value that can be used many times for the price of once.
    pub(super) fn reusable(&mut self, value: &'a Expr<'a>, prelude: &mut Prelude<'a>) -> &'a Expr<'a> {
        let is_simple = matches!(value.root().kind, ExprKind::Constant(_) | ExprKind::Local(_) | ExprKind::Zero);
        if is_simple && !value.has_effects() { value } else { self.temporary(value, prelude) }
    }

    /// A name for a place that stays the same whatever is evaluated later.
    pub(super) fn pinned(&mut self, place: &'a Expr<'a>, prelude: &mut Prelude<'a>) -> &'a Expr<'a> {
        let id = self.new_local(place.ty, None);
        prelude.push(Stmt { kind: StmtKind::Bind(id, place), span: place.span });
        self.part(ExprKind::Local(id), place, place.ty, place.span)
    }

    pub(super) fn unary_node(&self, op: UnaryOp, operand: &'a Expr<'a>, span: Span) -> &'a Expr<'a> {
        match operand.as_constant().and_then(|value| value.unary(op)) {
            Some(value) if operand.is_literal() => self.literal(value, span),
            Some(value) => self.node(ExprKind::Constant(value), operand.ty, span),
            None => self.node(ExprKind::Unary(op, operand), operand.ty, span),
        }
    }

    pub(super) fn binary_node(
        &self,
        op: BinaryOp,
        left: &'a Expr<'a>,
        right: &'a Expr<'a>,
        ty: Ty<'a>,
        span: Span,
    ) -> &'a Expr<'a> {
        let evaluate = |(a, b): (Constant, Constant)| match op {
            _ if op.is_shift() && !self.rules().masks_constant_shifts => a.unmasked_shift(op, b),
            _ => a.binary(op, b),
        };
        match left.as_constant().zip(right.as_constant()).and_then(evaluate) {
            Some(value) => self.node(ExprKind::Constant(value), ty, span),
            None => self.node(ExprKind::Binary(op, left, right), ty, span),
        }
    }

    pub(super) fn conditional_node(
        &self,
        condition: &'a Expr<'a>,
        then: &'a Expr<'a>,
        otherwise: &'a Expr<'a>,
        span: Span,
    ) -> &'a Expr<'a> {
        match condition.as_constant() {
            Some(known) => self.read_only(if known.to_bool() { then } else { otherwise }),
            None => {
                let facts = then.facts & otherwise.facts & Facts::LITERAL;
                self.node_with(ExprKind::Conditional(condition, then, otherwise), then.ty, span, facts)
            }
        }
    }

    /// A literal without a suffix. It holds 64 bits, and has the type that it takes where nothing else decides.
    pub(super) fn literal(&self, value: Constant, span: Span) -> &'a Expr<'a> {
        let scalar = match value.to_int() {
            _ if value.scalar().is_float() => Scalar::F32,
            integer if i32::try_from(integer).is_ok() => Scalar::I32,
            integer if u32::try_from(integer).is_ok() => Scalar::U32,
            _ => value.scalar(),
        };
        self.node_with(ExprKind::Constant(value), self.types.scalar(scalar), span, Facts::LITERAL)
    }
}

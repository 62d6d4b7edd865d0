//! The operators on variadic packs.

use crate::check::name::Item;
use crate::check::node::Prelude;
use crate::check::tree::{Expr, ExprKind, Facts, Pending};
use crate::check::walk::Node;
use crate::check::{Checker, codes};
use crate::source::Span;
use crate::syntax::ast;
use crate::types::{BinaryOp, Portion, Ty, TyKind};

impl<'a> Checker<'a> {
    /// `each x` and `expand x`, of types and of values.
    pub(in crate::check) fn pack_operator(
        &mut self,
        op: ast::UnaryOp,
        operand: &'a ast::Expr<'a>,
        span: Span,
    ) -> Item<'a> {
        match (op, self.resolve(operand)) {
            (_, item) if item.is_error() => item,
            (ast::UnaryOp::Each, Item::Value(value)) => match (value.kind, value.ty.kind()) {
                (ExprKind::Pending(&Pending::Value(pack)), _) if pack.is_pack() => {
                    let member = self.each_type(pack);
                    Item::Value(self.pending(Pending::Value(member), value.ty, span))
                }
                (_, kind) if value.ty.is_pack() || matches!(kind, TyKind::Tuple(_)) => {
                    let pack = if let TyKind::Tuple(members) = kind { self.pack_type(members) } else { value.ty };
                    let ty = self.each_type(pack);
                    Item::Value(self.part(ExprKind::Pending(self.alloc(Pending::Each(value))), value, ty, span))
                }
                _ => Item::Value(self.bad_expr(
                    codes::OPERANDS,
                    span,
                    format!("`each` needs a pack or a tuple, not `{}`", value.ty),
                )),
            },
            (_, Item::Value(pattern)) => Item::Value(self.expand_value(pattern, span)),
            (_, item) => {
                let ty = self.expect_type(item, operand.span);
                Item::Type(match op {
                    ast::UnaryOp::Each if ty.is_pack() => self.each_type(ty),
                    ast::UnaryOp::Expand if ty.first_pack().is_some() => self.expansion(ty),
                    _ => self.bad_type(codes::OPERANDS, span, format!("`{ty}` has no pack to go through")),
                })
            }
        }
    }

    fn expand_value(&mut self, pattern: &'a Expr<'a>, span: Span) -> &'a Expr<'a> {
        let mut pack = None;
        Node::Expr(pattern).for_each_expr(&mut |part| {
            pack = pack.or_else(|| match part.kind {
                ExprKind::Pending(&Pending::Each(whole)) => Some(whole.ty),
                ExprKind::Pending(&(Pending::Value(ty) | Pending::Is(_, ty, _))) => ty.first_pack(),
                ExprKind::Call(&callee, _) => callee.arguments.iter().find_map(|argument| argument.first_pack()),
                _ => part.ty.first_pack(),
            });
        });
        let Some(pack) = pack else {
            return self.bad_expr(codes::OPERANDS, span, "`expand` needs an `each` inside it");
        };
        let pattern = self.settled(pattern);
        let ty = match pattern.ty.first_pack() {
            _ if pattern.ty.is_void() => pattern.ty,
            Some(_) => self.expansion(pattern.ty),
            None => {
                self.expansion(self.types.intern(TyKind::Repeat(pattern.ty, self.types.intern(TyKind::Each(pack)))))
            }
        };
        let facts = pattern.facts & Facts::MUTABLE;
        self.node_with(ExprKind::Pending(self.alloc(Pending::Expand(pattern, pack))), ty, span, facts)
    }

    /// `__first(x)` and its kin, of types and of values.
    pub(in crate::check) fn portion_operator(
        &mut self,
        portion: Portion,
        operand: &'a ast::Expr<'a>,
        span: Span,
    ) -> Item<'a> {
        match self.resolve(operand) {
            Item::Value(&Expr { kind: ExprKind::Pending(&Pending::Value(pack)), ty, .. }) if pack.is_pack() => {
                let part = self.checked_portion(portion, pack, span);
                Item::Value(self.argument_value(part, ty, span))
            }
            Item::Value(whole) => {
                let ty = self.checked_portion(portion, whole.ty, span);
                Item::Value(self.pending(Pending::Portion(portion, whole), ty, span))
            }
            item => {
                let whole = self.expect_type(item, operand.span);
                Item::Type(self.checked_portion(portion, whole, span))
            }
        }
    }

    fn checked_portion(&mut self, portion: Portion, whole: Ty<'a>, span: Span) -> Ty<'a> {
        let name = portion.name();
        if whole.has_error() {
            whole
        } else if !whole.is_pack() && !matches!(whole.kind(), TyKind::Tuple(_)) {
            self.bad_type(codes::OPERANDS, span, format!("`{name}` needs a pack or a tuple, not `{whole}`"))
        } else if !portion.is_pack() && self.may_be_empty(whole) {
            self.bad_type(
                codes::OPERANDS,
                span,
                format!("`{name}` needs a pack that is not empty; add `where nonempty(…)`"),
            )
        } else {
            self.portion_of(portion, whole)
        }
    }

    fn may_be_empty(&mut self, pack: Ty<'a>) -> bool {
        let count = self.count_of(pack);
        let is_filled = self.types.arithmetic(BinaryOp::NotEqual, count, self.types.int(0));
        let has_member = matches!(pack.kind(), TyKind::Pack(parts) | TyKind::Tuple(parts) if parts.iter().any(|part| !part.is_pack()));
        !has_member
            && [count, is_filled]
                .into_iter()
                .all(|fact| self.with_equalities(fact).as_int().is_none_or(|value| value == 0))
    }

    pub(in crate::check) fn portion_of(&self, portion: Portion, whole: Ty<'a>) -> Ty<'a> {
        match whole.kind() {
            TyKind::Tuple(parts) if portion.is_pack() => {
                self.tuple_type(&[self.portion_of(portion, self.pack_type(parts))])
            }
            TyKind::Tuple(parts) => self.portion_of(portion, self.pack_type(parts)),
            TyKind::Pack(parts) => {
                let end =
                    if matches!(portion, Portion::First | Portion::AllButFirst) { parts.first() } else { parts.last() };
                match end {
                    Some(end) if end.is_pack() => self.types.intern(TyKind::Portion(portion, whole)),
                    _ if portion.is_pack() => self.pack_type(portion.of(parts)),
                    _ => end.copied().unwrap_or(self.types.error()),
                }
            }
            _ => self.types.intern(TyKind::Portion(portion, whole)),
        }
    }

    /// The same of a value whose members are known.
    pub(in crate::check) fn portion_of_value(
        &mut self,
        portion: Portion,
        whole: &'a Expr<'a>,
        ty: Ty<'a>,
        span: Span,
    ) -> &'a Expr<'a> {
        let mut prelude = Prelude::new();
        let members = self.parts_of(whole, &mut prelude);
        let result = match portion.of(&members) {
            &[only] if !portion.is_pack() => only,
            members => self.construct(ty, members, span),
        };
        self.after(&prelude, result)
    }
}

//! Gives precedence to a flat list of binary operators, once it is known which parentheses hold types.

use crate::check::generic::Constraint;
use crate::check::name::Item;
use crate::check::node::Prelude;
use crate::check::tree::{Expr, Pending};
use crate::check::{Checker, codes};
use crate::source::Span;
use crate::syntax::ast::{self, BinaryOp};
use crate::types::{Ty, TyKind};

impl<'a> Checker<'a> {
    pub(in crate::check) fn chain(&mut self, first: &'a ast::Expr<'a>, links: &'a [ast::Link<'a>]) -> Item<'a> {
        let (first, links) = self.with_casts_grafted(first, links);
        let first = (self.resolve(first), first.span);
        self.climb(first, &mut { links }, 0).0
    }

    /// Applies the leading links to `left` for as long as they bind more tightly than `level`, and takes them off.
    fn climb(&mut self, mut left: (Item<'a>, Span), links: &mut &'a [ast::Link<'a>], level: u8) -> (Item<'a>, Span) {
        while let Some((link, rest)) = links.split_first().filter(|(link, _)| precedence(link.op) > level) {
            *links = rest;
            let mut right = (self.resolve(&link.operand), link.operand.span);
            if !rest.is_empty() {
                right = self.climb(right, links, precedence(link.op));
            }
            left = (self.apply_link(link, left, right), left.1.to(right.1));
        }
        left
    }

    fn apply_link(
        &mut self,
        link: &ast::Link<'a>,
        (left, left_span): (Item<'a>, Span),
        (right, right_span): (Item<'a>, Span),
    ) -> Item<'a> {
        let span = left_span.to(right_span);
        match link.op {
            BinaryOp::Is | BinaryOp::As => {
                let target = self.expect_type(right, right_span);
                Item::Value(self.type_test(link.op, left, target, span))
            }
            BinaryOp::BitAnd if left.is_type() && right.is_type() => {
                let sides = [self.expect_type(left, left_span), self.expect_type(right, right_span)];
                let parts: Vec<_> = sides
                    .iter()
                    .flat_map(|side| {
                        if let TyKind::Conjunction(parts) = side.kind() { parts } else { std::slice::from_ref(side) }
                    })
                    .copied()
                    .collect();
                Item::Type(self.conjunction(&parts))
            }
            op => {
                let (left, right) = (self.expect_value(left, left_span), self.expect_value(right, right_span));
                Item::Value(self.binary(op, left, right, span))
            }
        }
    }

    /// Rewrites `(T) - x` as a cast of `-x`.
    fn with_casts_grafted(
        &mut self,
        first: &'a ast::Expr<'a>,
        links: &'a [ast::Link<'a>],
    ) -> (&'a ast::Expr<'a>, &'a [ast::Link<'a>]) {
        let before = |position: usize| if position == 0 { first } else { &links[position - 1].operand };
        let mut is_cast =
            |position: usize| as_prefix(links[position].op).is_some() && self.ends_in_type(before(position));
        let casts: Vec<_> = (0..links.len()).filter(|&position| is_cast(position)).collect();
        if casts.is_empty() {
            return (first, links);
        }
        let mut kept = Vec::new();
        let mut carried = links[links.len() - 1].operand;
        for (position, link) in links.iter().enumerate().rev() {
            match as_prefix(link.op).filter(|_| casts.binary_search(&position).is_ok()) {
                Some(prefix) => {
                    let operand = ast::Expr {
                        kind: ast::ExprKind::Unary(prefix, self.alloc(carried)),
                        span: link.op_span.to(carried.span),
                    };
                    carried = self.grafted(before(position), self.alloc(operand));
                }
                None => kept.push(ast::Link { operand: std::mem::replace(&mut carried, *before(position)), ..*link }),
            }
        }
        kept.reverse();
        (self.alloc(carried), self.slice(&kept))
    }

    fn ends_in_type(&mut self, operand: &'a ast::Expr<'a>) -> bool {
        match operand.kind {
            ast::ExprKind::Unary(op, inner) => {
                !matches!(op, ast::UnaryOp::PostIncrement | ast::UnaryOp::PostDecrement) && self.ends_in_type(inner)
            }
            ast::ExprKind::Cast(_, inner) => self.ends_in_type(inner),
            ast::ExprKind::Paren(inner) => {
                may_be_type(inner) && self.quietly(|checker| checker.resolve(inner).is_type()) == Some(true)
            }
            _ => false,
        }
    }

    fn grafted(&self, ending_in_type: &'a ast::Expr<'a>, operand: &'a ast::Expr<'a>) -> ast::Expr<'a> {
        let kind = match ending_in_type.kind {
            ast::ExprKind::Unary(op, inner) => ast::ExprKind::Unary(op, self.alloc(self.grafted(inner, operand))),
            ast::ExprKind::Cast(ty, inner) => ast::ExprKind::Cast(ty, self.alloc(self.grafted(inner, operand))),
            _ => ast::ExprKind::Cast(ending_in_type, operand),
        };
        ast::Expr { kind, span: ending_in_type.span.to(operand.span) }
    }

    /// `x is T`, `x as T` and `T is U`.
    fn type_test(&mut self, op: BinaryOp, subject: Item<'a>, target: Ty<'a>, span: Span) -> &'a Expr<'a> {
        if subject.is_error() || target.has_error() {
            return self.error_expr(span);
        }
        if op == BinaryOp::Is && subject.is_type() {
            let ty = self.expect_type(subject, span);
            let is_optional = |clause: &Constraint<'a>| clause.kind == ast::ConstraintKind::MayConform;
            if target.is_dynamic()
                && ty.is_generic()
                && !self.context.module.is_library()
                && !self.conforms(ty, target)
                && !self.assumptions(ty).iter().any(is_optional)
            {
                return self.bad_expr(
                    codes::OPERANDS,
                    span,
                    format!("to ask whether `{ty}` conforms to `{target}`, add `where optional {ty} : {target}`"),
                );
            }
            return self.is_of_type(None, ty, target, span);
        }
        let value = self.expect_value(subject, span);
        if target.is_dynamic() && (op == BinaryOp::As || value.ty.is_dynamic() && !self.conforms(value.ty, target)) {
            return self.bad_expr(
                codes::OPERANDS,
                span,
                format!("the right side of `is` and `as` must be a concrete type, not the interface `{target}`"),
            );
        }
        if op == BinaryOp::Is {
            return self.is_of_type(Some(value), value.ty, target, span);
        }
        let mut prelude = Prelude::new();
        let value = self.reusable(self.settled(value), &mut prelude);
        let optional = self.optional_type(target);
        let holds = self.is_of_type(Some(value), value.ty, target, span);
        let some = self.some(optional, self.pending(Pending::Cast(value), target, span));
        self.after(&prelude, self.conditional_node(holds, some, self.zero(optional, span), span))
    }

    pub(in crate::check) fn is_of_type(
        &mut self,
        value: Option<&'a Expr<'a>>,
        ty: Ty<'a>,
        target: Ty<'a>,
        span: Span,
    ) -> &'a Expr<'a> {
        let is_unknown =
            ty.is_generic() || target.is_generic() || ty.is_dynamic() && !target.is_dynamic() && value.is_some();
        if is_unknown {
            return self.pending(Pending::Is(value, ty, target), self.types.bool(), span);
        }
        let same_representation =
            ty.as_numeric().zip(target.as_numeric()).is_some_and(|(a, b)| a.0.representation() == b.0 && a.1 == b.1);
        let holds = same_representation || self.conforms(ty, target);
        self.boolean(holds, span)
    }
}

fn precedence(op: BinaryOp) -> u8 {
    use BinaryOp::*;
    match op {
        Coalesce => 1,
        Or => 2,
        And => 3,
        BitOr => 4,
        BitXor => 5,
        BitAnd => 6,
        Equal | NotEqual => 7,
        Less | LessEqual | Greater | GreaterEqual | Is | As => 8,
        ShiftLeft | ShiftRight => 9,
        Add | Subtract => 10,
        Multiply | Divide | Remainder => 11,
    }
}

fn as_prefix(op: BinaryOp) -> Option<ast::UnaryOp> {
    match op {
        BinaryOp::Add => Some(ast::UnaryOp::Plus),
        BinaryOp::Subtract => Some(ast::UnaryOp::Negate),
        BinaryOp::Multiply => Some(ast::UnaryOp::Deref),
        BinaryOp::BitAnd => Some(ast::UnaryOp::AddressOf),
        _ => None,
    }
}

fn may_be_type(syntax: &ast::Expr<'_>) -> bool {
    use ast::ExprKind::*;
    match syntax.kind {
        Name(_) | Global(_) | Pointer(_) | Modified(..) => true,
        Member(base, ..) | Generic(base, _) | Index(base, _) => may_be_type(base),
        _ => false,
    }
}

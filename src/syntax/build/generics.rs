//! Actions for generic parameters and constraints.

use super::{Builder, Start, name_expression};
use crate::syntax::ast::*;

/// An item of the `<…>` after a declared name or `template`: a parameter, or an argument of a specialisation.
#[derive(Clone, Copy)]
pub(in crate::syntax) struct AngleItem<'a> {
    pub subject: Expr<'a>,
    /// Written `let N : int` or `int N`.
    pub is_value: bool,
    pub bound: Option<&'a Expr<'a>>,
    pub default: Option<&'a Expr<'a>>,
}

impl<'a> Builder<'_, 'a> {
    pub fn typed_angle_item(
        &mut self,
        words: Option<&'a [Ident<'a>]>,
        ty: Expr<'a>,
        name: Ident<'a>,
        default: Option<&'a Expr<'a>>,
    ) -> Start {
        let (mut subject, mut ty) = (name_expression(name), self.alloc(ty));
        match words {
            Some([word]) if word.name.as_str() == "each" => {
                subject.kind = ExprKind::Unary(UnaryOp::Each, self.alloc(subject))
            }
            Some(words) => ty = self.alloc(Expr { kind: ExprKind::Modified(words, ty), span: ty.span }),
            None => {}
        }
        self.angle_items.push(AngleItem { subject, is_value: true, bound: Some(ty), default })
    }

    pub(super) fn generic_parameters(&mut self, items: &[AngleItem<'a>]) -> &'a [GenericParameter<'a>] {
        let parameters: Vec<_> = items.iter().filter_map(|item| self.generic_parameter(item)).collect();
        self.alloc_slice(&parameters)
    }

    fn generic_parameter(&mut self, item: &AngleItem<'a>) -> Option<GenericParameter<'a>> {
        let (subject, is_pack) = match item.subject.kind {
            ExprKind::Unary(UnaryOp::Each, pack) => (pack, true),
            ExprKind::Modified(_, named) => (named, false),
            _ => (&item.subject, false),
        };
        let is_unnamed_value = self.rules.templates
            && !item.is_value
            && match item.subject.kind {
                ExprKind::Name(name) => !matches!(name.as_str(), "typename" | "class"),
                kind => matches!(kind, ExprKind::Generic(..) | ExprKind::Member(..) | ExprKind::Global(_)),
            };
        let (name, kind) = match subject.kind {
            _ if is_unnamed_value => (self.names.intern(""), GenericParameterKind::Value(Some(self.alloc(*subject)))),
            ExprKind::Name(name) if item.is_value => (name, GenericParameterKind::Value(item.bound)),
            ExprKind::Name(name) => (name, GenericParameterKind::Type(item.bound)),
            _ => {
                self.error(subject.span, "expected the name of a generic parameter");
                return None;
            }
        };
        Some(GenericParameter { name: Ident { name, span: subject.span }, kind, is_pack, default: item.default })
    }

    pub(super) fn generic_arguments(&self, items: &[AngleItem<'a>]) -> &'a [Expr<'a>] {
        self.arena.alloc_slice_fill_iter(items.iter().map(|item| item.subject))
    }

    pub(super) fn generics(
        &mut self,
        angles: Option<&[AngleItem<'a>]>,
        constraints: &'a [Constraint<'a>],
    ) -> &'a Generics<'a> {
        let is_template = self.rules.templates;
        let (parameters, specialization) = match angles {
            None => (&[][..], None),
            Some(items) if is_template => (&[][..], Some(self.generic_arguments(items))),
            Some(items) => (self.generic_parameters(items), None),
        };
        self.alloc(Generics { is_template, parameters, specialization, constraints })
    }

    pub fn conformance(&mut self, list: Start, subject: Expr<'a>, bounds: Start) -> Start {
        let (kind, subject) = match subject.kind {
            ExprKind::Modified([word], subject) if word.name.as_str() == "optional" => {
                (ConstraintKind::MayConform, *subject)
            }
            _ => (ConstraintKind::Conforms, subject),
        };
        let bounds = self.expressions.finish(bounds);
        self.constraints.append(list, Constraint { kind, subject, bounds })
    }

    /// `where T(U)`, or `where nonempty(P)`, which becomes `where (countof(P) != 0) == true`.
    pub fn applied_constraint(&mut self, list: Start, head: Expr<'a>, argument: Expr<'a>, is_implicit: bool) -> Start {
        if !matches!(head.kind, ExprKind::Name(name) if name.as_str() == "nonempty") {
            let kind = if is_implicit { ConstraintKind::Coerces } else { ConstraintKind::Converts };
            return self.constraint(list, kind, head, argument);
        }
        let node = |kind| Expr { kind, span: head.span };
        let countof = self.alloc(node(ExprKind::Name(self.names.intern("countof"))));
        let count = self.alloc(node(ExprKind::Call(countof, self.alloc_slice(&[argument]))));
        let zero = node(ExprKind::Integer(IntegerLiteral { value: 0, is_decimal: true, is_unsigned: false, longs: 0 }));
        let comparison = self.alloc_slice(&[Link { op: BinaryOp::NotEqual, op_span: head.span, operand: zero }]);
        self.constraint(
            list,
            ConstraintKind::Equals,
            node(ExprKind::Chain(count, comparison)),
            node(ExprKind::Bool(true)),
        )
    }

    pub fn constraint(&mut self, list: Start, kind: ConstraintKind, subject: Expr<'a>, other: Expr<'a>) -> Start {
        self.constraints.append(list, Constraint { kind, subject, bounds: self.alloc_slice(&[other]) })
    }
}

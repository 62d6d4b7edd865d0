//! The values that things have where the source gives none: `{}`, members' defaults and default arguments.

use crate::check::Checker;
use crate::check::node::Exprs;
use crate::check::tree::{Body, Expr, ExprKind, Pending};
use crate::check::walk::Node;
use crate::source::Span;
use crate::syntax::ast;
use crate::types::{DeclRef, Ty, TyKind};

impl<'a> Checker<'a> {
    /// What `{}` gives: the result of the constructor without arguments, else the members' defaults, else zero.
    pub(in crate::check) fn default_value(&mut self, ty: Ty<'a>, span: Span) -> &'a Expr<'a> {
        match ty.kind() {
            _ if ty.is_generic() => self.pending(Pending::Default, ty, span),
            TyKind::Struct(_) => match self.default_constructor(ty) {
                Some(constructor) => self.finish_call(constructor, None, &[], span),
                None => self.member_defaults(ty, span),
            },
            TyKind::Array(element, Some(length)) => {
                let value = self.default_value(element, span);
                if value.is_zero() {
                    self.zero(ty, span)
                } else {
                    self.construct(ty, &vec![value; length.as_int().unwrap_or(0) as usize], span)
                }
            }
            _ => self.zero(ty, span),
        }
    }

    pub(in crate::check) fn default_constructor(&mut self, ty: Ty<'a>) -> Option<DeclRef<'a>> {
        let constructors = self.find_members(ty, self.names.intern("__init"));
        self.best_overload(constructors, &[]).map(|(constructor, _)| constructor)
    }

    /// A struct as its constructors find it.
    pub(in crate::check) fn member_defaults(&mut self, ty: Ty<'a>, span: Span) -> &'a Expr<'a> {
        if !matches!(ty.kind(), TyKind::Struct(_)) {
            return self.zero(ty, span);
        }
        let values: Exprs<'a> = self
            .logical_members(ty)
            .into_iter()
            .map(|(declared, member)| self.member_default(declared, member, span))
            .collect();
        if values.iter().all(|value| value.is_zero()) { self.zero(ty, span) } else { self.struct_of(ty, &values, span) }
    }

    pub(in crate::check) fn member_default(
        &mut self,
        declared: Option<DeclRef<'a>>,
        ty: Ty<'a>,
        span: Span,
    ) -> &'a Expr<'a> {
        match declared.filter(|field| has_initializer(field.decl.syntax)) {
            Some(field) => self.initializer_use(field, span),
            None => self.default_value(ty, span),
        }
    }

    /// The value of a field's or a parameter's initialiser, at a place that relies on it.
    pub(in crate::check) fn initializer_use(&mut self, variable: DeclRef<'a>, span: Span) -> &'a Expr<'a> {
        let ty = self.variable_type(variable);
        let Some(function) = self.declared_initializer(variable.decl) else { return self.error_expr(span) };
        let mut is_closed = function.locals.is_empty() && matches!(function.body, Body::Statements(_));
        let value = self.initializer_value(variable.decl);
        value.inspect(|value| {
            Node::Expr(value).for_each_expr(&mut |part| {
                is_closed &= !part.ty.is_generic()
                    && !matches!(
                        part.kind,
                        ExprKind::Pending(_) | ExprKind::Global(_) | ExprKind::Call(..) | ExprKind::Accessor(_)
                    )
            })
        });
        match value.filter(|_| is_closed) {
            Some(value) => self.moved_to(value, span),
            None => self.node(ExprKind::Call(self.alloc(variable), &[]), ty, span),
        }
    }

    /// What a Slang variable without an initialiser starts with, if anything.
    pub(in crate::check) fn implicit_initial_value(&mut self, ty: Ty<'a>, span: Span) -> Option<&'a Expr<'a>> {
        let is_users = matches!(ty.kind(), TyKind::Struct(reference) if !reference.decl.is_library());
        if self.rules().zero_initialize && ty.builtin().is_none() {
            return Some(self.default_value(ty, span));
        }
        let constructor = (self.rules().constructors && is_users).then(|| self.default_constructor(ty))??;
        Some(self.finish_call(constructor, None, &[], span))
    }
}

impl Expr<'_> {
    fn is_zero(&self) -> bool {
        matches!(self.kind, ExprKind::Zero) || self.as_constant().is_some_and(|constant| constant.bits() == 0)
    }
}

pub(in crate::check) fn has_initializer(syntax: &ast::Decl<'_>) -> bool {
    matches!(syntax.kind, ast::DeclKind::Variable(variable) if variable.initializer.is_some())
}

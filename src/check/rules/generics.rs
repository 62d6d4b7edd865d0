//! Rules for generic parameters, their constraints, and overriding.

use crate::check::declaration::has_body;
use crate::check::generic::is_layout_of_extended_matrix;
use crate::check::{Checker, codes};
use crate::syntax::ast::{self, ConstraintKind};
use crate::types::{Decl, DeclKind, DeclRef, Ty, TyKind};

impl<'a> Checker<'a> {
    pub(super) fn check_generics(&mut self, decl: &'a Decl<'a>, generics: &'a ast::Generics<'a>) {
        let constraints = self.constraints(decl);
        let memo = *self.memo(decl);
        let own = &memo.identity[memo.identity.len().saturating_sub(memo.parameters.len())..];
        if let Some(late) =
            generics.parameters.iter().skip_while(|parameter| !parameter.is_pack).find(|parameter| !parameter.is_pack)
        {
            self.error(codes::GENERIC_ARGUMENTS, late.name.span, "a parameter that is no pack cannot follow a pack");
        }
        for (position, written) in generics.parameters.iter().enumerate() {
            if generics.parameters[..position].iter().any(|earlier| earlier.name.name == written.name.name) {
                self.error(
                    codes::REDECLARED,
                    written.name.span,
                    format!("`{}` is already declared", written.name.name),
                );
            }
            if matches!(written.kind, ast::GenericParameterKind::Value(_)) {
                self.value_parameter_type(decl, position);
            }
        }
        for clause in generics.constraints {
            let subject =
                self.within(decl, |checker| checker.quietly(|checker| checker.generic_argument(&clause.subject)));
            if clause.kind == ConstraintKind::Conforms
                && subject.is_some_and(|subject| !subject.is_generic() || subject.is_value())
            {
                self.error(
                    codes::GENERIC_ARGUMENTS,
                    clause.subject.span,
                    "a constraint must be about a type parameter",
                );
            }
        }
        if let Some(equality) = constraints.iter().find(|constraint| {
            constraint.kind == ConstraintKind::Equals && matches!(constraint.bound.kind(), TyKind::Conjunction(_))
        }) {
            let span = generics.constraints.last().map_or(decl.span(), |clause| clause.subject.span);
            self.error(
                codes::INVALID_TYPE,
                span,
                format!("no type is equal to `{}`; use `:` to ask for conformance", equality.bound),
            );
        }
        for (position, (written, &parameter)) in generics.parameters.iter().zip(own).enumerate() {
            let bounds = constraints
                .iter()
                .filter(|constraint| constraint.subject == parameter && constraint.kind == ConstraintKind::Conforms);
            let default = written
                .default
                .and_then(|_| self.default_argument(decl, position, memo.identity))
                .filter(|default| !default.is_generic());
            if let Some(broken) = bounds.into_iter().find(|constraint| {
                default
                    .is_some_and(|default| !constraint.bound.is_generic() && !self.conforms(default, constraint.bound))
            }) {
                self.error(
                    codes::GENERIC_ARGUMENTS,
                    written.name.span,
                    format!("the default of `{parameter}` does not conform to `{}`", broken.bound),
                );
            }
            let is_inferable = |ty: Ty<'a>| ty.mentions(parameter);
            if decl.kind == DeclKind::Extension
                && !is_inferable(self.target_type(decl))
                && !is_layout_of_extended_matrix(decl, written.name.name)
                && !constraints
                    .iter()
                    .any(|constraint| is_inferable(constraint.bound) || constraint.kind == ConstraintKind::Equals)
                && !self.target_type(decl).has_error()
            {
                self.error(
                    codes::GENERIC_ARGUMENTS,
                    written.name.span,
                    format!("nothing in this extension's type decides `{parameter}`"),
                );
            }
        }
    }

    /// A method that replaces an interface's default says so.
    pub(in crate::check) fn check_override(&mut self, conformer: &'a Decl<'a>, requirement: DeclRef<'a>) {
        if !has_body(requirement.decl) || requirement.decl.is_library() || requirement.decl.syntax.generics.is_some() {
            return;
        }
        let required: Vec<_> =
            self.signature(requirement).written_parameters().iter().map(|parameter| parameter.ty).collect();
        for &method in self.declarations.named(conformer, requirement.decl.name) {
            let is_same = method.kind == DeclKind::Function
                && self
                    .declared_signature(method)
                    .written_parameters()
                    .iter()
                    .map(|parameter| parameter.ty)
                    .eq(required.iter().copied());
            if is_same && !method.modifiers().has("override") {
                self.error(
                    codes::CONFORMANCE,
                    method.span(),
                    format!("`{}` replaces a default of its interface, so it needs `override`", method.name),
                );
            }
        }
    }
}

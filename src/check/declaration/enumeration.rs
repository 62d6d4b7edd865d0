//! Enums: their underlying types and the values of their cases.

use crate::check::tree::{Expr, ExprKind};
use crate::check::{Checker, codes};
use crate::source::Span;
use crate::syntax::ast;
use crate::types::{Constant, Decl, DeclRef, Scalar, Ty, TyKind};

impl<'a> Checker<'a> {
    /// Whether an enum's cases are named beside it.
    pub(in crate::check) fn is_unscoped(&self, decl: &Decl<'a>) -> bool {
        let ast::DeclKind::Enum(enumeration) = decl.syntax.kind else { return false };
        let is_plain = self.declarations.rules(decl.module).unscoped_enums || decl.name.as_str().is_empty();
        !enumeration.is_class && (is_plain || decl.attribute("UnscopedEnum").is_some())
    }

    pub(super) fn enum_type(&mut self, reference: DeclRef<'a>) -> Ty<'a> {
        let decl = reference.decl;
        let underlying = self.bases(decl).iter().find(|base| !base.is_dynamic());
        let scalar = match underlying.map(|base| (base, base.as_scalar())) {
            None => Scalar::I32,
            Some((_, Some(scalar))) if !scalar.is_float() => scalar,
            Some((base, _)) if base.has_error() => return *base,
            Some((base, _)) => {
                return self.bad_type(
                    codes::INVALID_TYPE,
                    decl.span(),
                    format!("an enum is stored as an integer, not as `{base}`"),
                );
            }
        };
        self.types.intern(TyKind::Enum(reference, scalar))
    }

    pub(in crate::check) fn enum_case(&mut self, case: DeclRef<'a>, span: Span) -> &'a Expr<'a> {
        let Some(owner) = case.decl.parent else { return self.error_expr(span) };
        let ty = self.enum_type(case.with_decl(owner));
        let (TyKind::Enum(_, scalar), Some(value)) = (ty.kind(), self.case_value(case.decl).as_int()) else {
            return self.error_expr(span);
        };
        // Inside its enum, a case is a plain number, so that later ones can be worked out from it.
        let ty = if self.context.decl.parent == Some(owner) { self.types.scalar(scalar) } else { ty };
        self.node(ExprKind::Constant(Constant::from_int(scalar, value.into())), ty, span)
    }

    pub(in crate::check) fn case_value(&mut self, case: &'a Decl<'a>) -> Ty<'a> {
        self.type_query(case, |checker| {
            let (ast::DeclKind::Variable(variable), Some(owner)) = (case.syntax.kind, case.parent) else {
                return checker.types.error();
            };
            if let Some(initializer) = variable.initializer {
                return checker
                    .constant_integer(initializer)
                    .map_or(checker.types.error(), |value| checker.types.int(value));
            }
            let cases = checker.members(owner);
            let is_flags = owner.attribute("Flags").is_some();
            let position = (case.index - cases[0].index) as usize;
            let Some(&previous) = cases[..position].last() else { return checker.types.int(is_flags.into()) };
            match checker.case_value(previous).as_int() {
                Some(value) if is_flags => checker.types.int(if value == 0 { 1 } else { value << 1 }),
                Some(value) => checker.types.int(value.wrapping_add(1)),
                None => checker.types.error(),
            }
        })
    }
}

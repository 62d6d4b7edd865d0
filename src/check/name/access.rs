//! Slang's access control: `private`, `internal` and `public`.

use crate::check::declaration::Query;
use crate::check::{Checker, codes};
use crate::diagnostics::Diagnostic;
use crate::source::Span;
use crate::syntax::ast;
use crate::types::{Decl, DeclKind};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::check) enum Visibility {
    Private,
    Internal,
    Public,
}

impl Visibility {
    pub fn name(self) -> &'static str {
        ["private", "internal", "public"][self as usize]
    }
}

impl<'a> Checker<'a> {
    pub(in crate::check) fn written_visibility(decl: &Decl<'a>) -> Option<Visibility> {
        decl.modifiers().words.iter().find_map(|word| match word.name.as_str() {
            "private" => Some(Visibility::Private),
            "internal" => Some(Visibility::Internal),
            "public" => Some(Visibility::Public),
            _ => None,
        })
    }

    pub(in crate::check) fn visibility(&self, decl: &Decl<'a>) -> Visibility {
        // A module that does not say `module` is from before access control, and hides only what it marks.
        let is_explicit = self.program.modules.get(decl.module.0 as usize).is_some_and(|module| module.is_explicit);
        if is_explicit {
            self.declared_visibility(decl)
        } else {
            Self::written_visibility(decl).unwrap_or(Visibility::Public)
        }
    }

    /// The visibility that a declaration has under access control.
    pub(in crate::check) fn declared_visibility(&self, decl: &Decl<'a>) -> Visibility {
        let (Some(module), Some(owner)) = (self.program.modules.get(decl.module.0 as usize), decl.parent) else {
            return Visibility::Public;
        };
        Self::written_visibility(decl).unwrap_or_else(|| match owner.kind {
            _ if decl.kind == DeclKind::Namespace => Visibility::Public,
            DeclKind::Interface | DeclKind::Enum | DeclKind::Property | DeclKind::Buffer => {
                self.declared_visibility(owner)
            }
            DeclKind::Struct
                if module.version >= 2026 || owner.parent.is_some_and(|outer| outer.kind == DeclKind::Buffer) =>
            {
                self.declared_visibility(owner).max(Visibility::Internal)
            }
            _ => Visibility::Internal,
        })
    }

    pub(in crate::check) fn is_accessible(&self, decl: &Decl<'a>) -> bool {
        if !self.rules().access_control || self.context.module.is_library() || self.context.sees_private {
            return true;
        }
        match self.visibility(decl) {
            Visibility::Public => true,
            Visibility::Internal => decl.module == self.context.module,
            Visibility::Private => {
                let owner = decl.parent.and_then(|owner| self.extended_declaration(owner));
                owner.is_none_or(|owner| {
                    self.context.decl.ancestors().any(|scope| self.extended_declaration(scope) == Some(owner))
                })
            }
        }
    }

    /// The type whose private members a scope shares.
    fn extended_declaration(&self, scope: &'a Decl<'a>) -> Option<&'a Decl<'a>> {
        match self.memo(scope).ty {
            Query::Done(target) if scope.kind == DeclKind::Extension => target.declaration().map(|target| target.decl),
            _ => Some(scope),
        }
    }

    pub(in crate::check) fn check_access(&mut self, decl: &'a Decl<'a>, span: Span) {
        if !decl.is_library() && !self.is_accessible(decl) {
            let message = format!("`{}` is {}, so it cannot be used here", decl.name, self.visibility(decl).name());
            self.report(Self::label_declaration(
                Diagnostic::new(codes::INACCESSIBLE, span, message),
                decl,
                "declared here",
            ));
        }
        if !decl.is_library() && !decl.modifiers().attributes.is_empty() {
            self.check_retirement(decl, span);
        }
    }

    /// Reports a use of what `[deprecated]` or `[RemovedSince]` marks.
    fn check_retirement(&mut self, decl: &'a Decl<'a>, span: Span) {
        let reason = |attribute: &ast::Attribute<'a>| match attribute.arguments.last().map(|last| last.kind) {
            Some(ast::ExprKind::String(text)) => format!(": {text}"),
            _ => String::new(),
        };
        if let Some(removal) = decl.attribute("RemovedSince")
            && let Some(version) = removal
                .arguments
                .first()
                .and_then(|version| self.within(decl, |checker| checker.constant_integer(version)))
            && version <= self.language_version().into()
        {
            self.error(
                codes::INACCESSIBLE,
                span,
                format!("`{}` was removed in version {version}{}", decl.name, reason(removal)),
            );
        } else if let Some(deprecation) = decl.attribute("deprecated") {
            self.error(codes::DEPRECATED, span, format!("`{}` is deprecated{}", decl.name, reason(deprecation)));
        }
    }
}

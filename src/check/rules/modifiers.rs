//! Which modifiers may stand where, and which beside which.

use crate::check::{Checker, codes};
use crate::syntax::ast;
use crate::types::{Decl, DeclKind, TyKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Site {
    Global,
    Member,
    Local,
    Parameter,
    Function,
    Type,
}

/// A declaration may have one word of each group.
const EXCLUSIVE: [&[&str]; 6] = [
    &["private", "internal", "public"],
    &["static", "uniform"],
    &["out", "inout", "__ref", "__constref"],
    &["nointerpolation", "linear"],
    &["nointerpolation", "noperspective"],
    &["dyn", "some"],
];

impl Site {
    fn takes(self, word: &str, is_static: bool) -> bool {
        use Site::*;
        match word {
            "static" => self != Type,
            "in" | "out" | "inout" => matches!(self, Global | Parameter),
            "__ref" | "__constref" => self == Parameter,
            "uniform" => matches!(self, Global | Member | Parameter),
            "groupshared" => matches!(self, Global | Parameter) || is_static && self != Function,
            "inline" | "override" => self == Function,
            "dyn" => self != Function,
            "extern" | "export" | "public" | "private" | "internal" => self != Local,
            _ => true,
        }
    }

    fn description(self) -> &'static str {
        ["a global variable", "a field", "a local variable", "a parameter", "a function", "a type"][self as usize]
    }
}

impl<'a> Checker<'a> {
    pub(super) fn check_modifiers(&mut self, decl: &'a Decl<'a>) {
        let (modifiers, Some(owner)) = (decl.modifiers(), decl.parent) else { return };
        if modifiers.words.is_empty() && decl.kind != DeclKind::Alias
            || !self.declarations.rules(decl.module).strict_declarations
        {
            return;
        }
        let site = match decl.kind {
            DeclKind::Variable | DeclKind::Buffer if owner.kind == DeclKind::Namespace => Site::Global,
            DeclKind::Variable => Site::Member,
            DeclKind::Function | DeclKind::Property => Site::Function,
            _ => Site::Type,
        };
        self.check_modifier_words(decl.syntax, site);
        let is_volatile = |words: &[ast::Ident<'a>]| words.iter().any(|word| word.name.as_str() == "volatile");
        let fault = match decl.syntax.kind {
            _ if modifiers.has("private") && matches!(owner.kind, DeclKind::Namespace | DeclKind::Interface) => {
                "only a member of a struct can be `private`"
            }
            ast::DeclKind::Alias(ast::Expr { kind: ast::ExprKind::Modified(words, _), .. }) if is_volatile(words) => {
                "a type cannot be `volatile`; use `Atomic<T>`"
            }
            _ if is_volatile(modifiers.words) && (decl.kind == DeclKind::Alias || self.version_of(decl) >= 2026) => {
                "`volatile` is not allowed here; use `Atomic<T>`"
            }
            ast::DeclKind::Variable(_)
                if (modifiers.has("globallycoherent") || modifiers.has("coherent"))
                    && matches!(self.declared_type(decl).kind(), TyKind::Pointer(..)) =>
            {
                "a pointer cannot be coherent; use `loadCoherent` and `storeCoherent`"
            }
            _ => return,
        };
        self.error(codes::INVALID_DECLARATION, decl.place(), fault);
    }

    pub(in crate::check) fn check_local_modifiers(&mut self, syntax: &ast::Decl<'a>) {
        let is_c_pointer = matches!(
            syntax.kind,
            ast::DeclKind::Variable(ast::Variable { ty: Some(ast::Expr { kind: ast::ExprKind::Pointer(_), .. }), .. })
        );
        for word in syntax.modifiers.words {
            let message = match word.name.as_str() {
                "const" | "constexpr" if is_c_pointer => {
                    "`const T*` is ambiguous; write `Ptr<T, Access.Read>` or `const Ptr<T>`"
                }
                "globallycoherent" if is_c_pointer => "a pointer cannot be coherent",
                _ => continue,
            };
            self.error(codes::INVALID_DECLARATION, word.span, message);
        }
        if !syntax.modifiers.attributes.is_empty() {
            self.check_local_attributes(syntax.modifiers.attributes);
        }
        self.check_modifier_words(syntax, Site::Local);
    }

    pub(super) fn check_modifier_words(&mut self, syntax: &ast::Decl<'a>, site: Site) {
        let words = syntax.modifiers.words;
        for (position, word) in words.iter().enumerate() {
            let text = word.name.as_str();
            let excludes = |other: &&ast::Ident<'a>| {
                let other = other.name.as_str();
                EXCLUSIVE.iter().any(|group| group.contains(&text) && group.contains(&other))
                    || other == text && self.declarations.rules(self.context.module).strict_declarations
            };
            let message = match words[..position].iter().find(excludes) {
                Some(other) if other.name == word.name => format!("`{text}` is given twice"),
                Some(other) => format!("`{text}` cannot stand with `{}`", other.name),
                None if site.takes(text, syntax.modifiers.has("static")) => continue,
                None => format!("{} cannot be `{text}`", site.description()),
            };
            self.error(codes::INVALID_DECLARATION, word.span, message);
        }
    }
}

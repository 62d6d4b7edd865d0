//! What may inherit from what, what `override` needs, and what a `dyn` interface forbids.

use crate::check::{Checker, codes};
use crate::types::{Decl, DeclKind, Ty, TyKind};

/// The version of Slang from which structs have no bases, and `dyn` has its rules.
const STRICT_VERSION: u16 = 2026;

impl<'a> Checker<'a> {
    pub(super) fn check_inheritance(&mut self, decl: &'a Decl<'a>) {
        let fault = match decl.kind {
            DeclKind::Struct | DeclKind::Interface | DeclKind::Extension | DeclKind::Enum => self.base_fault(decl),
            DeclKind::Function if decl.modifiers().has("override") && !self.overrides_something(decl) => {
                Some(format!("`{}` is marked `override`, but no interface of its type has it", decl.name))
            }
            _ => None,
        };
        let fault = fault
            .or_else(|| (self.version_of(decl) >= STRICT_VERSION).then(|| self.dyn_fault(decl))?.map(str::to_owned));
        if let Some(fault) = fault {
            self.error(codes::INVALID_DECLARATION, decl.place(), fault);
        }
    }

    fn base_fault(&mut self, decl: &'a Decl<'a>) -> Option<String> {
        let is_strict = self.declarations.rules(decl.module).strict_declarations;
        if decl.kind == DeclKind::Extension {
            let target = self.target_type(decl);
            if matches!(target.kind(), TyKind::Parameter(..)) && self.constraints(decl).is_empty() {
                return Some(format!("`{target}` is every type; constrain it, as in `extension<T : I> T`"));
            }
        }
        let (position, base) = self.bases(decl).iter().enumerate().rfind(|(_, base)| !base.is_dynamic())?;
        let is_users_struct = matches!(base.kind(), TyKind::Struct(named) if named.decl.builtin.is_none());
        Some(match decl.kind {
            DeclKind::Interface | DeclKind::Extension if is_strict => format!("`{base}` is no interface"),
            DeclKind::Struct if !is_users_struct && is_strict => format!("nothing can inherit from `{base}`"),
            DeclKind::Struct if self.version_of(decl) >= STRICT_VERSION => {
                "a struct cannot inherit from a struct in this version of Slang".to_owned()
            }
            _ if position > 0 && is_strict => {
                format!("`{base}` is no interface, so it must come first, and only one such may")
            }
            _ => return None,
        })
    }

    fn overrides_something(&mut self, method: &'a Decl<'a>) -> bool {
        let Some(this) = method.parent.and_then(|owner| self.self_type(owner)) else { return false };
        let supertypes = self.within(method, |checker| checker.supertypes(this));
        supertypes
            .iter()
            .filter_map(|supertype| supertype.declaration())
            .any(|base| !self.own_members(base.decl, method.name).is_empty())
    }

    fn dyn_fault(&mut self, decl: &'a Decl<'a>) -> Option<&'static str> {
        let is_dyn = |decl: &Decl<'a>| decl.kind == DeclKind::Interface && decl.modifiers().has("dyn");
        let names_dyn = |ty: &Ty<'a>| ty.declaration().is_some_and(|named| is_dyn(named.decl));
        let (owner, is_generic) = (decl.parent?, !self.memo(decl).parameters.is_empty());
        let is_in_conformer = owner.kind == DeclKind::Struct && self.bases(owner).iter().any(names_dyn);
        let is_open = |ty: Ty<'a>| {
            matches!(ty.kind(), TyKind::Array(_, None)) || ty.builtin().is_some_and(|(builtin, _)| builtin.is_opaque())
        };
        Some(match decl.kind {
            DeclKind::Interface if is_dyn(decl) && is_generic => "a `dyn` interface cannot be generic",
            DeclKind::Interface if is_dyn(decl) && !self.bases(decl).iter().all(names_dyn) => {
                "a `dyn` interface can only inherit from `dyn` ones"
            }
            DeclKind::AssociatedType if is_dyn(owner) => "a `dyn` interface cannot have an associated type",
            DeclKind::Function
                if is_dyn(owner)
                    && (is_generic
                        || decl.attribute("mutating").is_some()
                        || decl.attribute("Differentiable").is_some()) =>
            {
                "a method of a `dyn` interface cannot be generic, mutating or differentiable"
            }
            DeclKind::Extension if self.bases(decl).iter().any(names_dyn) => {
                "an extension cannot conform to a `dyn` interface"
            }
            DeclKind::Struct if is_generic && self.bases(decl).iter().any(names_dyn) => {
                "a generic type cannot conform to a `dyn` interface"
            }
            DeclKind::Variable if is_in_conformer && !decl.modifiers().has("static") => {
                let ty = self.declared_type(decl);
                self.holds(ty, &is_open).then_some("a type that conforms to a `dyn` interface holds only plain data")?
            }
            _ => return None,
        })
    }
}

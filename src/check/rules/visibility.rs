//! Nobody may see a declaration who cannot see its owner, or the types in it.

use crate::check::name::Visibility;
use crate::check::{Checker, codes};
use crate::types::{Decl, DeclKind};
use rustc_hash::FxHashSet;

impl<'a> Checker<'a> {
    pub(super) fn check_visibility(&mut self, decl: &'a Decl<'a>) {
        let is_explicit = self.program.modules.get(decl.module.0 as usize).is_some_and(|module| module.is_explicit);
        let written = Self::written_visibility(decl);
        if !is_explicit && written.is_none() || !self.declarations.rules(decl.module).access_control {
            return;
        }
        if let Some(owner) = decl
            .parent
            .filter(|owner| matches!(owner.kind, DeclKind::Struct | DeclKind::Interface | DeclKind::Extension))
            && written == Some(Visibility::Public)
            && self.declared_visibility(owner) < Visibility::Public
        {
            self.error(
                codes::INACCESSIBLE,
                decl.place(),
                format!("`{}` is public, but what it is a member of is not", decl.name),
            );
        }
        self.check_exposure(decl);
    }

    fn check_exposure(&mut self, decl: &'a Decl<'a>) {
        let scopes = decl.ancestors().filter(|scope| scope.kind != DeclKind::Extension);
        let visibility = scopes.map(|scope| self.declared_visibility(scope)).min().unwrap_or(Visibility::Public);
        let mut waiting = match decl.kind {
            DeclKind::Variable => vec![self.declared_type(decl)],
            DeclKind::Alias => vec![self.target_type(decl)],
            DeclKind::Function if decl.parent.is_some_and(|owner| owner.kind != DeclKind::Property) => {
                let signature = self.declared_signature(decl);
                signature.written_parameters().iter().map(|parameter| parameter.ty).chain([signature.result]).collect()
            }
            _ => return,
        };
        let seen_as = |checker: &Self, named: &Decl<'a>| {
            if named.module == decl.module { checker.declared_visibility(named) } else { checker.visibility(named) }
        };
        let mut seen = FxHashSet::default();
        while let Some(ty) = waiting.pop() {
            if ty.declaration().is_some_and(|named| seen_as(self, named.decl) < visibility) {
                let message = format!("`{}` is {}, but `{ty}` is less visible", decl.name, visibility.name());
                return self.error(codes::INACCESSIBLE, decl.span(), message);
            }
            ty.kind().for_each_part(|part| waiting.extend(seen.insert(part).then_some(part)));
        }
    }
}

//! Matches written generic arguments to parameters, and fills in defaults.

use crate::check::{Checker, codes};
use crate::source::{Name, Span};
use crate::syntax::ast;
use crate::types::{Decl, DeclKind, DeclRef, Ty, TyKind};
use smallvec::SmallVec;

pub(in crate::check) type Arguments<'a> = SmallVec<[Option<Ty<'a>>; 4]>;

impl<'a> Checker<'a> {
    /// The type that a generic type, or a template, gives for its own arguments.
    pub(in crate::check) fn apply_type_arguments(
        &mut self,
        generic: DeclRef<'a>,
        written: &[Ty<'a>],
        span: Span,
    ) -> Ty<'a> {
        self.applied_reference(generic, written, span).map_or(self.types.error(), |reference| {
            match self.is_template(reference.decl) {
                true if reference.decl.kind == DeclKind::Struct => self.types.intern(TyKind::Struct(reference)),
                false if self.memo(reference.decl).instantiation.is_some() => self.instantiated_type(reference),
                _ => self.named_type(reference),
            }
        })
    }

    pub(in crate::check) fn applied_reference(
        &mut self,
        generic: DeclRef<'a>,
        written: &[Ty<'a>],
        span: Span,
    ) -> Option<DeclRef<'a>> {
        let decl = generic.decl;
        let name = decl.name;
        let given = self
            .distribute_arguments(decl, written)
            .map_err(|why| self.error(codes::GENERIC_ARGUMENTS, span, format!("`{name}` {why}")))
            .ok()?;
        let mut all = generic.arguments.to_vec();
        for (position, argument) in given.into_iter().enumerate() {
            let Some(argument) = argument.or_else(|| self.default_argument(decl, position, &all)) else {
                let parameter = self.memo(decl).parameters[position].name;
                self.error(
                    codes::GENERIC_ARGUMENTS,
                    span,
                    format!("`{name}` needs an argument for its parameter `{parameter}`"),
                );
                return None;
            };
            all.push(argument);
        }
        let reference = DeclRef { decl, arguments: self.slice(&all) };
        if !self.is_template(decl) {
            return self.check_constraints(reference, span).then_some(reference);
        }
        if reference.is_generic() {
            return Some(reference);
        }
        self.instantiate_template(decl, reference.arguments, span).map(DeclRef::plain)
    }

    /// One argument for each parameter, where one was written. The error completes a sentence about the generic.
    pub(in crate::check) fn distribute_arguments(
        &mut self,
        decl: &'a Decl<'a>,
        written: &[Ty<'a>],
    ) -> Result<Arguments<'a>, String> {
        let parameters = decl.syntax.generics.map_or(&[][..], |generics| generics.parameters);
        let packs = parameters.iter().filter(|parameter| parameter.is_pack).count();
        let per_pack = written.len().saturating_sub(parameters.len() - packs).checked_div(packs).unwrap_or(0);
        let mut rest = written;
        let mut given = Arguments::new();
        for parameter in parameters {
            let (taken, after) = rest.split_at(if parameter.is_pack { per_pack } else { 1 }.min(rest.len()));
            rest = after;
            let wants_value = matches!(parameter.kind, ast::GenericParameterKind::Value(_));
            if let Some(wrong) = taken
                .iter()
                .find(|argument| argument.is_value() != wants_value && !matches!(argument.kind(), TyKind::Pack(_)))
            {
                let wanted = if wants_value { "a value" } else { "a type" };
                return Err(format!("takes {wanted} for `{}`, not `{wrong}`", parameter.name.name));
            }
            given.push(if parameter.is_pack && !taken.is_empty() {
                Some(self.pack_type(taken))
            } else {
                taken.first().copied()
            });
        }
        match rest {
            [] => Ok(given),
            _ => Err(format!("takes at most {} generic arguments, but {} were given", parameters.len(), written.len())),
        }
    }

    /// The default of a generic parameter, given the arguments before it. A pack's is the empty one.
    pub(in crate::check) fn default_argument(
        &mut self,
        decl: &'a Decl<'a>,
        position: usize,
        earlier: &[Ty<'a>],
    ) -> Option<Ty<'a>> {
        let written = decl.syntax.generics?.parameters[position];
        if written.is_pack {
            return Some(self.pack_type(&[]));
        }
        if is_layout_of_extended_matrix(decl, written.name.name) {
            return Some(self.types.int(0));
        }
        let syntax = written.default?;
        if self.is_template(decl) {
            let scope = self.template_scope(decl, decl.parent?, self.slice(earlier), syntax.span);
            return self.within(scope, |checker| checker.quietly(|checker| checker.template_argument(syntax)));
        }
        let compute = |checker: &mut Self| {
            checker.context.decl = decl;
            checker.in_header(|checker| checker.generic_argument(syntax))
        };
        let asked = self.memo(decl).parameters[position];
        let default = self.query(asked, |it| &mut it.rare_memo_mut(asked).default, compute)?;
        Some(self.substitute(default, earlier))
    }
}

/// The `L` of `extension matrix<T, R, C, L>`. A layout is no part of a matrix's type, so nothing decides it.
pub(in crate::check) fn is_layout_of_extended_matrix<'a>(decl: &Decl<'a>, parameter: Name<'a>) -> bool {
    let ast::DeclKind::Record(&ast::Record { target: Some(target), .. }) = decl.syntax.kind else { return false };
    let ast::ExprKind::Generic(head, [_, _, _, layout]) = target.kind else { return false };
    matches!((head.kind, layout.kind), (ast::ExprKind::Name(head), ast::ExprKind::Name(layout)) if head.as_str() == "matrix" && layout == parameter)
}

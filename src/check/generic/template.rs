//! HLSL templates. Each set of arguments makes a declaration of its own, which is checked like any other.

use super::Inference;
use crate::check::{Checker, codes};
use crate::diagnostics::{self, Diagnostic};
use crate::source::Span;
use crate::syntax::ast::{self, ExprKind, GenericParameterKind};
use crate::types::{Decl, DeclKind, DeclRef, List, Ty};

/// How deeply instantiations may start one another.
const MAX_DEPTH: u32 = 1024;

/// What a declaration is an instance of.
pub(in crate::check) struct Instantiation<'a> {
    /// The template or specialisation whose syntax it has, and the arguments of that.
    pub template: &'a Decl<'a>,
    pub arguments: &'a [Ty<'a>],
    /// The template that was named, and the arguments of that.
    pub primary: &'a Decl<'a>,
    pub primary_arguments: &'a [Ty<'a>],
    /// Where it was first needed, and in which declaration.
    pub span: Span,
    user: &'a Decl<'a>,
    depth: u32,
}

impl<'a> Checker<'a> {
    pub fn is_template(&self, decl: &Decl<'a>) -> bool {
        decl.syntax.generics.is_some_and(|generics| generics.is_template) && self.memo(decl).instantiation.is_none()
    }

    pub(in crate::check) fn instantiate_template(
        &mut self,
        primary: &'a Decl<'a>,
        arguments: &'a [Ty<'a>],
        span: Span,
    ) -> Option<&'a Decl<'a>> {
        let key = DeclRef { decl: primary, arguments };
        if let Some(&known) = self.relations.templates.get(&key) {
            return known;
        }
        if self.enclosing_instantiation(self.context.decl).is_some_and(|outer| outer.depth >= MAX_DEPTH) {
            self.error(
                diagnostics::LIMIT,
                span,
                format!("templates are instantiated more than {MAX_DEPTH} levels deep"),
            );
            return None;
        }
        let chosen = self.best_specialization(primary, arguments).unwrap_or(key);
        let instance = self.template_scope(chosen.decl, primary.parent?, chosen.arguments, span);
        if let Some(made) = self.memo(instance).instantiation {
            self.memo_mut(instance).instantiation =
                Some(self.alloc(Instantiation { primary, primary_arguments: arguments, ..*made }));
        }
        self.relations.templates.insert(key, Some(instance));
        self.declare_members(instance);
        Some(instance)
    }

    /// An instance of a template in `parent`, with its members.
    pub(in crate::check) fn template_instance(
        &mut self,
        template: &'a Decl<'a>,
        parent: &'a Decl<'a>,
        arguments: &'a [Ty<'a>],
        span: Span,
    ) -> &'a Decl<'a> {
        let instance = self.template_scope(template, parent, arguments, span);
        self.declare_members(instance);
        instance
    }

    /// A declaration in which the parameters of a template mean these arguments.
    pub(super) fn template_scope(
        &mut self,
        template: &'a Decl<'a>,
        parent: &'a Decl<'a>,
        arguments: &'a [Ty<'a>],
        span: Span,
    ) -> &'a Decl<'a> {
        let scope = self.new_decl(template.kind, template.syntax, parent, template.module);
        let user = self.context.decl;
        let depth = self.enclosing_instantiation(user).map_or(0, |outer| outer.depth + 1);
        let instantiation = self.alloc(Instantiation {
            template,
            arguments,
            primary: template,
            primary_arguments: arguments,
            span,
            user,
            depth,
        });
        let memo = self.memo_mut(scope);
        (memo.identity, memo.inner_identity, memo.instantiation) = (&[], &[], Some(instantiation));
        scope
    }

    /// The type that an instance stands for. An alias that has none is a fault only of the place that names it.
    pub(super) fn instantiated_type(&mut self, instance: DeclRef<'a>) -> Ty<'a> {
        let (decl, ty) = (instance.decl, self.named_type(instance));
        if let (ast::DeclKind::Alias(target), true) = (decl.syntax.kind, ty.has_error()) {
            self.context.has_failed = true;
            if !self.context.is_quiet {
                self.within(decl, |checker| checker.modified_type(target, decl.modifiers().words));
            }
        }
        ty
    }

    /// False for a value parameter whose type, such as `enable_if<…>::type`, does not exist for the earlier arguments.
    pub(super) fn has_valid_type(&mut self, template: &'a Decl<'a>, position: usize, earlier: &[Ty<'a>]) -> bool {
        let generics = template.syntax.generics.filter(|generics| generics.is_template);
        match (generics.map(|generics| generics.parameters[position].kind), template.parent) {
            (Some(GenericParameterKind::Value(Some(ty))), Some(parent)) if !matches!(ty.kind, ExprKind::Name(_)) => {
                let scope = self.template_scope(template, parent, self.slice(earlier), ty.span);
                self.within(scope, |checker| checker.quietly(|checker| checker.type_of(ty)))
                    .is_some_and(|ty| !ty.has_error())
            }
            _ => true,
        }
    }

    pub(in crate::check) fn enclosing_instantiation(&self, decl: &'a Decl<'a>) -> Option<&'a Instantiation<'a>> {
        decl.ancestors().find_map(|scope| self.memo(scope).instantiation)
    }

    /// The most specialised definition that takes these arguments, with its own.
    fn best_specialization(&mut self, primary: &'a Decl<'a>, arguments: &'a [Ty<'a>]) -> Option<DeclRef<'a>> {
        let is_sibling =
            |other: &&Decl<'a>| other.name == primary.name && other.kind == primary.kind && is_specialization(other);
        let mut siblings: Vec<_> = self.declarations.specializations.iter().copied().filter(is_sibling).collect();
        siblings.retain(|&other| if other.syntax.qualifier.is_some() { self.qualifier_of(other) } else { other.parent } == primary.parent);
        let mut best: Option<(DeclRef<'a>, &'a [Ty<'a>])> = None;
        for sibling in siblings {
            let Some(pattern) = self.specialized_arguments(sibling, primary) else { continue };
            let Some(matched) = self.match_specialization(sibling, pattern, arguments) else { continue };
            if best.is_none_or(|(other, other_pattern)| {
                self.match_specialization(other.decl, other_pattern, pattern).is_some()
            }) {
                best = Some((matched, pattern));
            }
        }
        best.map(|(matched, _)| matched)
    }

    fn match_specialization(
        &mut self,
        specialization: &'a Decl<'a>,
        pattern: &[Ty<'a>],
        arguments: &[Ty<'a>],
    ) -> Option<DeclRef<'a>> {
        let mut inference = Inference::new(self, DeclRef::plain(specialization));
        for (&part, &argument) in pattern.iter().zip(arguments) {
            self.unify_exactly(&mut inference, part, argument);
        }
        let matched = self.finish_inference(&mut inference).ok()?;
        // A part that depends on the arguments could not be resolved before they were known.
        let scope = self.template_scope(specialization, specialization.parent?, matched.arguments, Span::NONE);
        let written = specialization.syntax.generics?.specialization.unwrap_or_default();
        let resolved = |checker: &mut Self, position: usize| match written.get(position) {
            Some(syntax) => {
                checker.within(scope, |checker| checker.quietly(|checker| checker.template_argument(syntax)))
            }
            None => Some(checker.substitute(pattern[position], matched.arguments)),
        };
        (0..pattern.len())
            .all(|position| resolved(self, position) == arguments.get(position).copied())
            .then_some(matched)
    }

    /// The arguments of the primary template that a specialisation stands for, in terms of its own parameters.
    fn specialized_arguments(&mut self, specialization: &'a Decl<'a>, primary: &'a Decl<'a>) -> Option<&'a [Ty<'a>]> {
        let written = specialization.syntax.generics?.specialization.unwrap_or_default();
        let resolve = |checker: &mut Self, syntax| {
            checker.quietly(|checker| checker.template_argument(syntax)).unwrap_or(checker.types.error())
        };
        let written: Vec<_> =
            self.within(specialization, |checker| written.iter().map(|syntax| resolve(checker, syntax)).collect());
        let mut inference = Inference::new(self, DeclRef::plain(primary));
        inference.set_written(&written.iter().copied().map(Some).collect());
        if primary.kind == DeclKind::Function {
            let (general, special) = (self.declared_signature(primary), self.declared_signature(specialization));
            let (general_parameters, special_parameters) = (general.written_parameters(), special.written_parameters());
            if general_parameters.len() != special_parameters.len() {
                return None;
            }
            for (general, special) in general_parameters.iter().zip(special_parameters) {
                self.unify_exactly(&mut inference, general.ty, special.ty);
            }
            self.unify_exactly(&mut inference, general.result, special.result);
        }
        self.finish_inference(&mut inference).ok().map(|reference| reference.arguments)
    }

    /// Adds to a message the instantiations that led to the place at hand.
    pub(in crate::check) fn with_instantiation_trail(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        let trail = std::iter::successors(self.enclosing_instantiation(self.context.decl), |made| {
            self.enclosing_instantiation(made.user)
        });
        for made in trail.filter(|made| made.span != Span::NONE).take(8) {
            diagnostic = diagnostic.label(
                made.span,
                format!("in `{}<{}>`, instantiated here", made.primary.name, List(made.primary_arguments, ", ")),
            );
        }
        diagnostic
    }

    pub(in crate::check) fn check_specialization(&mut self, specialization: &'a Decl<'a>) {
        let owner = if specialization.syntax.qualifier.is_some() {
            self.qualifier_of(specialization)
        } else {
            specialization.parent
        };
        let siblings = owner.map_or(&[][..], |owner| self.declarations.named(owner, specialization.name));
        if specialization.syntax.qualifier.is_none() && !siblings.iter().any(|sibling| self.is_template(sibling)) {
            self.error(
                codes::UNDECLARED,
                specialization.span(),
                format!("there is no template `{}` to specialise", specialization.name),
            );
        }
    }
}

/// `template<> …`, or a template whose name has arguments after it.
pub(in crate::check) fn is_specialization(decl: &Decl<'_>) -> bool {
    decl.syntax.generics.is_some_and(|generics| {
        generics.is_template && (generics.specialization.is_some() || generics.parameters.is_empty())
    })
}

//! Checks every declaration of the user's, whether or not anything uses it.

mod attributes;
mod capabilities;
mod flow;
mod generics;
mod inheritance;
mod modifiers;
mod placement;
mod returns;
mod types;
mod visibility;

use crate::check::conversion::has_initializer;
use crate::check::declaration::{Query, has_body};
use crate::check::generic::is_specialization;
use crate::check::tree::Signature;
use crate::check::{Checker, codes};
use crate::diagnostics::Diagnostic;
use crate::syntax::ast;
use crate::types::{Decl, DeclKind};
use modifiers::Site;
use std::ops::Range;
use std::sync::atomic::Ordering;

impl<'a> Checker<'a> {
    pub fn check_all(&mut self) {
        self.globals().for_each(|position| self.check_global(position));
        self.check_beside_globals();
    }

    /// The positions of the user's declarations that stand in no type or function.
    pub fn globals(&self) -> Range<usize> {
        0..self.declarations.globals.len()
    }

    /// The global at a position, unless it is known to be sound.
    pub fn unverified_global(&self, position: usize) -> Option<&'a Decl<'a>> {
        let decl = self.declarations.globals[position];
        self.program.modules.get(decl.module.0 as usize).filter(|module| !module.is_known_sound).map(|_| decl)
    }

    pub fn check_global(&mut self, position: usize) {
        if let Some(decl) = self.unverified_global(position) {
            self.check_declaration(decl);
        }
    }

    /// Spares another thread the bodies of the reached functions. There must have been nothing to say of them.
    pub fn vouch_for_reached_bodies(&self) {
        // A copy of a function, with other parameters, is a member of the original.
        let is_original = |decl: &&Decl<'a>| decl.parent.is_some_and(|owner| owner.kind != DeclKind::Function);
        let reached = self.reached_functions().iter().map(|function| function.reference.decl).filter(is_original);
        let checked = reached.filter(|decl| matches!(self.memo(decl).body, Query::Done(_)));
        checked
            .filter_map(|decl| self.frontend.soundness(decl.syntax))
            .for_each(|it| it.store(true, Ordering::Relaxed));
    }

    /// What belongs to no global.
    pub fn check_beside_globals(&mut self) {
        for outside in self.declarations.out_of_line.clone() {
            self.check_out_of_line(outside);
        }
        for specialization in self.declarations.specializations.clone() {
            self.check_specialization(specialization);
        }
        for directive in self.declarations.directives.clone() {
            match directive.syntax.kind {
                ast::DeclKind::Assertion(call) => drop(self.within(directive, |checker| checker.value_of(call))),
                _ => drop(self.used_namespace(directive)),
            }
        }
        self.check_postponed_constraints();
    }

    fn check_out_of_line(&mut self, outside: &'a Decl<'a>) {
        if outside.syntax.generics.is_some() {
            return;
        }
        let Some(inside) = self.qualifier_of(outside).and_then(|owner| self.moved_inside(outside, owner)) else {
            return;
        };
        let declared = inside.parent.map_or(&[][..], |owner| self.declarations.named(owner, inside.name));
        if !declared.iter().any(|member| member.kind == DeclKind::Variable || self.same_parameters(member, inside)) {
            self.error(
                codes::UNDECLARED,
                outside.span(),
                format!("this definition of `{}` matches no declaration", outside.name),
            );
        }
        self.check_declaration(inside);
    }

    pub(in crate::check) fn check_declaration(&mut self, decl: &'a Decl<'a>) {
        self.check_unique(decl);
        if self.is_template(decl) {
            return;
        }
        if let Some(generics) = decl.syntax.generics {
            self.check_generics(decl, generics);
        }
        if !decl.is_library() {
            self.check_placement(decl);
            self.check_modifiers(decl);
            self.check_attributes(decl);
            self.check_visibility(decl);
            self.check_inheritance(decl);
        }
        match decl.kind {
            DeclKind::Function | DeclKind::Property => self.check_function(decl),
            DeclKind::Variable => {
                self.check_variable_type(decl);
                self.declared_initializer(decl);
            }
            DeclKind::Buffer => drop(self.declared_type(decl)),
            DeclKind::Alias if matches!(decl.syntax.kind, ast::DeclKind::NamespaceAlias(_)) => {
                _ = self.used_namespace(decl)
            }
            DeclKind::Alias => drop(self.target_type(decl)),
            DeclKind::EnumCase => drop(self.case_value(decl)),
            DeclKind::Interface | DeclKind::AssociatedType => drop(self.bases(decl)),
            DeclKind::Struct | DeclKind::Enum | DeclKind::Extension => {
                if decl.kind == DeclKind::Struct {
                    self.declared_fields(decl);
                }
                if !matches!(decl.syntax.kind, ast::DeclKind::Record(ast::Record { members: None, target: None, .. })) {
                    self.within(decl, |checker| checker.check_conformances(decl));
                }
            }
            _ => {}
        }
        for &member in self.memo(decl).members.unwrap_or_default() {
            self.check_declaration(member);
        }
    }

    fn check_function(&mut self, decl: &'a Decl<'a>) {
        let signature = self.declared_signature(decl);
        if !decl.is_library() {
            self.check_parameters(decl, signature);
        }
        for syntax in signature
            .parameters
            .iter()
            .filter_map(|parameter| parameter.syntax)
            .filter(|syntax| has_initializer(syntax))
        {
            let variable = self.parameter_variable(decl, syntax);
            self.declared_initializer(variable);
        }
        let is_known_sound = self.frontend.soundness(decl.syntax).is_some_and(|it| it.load(Ordering::Relaxed));
        if has_body(decl) && !is_known_sound {
            self.declared_body(decl);
        }
    }

    fn check_parameters(&mut self, function: &'a Decl<'a>, signature: &Signature<'a>) {
        let is_strict = self.declarations.rules(function.module).strict_declarations;
        let mut follows_default = false;
        for (parameter, syntax) in
            signature.parameters.iter().filter_map(|parameter| Some((parameter, parameter.syntax?)))
        {
            let has_default = has_initializer(syntax);
            // A definition may leave the later defaults to its prototype.
            let fault = if follows_default && !has_default && (is_strict || self.is_only_declaration(function)) {
                Some("needs a default, as the parameter before it has one")
            } else if has_default && parameter.direction.writes() && is_strict {
                Some("is written, so it cannot have a default")
            } else if is_strict && parameter.ty.declaration().is_some() && self.is_unsized(parameter.ty) {
                Some("has a type of no fixed size; pass a pointer")
            } else {
                None
            };
            if let Some(fault) = fault {
                self.error(codes::INVALID_DECLARATION, syntax.name.span, format!("`{}` {fault}", parameter.name));
            }
            follows_default |= has_default;
            if is_strict {
                self.check_modifier_words(syntax, Site::Parameter);
            }
        }
        if let (
            ast::DeclKind::Function(ast::Function { kind: ast::FunctionKind::Accessor, parameters: [written], .. }),
            Some(value),
        ) = (function.syntax.kind, signature.parameters.last())
            && !written.name.name.as_str().is_empty()
            && self.within(function, |checker| checker.parameter(written).ty) != value.ty
        {
            self.error(codes::MISMATCH, written.name.span, format!("the parameter of `set` must be `{}`", value.ty));
        }
    }

    fn is_only_declaration(&self, function: &Decl<'a>) -> bool {
        function.syntax.qualifier.is_none()
            && function.parent.is_some_and(|owner| self.declarations.named(owner, function.name).len() == 1)
    }

    /// Reports a declaration that clashes with an earlier one of its name.
    fn check_unique(&mut self, decl: &'a Decl<'a>) {
        let Some(owner) = decl.parent.filter(|owner| {
            owner.kind != DeclKind::Function
                && decl.kind != DeclKind::Buffer
                && !is_specialization(decl)
                && decl.syntax.qualifier.is_none()
        }) else {
            return;
        };
        let mut earlier = self.declarations.named(owner, decl.name).iter().take_while(|other| **other != decl);
        let mut clashes = |other| {
            !self.are_plainly_overloads(other, decl) && other.module == decl.module && self.clashes(other, decl)
        };
        if let Some(first) = earlier.find(|other| clashes(other)) {
            let diagnostic =
                Diagnostic::new(codes::REDECLARED, decl.span(), format!("`{}` is already declared", decl.name));
            self.report(diagnostic.label(first.span(), "first declared here"));
        }
    }

    /// A quick test that settles most pairs, since headers overload a name for each of many types.
    fn are_plainly_overloads(&mut self, first: &'a Decl<'a>, second: &'a Decl<'a>) -> bool {
        let mut types = |decl: &'a Decl<'a>| {
            let is_plain = decl.kind == DeclKind::Function && decl.syntax.generics.is_none();
            is_plain.then(|| self.declared_signature(decl).written_parameters().iter().map(|parameter| parameter.ty))
        };
        types(first).is_some_and(|ours| types(second).is_some_and(|theirs| ours.ne(theirs)))
    }

    #[inline(never)]
    fn clashes(&mut self, first: &'a Decl<'a>, second: &'a Decl<'a>) -> bool {
        let is_forward = |decl: &Decl<'a>| {
            matches!(decl.syntax.kind, ast::DeclKind::Record(ast::Record { members: None, target: None, .. }))
                || decl.modifiers().has("extern")
        };
        match (first.kind, second.kind) {
            (DeclKind::Function, DeclKind::Function) => {
                let is_special = |decl: &Decl<'a>| {
                    decl.syntax.generics.is_some_and(|generics| {
                        generics.is_template
                            || !generics.constraints.is_empty()
                            || generics
                                .parameters
                                .iter()
                                .any(|own| !matches!(own.kind, ast::GenericParameterKind::Type(None)) || own.is_pack)
                    }) || decl.name.as_str() == "operator"
                        || !decl.modifiers().attributes.is_empty()
                            && decl.attribute("__specialized_for_target").is_some()
                };
                let receivers_agree = ["static", "const", "__postfix"]
                    .iter()
                    .all(|word| first.modifiers().has(word) == second.modifiers().has(word));
                has_body(first)
                    && has_body(second)
                    && !is_forward(first)
                    && !is_special(first)
                    && !is_special(second)
                    && receivers_agree
                    && self.same_parameters(first, second)
            }
            (DeclKind::Property, DeclKind::Property) => first.name.as_str() != "__subscript",
            (DeclKind::Alias, DeclKind::Alias | DeclKind::Struct)
            | (DeclKind::Struct | DeclKind::Enum, DeclKind::Alias) => {
                self.named_type(self.identity(first)) != self.named_type(self.identity(second))
            }
            (DeclKind::Struct, DeclKind::Function | DeclKind::Variable) => {
                self.declarations.rules(first.module).strict_declarations
            }
            _ => !is_forward(first) && !is_forward(second),
        }
    }
}

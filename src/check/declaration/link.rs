//! Joins declarations to their definitions: prototypes, out-of-line members, and `extern` with `export`.

use crate::check::Checker;
use crate::check::name::Item;
use crate::syntax::ast;
use crate::types::{Decl, DeclKind, Ty};

impl<'a> Checker<'a> {
    /// The declaration that has the body of a function; the function itself if there is no other.
    pub(in crate::check) fn function_definition(&mut self, decl: &'a Decl<'a>) -> &'a Decl<'a> {
        if let Some(original) = self.original(decl) {
            return original;
        }
        let is_replaceable = !has_body(decl) && !decl.is_library() || decl.modifiers().has("extern");
        let Some(owner) = decl.parent.filter(|_| is_replaceable) else { return decl };
        if let Some(instantiation) = self.memo(decl).instantiation {
            let template = self.function_definition(instantiation.template);
            return self.instantiate_template(template, instantiation.arguments, instantiation.span).unwrap_or(decl);
        }
        let mut candidates = self.declarations.named(owner, decl.name).to_vec();
        candidates.extend(self.out_of_line_definitions(decl));
        let mut defined = candidates
            .into_iter()
            .filter(|&other| other != decl && has_body(other) && !other.modifiers().has("extern"));
        defined.find(|other| self.same_parameters(decl, other)).unwrap_or(decl)
    }

    /// The declaration that has the initialiser of a variable; the variable itself if there is no other.
    pub(in crate::check) fn variable_definition(&mut self, decl: &'a Decl<'a>) -> &'a Decl<'a> {
        if decl.modifiers().has("extern") {
            return self.exported(decl).unwrap_or(decl);
        }
        let is_open = super::variable::initializer_of(decl).is_none() && decl.syntax.qualifier.is_none();
        if is_open && decl.modifiers().has("static") {
            self.out_of_line_definitions(decl).pop().unwrap_or(decl)
        } else {
            decl
        }
    }

    /// What a struct stands for, if it is only declared, is `extern` or has the form `struct X : I = Y`.
    pub(super) fn linked_type(&mut self, decl: &'a Decl<'a>) -> Option<Ty<'a>> {
        let ast::DeclKind::Record(record) = decl.syntax.kind else { return None };
        if !decl.modifiers().words.is_empty()
            && decl.modifiers().has("extern")
            && let Some(exported) = self.exported(decl)
        {
            return Some(self.named_type(self.identity(exported)));
        }
        if record.members.is_none() && record.target.is_none() && decl.syntax.generics.is_none() {
            let is_definition = |other: &&&Decl<'a>| {
                other.module == decl.module
                    && matches!(other.syntax.kind, ast::DeclKind::Record(ast::Record { members: Some(_), .. }))
            };
            let definition = self.declarations.named(decl.parent?, decl.name).iter().find(is_definition)?;
            return Some(self.named_type(self.identity(definition)));
        }
        record.target.map(|_| self.target_type(decl))
    }

    fn exported(&self, decl: &Decl<'a>) -> Option<&'a Decl<'a>> {
        self.declarations.named(decl.parent?, decl.name).iter().copied().find(|other| other.modifiers().has("export"))
    }

    /// The definitions written as `Owner::name` for this member, each declared anew inside its owner.
    fn out_of_line_definitions(&mut self, member: &'a Decl<'a>) -> Vec<&'a Decl<'a>> {
        let written: Vec<_> =
            self.declarations.out_of_line.iter().copied().filter(|other| other.name == member.name).collect();
        let Some(owner) = member.parent else { return Vec::new() };
        written.into_iter().filter_map(|outside| self.moved_inside(outside, owner)).collect()
    }

    /// An out-of-line definition as a member of `owner`, if that is what it names.
    pub(in crate::check) fn moved_inside(
        &mut self,
        outside: &'a Decl<'a>,
        owner: &'a Decl<'a>,
    ) -> Option<&'a Decl<'a>> {
        if let Some(&known) = self.relations.moved_inside.get(&(outside, owner)) {
            return Some(known);
        }
        let named = self.qualifier_of(outside)?;
        let inside = match self.memo(owner).instantiation {
            Some(instantiation) if instantiation.template == named => {
                self.template_instance(outside, owner, instantiation.arguments, instantiation.span)
            }
            _ if named == owner => {
                // It sees all that stands above it, and not only above its owner.
                let owner = self.alloc(Decl { order: outside.order, ..*owner });
                self.new_decl(outside.kind, outside.syntax, owner, outside.module)
            }
            _ => return None,
        };
        self.relations.moved_inside.insert((outside, owner), inside);
        Some(inside)
    }

    /// The type, template or namespace before the `::` of an out-of-line definition.
    pub(in crate::check) fn qualifier_of(&mut self, outside: &'a Decl<'a>) -> Option<&'a Decl<'a>> {
        let qualifier = outside.syntax.qualifier?;
        self.within(outside, |checker| match checker.resolve(qualifier) {
            Item::Namespace(namespace) => Some(namespace),
            Item::Type(ty) => ty.declaration().map(|reference| reference.decl),
            _ => None,
        })
    }

    /// Whether two functions take the same parameters, whatever their generic parameters are called.
    pub(in crate::check) fn same_parameters(&mut self, first: &'a Decl<'a>, second: &'a Decl<'a>) -> bool {
        let arguments = self.memo(first).identity;
        let are_alike = |a: &&Decl<'a>, b: &&Decl<'a>| a.kind == b.kind;
        let (own, other) = (self.memo(first).parameters, self.memo(second).parameters);
        if first.kind != second.kind
            || !matches!(first.kind, DeclKind::Function | DeclKind::Property)
            || arguments.len() != self.memo(second).identity.len()
            || !own.iter().zip(other).all(|(a, b)| are_alike(a, b))
        {
            return false;
        }
        let (ours, theirs) =
            (self.declared_signature(first).written_parameters(), self.declared_signature(second).written_parameters());
        ours.len() == theirs.len()
            && ours
                .iter()
                .zip(theirs)
                .all(|(a, b)| a.direction.writes() == b.direction.writes() && a.ty == self.substitute(b.ty, arguments))
    }
}

pub(in crate::check) fn has_body(decl: &Decl<'_>) -> bool {
    matches!(decl.syntax.kind, ast::DeclKind::Function(function) if function.body.is_some())
}

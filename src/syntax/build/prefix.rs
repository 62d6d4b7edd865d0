//! Actions for the attributes, modifiers and template heads before a declaration.

use super::{AngleItem, Builder, Start};
use crate::syntax::ast::*;

#[derive(Clone, Copy)]
pub(in crate::syntax) struct Prefix<'a> {
    pub modifiers: Modifiers<'a>,
    pub generics: Option<&'a Generics<'a>>,
}

/// Where an unfinished prefix begins on each of its stacks.
#[derive(Clone, Copy)]
pub(in crate::syntax) struct PrefixStarts {
    attributes: Start,
    words: Start,
    templates: Start,
}

impl<'a> Builder<'_, 'a> {
    fn prefix_starts(&self) -> PrefixStarts {
        PrefixStarts { attributes: self.attributes.end(), words: self.words.end(), templates: self.templates.end() }
    }

    pub fn prefix_word(&mut self, at: u32) -> PrefixStarts {
        let starts = self.prefix_starts();
        self.words.push(self.ident(at));
        starts
    }

    pub fn prefix_attributes(&self, attributes: Start) -> PrefixStarts {
        PrefixStarts { attributes, ..self.prefix_starts() }
    }

    pub fn prefix_template(&mut self, angles: &'a [AngleItem<'a>]) -> PrefixStarts {
        let starts = self.prefix_starts();
        self.templates.push(angles);
        starts
    }

    /// A modifier with arguments becomes an attribute, and `layout(a = 1, b)` one for each argument.
    pub fn prefix_call(&mut self, at: u32, arguments: &'a [Expr<'a>]) -> PrefixStarts {
        let (starts, keyword) = (self.prefix_starts(), self.ident(at));
        if keyword.name.as_str() != "layout" {
            self.attribute(&[keyword], arguments);
            return starts;
        }
        for argument in arguments {
            let (key, value) = match argument.kind {
                ExprKind::Assign(None, key, value) => (key, std::slice::from_ref(value)),
                _ => (argument, &[][..]),
            };
            match key.kind {
                ExprKind::Name(name) => _ = self.attribute(&[keyword, Ident { name, span: key.span }], value),
                _ => self.error(key.span, "expected the name of a layout qualifier"),
            }
        }
        starts
    }

    pub fn attribute(&mut self, path: &[Ident<'a>], arguments: &'a [Expr<'a>]) -> Start {
        let name = match path {
            [name] => *name,
            _ => {
                let joined = path.iter().map(|part| part.name.as_str()).collect::<Vec<_>>().join("_");
                Ident { name: self.names.intern(&joined), span: path[0].span.to(path[path.len() - 1].span) }
            }
        };
        self.attributes.push(Attribute { name, arguments })
    }

    pub fn prefix(&mut self, starts: PrefixStarts) -> Prefix<'a> {
        let modifiers =
            Modifiers { attributes: self.attributes.finish(starts.attributes), words: self.words.finish(starts.words) };
        let heads = self.templates.finish(starts.templates);
        let generics = (!heads.is_empty()).then(|| {
            let parameters = self.generic_parameters(&heads.concat());
            self.alloc(Generics {
                is_template: self.rules.templates,
                parameters,
                specialization: None,
                constraints: &[],
            })
        });
        Prefix { modifiers, generics }
    }

    pub fn apply_prefix(&mut self, prefix: Prefix<'a>, declarations: Start) -> Start {
        for index in 0..self.declarations.since(declarations).len() {
            let Decl { modifiers: own, generics, .. } = self.declarations.since(declarations)[index];
            let attributes = self.concatenate(prefix.modifiers.attributes, own.attributes);
            let words = self.concatenate(prefix.modifiers.words, own.words);
            let generics = match (prefix.generics, generics) {
                (Some(outer), Some(own)) => {
                    let parameters = self.concatenate(outer.parameters, own.parameters);
                    Some(self.alloc(Generics { is_template: outer.is_template, parameters, ..*own }))
                }
                (outer, own) => outer.or(own),
            };
            let modifiers = self.modifiers(attributes, words);
            let declaration = &mut self.declarations.since(declarations)[index];
            (declaration.modifiers, declaration.generics) = (modifiers, generics);
        }
        declarations
    }
}

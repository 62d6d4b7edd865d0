//! Slang's generics and HLSL's templates: arguments, constraints, substitution, inference and conformance.

mod arguments;
mod conformance;
mod constraint;
mod infer;
mod substitute;
mod template;
mod witness;

pub(super) use arguments::is_layout_of_extended_matrix;
pub(super) use constraint::Constraint;
pub(super) use infer::Inference;
pub(super) use template::{Instantiation, is_specialization};

use super::Checker;
use super::name::Found;
use super::tree::{Field, Signature};
use crate::options::Language;
use crate::source::{Name, Span};
use crate::types::{Decl, DeclRef, Ty};
use conformance::Gathering;
use rustc_hash::FxHashMap;

/// What is known about types, as opposed to declarations. The answer for a generic type depends on the
/// `where` clauses in force, so only concrete ones are remembered.
#[derive(Default)]
pub(super) struct Relations<'a> {
    pub fields: FxHashMap<Ty<'a>, &'a [Field<'a>]>,
    pub signatures: FxHashMap<DeclRef<'a>, &'a Signature<'a>>,
    pub members: FxHashMap<(Ty<'a>, Name<'a>, Language), &'a [Found<'a>]>,
    pub moved_inside: FxHashMap<(&'a Decl<'a>, &'a Decl<'a>), &'a Decl<'a>>,
    /// Parameters as variables, by function and the address of their syntax.
    pub default_arguments: FxHashMap<(&'a Decl<'a>, usize), &'a Decl<'a>>,
    /// Functions made generic over the lengths or types of some of their parameters.
    pub open_parameters: FxHashMap<(&'a Decl<'a>, Vec<bool>), &'a Decl<'a>>,
    supertypes: FxHashMap<Ty<'a>, &'a [Ty<'a>]>,
    templates: FxHashMap<DeclRef<'a>, Option<&'a Decl<'a>>>,
    /// The types whose supertypes are being found, outermost first.
    gathering: Vec<Gathering<'a>>,
    /// Extensions whose constraints are being tested against a type.
    applying: Vec<(&'a Decl<'a>, Ty<'a>)>,
    /// How many bases, bounds and extension targets are being resolved. Until they are, conformance is in doubt.
    open_headers: u32,
    /// Uses of generic types in such headers, whose constraints are checked later.
    postponed: Vec<(&'a Decl<'a>, DeclRef<'a>, Span)>,
    /// Which member of its packs an `expand` is being instantiated for.
    pub pack_position: Option<usize>,
}

impl<'a> Checker<'a> {
    pub(super) fn can_remember(&self, ty: Ty<'a>) -> bool {
        let relations = &self.relations;
        !ty.is_generic()
            && relations.open_headers == 0
            && relations.applying.is_empty()
            && !relations.gathering.iter().any(|open| open.was_asked)
    }

    /// Runs `work`, which resolves something that conformance depends on.
    pub(super) fn in_header<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.relations.open_headers += 1;
        let result = work(self);
        self.relations.open_headers -= 1;
        result
    }

    /// The arguments of an interface's members for a conforming type.
    pub(super) fn with_this(&self, interface: DeclRef<'a>, this: Ty<'a>) -> &'a [Ty<'a>] {
        self.joined(interface.arguments, &[this])
    }

    pub(super) fn joined(&self, outer: &[Ty<'a>], own: &[Ty<'a>]) -> &'a [Ty<'a>] {
        let at = |position: usize| outer.get(position).copied().unwrap_or_else(|| own[position - outer.len()]);
        self.arena.alloc_slice_fill_with(outer.len() + own.len(), at)
    }
}

//! What is known of each name: what is declared with it, and what it meant when it was last looked up.

use super::Decls;
use crate::check::name::Found;
use crate::options::dialect::CheckRules;
use crate::source::{Arena, Name, Symbol};
use crate::types::{Decl, DeclKind, ModuleId, Ty};
use rustc_hash::FxHashMap;

pub(in crate::check) struct ByName<'a> {
    arena: &'a Arena,
    /// By name: what is declared with it, anywhere.
    kinds: Vec<Kinds>,
    /// By name.
    globals: Vec<Option<&'a mut Global<'a>>>,
    /// The user's declarations outside the global namespace, by owner and name.
    members: FxHashMap<(u32, Symbol), Decls<'a>>,
}

bitflags::bitflags! {
    #[derive(Clone, Copy)]
    struct Kinds: u8 {
        const TYPE = 1;
        const NO_TYPE = 2;
        /// It is a key of `members`.
        const MEMBER = 4;
    }
}

/// A name in the global namespace.
#[derive(Default)]
pub(in crate::check) struct Global<'a> {
    declarations: Decls<'a>,
    /// What it means in a module, where so many of the user's declarations are in sight.
    pub meaning: Option<((ModuleId, u32), &'a [Found<'a>])>,
    /// Its one declaration, and the type that a look-up from that one's module has found it to be.
    pub ty: Option<(&'a Decl<'a>, Ty<'a>)>,
    /// The numeric type that it spells under some rules, if any.
    pub numeric: Option<(&'a CheckRules, Option<Ty<'a>>)>,
}

impl<'a> ByName<'a> {
    pub fn new(arena: &'a Arena, name_count: usize) -> Self {
        let globals = std::iter::repeat_with(|| None).take(name_count).collect();
        ByName { arena, kinds: vec![Kinds::empty(); name_count], globals, members: FxHashMap::default() }
    }

    /// The user's declarations of a name directly in `owner`, from every module.
    pub fn in_owner(&self, owner: &Decl<'a>, name: Name<'a>) -> Decls<'a> {
        if owner.parent.is_none() {
            self.global(name).map_or(&[], |global| global.declarations)
        } else if self.is_member(name) {
            self.members.get(&(owner.index, name.symbol())).copied().unwrap_or_default()
        } else {
            &[]
        }
    }

    /// Makes `decl` findable by its name in `owner`.
    pub fn file(&mut self, owner: &Decl<'a>, decl: &'a Decl<'a>) {
        let arena = self.arena;
        let same = if owner.parent.is_none() {
            &mut self.global_mut(decl.name).declarations
        } else {
            self.add_kinds(decl.name, Kinds::MEMBER);
            self.members.entry((owner.index, decl.name.symbol())).or_default()
        };
        *same = arena.alloc_slice_fill_with(same.len() + 1, |position| same.get(position).copied().unwrap_or(decl));
    }

    pub fn names_in(&self, owner: &Decl<'a>) -> impl Iterator<Item = &'a str> {
        let globals = self.globals.iter().flatten().filter(|_| owner.parent.is_none()).map(|it| it.declarations);
        let members = self.members.iter().filter(|((index, _), _)| *index == owner.index).map(|(_, &same)| same);
        globals.chain(members).filter_map(|same| Some(same.first()?.name.as_str()))
    }

    pub fn global(&self, name: Name<'a>) -> Option<&Global<'a>> {
        self.globals.get(name.index())?.as_deref()
    }

    pub fn global_mut(&mut self, name: Name<'a>) -> &mut Global<'a> {
        if name.index() >= self.globals.len() {
            self.globals.resize_with(name.index() + 1, || None);
        }
        self.globals[name.index()].get_or_insert_with(|| self.arena.alloc(Global::default()))
    }

    pub fn note_declared(&mut self, name: Name<'a>, kind: DeclKind) {
        self.add_kinds(name, if kind.is_type() { Kinds::TYPE } else { Kinds::NO_TYPE });
    }

    pub fn is_declared(&self, name: Name<'a>) -> bool {
        !self.kinds(name).is_empty()
    }

    /// Whether the user declares it outside the global namespace.
    pub fn is_member(&self, name: Name<'a>) -> bool {
        self.kinds(name).contains(Kinds::MEMBER)
    }

    /// Whether a type and something else both have this name, so that one may hide the other.
    pub fn is_type_and_value(&self, name: Name<'a>) -> bool {
        self.kinds(name).contains(Kinds::TYPE | Kinds::NO_TYPE)
    }

    fn kinds(&self, name: Name<'a>) -> Kinds {
        self.kinds.get(name.index()).copied().unwrap_or(Kinds::empty())
    }

    fn add_kinds(&mut self, name: Name<'a>, kinds: Kinds) {
        if name.index() >= self.kinds.len() {
            self.kinds.resize(name.index() + 1, Kinds::empty());
        }
        self.kinds[name.index()] |= kinds;
    }
}

//! Finds the members of types and namespaces, and declares the library's as they are first asked for.

use super::Decls;
use super::collect::kind_of;
use crate::check::Checker;
use crate::library::{self, Entry, View};
use crate::source::Name;
use crate::syntax::ast;
use crate::types::{Decl, DeclKind, DeclRef, Family, ModuleId, Ty};
use smallvec::SmallVec;

impl<'a> Checker<'a> {
    /// All members of a type, or the accessors of a property, in order.
    pub(in crate::check) fn members(&mut self, owner: &'a Decl<'a>) -> Decls<'a> {
        if let Some(members) = self.memo(owner).members {
            return members;
        }
        let members = self.load_all(self.memo(owner).library.into_iter().flat_map(library::all_members), owner);
        self.memo_mut(owner).members = Some(members);
        members
    }

    /// The members of `owner` that are variables. The library's other members stay unparsed.
    pub(in crate::check) fn member_variables(&mut self, owner: &'a Decl<'a>) -> Vec<&'a Decl<'a>> {
        let members = match self.memo(owner).library {
            Some(entry) => self.load_all(
                library::all_members(entry).filter(|member| member.kind() == library::EntryKind::Variable),
                owner,
            ),
            None => self.members(owner),
        };
        members.iter().copied().filter(|member| member.kind == DeclKind::Variable).collect()
    }

    /// The members of a type that have a name, wherever they come from.
    pub(in crate::check) fn own_members(&mut self, owner: &'a Decl<'a>, name: Name<'a>) -> Decls<'a> {
        match self.memo(owner).library {
            Some(_) if owner.kind != DeclKind::Enum => self.library_members(owner, name),
            _ => self.declarations.named(owner, name),
        }
    }

    pub(in crate::check) fn library_members(&mut self, owner: &'a Decl<'a>, name: Name<'a>) -> Decls<'a> {
        self.load_members(owner, name, View::Whole)
    }

    /// The same without those of the other language, which stay unparsed.
    pub(in crate::check) fn library_members_in_view(&mut self, owner: &'a Decl<'a>, name: Name<'a>) -> Decls<'a> {
        self.load_members(owner, name, self.library_view())
    }

    fn load_members(&mut self, owner: &'a Decl<'a>, name: Name<'a>, view: View) -> Decls<'a> {
        let entry = self.memo(owner).library;
        if entry.is_none() && owner.parent.is_some() {
            return &[];
        }
        if let Some(&known) = self.declarations.library_by_name.get(&(owner.index, name, view)) {
            return known;
        }
        let found = match entry {
            Some(entry) => self.load_all(library::members(entry, name.as_str()).filter(|&it| view.includes(it)), owner),
            None => self.load_all(library::globals(name.as_str()).filter(|&it| view.includes(it)), owner),
        };
        self.declarations.library_by_name.insert((owner.index, name, view), found);
        found
    }

    fn load_all(&mut self, entries: impl Iterator<Item = Entry>, owner: &'a Decl<'a>) -> Decls<'a> {
        let loaded: SmallVec<[_; 8]> = entries.filter_map(|entry| self.load(entry, owner)).collect();
        self.slice(&loaded)
    }

    /// Parses and declares one entry of the library, once.
    pub(in crate::check) fn load(&mut self, entry: Entry, owner: &'a Decl<'a>) -> Option<&'a Decl<'a>> {
        if let Some(&known) = self.declarations.library_by_entry.get(&entry) {
            return known;
        }
        let parsed = self.frontend.parse_library_line(entry.range(), entry.body_start());
        let parsed = parsed.map_err(|diagnostic| self.diagnostics.push(diagnostic));
        let decl = parsed.ok().and_then(<[_]>::first).map(|syntax| {
            let decl = self.new_decl(kind_of(syntax), syntax, owner, ModuleId::LIBRARY);
            self.memo_mut(decl).library = Some(entry);
            match decl.kind {
                DeclKind::Enum | DeclKind::Property => self.declare_members(decl),
                DeclKind::Interface => self.rare_memo_mut(decl).family = family_attribute(decl),
                _ => {}
            }
            decl
        });
        self.declarations.library_by_entry.insert(entry, decl);
        decl
    }

    /// One of the library's global types, by name.
    pub(in crate::check) fn library_type(&mut self, name: &str) -> Option<&'a Decl<'a>> {
        self.library_members(self.declarations.root, self.names.intern(name)).first().copied()
    }

    /// The same for one that is not generic.
    pub(in crate::check) fn plain_library_type(&mut self, name: &str) -> Ty<'a> {
        self.library_type(name).map_or(self.types.error(), |decl| self.named_type(DeclRef::plain(decl)))
    }
}

fn family_attribute(interface: &Decl<'_>) -> Option<Family> {
    use ast::ExprKind::{Integer, String};
    let arguments = interface.attribute("__family")?.arguments;
    let (String(classes), String(shapes)) = (arguments.first()?.kind, arguments.get(1)?.kind) else { return None };
    let width = arguments
        .get(2)
        .and_then(|width| if let Integer(width) = width.kind { Some(width.value as u32) } else { None });
    Some(Family::parse(classes, shapes, width))
}

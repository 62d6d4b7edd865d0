//! Checks every declaration of the library, which a compile does only for those that it uses.

use crate::check::Checker;
use crate::library::{self, Entry};
use crate::types::Decl;

impl<'a> Checker<'a> {
    pub fn check_entries(&mut self, entries: impl Iterator<Item = Entry>, owner: &'a Decl<'a>) {
        for entry in entries {
            if let Some(decl) = self.load(entry, owner) {
                self.check_declaration(decl);
                self.check_entries(library::all_members(entry).collect::<Vec<_>>().into_iter(), decl);
            }
        }
    }
    pub fn check_library(&mut self) {
        self.check_entries(library::all_globals(), self.declarations.root);
    }
}

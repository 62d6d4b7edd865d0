//! Interned names.

use bumpalo::Bump;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::cell::RefCell;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};

/// An interned string. Two names of one interner are equal only if they are the same pointer.
#[derive(Clone, Copy)]
pub struct Name<'a>(&'a Entry<'a>);

struct Entry<'a> {
    text: &'a str,
    index: u32,
}

impl<'a> Name<'a> {
    pub fn as_str(self) -> &'a str {
        self.0.text
    }

    /// A dense number, for side tables. Output must not depend on it.
    pub fn index(self) -> usize {
        self.0.index as usize
    }
}

impl PartialEq for Name<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Name<'_> {}

impl Hash for Name<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(std::ptr::from_ref(self.0).addr());
    }
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.as_str())
    }
}

impl fmt::Debug for Name<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.as_str())
    }
}

/// The interner of names.
pub struct Names<'a> {
    arena: &'a Bump,
    table: RefCell<HashTable<Name<'a>>>,
}

impl<'a> Names<'a> {
    pub fn new(arena: &'a Bump) -> Self {
        Names { arena, table: RefCell::default() }
    }

    pub fn intern(&self, text: &str) -> Name<'a> {
        let hash = |text: &str| FxBuildHasher.hash_one(text);
        let mut table = self.table.borrow_mut();
        let index = table.len() as u32;
        let entry = table.entry(hash(text), |name| name.as_str() == text, |name| hash(name.as_str()));
        *entry.or_insert_with(|| Name(self.arena.alloc(Entry { text: self.arena.alloc_str(text), index }))).get()
    }
}

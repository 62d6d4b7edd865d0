//! Interned names.

use bumpalo::Bump;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::cell::{Ref, RefCell};
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};

/// An interned string. Two names of one interner are equal only if they are the same pointer.
#[derive(Clone, Copy)]
pub struct Name<'a>(&'a Entry<'a>);

struct Entry<'a> {
    text: &'a str,
    symbol: Symbol,
    hash: u32,
}

/// A name in four bytes, for tokens. The default is the empty name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symbol(pub u32);

impl Symbol {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl<'a> Name<'a> {
    pub fn as_str(self) -> &'a str {
        self.0.text
    }

    /// A dense number, for side tables. Output must not depend on it.
    pub fn index(self) -> usize {
        self.0.symbol.index()
    }

    pub fn symbol(self) -> Symbol {
        self.0.symbol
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
    table: RefCell<HashTable<Symbol>>,
    by_symbol: RefCell<Vec<Name<'a>>>,
}

impl<'a> Names<'a> {
    pub fn new(arena: &'a Bump) -> Self {
        const SMALL_SHADER: usize = 400;
        let table = RefCell::new(HashTable::with_capacity(SMALL_SHADER));
        let names = Names { arena, table, by_symbol: RefCell::new(Vec::with_capacity(SMALL_SHADER)) };
        names.intern("");
        names
    }

    #[inline]
    pub fn intern(&self, text: &str) -> Name<'a> {
        let hash = FxBuildHasher.hash_one(text.as_bytes()) as u32;
        let found = {
            let by_symbol = self.by_symbol.borrow();
            let name_of = |symbol: &Symbol| by_symbol[symbol.index()];
            self.table.borrow().find(widen(hash), |symbol| name_of(symbol).as_str() == text).map(name_of)
        };
        found.unwrap_or_else(|| self.insert(text, hash))
    }

    #[cold]
    fn insert(&self, text: &str, hash: u32) -> Name<'a> {
        let mut by_symbol = self.by_symbol.borrow_mut();
        let symbol = Symbol(by_symbol.len() as u32);
        let name = Name(self.arena.alloc(Entry { text: self.arena.alloc_str(text), symbol, hash }));
        by_symbol.push(name);
        self.table.borrow_mut().insert_unique(widen(hash), symbol, |symbol| widen(by_symbol[symbol.index()].0.hash));
        name
    }

    /// An interner that starts with these names, and keeps its own in a shorter-lived arena.
    pub fn fork<'f>(&self, arena: &'f Bump) -> Names<'f>
    where
        'a: 'f,
    {
        Names { arena, table: self.table.clone(), by_symbol: RefCell::new(self.by_symbol.borrow().clone()) }
    }

    pub fn get(&self, symbol: Symbol) -> Name<'a> {
        self.by_symbol.borrow()[symbol.index()]
    }

    /// All but the first names, in the order of their symbols.
    pub fn since(&self, first: usize) -> Ref<'_, [Name<'a>]> {
        Ref::map(self.by_symbol.borrow(), |all| &all[first..])
    }
}

/// The table takes its tags from a hash's highest bits and its buckets from the lowest.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

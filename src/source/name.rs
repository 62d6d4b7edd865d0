//! Interned names.

use bumpalo::Bump;
use rustc_hash::FxBuildHasher;
use std::cell::{Ref, RefCell};
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};

/// An interned string. Two names of one interner are equal only if they are the same pointer.
#[derive(Clone, Copy)]
pub struct Name<'a>(&'a Entry<'a>);

struct Entry<'a> {
    text: &'a str,
    /// Most names are compared by these alone.
    ends: [u64; 2],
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
    /// A hash table with linear probing, at most half full. Its length is a power of two.
    slots: RefCell<Vec<Option<Name<'a>>>>,
    by_symbol: RefCell<Vec<Name<'a>>>,
}

/// An interner's names, which can go to another thread or a shorter lifetime.
pub struct NameTable<'a> {
    slots: Vec<Option<Name<'a>>>,
    by_symbol: Vec<Name<'a>>,
}

impl<'a> Names<'a> {
    pub fn new(arena: &'a Bump) -> Self {
        const SMALL_SHADER: usize = 512;
        let slots = RefCell::new(vec![None; 2 * SMALL_SHADER]);
        let names = Names { arena, slots, by_symbol: RefCell::new(Vec::with_capacity(SMALL_SHADER)) };
        names.intern("");
        names
    }

    #[inline]
    pub fn intern(&self, text: &str) -> Name<'a> {
        let ends = ends_of(text.as_bytes());
        let hash = if text.len() <= WHOLE_IN_ENDS { mix(ends) } else { FxBuildHasher.hash_one(text.as_bytes()) } as u32;
        let is_same = |entry: &Entry<'_>| {
            entry.ends == ends && entry.text.len() == text.len() && (text.len() <= WHOLE_IN_ENDS || entry.text == text)
        };
        let (slot, found) = probe(&self.slots.borrow(), hash, is_same);
        found.unwrap_or_else(|| self.insert(text, hash, slot))
    }

    #[cold]
    fn insert(&self, text: &str, hash: u32, slot: usize) -> Name<'a> {
        let (mut slots, mut by_symbol) = (self.slots.borrow_mut(), self.by_symbol.borrow_mut());
        let (symbol, ends) = (Symbol(by_symbol.len() as u32), ends_of(text.as_bytes()));
        let name = Name(self.arena.alloc(Entry { text: self.arena.alloc_str(text), ends, symbol, hash }));
        by_symbol.push(name);
        slots[slot] = Some(name);
        if 2 * by_symbol.len() > slots.len() {
            *slots = vec![None; 2 * slots.len()];
            for &name in by_symbol.iter() {
                let (slot, _) = probe(&slots, name.0.hash, |_| false);
                slots[slot] = Some(name);
            }
        }
        name
    }

    /// A copy of all its names.
    pub fn table(&self) -> NameTable<'a> {
        NameTable { slots: self.slots.borrow().clone(), by_symbol: self.by_symbol.borrow().clone() }
    }

    /// An interner that starts with another's names, and keeps its own in this arena.
    pub fn from_table(arena: &'a Bump, table: NameTable<'a>) -> Self {
        Names { arena, slots: RefCell::new(table.slots), by_symbol: RefCell::new(table.by_symbol) }
    }

    pub fn count(&self) -> usize {
        self.by_symbol.borrow().len()
    }

    pub fn get(&self, symbol: Symbol) -> Name<'a> {
        self.by_symbol.borrow()[symbol.index()]
    }

    /// All but the first names, in the order of their symbols.
    pub fn since(&self, first: usize) -> Ref<'_, [Name<'a>]> {
        Ref::map(self.by_symbol.borrow(), |all| &all[first..])
    }
}

/// The slot that holds the name sought, or else the empty one where it belongs.
#[inline]
fn probe<'a>(
    slots: &[Option<Name<'a>>],
    hash: u32,
    is_sought: impl Fn(&Entry<'_>) -> bool,
) -> (usize, Option<Name<'a>>) {
    let mask = slots.len() - 1;
    let mut slot = hash as usize & mask;
    while slots[slot].is_some_and(|name| !is_sought(name.0)) {
        slot = (slot + 1) & mask;
    }
    (slot, slots[slot])
}

/// The length up to which a text's ends hold all of it.
const WHOLE_IN_ENDS: usize = 16;

/// The first and the last bytes, which may overlap.
#[inline]
fn ends_of(text: &[u8]) -> [u64; 2] {
    if let Some((&first, &last)) = text.first_chunk().zip(text.last_chunk()) {
        [first, last].map(u64::from_le_bytes)
    } else if let Some((&first, &last)) = text.first_chunk().zip(text.last_chunk()) {
        [first, last].map(|bytes| u32::from_le_bytes(bytes).into())
    } else if let Some((&first, &last)) = text.first().zip(text.last()) {
        [u16::from_le_bytes([first, text[text.len() / 2]]).into(), last.into()]
    } else {
        [0, 0]
    }
}

/// A folded multiplication. The constants are digits of pi.
fn mix([first, last]: [u64; 2]) -> u64 {
    let product = u128::from(first ^ 0x243f_6a88_85a3_08d3) * u128::from(last ^ 0x1319_8a2e_0370_7344);
    (product >> 64) as u64 ^ product as u64
}

//! Interned names.

use super::Arena;
use rustc_hash::FxBuildHasher;
use std::cell::RefCell;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;

/// An interned string. Two names of one interner are equal only if they are the same pointer.
#[derive(Clone, Copy)]
pub struct Name<'a>(&'a Entry<'a>);

struct Entry<'a> {
    text: &'a str,
    /// Most names are compared by this alone.
    head: Head,
    symbol: Symbol,
    hash: u32,
}

/// A name in four bytes, for tokens. The default is the empty name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
    arena: &'a Arena,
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
    pub fn new(arena: &'a Arena) -> Self {
        const SMALL_SHADER: usize = 512;
        let slots = RefCell::new(vec![None; 2 * SMALL_SHADER]);
        let names = Names { arena, slots, by_symbol: RefCell::new(Vec::with_capacity(SMALL_SHADER)) };
        names.intern("");
        names
    }

    pub fn intern(&self, text: &str) -> Name<'a> {
        let head = Head::of(text.as_bytes());
        let is_short = text.len() <= HEAD_LENGTH;
        let hash = if is_short { head.hash() } else { FxBuildHasher.hash_one(text.as_bytes()) } as u32;
        let is_same = |entry: &Entry<'_>| {
            entry.head == head && entry.text.len() == text.len() && (is_short || entry.text == text)
        };
        let (slot, found) = probe(&self.slots.borrow(), hash, is_same);
        found.unwrap_or_else(|| self.insert(text, head, hash, slot))
    }

    /// The same as interning `&text[part]`, but quicker: it reads a whole head at once, whatever the length.
    #[inline(always)]
    pub fn intern_part(&self, text: &str, part: Range<usize>) -> Name<'a> {
        let length = part.end - part.start;
        if let Some(&bytes) = text.as_bytes()[part.start..].first_chunk().filter(|_| length <= HEAD_LENGTH) {
            let head = Head::new(bytes, length);
            let is_same = |entry: &Entry<'_>| entry.head == head && entry.text.len() == length;
            if let (_, Some(known)) = probe(&self.slots.borrow(), head.hash() as u32, is_same) {
                return known;
            }
        }
        self.intern(&text[part])
    }

    #[cold]
    fn insert(&self, text: &str, head: Head, hash: u32, slot: usize) -> Name<'a> {
        let (mut slots, mut by_symbol) = (self.slots.borrow_mut(), self.by_symbol.borrow_mut());
        let symbol = Symbol(by_symbol.len() as u32);
        let name = Name(self.arena.alloc(Entry { text: self.arena.alloc_str(text), head, symbol, hash }));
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
    pub fn from_table(arena: &'a Arena, table: NameTable<'a>) -> Self {
        Names { arena, slots: RefCell::new(table.slots), by_symbol: RefCell::new(table.by_symbol) }
    }

    pub fn count(&self) -> usize {
        self.by_symbol.borrow().len()
    }

    pub fn get(&self, symbol: Symbol) -> Name<'a> {
        self.by_symbol.borrow()[symbol.index()]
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

const HEAD_LENGTH: usize = 16;

/// The first bytes of a text, with zeros after its end.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Head(u64, u64);

impl Head {
    fn of(text: &[u8]) -> Self {
        let padded = || text.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte));
        let bits = text.first_chunk().map_or_else(padded, |&bytes| u128::from_le_bytes(bytes));
        Head(bits as u64, (bits >> 64) as u64)
    }

    /// For a text of this length that starts these bytes.
    #[inline]
    fn new(bytes: [u8; HEAD_LENGTH], length: usize) -> Self {
        const MASKS: [[u8; HEAD_LENGTH]; 2] = [[u8::MAX; HEAD_LENGTH], [0; HEAD_LENGTH]];
        let mask = &MASKS.as_flattened()[HEAD_LENGTH.saturating_sub(length)..];
        let bits = u128::from_le_bytes(bytes) & u128::from_le_bytes(std::array::from_fn(|index| mask[index]));
        Head(bits as u64, (bits >> 64) as u64)
    }

    /// A folded multiplication. The constants are digits of pi.
    fn hash(self) -> u64 {
        let product = u128::from(self.0 ^ 0x243f_6a88_85a3_08d3) * u128::from(self.1 ^ 0x1319_8a2e_0370_7344);
        (product >> 64) as u64 ^ product as u64
    }
}

//! A table that holds each item once, so that comparing handles compares items.

use cranelift_entity::{EntityRef, PrimaryMap};
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::hash::{BuildHasher, Hash};

pub(super) struct Interner<K: EntityRef, V> {
    pub items: PrimaryMap<K, V>,
    /// Each key with its item's hash, so that a large table grows without visiting its items.
    index: HashTable<(K, u32)>,
}

impl<K: EntityRef, V> Default for Interner<K, V> {
    fn default() -> Self {
        Interner { items: PrimaryMap::new(), index: HashTable::new() }
    }
}

impl<K: EntityRef, V: Hash + Eq> Interner<K, V> {
    pub fn intern(&mut self, item: V) -> K {
        let (hash, items) = (FxBuildHasher.hash_one(&item) as u32, &self.items);
        let is_same = |&(key, known): &(K, u32)| known == hash && items[key] == item;
        let entry = self.index.entry(widen(hash), is_same, |&(_, known)| widen(known));
        entry.or_insert_with(|| (self.items.push(item), hash)).get().0
    }
}

/// The table reads both ends of a hash.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

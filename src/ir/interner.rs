//! A table that holds each item once, so that comparing handles compares items.

use cranelift_entity::{EntityRef, PrimaryMap};
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::hash::{BuildHasher, Hash};

pub(super) struct Interner<K: EntityRef, V> {
    pub items: PrimaryMap<K, V>,
    index: HashTable<K>,
}

impl<K: EntityRef, V> Default for Interner<K, V> {
    fn default() -> Self {
        Interner { items: PrimaryMap::new(), index: HashTable::new() }
    }
}

impl<K: EntityRef, V: Hash + Eq> Interner<K, V> {
    pub fn intern(&mut self, item: V) -> K {
        let hash = |item: &V| FxBuildHasher.hash_one(item);
        let items = &self.items;
        let entry = self.index.entry(hash(&item), |&key| items[key] == item, |&key| hash(&items[key]));
        *entry.or_insert_with(|| self.items.push(item)).get()
    }
}

//! Remembers which source variables a promoted slot stands for, to tell a debugger each value that it gets.

use super::storage::Slot;
use crate::ir::{Builder, Operation, Value, Values};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Watches {
    /// For a slot, the parts of variables, as `DebugValue` names them. A parameter shares its argument's slots.
    parts: FxHashMap<Slot, Vec<Values>>,
    /// The slot of each watch, oldest first.
    order: Vec<Slot>,
}

impl Watches {
    pub fn add(&mut self, slot: Slot, part: &[Value]) {
        self.parts.entry(slot).or_default().push(part.into());
        self.order.push(slot);
    }

    pub fn count(&self) -> usize {
        self.order.len()
    }

    /// Ends all but the oldest watches.
    pub fn truncate(&mut self, count: usize) {
        for slot in self.order.drain(count..) {
            self.parts.get_mut(&slot).and_then(Vec::pop);
        }
    }

    pub fn announce(&self, builder: &mut Builder, slot: Slot, value: Value) {
        for part in self.parts.get(&slot).into_iter().flatten() {
            builder.describe(Operation::DebugValue, value, part);
        }
    }
}

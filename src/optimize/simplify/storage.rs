//! Holds the current values of promoted variables.
//!
//! A variable is split into a tree of cells. A leaf is either a slot, whose value is tracked here, or a smaller
//! variable that stays in memory because it escapes or is written at a run-time index.

use super::Copied;
use super::watch::Watches;
use crate::ir::{Builder, Operation, Text, Type, TypeKind, Value, Values};
use crate::optimize::usage::{ANY_INDEX, PartId, Usage};
use smallvec::SmallVec;
use spirv::Op;
use std::ops::Range;

/// A longer array is never split into its elements.
const MOST_ELEMENTS_SPLIT: u32 = 1024;

pub type Slot = usize;
pub type CellId = usize;

#[derive(Clone)]
enum Cell {
    Slot(Slot),
    Memory(Value),
    Split(Type, Range<CellId>),
}

/// A cell, and the indices of a part of its value.
#[derive(Clone)]
pub struct Pointer {
    cell: CellId,
    indices: SmallVec<[Value; 2]>,
}

/// What to restore when an arm is over.
struct Saved {
    slot: Slot,
    value: Value,
    earlier: Option<usize>,
}

#[derive(Default)]
pub struct Storage {
    cells: Vec<Cell>,
    values: Vec<Value>,
    /// Each slot's value before its first change in each open construct.
    trail: Vec<Saved>,
    /// For each slot, its latest entry in the trail.
    saved_at: Vec<Option<usize>>,
    /// Where the innermost open construct's part of the trail starts.
    innermost: usize,
    has_memory: bool,
    pub watches: Watches,
}

/// The state at the start of a construct.
#[derive(Clone, Copy)]
pub struct Mark {
    trail: usize,
    slots: usize,
    outer: usize,
}

enum Treatment {
    Slot,
    Memory,
    Split(u32),
}

fn treatment(builder: &Builder, ty: Type, usage: &Usage, part: Option<PartId>) -> Treatment {
    let facts = part.map(|part| &usage.parts[part]);
    let (has_stored_part, has_escaping_part) =
        facts.map_or((false, false), |facts| (facts.has_stored_part, facts.has_escaping_part));
    let has_changed_part = has_stored_part || has_escaping_part;
    let any = part.and_then(|part| usage.child(part, ANY_INDEX)).map(|any| &usage.parts[any]);
    let is_changed_at_any =
        any.is_some_and(|any| any.is_stored || any.escapes || any.has_stored_part || any.has_escaping_part);
    let count = builder.part_count(ty);
    match builder.types[ty] {
        _ if facts.is_some_and(|facts| facts.escapes) || builder.types.is_immovable(ty) => Treatment::Memory,
        TypeKind::Struct(_) => Treatment::Split(count.unwrap_or(0)),
        TypeKind::Vector { .. } if !has_escaping_part => Treatment::Slot,
        TypeKind::Array { .. } | TypeKind::Matrix { .. } if has_changed_part && !is_changed_at_any => {
            // Memory serves a run-time index better than values do, but it cannot hold handles.
            let is_split =
                |&count: &u32| count <= MOST_ELEMENTS_SPLIT && (any.is_none() || builder.types.holds_handle(ty));
            count.filter(is_split).map_or(Treatment::Memory, Treatment::Split)
        }
        _ if has_changed_part => Treatment::Memory,
        _ => Treatment::Slot,
    }
}

/// Cells.
impl Storage {
    pub fn allocate(
        &mut self,
        builder: &mut Builder,
        ty: Type,
        name: Option<Text>,
        usage: &Usage,
        part: Option<PartId>,
    ) -> CellId {
        let id = self.cells.len();
        self.cells.push(Cell::Slot(0));
        self.cells[id] = self.new_cell(builder, ty, name, usage, part);
        id
    }

    fn new_cell(
        &mut self,
        builder: &mut Builder,
        ty: Type,
        name: Option<Text>,
        usage: &Usage,
        part: Option<PartId>,
    ) -> Cell {
        match treatment(builder, ty, usage, part) {
            Treatment::Slot => {
                self.values.push(builder.undefined(ty));
                self.saved_at.push(None);
                Cell::Slot(self.values.len() - 1)
            }
            Treatment::Memory => {
                self.has_memory = true;
                let variable = builder.variable(ty);
                name.into_iter().for_each(|name| builder.set_name(variable, name));
                Cell::Memory(variable)
            }
            Treatment::Split(count) => {
                let children = self.cells.len()..self.cells.len() + count as usize;
                self.cells.resize(children.end, Cell::Slot(0));
                for (index, child) in (0..).zip(children.clone()) {
                    let part = part.and_then(|part| usage.child(part, index));
                    self.cells[child] = self.new_cell(builder, builder.part_type(ty, index), name, usage, part);
                }
                Cell::Split(ty, children)
            }
        }
    }

    /// Whether any part of any variable has stayed in memory.
    pub fn has_memory(&self) -> bool {
        self.has_memory
    }

    pub fn pointer_to(&self, cell: CellId) -> Copied {
        match self.cells[cell] {
            Cell::Memory(pointer) => Copied::Value(pointer),
            _ => Copied::Pointer(Pointer { cell, indices: SmallVec::new() }),
        }
    }

    fn child(&self, pointer: &Pointer, index: u32) -> Option<CellId> {
        match &self.cells[pointer.cell] {
            // An index out of bounds is undefined, and may name any element.
            Cell::Split(_, children) if pointer.indices.is_empty() => {
                Some((children.start + index as usize).min(children.end - 1))
            }
            _ => None,
        }
    }

    pub fn access(&self, builder: &mut Builder, base: Copied, index: Value) -> Copied {
        match base {
            Copied::Value(pointer) => Copied::Value(builder.access(pointer, index)),
            Copied::Pointer(mut pointer) => match builder.as_index(index).and_then(|index| self.child(&pointer, index))
            {
                Some(child) => self.pointer_to(child),
                None => {
                    pointer.indices.push(index);
                    Copied::Pointer(pointer)
                }
            },
        }
    }

    pub fn load(&self, builder: &mut Builder, pointer: &Pointer) -> Value {
        let whole = self.read(builder, pointer.cell);
        pointer.indices.iter().fold(whole, |value, &index| builder.index(value, index))
    }

    fn read(&self, builder: &mut Builder, cell: CellId) -> Value {
        match &self.cells[cell] {
            &Cell::Slot(slot) => self.values[slot],
            &Cell::Memory(pointer) => builder.load(pointer),
            Cell::Split(ty, children) => {
                let parts: Values = children.clone().map(|child| self.read(builder, child)).collect();
                builder.construct(*ty, &parts)
            }
        }
    }

    /// Only a vector's component is ever stored through indices.
    pub fn store(&mut self, builder: &mut Builder, pointer: &Pointer, mut value: Value) {
        if let Some(&index) = pointer.indices.first() {
            let vector = self.read(builder, pointer.cell);
            value = builder.emit_like(Op::VectorInsertDynamic, &[vector, value, index]);
        }
        self.write(builder, pointer.cell, value);
    }

    fn write(&mut self, builder: &mut Builder, cell: CellId, value: Value) {
        match self.cells[cell].clone() {
            Cell::Slot(slot) => self.assign(builder, slot, value),
            Cell::Memory(pointer) => builder.store(pointer, value),
            Cell::Split(_, children) => (0..).zip(children).for_each(|(index, child)| {
                let part = builder.extract(value, index);
                self.write(builder, child, part);
            }),
        }
    }

    /// Says that a part of a source variable lives where a pointer points.
    pub fn declare(&mut self, builder: &mut Builder, pointer: &Pointer, part: &[Value]) {
        if pointer.indices.is_empty() {
            self.declare_cell(builder, pointer.cell, part);
        }
    }

    fn declare_cell(&mut self, builder: &mut Builder, cell: CellId, part: &[Value]) {
        match self.cells[cell].clone() {
            Cell::Slot(slot) => {
                self.watches.add(slot, part);
                if !builder.is_undefined(self.values[slot]) {
                    builder.describe(Operation::DebugValue, self.values[slot], part);
                }
            }
            Cell::Memory(pointer) => builder.describe(Operation::DebugDeclare, pointer, part),
            Cell::Split(_, children) => (0..).zip(children).for_each(|(index, child)| {
                self.declare_cell(builder, child, &[part, &[Value::literal(index)]].concat());
            }),
        }
    }

    /// Adds the slots that a store to a part of `root` may change. `path` leads from the root to that part.
    pub fn slots_of(&self, root: &Pointer, path: impl Iterator<Item = u32>, slots: &mut Vec<Slot>) {
        let mut pointer = root.clone();
        for index in path {
            match self.child(&pointer, index).filter(|_| index != ANY_INDEX) {
                Some(child) => pointer.cell = child,
                None => break,
            }
        }
        self.leaves(pointer.cell, slots);
    }

    fn leaves(&self, cell: CellId, slots: &mut Vec<Slot>) {
        match &self.cells[cell] {
            &Cell::Slot(slot) => slots.push(slot),
            Cell::Memory(_) => {}
            Cell::Split(_, children) => children.clone().for_each(|child| self.leaves(child, slots)),
        }
    }
}

/// Slots, and their history.
impl Storage {
    pub fn get(&self, slot: Slot) -> Value {
        self.values[slot]
    }

    /// Sets a slot, and tells a debugger.
    pub fn assign(&mut self, builder: &mut Builder, slot: Slot, value: Value) {
        self.set(slot, value);
        self.watches.announce(builder, slot, value);
    }

    pub fn set(&mut self, slot: Slot, value: Value) {
        let earlier = self.saved_at[slot];
        if earlier.is_none_or(|position| position < self.innermost) {
            self.saved_at[slot] = Some(self.trail.len());
            self.trail.push(Saved { slot, value: self.values[slot], earlier });
        }
        self.values[slot] = value;
    }

    pub fn enter(&mut self) -> Mark {
        let outer = std::mem::replace(&mut self.innermost, self.trail.len());
        Mark { trail: self.trail.len(), slots: self.values.len(), outer }
    }

    /// The slots that were there at the mark and have changed since, in order, with their values.
    pub fn changes(&self, mark: Mark) -> Vec<(Slot, Value)> {
        let is_first =
            |saved: &&Saved| saved.slot < mark.slots && saved.earlier.is_none_or(|position| position < mark.trail);
        let mut changes: Vec<_> = self.trail[mark.trail..]
            .iter()
            .filter(is_first)
            .map(|saved| (saved.slot, self.values[saved.slot]))
            .collect();
        changes.sort_unstable_by_key(|&(slot, _)| slot);
        changes
    }

    /// Gives every slot the value that it had at the mark.
    pub fn undo(&mut self, mark: Mark) {
        for saved in self.trail.drain(mark.trail..).rev() {
            self.values[saved.slot] = saved.value;
            self.saved_at[saved.slot] = saved.earlier;
        }
    }

    pub fn leave(&mut self, mark: Mark) {
        self.undo(mark);
        self.innermost = mark.outer;
    }
}

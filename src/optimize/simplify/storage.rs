//! Holds the current values of promoted variables.
//!
//! A variable is split into a tree of cells. A leaf is either a slot, whose value is tracked here, or a smaller
//! variable that stays in memory because it escapes or is written at a run-time index.

use super::Copied;
use super::watch::Watches;
use crate::ir::{Builder, Module, Operation, Text, Type, TypeKind, Value, Values};
use crate::optimize::usage::{ANY_INDEX, PartId, Usage};

use spirv::Op;
use std::num::NonZeroU32;
use std::ops::Range;

/// A longer array is never split into its elements.
const MOST_ELEMENTS_SPLIT: u32 = 1024;

pub type Slot = usize;
pub type CellId = u32;

#[derive(Clone)]
enum Cell {
    Slot(Slot),
    Memory(Value),
    Split(Type, Range<CellId>),
}

/// A cell, or a part of its value.
#[derive(Clone, Copy)]
pub struct Pointer {
    cell: CellId,
    /// For a part, the position of the last step to it.
    step: Option<NonZeroU32>,
}

/// An index into a cell's value, or into the part that an earlier step leads to.
#[derive(Clone, Copy)]
struct Step {
    earlier: Option<NonZeroU32>,
    index: Value,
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
    /// Counted from one.
    steps: Vec<Step>,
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

pub fn is_promotable(module: &Module, ty: Type, usage: &Usage, part: PartId) -> bool {
    !matches!(treatment(module, ty, usage, Some(part)), Treatment::Memory)
}

fn treatment(module: &Module, ty: Type, usage: &Usage, part: Option<PartId>) -> Treatment {
    let facts = part.map(|part| &usage.parts[part]);
    let (has_stored_part, has_escaping_part) =
        facts.map_or((false, false), |facts| (facts.has_stored_part, facts.has_escaping_part));
    let has_changed_part = has_stored_part || has_escaping_part;
    let any = part.and_then(|part| usage.child(part, ANY_INDEX)).map(|any| &usage.parts[any]);
    let is_changed_at_any =
        any.is_some_and(|any| any.is_stored || any.escapes || any.has_stored_part || any.has_escaping_part);
    let count = module.part_count(ty);
    match module.types[ty] {
        _ if facts.is_some_and(|facts| facts.escapes) || module.types.is_immovable(ty) => Treatment::Memory,
        TypeKind::Struct(_) => Treatment::Split(count.unwrap_or(0)),
        TypeKind::Vector { .. } if !has_escaping_part => Treatment::Slot,
        TypeKind::Array { .. } | TypeKind::Matrix { .. } if has_changed_part && !is_changed_at_any => {
            // Memory serves a run-time index better than values do, but it cannot hold handles.
            let is_split =
                |&count: &u32| count <= MOST_ELEMENTS_SPLIT && (any.is_none() || module.types.holds_handle(ty));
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
        let id = self.cells.len() as CellId;
        self.cells.push(Cell::Slot(0));
        self.cells[id as usize] = self.new_cell(builder, ty, name, usage, part);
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
                let variable = builder.variable(ty);
                name.into_iter().for_each(|name| builder.set_name(variable, name));
                Cell::Memory(variable)
            }
            Treatment::Split(count) => {
                let children = self.cells.len() as CellId..self.cells.len() as CellId + count;
                self.cells.resize(children.end as usize, Cell::Slot(0));
                for (index, child) in (0..).zip(children.clone()) {
                    let part = part.and_then(|part| usage.child(part, index));
                    self.cells[child as usize] =
                        self.new_cell(builder, builder.part_type(ty, index), name, usage, part);
                }
                Cell::Split(ty, children)
            }
        }
    }

    fn cell(&self, id: CellId) -> &Cell {
        &self.cells[id as usize]
    }

    fn step(&self, position: Option<NonZeroU32>) -> Option<Step> {
        position.map(|position| self.steps[position.get() as usize - 1])
    }

    pub fn pointer_to(&self, cell: CellId) -> Copied {
        match *self.cell(cell) {
            Cell::Memory(pointer) => Copied::Value(pointer),
            _ => Copied::Pointer(Pointer { cell, step: None }),
        }
    }

    fn child(&self, pointer: Pointer, index: u32) -> Option<CellId> {
        match self.cell(pointer.cell) {
            // An index out of bounds is undefined, and may name any element.
            Cell::Split(_, children) if pointer.step.is_none() => {
                Some(children.start.saturating_add(index).min(children.end - 1))
            }
            _ => None,
        }
    }

    pub fn access(&mut self, builder: &mut Builder, base: Copied, index: Value) -> Copied {
        match base {
            Copied::Value(pointer) => Copied::Value(builder.access(pointer, index)),
            Copied::Pointer(pointer) => match builder.as_index(index).and_then(|index| self.child(pointer, index)) {
                Some(child) => self.pointer_to(child),
                None => {
                    self.steps.push(Step { earlier: pointer.step, index });
                    Copied::Pointer(Pointer { step: NonZeroU32::new(self.steps.len() as u32), ..pointer })
                }
            },
        }
    }

    pub fn load(&self, builder: &mut Builder, pointer: Pointer) -> Value {
        match self.step(pointer.step) {
            Some(Step { earlier, index }) => {
                let whole = self.load(builder, Pointer { step: earlier, ..pointer });
                builder.index(whole, index)
            }
            None => self.read(builder, pointer.cell),
        }
    }

    fn read(&self, builder: &mut Builder, cell: CellId) -> Value {
        match self.cell(cell) {
            &Cell::Slot(slot) => self.values[slot],
            &Cell::Memory(pointer) => builder.load(pointer),
            Cell::Split(ty, children) => {
                let parts: Values = children.clone().map(|child| self.read(builder, child)).collect();
                builder.construct(*ty, &parts)
            }
        }
    }

    /// Only a vector's component is ever stored through indices.
    pub fn store(&mut self, builder: &mut Builder, pointer: Pointer, mut value: Value) {
        if let Some(Step { index, .. }) = self.step(pointer.step) {
            let vector = self.read(builder, pointer.cell);
            value = builder.emit_like(Op::VectorInsertDynamic, &[vector, value, index]);
        }
        self.write(builder, pointer.cell, value);
    }

    fn write(&mut self, builder: &mut Builder, cell: CellId, value: Value) {
        match self.cell(cell).clone() {
            Cell::Slot(slot) => self.assign(builder, slot, value),
            Cell::Memory(pointer) => builder.store(pointer, value),
            Cell::Split(_, children) => (0..).zip(children).for_each(|(index, child)| {
                let part = builder.extract(value, index);
                self.write(builder, child, part);
            }),
        }
    }

    /// Says that a part of a source variable lives where a pointer points.
    pub fn declare(&mut self, builder: &mut Builder, pointer: Pointer, part: &[Value]) {
        if pointer.step.is_none() {
            self.declare_cell(builder, pointer.cell, part);
        }
    }

    fn declare_cell(&mut self, builder: &mut Builder, cell: CellId, part: &[Value]) {
        match self.cell(cell).clone() {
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
    pub fn slots_of(&self, root: Pointer, path: impl Iterator<Item = u32>, slots: &mut Vec<Slot>) {
        let mut pointer = root;
        for index in path {
            match self.child(pointer, index).filter(|_| index != ANY_INDEX) {
                Some(child) => pointer.cell = child,
                None => break,
            }
        }
        self.leaves(pointer.cell, slots);
    }

    fn leaves(&self, cell: CellId, slots: &mut Vec<Slot>) {
        match self.cell(cell) {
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

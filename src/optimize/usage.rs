//! Finds how a function uses each part of its variables, and of the memory behind its pointer parameters.
//!
//! The parts that are named form a tree under each root. A call that will be inlined grafts the callee's tree for a
//! parameter onto the argument's node, so a variable can be promoted in the same pass that inlines its users.

use crate::ir::{Ending, Function, FunctionId, Label, Local, Module, Node, Operation, RegionId, Value};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use spirv::{Op, StorageClass};
use std::ops::Range;

/// The index of the child that stands for all accesses at a run-time index.
pub const ANY_INDEX: u32 = u32::MAX;

pub type PartId = usize;

#[derive(Clone)]
pub struct Part {
    pub root: Local,
    /// The enclosing part, and this one's index in it.
    pub parent: Option<(PartId, u32)>,
    children: Vec<(u32, PartId)>,
    /// Its pointer is used for something other than a load or a store.
    pub escapes: bool,
    pub is_stored: bool,
    /// Something inside it is stored.
    pub has_stored_part: bool,
    pub has_escaping_part: bool,
}

/// What was found within a construct.
#[derive(Clone, Default)]
struct Extent {
    stores: Range<usize>,
    first_part: PartId,
}

#[derive(Clone, Default)]
pub struct Usage {
    pub parts: Vec<Part>,
    children: FxHashMap<(PartId, u32), PartId>,
    /// For each pointer into `Function` storage whose root is known.
    part_of: SecondaryMap<Local, Option<PartId>>,
    /// The part that each store writes, in the order of the text.
    stores: Vec<PartId>,
    extents: SecondaryMap<Label, Extent>,
    pub has_early_return: bool,
}

impl Usage {
    /// `inlined` gives the function and its usage, for each callee that will be inlined.
    pub fn of<'u>(
        module: &Module,
        function: &Function,
        inlined: &dyn Fn(FunctionId) -> Option<(&'u Function, &'u Usage)>,
    ) -> Usage {
        let mut finder = Finder { module, function, inlined, usage: Usage::default() };
        for &parameter in &function.parameters {
            if matches!(module.types.as_pointer(function[parameter].ty), Some((_, StorageClass::Function))) {
                finder.usage.add_root(parameter);
            }
        }
        function.body.into_iter().for_each(|body| finder.region(body));
        finder.usage
    }

    pub fn part_of(&self, pointer: Value) -> Option<PartId> {
        self.part_of[pointer.as_local()?]
    }

    pub fn child(&self, part: PartId, index: u32) -> Option<PartId> {
        self.children.get(&(part, index)).copied()
    }

    /// The parts that a construct stores to, of roots that are declared outside it.
    pub fn outer_stores_in(&self, construct: Label) -> impl Iterator<Item = PartId> {
        let Extent { stores, first_part } = self.extents[construct].clone();
        let is_outer = move |&part: &PartId| self.part_of[self.parts[part].root].is_some_and(|root| root < first_part);
        self.stores[stores].iter().copied().filter(is_outer)
    }

    fn add_part(&mut self, root: Local, parent: Option<(PartId, u32)>) -> PartId {
        let children = Vec::new();
        self.parts.push(Part {
            root,
            parent,
            children,
            escapes: false,
            is_stored: false,
            has_stored_part: false,
            has_escaping_part: false,
        });
        self.parts.len() - 1
    }

    fn add_root(&mut self, root: Local) {
        self.part_of[root] = Some(self.add_part(root, None));
    }

    fn add_child(&mut self, part: PartId, index: u32) -> PartId {
        self.child(part, index).unwrap_or_else(|| {
            let child = self.add_part(self.parts[part].root, Some((part, index)));
            self.parts[part].children.push((index, child));
            self.children.insert((part, index), child);
            child
        })
    }

    fn mark_ancestors(&mut self, mut part: PartId, mark: impl Fn(&mut Part)) {
        while let Some((parent, _)) = self.parts[part].parent {
            mark(&mut self.parts[parent]);
            part = parent;
        }
    }

    fn mark_stored(&mut self, part: PartId) {
        self.parts[part].is_stored = true;
        self.stores.push(part);
        self.mark_ancestors(part, |ancestor| ancestor.has_stored_part = true);
    }

    fn mark_escaping(&mut self, part: PartId) {
        self.parts[part].escapes = true;
        self.mark_ancestors(part, |ancestor| ancestor.has_escaping_part = true);
    }

    fn graft(&mut self, onto: PartId, callee: &Usage, part: PartId) {
        if callee.parts[part].escapes {
            self.mark_escaping(onto);
        }
        if callee.parts[part].is_stored {
            self.mark_stored(onto);
        }
        for &(index, child) in &callee.parts[part].children {
            let twin = self.add_child(onto, index);
            self.graft(twin, callee, child);
        }
    }
}

struct Finder<'f, 'u> {
    module: &'f Module,
    function: &'f Function,
    inlined: &'f dyn Fn(FunctionId) -> Option<(&'u Function, &'u Usage)>,
    usage: Usage,
}

impl Finder<'_, '_> {
    fn region(&mut self, id: RegionId) {
        let region = &self.function.regions[id];
        for &node in &region.nodes {
            match node {
                Node::Instruction(local) => self.instruction(local),
                Node::Construct(label) => {
                    let construct = &self.function.constructs[label];
                    let (first_store, first_part) = (self.usage.stores.len(), self.usage.parts.len());
                    self.escape(&construct.operands);
                    construct.arms.iter().for_each(|&arm| self.region(arm));
                    self.usage.extents[label] = Extent { stores: first_store..self.usage.stores.len(), first_part };
                }
            }
        }
        self.escape(&region.operands);
        self.usage.has_early_return |= (region.ending == Ending::Return) != (Some(id) == self.function.body);
    }

    fn instruction(&mut self, local: Local) {
        let operands = self.function.operands(local);
        match (self.function[local].operation, operands) {
            (Operation::Core(Op::Variable), _) => self.usage.add_root(local),
            (Operation::Core(Op::AccessChain), &[base, ref indices @ ..]) => {
                let whole = self.usage.part_of(base);
                let descend =
                    |part, &index| self.usage.add_child(part, self.module.as_index(index).unwrap_or(ANY_INDEX));
                let part = whole.map(|whole| indices.iter().fold(whole, descend));
                self.usage.part_of[local] = part;
            }
            (Operation::Core(Op::Load), &[_]) | (Operation::DebugDeclare, _) => {}
            (Operation::Core(Op::Store), &[pointer, value]) => {
                self.usage.part_of(pointer).into_iter().for_each(|part| self.usage.mark_stored(part));
                self.escape(&[value]);
            }
            (Operation::Core(Op::FunctionCall), &[callee, ref arguments @ ..]) => {
                match callee.as_function().and_then(self.inlined) {
                    Some((callee, usage)) => {
                        for (&argument, &parameter) in arguments.iter().zip(&callee.parameters) {
                            if let Some((onto, part)) = self.usage.part_of(argument).zip(usage.part_of[parameter]) {
                                self.usage.graft(onto, usage, part);
                            }
                        }
                    }
                    None => self.escape(arguments),
                }
            }
            _ => self.escape(operands),
        }
    }

    fn escape(&mut self, values: &[Value]) {
        for &value in values {
            self.usage.part_of(value).into_iter().for_each(|part| self.usage.mark_escaping(part));
        }
    }
}

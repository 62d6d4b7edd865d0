//! Indexes arrays and matrices through memory, where the index is known only at run time.
//!
//! SPIR-V has no such instruction on values. A constant becomes one table for the module. A value that was loaded is
//! read where it lies, if nothing has written there since. Any other is stored in a variable where it is defined.

use super::rewrite::{Rewriter, Rule, rewrite};
use crate::ir::{ConstructKind, Effects, Function, GlobalId, Local, Module, Node, Operation, RegionId, Value};
use crate::source::Span;
use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Op, StorageClass};

pub fn index_through_memory(module: &mut Module) {
    let mut tables = FxHashMap::default();
    module.edit_functions(|module, function| {
        if !function.may_contain(|instruction| instruction.operation == Operation::ExtractDynamic) {
            return;
        }
        let mut timeline = Timeline {
            module,
            function,
            now: 0,
            times: SecondaryMap::new(),
            writes: FxHashMap::default(),
            reads: Vec::new(),
        };
        function.body.into_iter().for_each(|body| timeline.region(body));
        let (mut in_place, mut spilled) = (FxHashSet::default(), FxHashMap::default());
        for &(read, until) in &timeline.reads {
            if timeline.is_unchanged(origin(function, read.into()), until) {
                in_place.insert(read);
            } else {
                spilled.insert(outermost_indexed(function, read), Value::VOID);
            }
        }
        if !timeline.reads.is_empty() {
            rewrite(module, function, &mut Indexing { tables: &mut tables, in_place, spilled });
        }
    });
}

/// The composite that a value is a part or a copy of, one step up.
fn whole_of(function: &Function, value: Value) -> Option<Value> {
    match function.definition(value)? {
        (Operation::ExtractDynamic | Operation::Core(Op::CompositeExtract), &[whole, _]) => Some(whole),
        (Operation::Core(Op::CopyLogical), &[whole]) => Some(whole),
        _ => None,
    }
}

fn origin(function: &Function, value: Value) -> Value {
    std::iter::successors(Some(value), |&value| whole_of(function, value)).last().unwrap_or(value)
}

/// The largest composite above an `ExtractDynamic` that is itself indexed at run time.
fn outermost_indexed(function: &Function, read: Local) -> Value {
    let steps = std::iter::successors(Some(read.into()), |&value| whole_of(function, value));
    let indexed =
        steps.filter_map(|value| function.definition(value)).filter(|step| step.0 == Operation::ExtractDynamic);
    indexed.last().map_or(read.into(), |(_, operands)| operands[0])
}

/// Numbers a function's instructions in the order of the text, to tell whether a write can come between two.
struct Timeline<'t> {
    module: &'t Module,
    function: &'t Function,
    now: u32,
    times: SecondaryMap<Local, u32>,
    /// When each local variable may be written; under `None`, any other memory.
    writes: FxHashMap<Option<Local>, Vec<u32>>,
    /// Each `ExtractDynamic`, with the time until which its origin must stay as it was loaded.
    reads: Vec<(Local, u32)>,
}

impl Timeline<'_> {
    fn region(&mut self, id: RegionId) {
        for &node in &self.function.regions[id].nodes {
            self.now += 1;
            match node {
                Node::Instruction(local) => self.instruction(local),
                Node::Construct(label) => {
                    let construct = &self.function.constructs[label];
                    let (start, first_read) = (self.now, self.reads.len());
                    construct.arms.iter().for_each(|&arm| self.region(arm));
                    if construct.kind == ConstructKind::Loop {
                        // A later trip comes after every write in the loop.
                        for (read, until) in &mut self.reads[first_read..] {
                            if origin(self.function, (*read).into())
                                .as_local()
                                .is_some_and(|load| self.times[load] < start)
                            {
                                *until = self.now;
                            }
                        }
                    }
                }
            }
        }
    }

    fn variable(&self, pointer: Value) -> Option<Local> {
        self.function.root(pointer).as_local().filter(|&root| self.function[root].is(Op::Variable))
    }

    fn instruction(&mut self, local: Local) {
        let (instruction, operands) = (&self.function[local], self.function.operands(local));
        self.times[local] = self.now;
        if instruction.operation == Operation::ExtractDynamic && !self.module.types.holds_handle(instruction.ty) {
            self.reads.push((local, self.now));
        } else if Effects::of(self.module, self.function, instruction.operation, operands).contains(Effects::WRITES) {
            for &operand in &operands[..if instruction.is(Op::Store) { 1 } else { operands.len() }] {
                self.writes.entry(self.variable(operand)).or_default().push(self.now);
            }
        }
    }

    fn is_unchanged(&self, origin: Value, until: u32) -> bool {
        let (Some(load), Some((Operation::Core(Op::Load), &[pointer]))) =
            (origin.as_local(), self.function.definition(origin))
        else {
            return false;
        };
        let writes = self.writes.get(&self.variable(pointer)).map_or(&[][..], Vec::as_slice);
        writes.get(writes.partition_point(|&time| time < self.times[load])).is_none_or(|&time| time > until)
    }
}

struct Indexing<'i> {
    tables: &'i mut FxHashMap<Value, GlobalId>,
    in_place: FxHashSet<Local>,
    /// Values of the source, with the variables that hold their copies.
    spilled: FxHashMap<Value, Value>,
}

impl Rule for Indexing<'_> {
    fn replace(&mut self, rewriter: &mut Rewriter<'_>, local: Local) -> Option<Value> {
        let (source, ty) = (rewriter.source, rewriter.source[local].ty);
        if source[local].operation != Operation::ExtractDynamic || rewriter.builder.types.holds_handle(ty) {
            return None;
        }
        let (top, base) = if self.in_place.contains(&local) {
            let load = origin(source, local.into());
            (load, rewriter.value(source.definition(load)?.1[0]))
        } else {
            let top = outermost_indexed(source, local);
            (top, if top.as_constant().is_some() { self.table(rewriter, top) } else { self.spilled[&top] })
        };
        let pointer = pointer_to(rewriter, local.into(), top, base);
        let value = rewriter.builder.load(pointer);
        let is_laid_out = rewriter.builder.type_of(value) != ty;
        Some(if is_laid_out { rewriter.builder.emit(Op::CopyLogical, ty, &[value]) } else { value })
    }

    fn defined(&mut self, rewriter: &mut Rewriter<'_>, local: Local) {
        if let Some(variable) = self.spilled.get_mut(&local.into()) {
            let value = rewriter.value(local.into());
            *variable = rewriter.builder.variable(rewriter.source[local].ty);
            rewriter.builder.store(*variable, value);
        }
    }
}

impl Indexing<'_> {
    fn table(&mut self, rewriter: &mut Rewriter<'_>, constant: Value) -> Value {
        let add_table = || {
            let ty = rewriter.builder.type_of(constant);
            let id = rewriter.builder.add_global("", ty, StorageClass::Private, Span::NONE);
            let table = &mut rewriter.builder.globals[id];
            (table.initializer, table.is_read_only) = (Some(constant), true);
            id
        };
        (*self.tables.entry(constant).or_insert_with(add_table)).into()
    }
}

/// The pointer to a part of `top`, which lies at `base`.
fn pointer_to(rewriter: &mut Rewriter<'_>, part: Value, top: Value, base: Value) -> Value {
    match rewriter.source.definition(part).filter(|_| part != top) {
        Some((_, &[whole, index])) => {
            let whole = pointer_to(rewriter, whole, top, base);
            match index.as_literal() {
                Some(index) => rewriter.builder.access_part(whole, index),
                None => rewriter.builder.access(whole, rewriter.value(index)),
            }
        }
        Some((_, &[whole])) => pointer_to(rewriter, whole, top, base),
        _ => base,
    }
}

//! Indexes arrays and matrices through memory, where the index is known only at run time.
//!
//! SPIR-V has no such instruction on values. A constant becomes one table for the module. A value that was loaded is
//! read where it lies, if nothing has written there since. Any other is stored in a variable where it is defined.

use crate::ir::{
    ConstantKind, Construct, ConstructKind, Effects, Function, GlobalId, Instruction, Local, Module, Node, Operation,
    RegionId, Type, Value, Values,
};
use crate::source::Span;
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use spirv::{Op, StorageClass};

/// One instruction cannot list more elements, so a longer table is an array of pages.
const PAGE_LENGTH: u32 = 1 << 15;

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
            times: function.side_table(),
            writes: FxHashMap::default(),
            reads: Vec::new(),
        };
        function.body.into_iter().for_each(|body| timeline.region(body));
        let plan = |&(read, until): &(Local, u32)| {
            let origin = origin(function, read.into());
            let is_in_place = timeline.is_unchanged(origin, until);
            let top = if is_in_place { origin } else { outermost_indexed(function, read) };
            (read, Access { top, is_in_place, indices: indices_from(function, top, read) })
        };
        let accesses: FxHashMap<Local, Access> = timeline.reads.iter().map(plan).collect();
        let copied =
            accesses.values().filter(|access| !access.is_in_place).map(|access| (access.top, Value::VOID)).collect();
        let mut indexing = Indexing { module, tables: &mut tables, accesses, copies: copied };
        function.body.into_iter().for_each(|body| indexing.region(function, body, &function.parameters.clone()));
    });
}

/// Where a part is read from.
struct Access {
    /// The composite whose memory is indexed.
    top: Value,
    /// It is a load, and its memory is still the same.
    is_in_place: bool,
    /// Values, and literals for constant steps.
    indices: Values,
}

fn indices_from(function: &Function, top: Value, read: Local) -> Values {
    let steps = std::iter::successors(Some(read.into()), |&value| whole_of(function, value));
    let index = |part| function.definition(part)?.1.get(1).copied();
    let mut indices: Values = steps.take_while(|&part| part != top).filter_map(index).collect();
    indices.reverse();
    indices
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
    module: &'i mut Module,
    tables: &'i mut FxHashMap<Value, GlobalId>,
    accesses: FxHashMap<Local, Access>,
    /// Values, with the variables that hold their copies.
    copies: FxHashMap<Value, Value>,
}

impl Indexing<'_> {
    fn region(&mut self, function: &mut Function, id: RegionId, parameters: &[Local]) {
        let mut nodes = Vec::with_capacity(function.regions[id].nodes.len());
        self.copy(function, parameters, &mut nodes);
        for node in std::mem::take(&mut function.regions[id].nodes) {
            match node {
                Node::Instruction(local) => {
                    if function[local].operation == Operation::ExtractDynamic
                        && let Some(access) = self.accesses.remove(&local)
                    {
                        self.load(function, local, &access, &mut nodes);
                    }
                    nodes.push(node);
                    self.copy(function, &[local], &mut nodes);
                }
                Node::Construct(label) => {
                    let Construct { arms, parameters, results, .. } = function.constructs[label].clone();
                    arms.into_iter().for_each(|arm| self.region(function, arm, &parameters));
                    nodes.push(node);
                    self.copy(function, &results, &mut nodes);
                }
            }
        }
        function.regions[id].nodes = nodes;
    }

    /// Stores those of these values that need a copy.
    fn copy(&mut self, function: &mut Function, defined: &[Local], nodes: &mut Vec<Node>) {
        for &local in defined {
            if let Some(copy) = self.copies.get_mut(&local.into()) {
                let Instruction { ty, location, .. } = function[local];
                let pointer = self.module.types.pointer(ty, StorageClass::Function);
                let variable = function.add(Op::Variable.into(), pointer, &[], location);
                let store = function.add(Op::Store.into(), Type::VOID, &[variable.into(), local.into()], location);
                nodes.extend([variable, store].map(Node::Instruction));
                *copy = variable.into();
            }
        }
    }

    /// Turns an `ExtractDynamic` into a load.
    fn load(&mut self, function: &mut Function, read: Local, access: &Access, nodes: &mut Vec<Node>) {
        let base = match function.definition(access.top) {
            Some((_, &[pointer])) if access.is_in_place => pointer,
            Some(_) => self.copies[&access.top],
            None => self.table(function, access.top),
        };
        let mut chain = match function.definition(base) {
            Some((Operation::Core(Op::AccessChain), inner)) => Values::from_slice(inner),
            _ => Values::from_slice(&[base]),
        };
        let module = &mut *self.module;
        let Some((mut ty, storage)) = module.types.as_pointer(module.type_of(function, base)) else { return };
        let Instruction { ty: wanted, location, .. } = function[read];
        let mut indices = access.indices.clone();
        let index_type = module.type_of(function, indices[0]);
        let mut add = |op: Op, ty, operands: &[Value]| {
            let local = function.add(op.into(), ty, operands, location);
            nodes.push(Node::Instruction(local));
            Value::from(local)
        };
        if long_table(module, access.top).is_some() {
            let mut part = |op, bits: u32| add(op, index_type, &[indices[0], module.bits(index_type, bits.into())]);
            let (page, element) =
                (part(Op::ShiftRightLogical, PAGE_LENGTH.ilog2()), part(Op::BitwiseAnd, PAGE_LENGTH - 1));
            indices[0] = element;
            indices.insert(0, page);
        }
        for index in indices {
            ty = module.types.part(ty, index.as_literal().unwrap_or(0)).unwrap_or(Type::VOID);
            chain.push(index.as_literal().map_or(index, |index| module.uint(index)));
        }
        let pointer = add(Op::AccessChain, module.types.pointer(ty, storage), &chain);
        let (op, operand) =
            if ty == wanted { (Op::Load, pointer) } else { (Op::CopyLogical, add(Op::Load, ty, &[pointer])) };
        function.instructions[read].operation = op.into();
        function.set_operands(read, &[operand]);
    }

    fn table(&mut self, function: &Function, constant: Value) -> Value {
        let add_table = || {
            let constant = paged(self.module, function, constant).unwrap_or(constant);
            let ty = self.module.type_of(function, constant);
            let id = self.module.add_global("", ty, StorageClass::Private, Span::NONE);
            let table = &mut self.module.globals[id];
            (table.initializer, table.is_read_only) = (Some(constant), true);
            id
        };
        (*self.tables.entry(constant).or_insert_with(add_table)).into()
    }
}

fn long_table(module: &Module, constant: Value) -> Option<&[Value]> {
    let ConstantKind::Composite(elements) = module.constant_kind(constant)? else { return None };
    (elements.len() > PAGE_LENGTH as usize).then_some(elements)
}

/// A long table as an array of pages, the last filled up with zeros.
fn paged(module: &mut Module, function: &Function, constant: Value) -> Option<Value> {
    let mut elements = long_table(module, constant)?.to_vec();
    let element = module.type_of(function, elements[0]);
    elements.resize(elements.len().next_multiple_of(PAGE_LENGTH as usize), module.zero(element));
    let page = module.array_type(element, PAGE_LENGTH);
    let add_page = |parts: &[Value]| module.add_constant(page, ConstantKind::Composite(parts.into()));
    let pages: Box<[Value]> = elements.chunks(PAGE_LENGTH as usize).map(add_page).collect();
    let ty = module.array_type(page, pages.len() as u32);
    Some(module.add_constant(ty, ConstantKind::Composite(pages)))
}

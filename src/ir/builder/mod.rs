//! Builds functions, folding and numbering values as it goes. Lowering and most passes write through it.
//!
//! After an ending, and in an arm that a constant rules out, the builder is *unreachable*: it takes instructions
//! and constructs as usual, drops them, and answers with undefined values.

mod composite;
mod control;
mod debug;
mod evaluate;
mod fold;
mod memory;
mod merge;

use super::{Effects, Ending, Function, Local, Location, Marks, Module, Node, Operation, Type, Value, ValueKind};
use crate::source::Span;
use control::OpenConstruct;
use cranelift_entity::{EntityRef, EntitySet};
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use spirv::{Op, StorageClass};
use std::hash::BuildHasher;
use std::ops::{Deref, DerefMut};

/// A module, and the function that is being added to it. It dereferences to the module.
#[derive(Default)]
pub struct Builder {
    pub module: Module,
    draft: Draft,
}

/// A function under construction.
pub struct Draft {
    function: Function,
    /// The nodes of all open regions, outermost first.
    nodes: Vec<Node>,
    open: Vec<OpenConstruct>,
    /// How the innermost open region has ended, if it has.
    ended: Option<super::RegionId>,
    is_reachable: bool,
    location: Location,
    marks: Marks,
    /// Instructions that a later, equal one may reuse, each with its hash.
    numbered: HashTable<(Local, u32)>,
    /// Values whose region is closed.
    out_of_scope: EntitySet<Local>,
    /// Loads made before these instructions may be stale: one for the invocation's own memory, one for the rest.
    fresh_from: [usize; 2],
}

impl Default for Draft {
    fn default() -> Self {
        Draft {
            function: Function::default(),
            nodes: Vec::new(),
            open: Vec::new(),
            ended: None,
            is_reachable: true,
            location: Location::NONE,
            marks: Marks::empty(),
            numbered: HashTable::new(),
            out_of_scope: EntitySet::new(),
            fresh_from: [0; 2],
        }
    }
}

impl Deref for Builder {
    type Target = Module;

    fn deref(&self) -> &Module {
        &self.module
    }
}

impl DerefMut for Builder {
    fn deref_mut(&mut self) -> &mut Module {
        &mut self.module
    }
}

impl Builder {
    pub fn new(module: Module) -> Self {
        Builder { module, draft: Draft::default() }
    }

    /// Starts a function that has `header`'s properties. The one in progress waits for [`Builder::finish_function`].
    pub fn begin_function(&mut self, header: Function) -> Draft {
        let location = header.location;
        std::mem::replace(&mut self.draft, Draft { function: header, location, ..Draft::default() })
    }

    /// Ends the function, returning nothing or an undefined value if its end can be reached.
    pub fn finish_function(&mut self, suspended: Draft) -> Function {
        let result = self.module.undefined(self.draft.function.result);
        self.return_value(result);
        self.draft.function.body = Some(self.close_region(0));
        std::mem::replace(&mut self.draft, suspended).function
    }

    pub fn function(&self) -> &Function {
        &self.draft.function
    }

    pub fn set_result_type(&mut self, ty: Type) {
        self.draft.function.result = ty;
    }

    pub fn add_parameter(&mut self, ty: Type) -> Value {
        let parameter = self.new_parameter(ty);
        self.draft.function.parameters.push(parameter);
        parameter.into()
    }

    pub fn location(&self) -> Location {
        self.draft.location
    }

    /// Sets the location of the instructions that follow.
    pub fn set_location(&mut self, location: Location) {
        self.draft.location = location;
    }

    pub fn set_span(&mut self, span: Span) {
        if self.module.span(self.draft.location) != span {
            self.draft.location.site = self.module.add_site(span, self.module.scope(self.draft.location));
        }
    }

    /// Sets the marks of the instructions that follow, and returns the former ones.
    pub fn set_marks(&mut self, marks: Marks) -> Marks {
        std::mem::replace(&mut self.draft.marks, marks)
    }

    pub fn is_reachable(&self) -> bool {
        self.draft.is_reachable
    }

    /// The type of a value; void for an operand that is no value.
    #[inline]
    pub fn type_of(&self, value: Value) -> Type {
        self.module.type_of(&self.draft.function, value)
    }

    /// Adds any instruction, or finds a simpler value that equals it.
    pub fn emit(&mut self, operation: impl Into<Operation>, ty: Type, operands: &[Value]) -> Value {
        let operation = operation.into();
        if !self.draft.is_reachable {
            return self.module.undefined(ty);
        }
        self.fold(operation, ty, operands).unwrap_or_else(|| self.emit_as_is(operation, ty, operands))
    }

    /// Adds an instruction that has no result.
    pub fn emit_void(&mut self, operation: impl Into<Operation>, operands: &[Value]) {
        self.emit(operation, Type::VOID, operands);
    }

    /// Adds an instruction whose result has the type of its first operand.
    pub fn emit_like(&mut self, operation: impl Into<Operation>, operands: &[Value]) -> Value {
        self.emit(operation, self.type_of(operands[0]), operands)
    }

    /// Adds a comparison of scalars or vectors.
    pub fn compare(&mut self, op: Op, left: Value, right: Value) -> Value {
        let shape = self.type_of(left);
        let ty = self.module.types.with_scalar(shape, Type::BOOL);
        self.emit(op, ty, &[left, right])
    }

    /// Adds a variable in `Function` storage, whose contents are undefined here.
    pub fn variable(&mut self, pointee: Type) -> Value {
        let ty = self.module.types.pointer(pointee, StorageClass::Function);
        self.emit(Op::Variable, ty, &[])
    }

    /// Names the variable or parameter that was added last.
    pub fn set_name(&mut self, value: Value, name: super::Text) {
        let names = &mut self.draft.function.names;
        if let Some(local) = value.as_local().filter(|&local| names.last().is_none_or(|&(last, _)| last < local)) {
            names.push((local, name));
        }
    }

    /// Adds an instruction without folding it. It is still dropped in favour of an equal one that is in scope.
    pub fn emit_as_is(&mut self, operation: Operation, ty: Type, operands: &[Value]) -> Value {
        if !self.draft.is_reachable {
            return self.module.undefined(ty);
        }
        if let Operation::Core(op) = operation
            && Ending::is_termination(op)
        {
            self.terminate(op, operands);
            return Value::VOID;
        }
        let effects = Effects::of(&self.module, &self.draft.function, operation, operands);
        if effects.is_empty() {
            return self.numbered(operation, ty, operands, 0);
        }
        if operation == Operation::Core(Op::Load) && effects == Effects::READS {
            return self.numbered(operation, ty, operands, self.draft.fresh_from[self.memory_class(operands[0])]);
        }
        let local = self.append(operation, ty, operands);
        if operation == Operation::Core(Op::Store) {
            self.draft.fresh_from[self.memory_class(operands[0])] = local.index();
        } else if effects.contains(Effects::WRITES) {
            self.draft.fresh_from = [local.index(); 2];
        }
        if ty == Type::VOID { Value::VOID } else { local.into() }
    }

    fn memory_class(&self, pointer: Value) -> usize {
        let storage = self.module.types.as_pointer(self.type_of(pointer)).map(|(_, storage)| storage);
        usize::from(!matches!(storage, Some(StorageClass::Function | StorageClass::Private)))
    }

    /// Reuses an equal instruction that is in scope and no older than `oldest`, or else adds one.
    fn numbered(&mut self, operation: Operation, ty: Type, operands: &[Value], oldest: usize) -> Value {
        let Draft { function, numbered, out_of_scope, marks, .. } = &mut self.draft;
        let hash = FxBuildHasher.hash_one((operation, ty, operands)) as u32;
        let widen = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let is_equal = |&(local, other_hash): &(Local, u32)| {
            other_hash == hash && {
                let other = &function[local];
                (other.operation, other.ty, other.marks) == (operation, ty, *marks)
                    && function.operands(local) == operands
            }
        };
        let next = function.instructions.next_key();
        let entry = numbered.entry(widen(hash), is_equal, |&(_, hash)| widen(hash)).or_insert((next, hash)).into_mut();
        if entry.0 != next && entry.0.index() >= oldest && !out_of_scope.contains(entry.0) {
            return entry.0.into();
        }
        entry.0 = next;
        self.append(operation, ty, operands).into()
    }

    fn append(&mut self, operation: Operation, ty: Type, operands: &[Value]) -> Local {
        let draft = &mut self.draft;
        let local = draft.function.add(operation, ty, operands, draft.location);
        draft.function.instructions[local].marks = draft.marks;
        draft.nodes.push(Node::Instruction(local));
        local
    }

    fn new_parameter(&mut self, ty: Type) -> Local {
        self.draft.function.add(Operation::Parameter, ty, &[], self.draft.location)
    }

    fn is_in_scope(&self, value: Value) -> bool {
        value.as_local().is_none_or(|local| !self.draft.out_of_scope.contains(local))
    }

    /// The operation that gives a value, and a copy of its operands.
    fn definition(&self, value: Value) -> Option<(Operation, super::Values)> {
        self.draft
            .function
            .definition(value)
            .map(|(operation, operands)| (operation, super::Values::from_slice(operands)))
    }
}

impl Module {
    /// The type of a value of `function`; void for an operand that is no value.
    #[inline]
    pub fn type_of(&self, function: &Function, value: Value) -> Type {
        match value.kind() {
            ValueKind::Local(local) => function[local].ty,
            ValueKind::Constant(id) => self.constant(id).ty,
            ValueKind::Global(id) => self.globals[id].ty,
            _ => Type::VOID,
        }
    }
}

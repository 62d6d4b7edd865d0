//! Copies each function through the folding builder, and on the way inlines calls, promotes variables to values,
//! drops dead branches and unrolls loops. Each of these feeds the others within the one copy.

mod control;
mod storage;
mod watch;

use super::inlining::{self, Plan};
use super::usage::{Part, Usage};
use crate::diagnostics::{Diagnostic, LIMIT};
use crate::ir::{
    Builder, Function, FunctionId, InlinedCall, Label, Local, Location, Marks, Module, Node, Operation, RegionId, Type,
    Value, Values,
};
use control::{Join, Targets};
use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
use rustc_hash::FxHashMap;
use spirv::Op;
use storage::{Pointer, Storage};

/// The most instructions that inlining and unrolling may give one function.
const MOST_INSTRUCTIONS: usize = 4_000_000;

pub fn simplify(module: &mut Module) -> Result<(), Diagnostic> {
    let plan = inlining::plan(module);
    let mut pending = module.roots();
    let sources = std::mem::take(&mut module.functions);
    let mut usages = SecondaryMap::<FunctionId, Usage>::new();
    for &id in &plan.order {
        let inlined = |callee| plan.is_inlined[callee].then(|| (&sources[callee], &usages[callee]));
        usages[id] = Usage::of(module, &sources[id], &inlined);
    }
    let mut copier = Copier {
        builder: Builder::new(std::mem::take(module)),
        sources: &sources,
        usages: &usages,
        plan: &plan,
        storage: Storage::default(),
        joins: Vec::new(),
    };
    let mut functions: PrimaryMap<FunctionId, Function> = sources.keys().map(|_| Function::default()).collect();
    let mut is_copied = SecondaryMap::<FunctionId, bool>::new();
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut is_copied[id], true) {
            functions[id] = copier.function(id)?;
            pending.extend(functions[id].callees());
        }
    }
    *module = copier.builder.module;
    module.functions = functions;
    Ok(())
}

/// Whether a variable that stayed in memory could be promoted now, as its indices have become constants.
pub fn can_promote_more(module: &Module) -> bool {
    module.functions.values().filter(|function| function.may_contain(|it| it.is(Op::Variable))).any(|function| {
        let usage = Usage::of(module, function, &|_| None);
        let is_promotable = |(id, part): (usize, &Part)| {
            let pointee = module.types.as_pointer(function[part.root].ty).map(|(pointee, _)| pointee);
            part.parent.is_none()
                && function[part.root].is(Op::Variable)
                && pointee.is_some_and(|ty| storage::is_promotable(module, ty, &usage, id))
        };
        usage.parts.iter().enumerate().any(is_promotable)
    })
}

struct Copier<'c> {
    builder: Builder,
    sources: &'c PrimaryMap<FunctionId, Function>,
    usages: &'c SecondaryMap<FunctionId, Usage>,
    plan: &'c Plan,
    storage: Storage,
    /// The constructs that are open in the copy, outermost first.
    joins: Vec<Join>,
}

/// What a value of the source has become.
#[derive(Clone, Copy)]
enum Copied {
    Value(Value),
    /// A pointer into a promoted variable.
    Pointer(Pointer),
}

/// One copy of a source function: the outermost, or an inlined one.
struct Activation<'c> {
    source: &'c Function,
    usage: &'c Usage,
    values: Vec<Copied>,
    targets: SecondaryMap<Label, Targets>,
    /// The join that `Return` exits, where the function is inlined.
    return_join: Option<usize>,
    call: InlinedCall,
    /// For each call that was inlined into the source earlier, the same call within `call`.
    inner_calls: FxHashMap<InlinedCall, InlinedCall>,
}

impl Activation<'_> {
    fn copied(&self, value: Value) -> Copied {
        value.as_local().map_or(Copied::Value(value), |local| self.values[local.index()])
    }

    /// The copy of an operand. [`Usage`] sees to it that no promoted pointer is used as one.
    fn value(&self, value: Value) -> Value {
        match value.as_local().map(|local| &self.values[local.index()]) {
            None => value,
            Some(&Copied::Value(copy)) => copy,
            Some(Copied::Pointer(_)) => unreachable!("a pointer that escapes is not promoted"),
        }
    }

    fn values(&self, values: &[Value]) -> Values {
        let mut copies = Values::from_slice(values);
        copies.iter_mut().for_each(|value| *value = self.value(*value));
        copies
    }

    fn define(&mut self, locals: &[Local], values: &[Value]) {
        locals.iter().zip(values).for_each(|(local, &value)| self.values[local.index()] = Copied::Value(value));
    }

    fn relocate(&mut self, module: &mut Module, location: Location) -> Location {
        let inlined_at = match module.inlined_call(location.inlined_at) {
            None => self.call,
            Some(_) if self.call == InlinedCall::NONE => location.inlined_at,
            Some(_) if let Some(&known) = self.inner_calls.get(&location.inlined_at) => known,
            Some(call) => {
                let call = self.relocate(module, call);
                *self.inner_calls.entry(location.inlined_at).or_insert(module.add_inlined_call(call))
            }
        };
        Location { inlined_at, ..location }
    }
}

impl<'c> Copier<'c> {
    fn activate(&self, id: FunctionId, call: InlinedCall) -> Activation<'c> {
        let source = &self.sources[id];
        let values = vec![Copied::Value(Value::VOID); source.instructions.len()];
        Activation {
            source,
            usage: &self.usages[id],
            values,
            targets: SecondaryMap::new(),
            return_join: None,
            call,
            inner_calls: FxHashMap::default(),
        }
    }

    fn locate(&mut self, activation: &mut Activation<'c>, location: Location) {
        let location = activation.relocate(&mut self.builder, location);
        self.builder.set_location(location);
    }

    fn function(&mut self, id: FunctionId) -> Result<Function, Diagnostic> {
        let mut activation = self.activate(id, InlinedCall::NONE);
        let source = activation.source;
        let Some(body) = source.body else { return Ok(source.clone()) };
        self.storage = Storage::default();
        let suspended = self.builder.begin_function(source.header());
        for &parameter in &source.parameters {
            let copy = self.builder.add_parameter(source[parameter].ty);
            source.name_of(parameter).into_iter().for_each(|name| self.builder.set_name(copy, name));
            activation.define(&[parameter], &[copy]);
        }
        self.region(&mut activation, body)?;
        Ok(self.builder.finish_function(suspended))
    }

    fn region(&mut self, activation: &mut Activation<'c>, id: RegionId) -> Result<(), Diagnostic> {
        let region = &activation.source.regions[id];
        self.nodes(activation, &region.nodes)?;
        if self.builder.is_reachable() {
            self.ending(activation, region);
        }
        Ok(())
    }

    fn nodes(&mut self, activation: &mut Activation<'c>, nodes: &[Node]) -> Result<(), Diagnostic> {
        for &node in nodes {
            match node {
                _ if !self.builder.is_reachable() => break,
                Node::Instruction(local) => activation.values[local.index()] = self.instruction(activation, local)?,
                Node::Construct(label) => self.construct(activation, label)?,
            }
        }
        Ok(())
    }

    fn instruction(&mut self, activation: &mut Activation<'c>, local: Local) -> Result<Copied, Diagnostic> {
        let (instruction, operands) = (&activation.source[local], activation.source.operands(local));
        self.locate(activation, instruction.location);
        let builder = &mut self.builder;
        let promoted = || match activation.copied(operands[0]) {
            Copied::Pointer(pointer) => Some(pointer),
            Copied::Value(_) => None,
        };
        match instruction.operation {
            Operation::Core(Op::Variable) => {
                let (ty, name) = (builder.types.as_pointer(instruction.ty), activation.source.name_of(local));
                let pointee = ty.map_or(instruction.ty, |(pointee, _)| pointee);
                let cell = self.storage.allocate(
                    builder,
                    pointee,
                    name,
                    activation.usage,
                    activation.usage.part_of(local.into()),
                );
                return Ok(self.storage.pointer_to(cell));
            }
            Operation::Core(Op::AccessChain) => {
                if let Copied::Value(_) = activation.copied(operands[0])
                    && !is_retyped(builder, activation, local)
                {
                    return Ok(Copied::Value(builder.emit(
                        Op::AccessChain,
                        instruction.ty,
                        &activation.values(operands),
                    )));
                }
                let descend = |base, &index| self.storage.access(builder, base, activation.value(index));
                return Ok(operands[1..].iter().fold(activation.copied(operands[0]), descend));
            }
            Operation::Core(Op::Load) if let Some(pointer) = promoted() => {
                return Ok(Copied::Value(self.storage.load(builder, pointer)));
            }
            Operation::Core(Op::Store) if let Some(pointer) = promoted() => {
                self.storage.store(builder, pointer, activation.value(operands[1]));
                return Ok(Copied::Value(Value::VOID));
            }
            Operation::DebugDeclare if let Some(pointer) = promoted() => {
                self.storage.declare(builder, pointer, &operands[1..]);
                return Ok(Copied::Value(Value::VOID));
            }
            Operation::Core(Op::FunctionCall) if let Some(callee) = self.callee_to_inline(activation, operands) => {
                return self.inline(activation, callee, &operands[1..]).map(Copied::Value);
            }
            _ => {}
        }
        self.builder.set_marks(instruction.marks);
        let copy = self.builder.emit(instruction.operation, instruction.ty, &activation.values(operands));
        self.builder.set_marks(Marks::empty());
        Ok(Copied::Value(copy))
    }

    fn callee_to_inline(&self, activation: &Activation<'c>, operands: &[Value]) -> Option<FunctionId> {
        let callee = operands[0].as_function()?;
        // SPIR-V passes only pointers to whole variables.
        let is_interior = |&argument: &Value| {
            let argument = activation.value(argument);
            self.builder.types.is_handle(self.builder.type_of(argument))
                && self.builder.function().root(argument) != argument
        };
        (self.plan.is_inlined[callee] || self.sources[callee].body.is_some() && operands[1..].iter().any(is_interior))
            .then_some(callee)
    }

    fn inline(
        &mut self,
        caller: &Activation<'c>,
        callee: FunctionId,
        arguments: &[Value],
    ) -> Result<Value, Diagnostic> {
        self.check_size()?;

        let location = self.builder.location();
        let call = self.builder.add_inlined_call(location);
        let mut activation = self.activate(callee, call);
        let source = activation.source;
        for (parameter, &argument) in source.parameters.iter().zip(arguments) {
            activation.values[parameter.index()] = caller.copied(argument);
        }
        let Some(body) = source.body else { return Ok(Value::VOID) };
        let watches = self.storage.watches.count();
        let results = if activation.usage.has_early_return {
            let label = self.builder.begin_scope();
            activation.return_join = Some(self.open(label));
            self.region(&mut activation, body)?;
            self.close(&[source.result][..usize::from(source.result != Type::VOID)])
        } else {
            self.nodes(&mut activation, &source.regions[body].nodes)?;
            if self.builder.is_reachable() { activation.values(&source.regions[body].operands) } else { Values::new() }
        };
        self.storage.watches.truncate(watches);
        Ok(results.first().copied().unwrap_or(Value::VOID))
    }

    fn check_size(&self) -> Result<(), Diagnostic> {
        if self.builder.function().instructions.len() <= MOST_INSTRUCTIONS {
            return Ok(());
        }
        let message = format!("inlining and unrolling give more than {MOST_INSTRUCTIONS} instructions");
        Err(Diagnostic::new(LIMIT, self.builder.span(self.builder.location()), message))
    }
}

/// Whether a chain's base has another storage class than the chain, as when a static has become a local.
fn is_retyped(builder: &Builder, activation: &Activation<'_>, chain: Local) -> bool {
    let base = activation.value(activation.source.operands(chain)[0]);
    builder.storage_of(base) != builder.types.as_pointer(activation.source[chain].ty).map(|(_, storage)| storage)
}

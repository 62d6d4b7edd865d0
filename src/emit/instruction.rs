//! Writes instructions and their operands.

use super::declarations::Words;
use super::function::FunctionEmitter;
use super::section::string_words;
use super::{Emitter, Id};
use crate::ir::grammar::{Entry, Kind, Operand, Shape, Shapes};
use crate::ir::{Decoration, FunctionId, Instruction, Local, Marks, Operation, Text, Type, Value, ValueKind};
use spirv::Op;

impl Emitter<'_> {
    /// The word for an operand that is not local to a function.
    pub(super) fn module_value(&mut self, value: Value) -> u32 {
        match value.kind() {
            ValueKind::Constant(constant) => self.constant(constant),
            ValueKind::Global(global) => self.global(global),
            ValueKind::Literal(word) => word,
            ValueKind::Type(ty) => self.ty(ty),
            ValueKind::Function(function) => self.function_id(function),
            ValueKind::Text(text) => self.string(text),
            ValueKind::Local(_) => unreachable!("a local value is used outside its function"),
        }
    }

    /// Appends the operands of a declaration or a decoration, and notes what it and they need.
    pub(super) fn module_operands(
        &mut self,
        entry: Option<&'static Entry>,
        mut words: Words,
        operands: &[Value],
    ) -> Words {
        self.requirements.entry(entry);
        let mut shapes = Shapes::new(entry.map_or(&[], Entry::operands));
        for &operand in operands {
            match operand.as_text() {
                Some(text) => words.extend(string_words(self.module.text(text))),
                None => words.push(self.module_value(operand)),
            }
            self.pass_operand(&mut shapes, operand);
        }
        words
    }

    fn pass_operand(&mut self, shapes: &mut Shapes, operand: Value) {
        let word = self.module.as_word(operand);
        match (shapes.peek(), word) {
            (Some(Shape::Enumerant(kind)), Some(word)) => {
                kind.entries(word).for_each(|entry| self.requirements.entry(Some(entry)))
            }
            (Some(Shape::Scope), _) => self.need_scope(operand),
            _ => {}
        }
        shapes.advance(word.unwrap_or(0));
    }

    pub(super) fn function_id(&mut self, function: FunctionId) -> Id {
        if self.ids.functions[function] == 0 {
            self.ids.functions[function] = self.new_id();
            self.pending_functions.push(function);
        }
        self.ids.functions[function]
    }

    fn string(&mut self, text: Text) -> Id {
        if self.ids.strings[text] == 0 {
            self.ids.strings[text] = self.new_string(self.module.text(text));
        }
        self.ids.strings[text]
    }

    pub(super) fn new_string(&mut self, text: &str) -> Id {
        let id = self.new_id();
        self.sections.sources.push_with_string(Op::String, &[id], text, &[]);
        id
    }

    /// The id of an extended instruction set.
    pub(super) fn import(&mut self, name: &str) -> Id {
        if let Some(&(_, id)) = self.ids.imports.iter().find(|(known, _)| known == name) {
            return id;
        }
        let id = self.new_id();
        self.sections.imports.push_with_string(Op::ExtInstImport, &[id], name, &[]);
        self.ids.imports.push((name.into(), id));
        self.requirements.instruction_set(name);
        id
    }
}

impl FunctionEmitter<'_, '_> {
    #[inline]
    pub(super) fn value(&mut self, value: Value) -> u32 {
        match value.kind() {
            ValueKind::Local(local) => return self.locals[local],
            ValueKind::Global(global) => self.references.0.push(global),
            ValueKind::Function(function) => self.references.1.push(function),
            _ => {}
        }
        self.emitter.module_value(value)
    }

    pub(super) fn instruction(&mut self, local: Local) {
        let (module, function) = (self.emitter.module, self.function);
        let (instruction, operands) = (&function[local], function.operands(local));
        self.emitter.requirements.location = instruction.location;
        if let (Operation::Core(Op::ControlBarrier | Op::MemoryBarrier), &[.., scope, _]) =
            (instruction.operation, operands)
        {
            self.emitter.need_barrier_scope(scope);
        }
        match (instruction.operation, operands) {
            // Variables are written at the start of the function, and execution modes with the entry point.
            (Operation::Core(Op::Variable | Op::ExecutionMode), _) => {}
            (Operation::Core(Op::Capability), _) => {
                operands
                    .iter()
                    .filter_map(|&operand| module.as_word(operand))
                    .for_each(|number| self.emitter.requirements.capability_number(number));
            }
            (Operation::Core(Op::Extension), _) => {
                operands
                    .iter()
                    .filter_map(|operand| operand.as_text())
                    .for_each(|name| self.emitter.requirements.requested_extension(module.text(name)));
            }
            (Operation::Core(Op::Decorate | Op::DecorateId | Op::DecorateString), &[target, kind, ref rest @ ..]) => {
                let (target, kind) = (self.value(target), module.as_word(kind).unwrap_or(0));
                self.emitter.decorate(&[target], &Decoration { kind, operands: rest.into() });
            }
            (
                Operation::Core(Op::MemberDecorate | Op::MemberDecorateString),
                &[target, member, kind, ref rest @ ..],
            ) => {
                let (target, kind) = ([self.value(target), self.value(member)], module.as_word(kind).unwrap_or(0));
                self.emitter.decorate(&target, &Decoration { kind, operands: rest.into() });
            }
            (Operation::Core(Op::Name), &[target, name]) => {
                let target = self.value(target);
                self.emitter.name(target, name.as_text());
            }
            (Operation::DebugValue | Operation::DebugDeclare, _) => self.describe_variable(local),
            (Operation::Glsl(op), _) => {
                self.emitter.requirements.entry(Kind::Glsl.entry(op as u32));
                let set = self.emitter.import("GLSL.std.450");
                self.write(local, Op::ExtInst as u32, &[set, op as u32], operands);
            }
            (Operation::Core(Op::ExtInst), &[set, ref rest @ ..]) if let Some(set) = set.as_text() => {
                let set = self.emitter.import(module.text(set));
                self.write(local, Op::ExtInst as u32, &[set], rest);
            }
            (Operation::Core(op), _) => {
                self.emitter.need_instruction(function, local, op);
                self.write(local, op as u32, &[], operands);
            }
            (Operation::Unknown(opcode), _) => self.write(local, opcode, &[], operands),
            (other, _) => unreachable!("legalization left {other}"),
        }
    }

    fn write(&mut self, local: Local, opcode: u32, leading: &[u32], operands: &[Value]) {
        let instruction = &self.function[local];
        self.locate(instruction.location);
        let entry = Kind::Opcode.entry(opcode);
        self.emitter.requirements.entry(entry);
        let has = |shape| entry.map_or(instruction.ty != Type::VOID, |entry| entry.has(shape));
        let mut words = Words::new();
        if has(Shape::ResultType) {
            words.push(self.emitter.ty(instruction.ty));
        }
        if has(Shape::Result) {
            self.locals[local] = self.emitter.new_id();
            words.push(self.locals[local]);
            self.marks(self.locals[local], instruction);
        }
        words.extend_from_slice(leading);
        operands.iter().for_each(|&operand| words.push(self.value(operand)));
        // Most loads and stores stop short of their optional enumerants.
        let given = |entry: &Entry| &entry.operands()[..entry.operands().len().min(words.len())];
        let has_needs = |operand: &Operand| matches!(operand.shape, Shape::Enumerant(_) | Shape::Scope);
        if let Some(entry) = entry.filter(|entry| given(entry).iter().any(has_needs)) {
            let mut shapes = Shapes::new(entry.operands());
            operands.iter().for_each(|&operand| self.emitter.pass_operand(&mut shapes, operand));
        }
        self.emitter.sections.functions.push_any(opcode, &words);
    }

    fn marks(&mut self, id: Id, instruction: &Instruction) {
        if instruction.marks.contains(Marks::RELAXED_PRECISION) && self.emitter.module.types.width(instruction.ty) == 32
        {
            self.emitter.flag(id, spirv::Decoration::RelaxedPrecision);
        }
        if instruction.marks.contains(Marks::NO_CONTRACTION) && instruction.operation.can_contract() {
            self.emitter.flag(id, spirv::Decoration::NoContraction);
        }
        if instruction.marks.contains(Marks::NON_UNIFORM) {
            self.emitter.flag(id, spirv::Decoration::NonUniform);
        }
    }
}

//! Describes functions, blocks, inlined calls and variables, each when the code first refers to it.

use super::{DEBUG_INSTRUCTION_SET, DebugOp, Place, SIGNATURE};
use crate::emit::declarations::Words;
use crate::emit::function::FunctionEmitter;
use crate::emit::{Emitter, Id};
use crate::ir::debug::{ScopeId, ScopeKind, VariableId};
use crate::ir::{ConstantKind, InlinedCall, Local, Location, Operation, Type, Value};
use crate::source::Span;
use cranelift_entity::SecondaryMap;
use smallvec::smallvec;
use spirv::{Op, StorageClass};

const SET_VERSION: u32 = 100;
const DWARF_VERSION: u32 = 5;

pub(super) const FLAG_PUBLIC: u32 = 3;
const FLAG_LOCAL: u32 = 4;
const FLAG_DEFINITION: u32 = 8;

/// The ids of what has been described; 0 for the rest.
#[derive(Default)]
pub(super) struct Written {
    unit: Id,
    empty_expression: Id,
    unknown_value: Id,
    scopes: SecondaryMap<ScopeId, Id>,
    calls: SecondaryMap<InlinedCall, Id>,
    variables: SecondaryMap<VariableId, Id>,
}

impl Emitter<'_> {
    /// Describes the entry points and the global variables that have been written.
    pub(in crate::emit) fn describe_module(&mut self) {
        let module = self.module;
        for entry in &module.entry_points {
            if let Some(scope) = module.scope(module.functions[entry.function].location) {
                let operands = [self.scope(scope), self.unit(), self.debug_string(SIGNATURE), self.debug_string("")];
                self.debug_declaration(DebugOp::DebugEntryPoint, &operands);
            }
        }
        for (id, global) in &module.globals {
            if let Some((name, (pointee, storage))) = global.name.zip(module.types.as_pointer(global.ty))
                && self.ids.globals[id] != 0
                && !matches!(storage, StorageClass::Input | StorageClass::Output)
            {
                let (name, ty) = (self.debug_string(module.text(name)), self.debug_type(pointee));
                let [file, line, column] = self.place_operands(global.span);
                let (unit, flags) = (self.unit(), self.word_constant(FLAG_DEFINITION));
                let operands = [name, ty, file, line, column, unit, name, self.ids.globals[id], flags];
                self.debug_declaration(DebugOp::DebugGlobalVariable, &operands);
            }
        }
    }

    pub(super) fn debug_declaration(&mut self, op: DebugOp, operands: &[Id]) -> Id {
        let words = self.debug_words(op, operands);
        self.sections.declarations.push(Op::ExtInst, &words);
        words[1]
    }

    fn debug_words(&mut self, op: DebugOp, operands: &[Id]) -> Words {
        let head = [self.ty(Type::VOID), self.new_id(), self.import(DEBUG_INSTRUCTION_SET), op as u32];
        head.iter().chain(operands).copied().collect()
    }

    pub(super) fn place_operands(&mut self, span: Span) -> [Id; 3] {
        let nowhere = Place { file: self.debug.main_file, line: 1, column: 1 };
        let Place { file, line, column } = self.place(span).unwrap_or(nowhere);
        [file, self.word_constant(line), self.word_constant(column)]
    }

    pub(super) fn unit(&mut self) -> Id {
        if self.debug.scopes.unit == 0 {
            let numbers = [SET_VERSION, DWARF_VERSION, self.language()[0]];
            let [version, dwarf, language] = numbers.map(|number| self.word_constant(number));
            let operands = [version, dwarf, self.debug.main_file, language];
            self.debug.scopes.unit = self.debug_declaration(DebugOp::DebugCompilationUnit, &operands);
        }
        self.debug.scopes.unit
    }

    fn scope(&mut self, id: ScopeId) -> Id {
        if self.debug.scopes.scopes[id] != 0 {
            return self.debug.scopes.scopes[id];
        }
        let scope = &self.module.debug.scopes[id];
        let [file, line, column] = self.place_operands(scope.span);
        self.debug.scopes.scopes[id] = match scope.kind {
            ScopeKind::Function { name, ref signature } => {
                let (name, ty) = (self.debug_string(self.module.text(name)), self.debug_signature(signature));
                let (unit, flags) = (self.unit(), self.word_constant(FLAG_PUBLIC | FLAG_DEFINITION));
                self.debug_declaration(DebugOp::DebugFunction, &[name, ty, file, line, column, unit, name, flags, line])
            }
            ScopeKind::Block { parent } => {
                let parent = self.scope(parent);
                self.debug_declaration(DebugOp::DebugLexicalBlock, &[file, line, column, parent])
            }
        };
        self.debug.scopes.scopes[id]
    }

    fn inlined_at(&mut self, id: InlinedCall) -> Option<Id> {
        let call = self.module.inlined_call(id)?;
        if self.debug.scopes.calls[id] == 0 {
            let [_, line, _] = self.place_operands(self.module.span(call));
            let mut operands: Words = smallvec![line, self.scope(self.module.scope(call)?)];
            operands.extend(self.inlined_at(call.inlined_at));
            self.debug.scopes.calls[id] = self.debug_declaration(DebugOp::DebugInlinedAt, &operands);
        }
        Some(self.debug.scopes.calls[id])
    }

    fn variable(&mut self, id: VariableId) -> Id {
        if self.debug.scopes.variables[id] == 0 {
            let variable = &self.module.debug.variables[id];
            let mut operands: Words =
                smallvec![self.debug_string(self.module.text(variable.name)), self.debug_type(variable.ty)];
            operands.extend(self.place_operands(variable.span));
            operands.push(if let Some(scope) = variable.scope { self.scope(scope) } else { self.unit() });
            operands.extend([FLAG_LOCAL].into_iter().chain(variable.position).map(|word| self.word_constant(word)));
            self.debug.scopes.variables[id] = self.debug_declaration(DebugOp::DebugLocalVariable, &operands);
        }
        self.debug.scopes.variables[id]
    }

    fn empty_expression(&mut self) -> Id {
        if self.debug.scopes.empty_expression == 0 {
            self.debug.scopes.empty_expression = self.debug_declaration(DebugOp::DebugExpression, &[]);
        }
        self.debug.scopes.empty_expression
    }

    fn unknown_value(&mut self) -> Id {
        if self.debug.scopes.unknown_value == 0 {
            self.debug.scopes.unknown_value = self.declare(Op::Undef as u32, Type::UINT, &[]);
        }
        self.debug.scopes.unknown_value
    }

    /// Whether a value can be named without making the module need more of the device than its code does.
    fn is_free_to_name(&self, value: Value) -> bool {
        let Some(constant) = value.as_constant() else { return true };
        let (types, ty) = (&self.module.types, self.module.constant(constant).ty);
        let is_costly = |leaf| self.ids.types[leaf] == 0 && leaf != Type::BOOL && types.width(leaf) != 32;
        match self.module.constant(constant).kind {
            ConstantKind::Undefined => false,
            _ if self.module.is_specializable(value) => self.ids.constants[constant] != 0,
            _ => !types.holds(ty, &is_costly) && !types.holds_physical_pointer(ty),
        }
    }
}

impl FunctionEmitter<'_, '_> {
    /// Ties the function that has just begun to its description.
    pub(in crate::emit) fn describe_function(&mut self, id: Id) {
        if let Some(scope) = self.emitter.module.scope(self.function.location) {
            self.locate(self.function.location);
            let description = self.emitter.scope(scope);
            self.debug_instruction(DebugOp::DebugFunctionDefinition, &[description, id]);
        }
    }

    /// Writes a `DebugValue` or a `DebugDeclare`.
    pub(in crate::emit) fn describe_variable(&mut self, local: Local) {
        let &[value, variable, ref indices @ ..] = self.function.operands(local) else { return };
        let Some(variable) = VariableId::of_operand(variable) else { return };
        let is_known = self.emitter.is_free_to_name(value);
        if !is_known && self.emitter.debug.scopes.variables[variable] == 0 {
            return;
        }
        self.locate(self.function[local].location);
        let value = if is_known { self.value(value) } else { self.emitter.unknown_value() };
        let mut operands: Words = smallvec![self.emitter.variable(variable), value, self.emitter.empty_expression()];
        operands.extend(indices.iter().filter_map(|index| index.as_literal()).map(|it| self.emitter.word_constant(it)));
        let is_value = self.function[local].operation == Operation::DebugValue;
        self.debug_instruction(if is_value { DebugOp::DebugValue } else { DebugOp::DebugDeclare }, &operands);
    }

    pub(super) fn mark_scope(&mut self, location: Location) {
        let Some(scope) = self.emitter.module.scope(location) else { return };
        if self.cursor.scope.replace((scope, location.inlined_at)) != Some((scope, location.inlined_at)) {
            let mut operands: Words = smallvec![self.emitter.scope(scope)];
            operands.extend(self.emitter.inlined_at(location.inlined_at));
            self.debug_instruction(DebugOp::DebugScope, &operands);
        }
    }

    pub(super) fn debug_instruction(&mut self, op: DebugOp, operands: &[Id]) {
        let words = self.emitter.debug_words(op, operands);
        self.emitter.sections.functions.push(Op::ExtInst, &words);
    }
}

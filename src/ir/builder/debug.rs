//! Builds the instructions that tell a debugger where a variable's value is.

use super::Builder;
use crate::ir::debug::ScopeId;
use crate::ir::{Operation, Value, Values};
use spirv::{Op, StorageClass};

impl Builder {
    /// Puts the instructions that follow in a scope.
    pub fn set_scope(&mut self, scope: ScopeId) {
        self.draft.location.site = self.module.add_site(self.module.span(self.draft.location), Some(scope));
    }

    /// Adds a `DebugValue` or a `DebugDeclare`. `part` is a variable, and the indices of a part of it.
    pub fn describe(&mut self, operation: Operation, value: Value, part: &[Value]) {
        self.emit_void(operation, &[&[value], part].concat());
    }

    pub(super) fn fold_debug_value(&mut self, value: Value, part: &[Value]) -> Option<Value> {
        let (types, ty) = (&self.module.types, self.type_of(value));
        if !types.is_aggregate(ty) {
            return types.holds_handle(ty).then_some(Value::VOID);
        }
        // The members of a struct tend to outlive the whole.
        let (Operation::Core(Op::CompositeConstruct), members) = self.definition(value)? else { return None };
        for (index, member) in (0..).zip(members) {
            let inner: Values = part.iter().copied().chain([Value::literal(index)]).collect();
            self.describe(Operation::DebugValue, member, &inner);
        }
        Some(Value::VOID)
    }

    /// Only a whole variable or parameter of a function can be declared.
    pub(super) fn fold_debug_declare(&self, pointer: Value) -> Option<Value> {
        let function = &self.draft.function;
        let is_whole = |local| function[local].is(Op::Variable) || function.parameters.contains(&local);
        let is_own = self.storage_of(pointer) == Some(StorageClass::Function);
        (!is_own || !pointer.as_local().is_some_and(is_whole)).then_some(Value::VOID)
    }
}

//! What a debugger needs to know of the source: its scopes and variables. Their types are the IR's own.
//!
//! A site lies in a scope. `DebugValue` and `DebugDeclare` instructions say where a variable's value is.
//! These tables stay empty unless debug information is asked for.

use super::{GlobalId, Text, Type, Value, handles};
use crate::source::Span;
use cranelift_entity::{PrimaryMap, SecondaryMap};

handles! {
    ScopeId;
    VariableId;
}

#[derive(Default)]
pub struct DebugTables {
    pub scopes: PrimaryMap<ScopeId, Scope>,
    pub variables: PrimaryMap<VariableId, Variable>,
    /// The variable of each static, which it keeps if it becomes a local.
    pub statics: SecondaryMap<GlobalId, Option<VariableId>>,
    /// Where a struct is declared, and then where each of its members is.
    pub structs: SecondaryMap<Type, Vec<Span>>,
}

pub struct Scope {
    pub kind: ScopeKind,
    pub span: Span,
}

pub enum ScopeKind {
    Function {
        name: Text,
        /// The type of the result, then those of the parameters.
        signature: Vec<Type>,
    },
    Block {
        parent: ScopeId,
    },
}

pub struct Variable {
    pub name: Text,
    pub ty: Type,
    pub span: Span,
    /// Absent for a static.
    pub scope: Option<ScopeId>,
    /// A parameter's position, from one.
    pub position: Option<u32>,
}

impl VariableId {
    pub fn as_operand(self) -> Value {
        Value::literal(self.as_u32())
    }

    pub fn of_operand(operand: Value) -> Option<Self> {
        operand.as_literal().map(VariableId::from_u32)
    }
}

//! Records the user's scopes and variables, where debug information is asked for.

use super::{Lowerer, Place, Result};
use crate::check::tree::{self, LocalId, Stmt, StmtKind};
use crate::ir::debug::{Scope, ScopeId, ScopeKind, Variable};
use crate::ir::{GlobalId, Location, Operation, Text, Type};
use crate::source::Span;
use crate::types::Ty;

impl<'a> Lowerer<'a, '_> {
    /// The scope of a function whose signature is not known yet.
    pub(super) fn function_scope(&mut self, name: Text, span: Span) -> Option<ScopeId> {
        let scope = || Scope { kind: ScopeKind::Function { name, signature: vec![Type::VOID] }, span };
        self.options.debug.rich.then(|| self.builder.debug.scopes.push(scope()))
    }

    /// Makes a body that is lowered in place look like an inlined call.
    pub(super) fn describe_call(&mut self, function: &'a tree::Function<'a>) {
        let (decl, call) = (function.reference.decl, self.builder.location());
        if self.options.debug.rich && !decl.is_library() {
            let name = self.builder.add_text(&decl.path("."));
            let scope = self.function_scope(name, decl.place());
            let (site, inlined_at) = (self.builder.add_site(decl.place(), scope), self.builder.add_inlined_call(call));
            self.builder.set_location(Location { site, inlined_at });
        }
    }

    /// Gives the current function's scope its signature and its parameters.
    pub(super) fn describe_parameters(&mut self, function: &'a tree::Function<'a>) -> Result<()> {
        let decl = function.reference.decl;
        let Some(scope) = self.scope().filter(|_| !decl.is_library()) else { return Ok(()) };
        let mut types = vec![self.ty(function.signature.result)?];
        for (index, parameter) in (0..).zip(function.signature.parameters) {
            let span = parameter.syntax.map_or(decl.place(), |syntax| syntax.name.span);
            types.push(self.ty(parameter.ty)?);
            self.describe_variable(LocalId(index), parameter.name.as_str(), span, Some(index + 1))?;
        }
        if let ScopeKind::Function { signature, .. } = &mut self.builder.debug.scopes[scope].kind {
            *signature = types;
        }
        Ok(())
    }

    /// Opens a scope for statements that declare something, and returns the one to go back to.
    pub(super) fn enter_block(&mut self, statements: &[Stmt<'a>]) -> Option<ScopeId> {
        let parent = self.scope()?;
        let declares = |statement: &Stmt<'a>| matches!(statement.kind, StmtKind::Declare(local, _) if self.user_name(local).is_some());
        statements.iter().any(declares).then(|| {
            let scope = Scope { kind: ScopeKind::Block { parent }, span: statements[0].span };
            let block = self.builder.debug.scopes.push(scope);
            self.builder.set_scope(block);
            parent
        })
    }

    pub(super) fn describe_local(&mut self, local: LocalId) -> Result<()> {
        let Some((name, span)) = self.scope().and_then(|_| self.user_name(local)) else { return Ok(()) };
        self.describe_variable(local, name, span, None)
    }

    pub(super) fn describe_static(&mut self, global: GlobalId, ty: Type) {
        if let Some(name) = self.builder.globals[global].name.filter(|_| self.options.debug.rich) {
            let variable = Variable { name, ty, span: self.builder.globals[global].span, scope: None, position: None };
            self.builder.debug.statics[global] = Some(self.builder.debug.variables.push(variable));
        }
    }

    pub(super) fn describe_struct(&mut self, source: Ty<'a>, ty: Type) {
        if let Some(reference) = source.declaration().filter(|_| self.options.debug.rich) {
            let whole = reference.decl.place();
            let members = self.checker.fields(source).iter().map(|field| field.decl.map_or(whole, |decl| decl.span()));
            self.builder.debug.structs[ty] = [whole].into_iter().chain(members).collect();
        }
    }

    fn describe_variable(&mut self, local: LocalId, name: &str, span: Span, position: Option<u32>) -> Result<()> {
        let place: Place<'a> = self.local(local)?;
        let (operation, value, ty) = match (place.as_value(), place.as_pointer()) {
            (Some(value), _) => (Operation::DebugValue, value, self.builder.type_of(value)),
            (_, Some(pointer)) => (Operation::DebugDeclare, pointer, self.builder.pointee(pointer)),
            _ => return Ok(()),
        };
        if ty != Type::VOID {
            let variable = Variable { name: self.builder.add_text(name), ty, span, scope: self.scope(), position };
            let variable = self.builder.debug.variables.push(variable);
            self.builder.describe(operation, value, &[variable.as_operand()]);
        }
        Ok(())
    }

    fn scope(&self) -> Option<ScopeId> {
        self.builder.scope(self.builder.location())
    }

    /// The name of a local that the user declared, and where it stands.
    fn user_name(&self, local: LocalId) -> Option<(&'a str, Span)> {
        let syntax = self.frame.declared[local.0 as usize].syntax.filter(|syntax| !syntax.span.is_library())?;
        Some((syntax.name.name.as_str(), syntax.name.span))
    }
}

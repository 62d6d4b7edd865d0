//! Lowers the bodies of functions, and keeps track of their locals.

use super::place::has_inferred_space;
use super::{Lowerer, Place, Result};
use crate::check::codes::RECURSION;
use crate::check::tree::{self, Accessor, AsmOperand, Body, Direction, Expr, ExprKind, LocalId, StmtKind};
use crate::check::walk::Node;
use crate::ir::{self, Decoration, Draft, FunctionId, Inlining, Label, Operation, Type, Value};
use crate::library::BuiltinType;
use crate::source::Span;
use crate::types::DeclRef;
use smallvec::SmallVec;
use std::rc::Rc;

/// How an argument reaches an IR function.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Passing {
    Value(Type),
    Pointer(Type),
    /// A string, or nothing: it is known to the callee, and no parameter.
    Known(Value),
}

/// A function, with the way in which each of its arguments is passed.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Instance<'a> {
    pub function: DeclRef<'a>,
    pub passings: SmallVec<[Passing; 6]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    Break(tree::Label),
    Continue(tree::Label),
}

/// The state of the source function that is being lowered.
#[derive(Default)]
pub(super) struct Frame<'a> {
    pub declared: &'a [tree::Local<'a>],
    pub locals: Vec<Option<Place<'a>>>,
    pub targets: Vec<(Target, Label)>,
    /// Locals whose variables stand before their switch, since later cases may use them.
    pub shared_by_cases: Vec<LocalId>,
    is_changed: Rc<[bool]>,
    /// The scope that `return` exits, where the function is lowered in place.
    return_scope: Option<Label>,
    returns_place: bool,
    is_result_precise: bool,
    /// The type of the first value returned.
    returned: Option<Type>,
}

impl<'a> Lowerer<'a, '_> {
    /// Starts an IR function with no parameters and no result yet. The one in progress waits.
    pub(super) fn begin_function(&mut self, name: &str, span: Span) -> Draft {
        let mut header = ir::Function::default();
        let (name, span) = (self.builder.add_text(name), if span.is_library() { self.span() } else { span });
        let scope = self.function_scope(name, span);
        (header.name, header.location.site) = (Some(name), self.builder.add_site(span, scope));
        self.builder.begin_function(header)
    }

    pub(super) fn finish_function(&mut self, suspended: Draft) -> FunctionId {
        let function = self.builder.finish_function(suspended);
        self.builder.functions.push(function)
    }

    /// The IR function for an instance, which is lowered the first time that it is asked for.
    pub(super) fn instance(&mut self, instance: Instance<'a>, function: &'a tree::Function<'a>) -> Result<FunctionId> {
        if let Some(&id) = self.instances.get(&instance) {
            return Ok(id);
        }
        let decl = function.reference.decl;
        let suspended = self.begin_function(&decl.path("."), decl.span());
        let result = self.ty(function.signature.result)?;
        self.builder.set_result_type(result);
        let mut arguments = Vec::new();
        for (parameter, &passing) in function.signature.parameters.iter().zip(&instance.passings) {
            let mut add_parameter = |ty| {
                let (value, name) = (self.builder.add_parameter(ty), self.builder.add_text(parameter.name.as_str()));
                self.builder.set_name(value, name);
                value
            };
            arguments.push(match passing {
                Passing::Value(ty) => Place::value(parameter.ty, add_parameter(ty)),
                Passing::Pointer(ty) => Place::pointer(parameter.ty, add_parameter(ty)),
                Passing::Known(value) => Place::value(parameter.ty, value),
            });
        }
        self.body(function, arguments, None)?;
        let id = self.finish_function(suspended);
        self.builder.functions[id].decorations = self.requested_decorations(decl, decl.modifiers())?;
        self.builder.functions[id].inlining = match () {
            () if decl.attribute("noinline").is_some() => Inlining::Never,
            () if decl.attribute("ForceInline").is_some() => Inlining::Always,
            () => Inlining::Automatic,
        };
        self.instances.insert(instance, id);
        Ok(id)
    }

    /// Lowers a function's body where it is called.
    pub(super) fn in_place(
        &mut self,
        function: &'a tree::Function<'a>,
        arguments: Vec<Place<'a>>,
    ) -> Result<Place<'a>> {
        let (location, ty) = (self.builder.location(), function.signature.result);
        let scope = self.builder.begin_scope();
        self.describe_call(function);
        self.body(function, arguments, Some(scope))?;
        let results = self.builder.end(scope);
        self.builder.set_location(location);
        match results.first() {
            Some(&pointer) if function.signature.returns_place => Ok(Place::pointer(ty, pointer)),
            _ => Ok(Place::value(ty, self.first_or_undefined(&results, ty)?)),
        }
    }

    fn body(
        &mut self,
        function: &'a tree::Function<'a>,
        arguments: Vec<Place<'a>>,
        return_scope: Option<Label>,
    ) -> Result<()> {
        let decl = function.reference.decl;
        let Body::Statements(statements) = function.body else { return Err(self.internal("a function with no body")) };
        if self.callers.contains(&function.reference) {
            let message = format!("`{}` calls itself, and SPIR-V has no recursion", decl.name);
            return Err(self.error(RECURSION, message));
        }
        let frame = Frame {
            declared: function.locals,
            locals: vec![None; function.locals.len()],
            is_changed: self.changed_locals(function),
            return_scope,
            returns_place: function.signature.returns_place,
            is_result_precise: !decl.is_library() && decl.modifiers().has("precise"),
            ..Frame::default()
        };
        let caller = std::mem::replace(&mut self.frame, frame);
        self.callers.push(function.reference);
        self.declare_requirements(decl)?;
        for (local, argument) in (0..).map(LocalId).zip(arguments) {
            match argument.as_value() {
                Some(value) => self.define_local(local, Some(value))?,
                None if !argument.is_writable() && self.frame.is_changed[local.0 as usize] => {
                    let value = self.read(&argument)?;
                    self.define_local(local, Some(value))?;
                }
                None => {
                    self.frame.locals[local.0 as usize] = Some(Place { is_precise: self.is_precise(local), ..argument })
                }
            }
        }
        self.describe_parameters(function)?;
        self.statements(statements)?;
        if let Some(scope) = return_scope {
            let ty = self.frame.returned.map_or_else(|| self.ty(function.signature.result), Ok)?;
            let undefined = self.builder.undefined(ty);
            self.builder.exit(scope, &[undefined]);
        }
        self.callers.pop();
        self.frame = caller;
        Ok(())
    }

    pub(super) fn return_statement(&mut self, result: Option<&'a Expr<'a>>) -> Result<()> {
        let mut value = match result {
            Some(result) if self.frame.returns_place => {
                let place = self.place(result)?;
                match self.try_address(&place)? {
                    Some(pointer) => pointer,
                    None => {
                        let value = self.read(&place)?;
                        let copy = self.temporary(place.ty, value);
                        self.address(&copy)?
                    }
                }
            }
            Some(result) => self.value(result)?,
            None => Value::VOID,
        };
        if !self.builder.is_reachable() {
            return Ok(());
        }
        if self.frame.is_result_precise {
            value = self.builder.emit_like(Operation::Precise, &[value]);
        }
        let found = self.builder.type_of(value);
        let expected = *self.frame.returned.get_or_insert(found);
        self.expect_same_space(expected, found)?;
        match self.frame.return_scope {
            Some(scope) => self.builder.exit(scope, &[value]),
            None => {
                self.builder.set_result_type(found);
                self.builder.return_value(value);
            }
        }
        Ok(())
    }

    pub(super) fn local(&mut self, local: LocalId) -> Result<Place<'a>> {
        match &self.frame.locals[local.0 as usize] {
            Some(place) => Ok(place.clone()),
            // Its declaration was skipped, so this use cannot be reached either.
            None if !self.builder.is_reachable() => self.define_local(local, None).and_then(|()| self.local(local)),
            None => Err(self.internal("a local is used before its declaration")),
        }
    }

    fn is_precise(&self, local: LocalId) -> bool {
        self.frame.declared[local.0 as usize].syntax.is_some_and(|syntax| syntax.modifiers.has("precise"))
    }

    /// Starts a local's life. One that never changes is just its first value.
    pub(super) fn define_local(&mut self, local: LocalId, value: Option<Value>) -> Result<()> {
        let tree::Local { ty, syntax } = self.frame.declared[local.0 as usize];
        let is_precise = self.is_precise(local);
        let lowered = match value {
            Some(value) if has_inferred_space(ty) => self.builder.type_of(value),
            _ => self.ty(ty)?,
        };
        let place = match value {
            _ if lowered == Type::VOID => Place::value(ty, value.unwrap_or(Value::VOID)),
            Some(value) if !self.frame.is_changed[local.0 as usize] && !is_precise => Place::value(ty, value),
            _ => {
                let variable = self.builder.variable(lowered);
                if let Some(syntax) = syntax.filter(|syntax| !syntax.span.is_library()) {
                    let name = self.builder.add_text(syntax.name.name.as_str());
                    self.builder.set_name(variable, name);
                }
                let place = Place { is_precise, ..Place::pointer(ty, variable) };
                value.map_or(Ok(()), |value| self.write(&place, value))?;
                place
            }
        };
        self.frame.locals[local.0 as usize] = Some(place);
        Ok(())
    }

    /// Which locals may be written or pointed to after their declaration.
    fn changed_locals(&mut self, function: &'a tree::Function<'a>) -> Rc<[bool]> {
        if let Some(known) = self.changed_locals.get(&function.reference) {
            return known.clone();
        }
        let mut is_changed = vec![false; function.locals.len()];
        if let Body::Statements(statements) = function.body {
            statements.iter().for_each(|statement| self.find_changes(Node::Stmt(statement), &mut is_changed));
        }
        self.changed_locals.entry(function.reference).or_insert(is_changed.into()).clone()
    }

    fn find_changes(&mut self, node: Node<'a>, is_changed: &mut [bool]) {
        let mut mark = |mut place: &'a Expr<'a>| {
            while let ExprKind::Block(_, Some(last)) = place.root().kind {
                place = last;
            }
            if let ExprKind::Local(local) = place.root().kind {
                is_changed[local.0 as usize] = true;
            }
        };
        match node {
            Node::Stmt(&tree::Stmt { kind: StmtKind::Bind(_, place), .. }) => mark(place),
            Node::Stmt(_) => {}
            Node::Expr(expr) => match expr.kind {
                ExprKind::Assign(place, _) | ExprKind::AddressOf(place) => mark(place),
                ExprKind::Accessor(accessor) if self.accessor_takes_place(accessor) => mark(accessor.arguments[0]),
                ExprKind::Call(&callee, arguments) => {
                    let parameters = self.checker.signature(callee).parameters.iter().zip(arguments);
                    parameters.filter(|(parameter, _)| takes_place(parameter)).for_each(|(_, place)| mark(place));
                }
                ExprKind::Asm(instructions) => {
                    for operand in instructions.iter().flat_map(|instruction| instruction.operands) {
                        if let AsmOperand::Address(place) = *operand {
                            mark(place);
                        }
                    }
                }
                _ => {}
            },
        }
        node.for_each_child(&mut |child| self.find_changes(child, is_changed));
    }

    /// Whether any of a property's functions takes its first argument as a place.
    pub(super) fn accessor_takes_place(&mut self, accessor: &Accessor<'a>) -> bool {
        let mut functions = [accessor.get, accessor.set, accessor.reference].into_iter().flatten();
        !accessor.arguments.is_empty()
            && functions.any(|function| self.checker.signature(function).parameters.first().is_some_and(takes_place))
    }

    /// Lowers each `export` function with the linkage that makes it visible.
    pub(super) fn exports(&mut self) -> Result<()> {
        for reference in self.checker.exports() {
            let function = self.checker.function(reference);
            let mut passings = SmallVec::new();
            for parameter in function.signature.parameters {
                let ty = self.ty(parameter.ty)?;
                passings.push(Passing::Pointer(self.builder.types.pointer(ty, spirv::StorageClass::Function)));
            }
            let id = self.instance(Instance { function: reference, passings }, function)?;
            let name = self.builder.add_text(&reference.decl.path("::")).into();
            let operands = [name, Value::literal(spirv::LinkageType::Export as u32)];
            self.builder.functions[id]
                .decorations
                .push(Decoration::new(spirv::Decoration::LinkageAttributes, &operands));
        }
        Ok(())
    }
}

pub(super) fn takes_place(parameter: &tree::Parameter<'_>) -> bool {
    parameter.direction != Direction::In
// A ray query is a reference to its state, however it is passed.
|| matches!(parameter.ty.builtin(), Some((BuiltinType::RayQuery, _)))
        || parameter.syntax.is_some_and(|syntax| syntax.modifiers.attribute("vk_ext_reference").is_some())
}

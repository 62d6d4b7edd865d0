//! Removes dynamic dispatch where the type inside a value of interface type is known.
//!
//! Programs rely on this: a function that takes an interface is called with a type that traces rays in one entry
//! point, and with one that does not in another. So a parameter or a local that starts with a known type and is
//! never written is stored as that type, and a call on it goes straight to that type's method.

use super::copy::Copier;
use crate::check::Checker;
use crate::check::node::{Exprs, Prelude};
use crate::check::tree::{Body, Direction, Expr, ExprKind, Function, LocalId, Stmt, StmtKind};
use crate::check::walk::Node;
use crate::source::Span;
use crate::types::{DeclKind, DeclRef, Synthetic, Ty};
use rustc_hash::FxHashSet;

/// The value that an expression puts into a value of interface type.
pub(super) fn held<'a>(expr: &Expr<'a>) -> Option<&'a Expr<'a>> {
    match expr.kind {
        ExprKind::Call(&callee, &[value])
            if callee.decl.kind == DeclKind::Synthetic(Synthetic::Wrap) && !value.ty.is_dynamic() =>
        {
            Some(value)
        }
        _ => None,
    }
}

impl<'a> Copier<'_, 'a> {
    /// What a local starts with, and from now on has the type of.
    pub fn known_start(&mut self, id: LocalId, value: &'a Expr<'a>) -> &'a Expr<'a> {
        let Some(known) = held(value)
            .filter(|_| self.source.is_some_and(|source| !self.checker.written_locals(source).contains(&id)))
        else {
            return value;
        };
        self.checker.context.body.locals[id.0 as usize].ty = known.ty;
        known
    }

    /// A call that needs no dispatch on these arguments, if they allow one.
    pub fn known_call(
        &mut self,
        callee: DeclRef<'a>,
        arguments: &[&'a Expr<'a>],
        ty: Ty<'a>,
        span: Span,
    ) -> Option<&'a Expr<'a>> {
        if !arguments.iter().any(|argument| held(argument).is_some())
            && self.checker.constexpr_values(callee, arguments).is_empty()
        {
            return None;
        }
        let direct =
            self.checker.opened_for(callee, arguments).or_else(|| self.checker.specialized_for(callee, arguments))?;
        let signature = self.checker.signature(direct);
        let mut prelude = Prelude::new();
        let mut operands = Exprs::new();
        for (&argument, parameter) in arguments.iter().zip(signature.parameters) {
            let value = held(argument).filter(|value| value.ty == parameter.ty).unwrap_or(argument);
            if value.ty != parameter.ty && parameter.direction.writes() {
                return None;
            }
            operands.push(self.checker.opened_as(value, parameter.ty, &mut prelude));
        }
        let call = self.checker.node(
            ExprKind::Call(self.checker.alloc(direct), self.checker.slice(&operands)),
            signature.result,
            span,
        );
        let result = self.checker.opened_as(call, ty, &mut prelude);
        Some(self.value(self.checker.after(&prelude, result)))
    }
}

impl<'a> Checker<'a> {
    /// A copy of a function that takes the known types in place of interfaces, and knows its `constexpr` arguments.
    fn specialized_for(&mut self, function: DeclRef<'a>, arguments: &[&'a Expr<'a>]) -> Option<DeclRef<'a>> {
        if function.decl.kind != DeclKind::Function
            || Self::requiring_interface(function.decl).is_some()
            || self.original(function.decl).is_some()
        {
            return None;
        }
        let definition = self.function_definition(function.decl);
        let body = self.declared_body(definition).filter(|body| matches!(body.body, Body::Statements(_)))?;
        let written = self.written_locals(body);
        let is_known = |position: usize| {
            let is_read = matches!(body.signature.parameters[position].direction, Direction::In | Direction::ConstRef);
            held(arguments[position]).filter(|_| {
                is_read
                    && body.signature.parameters[position].ty.is_dynamic()
                    && !written.contains(&LocalId(position as u32))
            })
        };
        let mut known: Vec<_> = (0..arguments.len()).map(|position| is_known(position).map(|value| value.ty)).collect();
        for (position, value) in self.constexpr_values(function, arguments) {
            known[position] = Some(value);
        }
        let types: Vec<_> = known.iter().flatten().copied().collect();
        let decl = (!types.is_empty())
            .then(|| self.with_open_parameters(definition, known.iter().map(Option::is_some).collect()))?;
        self.rare_memo_mut(decl).original = Some(definition);
        Some(DeclRef { decl, arguments: self.joined(function.arguments, &types) })
    }

    /// The arguments of a user's function for its `constexpr` parameters, by position, if all are constants.
    fn constexpr_values(&mut self, function: DeclRef<'a>, arguments: &[&'a Expr<'a>]) -> Vec<(usize, Ty<'a>)> {
        if function.decl.is_library() || function.decl.kind != DeclKind::Function {
            return Vec::new();
        }
        let parameters = self.signature(function).parameters.iter().zip(arguments).enumerate();
        let value = |(position, (_, argument)): (usize, (_, &&Expr<'a>))| {
            Some((position, self.types.int(argument.as_constant()?.to_int() as i64)))
        };
        parameters
            .filter(|(_, (parameter, _))| parameter.is_constexpr())
            .map(value)
            .collect::<Option<_>>()
            .unwrap_or_default()
    }

    /// What the `constexpr` parameters of a copy are.
    pub(super) fn fixed_parameters(&mut self, copy: DeclRef<'a>) -> Vec<(LocalId, &'a Expr<'a>)> {
        let Some(original) = self.original(copy.decl) else { return Vec::new() };
        let values =
            copy.arguments[self.memo(original).identity.len()..].iter().filter(|added| added.as_int().is_some());
        let parameters =
            self.signature(copy).parameters.iter().zip(0..).filter(|(parameter, _)| parameter.is_constexpr());
        parameters
            .zip(values)
            .map(|((parameter, id), &value)| (LocalId(id), self.argument_value(value, parameter.ty, Span::NONE)))
            .collect()
    }

    /// The locals that may be written after they get their first value.
    fn written_locals(&mut self, function: &Function<'a>) -> FxHashSet<LocalId> {
        let mut written = FxHashSet::default();
        if let Body::Statements(statements) = function.body {
            statements.iter().for_each(|statement| self.note_writes(Node::Stmt(statement), &mut written));
        }
        written
    }

    fn note_writes(&mut self, node: Node<'a>, written: &mut FxHashSet<LocalId>) {
        match node {
            Node::Stmt(&Stmt { kind: StmtKind::Bind(_, place), .. })
            | Node::Expr(&Expr { kind: ExprKind::Assign(place, _) | ExprKind::AddressOf(place), .. }) => {
                written.extend(local_under(place));
            }
            Node::Expr(&Expr { kind: ExprKind::Call(&callee, arguments), .. }) if !arguments.is_empty() => {
                let outputs = self
                    .signature(callee)
                    .parameters
                    .iter()
                    .zip(arguments)
                    .filter(|(parameter, _)| parameter.direction.writes());
                written.extend(outputs.filter_map(|(_, place)| local_under(place)));
            }
            _ => {}
        }
        node.for_each_child(&mut |child| self.note_writes(child, written));
    }
}

fn local_under<'a>(place: &'a Expr<'a>) -> Option<LocalId> {
    match place.root().kind {
        ExprKind::Local(id) => Some(id),
        ExprKind::Accessor(accessor) => local_under(accessor.arguments.first()?),
        ExprKind::Block(_, last) => local_under(last?),
        _ => None,
    }
}

//! Faults along the flow of control: a read before any write, and an output never written.
//!
//! Both err on the side of silence: they report only what happens on every path.

use crate::check::tree::{Body, Direction, Expr, ExprKind, Function, LocalId, Stmt, StmtKind};
use crate::check::walk::Node;
use crate::check::{Checker, codes};
use crate::source::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Set,
    /// Declared inside this many loops, and not written since.
    Unset(u32),
}

struct Reads<'c, 'a> {
    checker: &'c mut Checker<'a>,
    states: Vec<State>,
    loops: u32,
    early: Vec<(LocalId, Span)>,
}

impl<'a> Checker<'a> {
    pub(in crate::check) fn check_reads(&mut self, function: &Function<'a>) {
        let Body::Statements(statements) = function.body else { return };
        let parameters = function.signature.parameters;
        let mut states = vec![State::Set; function.locals.len()];
        for (state, _) in
            states.iter_mut().zip(parameters).filter(|(_, parameter)| parameter.direction == Direction::Out)
        {
            *state = State::Unset(u32::MAX);
        }
        let mut reads = Reads { checker: self, states, loops: 0, early: Vec::new() };
        statements.iter().for_each(|statement| reads.visit(Node::Stmt(statement)));
        let Reads { states, early, .. } = reads;
        for (id, span) in early {
            if let Some(syntax) = function.locals[id.0 as usize].syntax {
                self.error(codes::UNINITIALIZED, span, format!("`{}` is read before it is set", syntax.name.name));
            }
        }
        for (parameter, _) in parameters
            .iter()
            .zip(states)
            .filter(|(parameter, state)| *state != State::Set && parameter.ty.as_numeric().is_some())
        {
            self.error(
                codes::UNWRITTEN_OUTPUT,
                parameter.syntax.map_or(Span::NONE, |syntax| syntax.name.span),
                format!("the output `{}` is never written", parameter.name),
            );
        }
    }
}

impl<'a> Reads<'_, 'a> {
    fn visit(&mut self, node: Node<'a>) {
        match node {
            Node::Stmt(&Stmt { kind: StmtKind::Declare(id, None), .. }) => {
                self.states[id.0 as usize] = State::Unset(self.loops)
            }
            Node::Stmt(&Stmt { kind: StmtKind::Bind(_, place), .. }) => self.write(place),
            Node::Stmt(Stmt { kind: StmtKind::Loop(_), .. }) => {
                self.loops += 1;
                node.for_each_child(&mut |child| self.visit(child));
                self.loops -= 1;
            }
            Node::Expr(expr) => self.expr(expr),
            Node::Stmt(_) => node.for_each_child(&mut |child| self.visit(child)),
        }
    }

    fn expr(&mut self, expr: &'a Expr<'a>) {
        match expr.kind {
            // In a deeper loop, an earlier round may have set it.
            ExprKind::Local(id)
                if self.states[id.0 as usize] == State::Unset(self.loops) && expr.ty.as_numeric().is_some() =>
            {
                self.states[id.0 as usize] = State::Set;
                self.early.push((id, expr.span));
            }
            ExprKind::Assign(place, value) => {
                self.expr(value);
                self.write(place);
            }
            ExprKind::AddressOf(place) => self.write(place),
            ExprKind::Asm(_) | ExprKind::Accessor(_) => Node::Expr(expr).for_each_child(&mut |child| {
                if let Node::Expr(operand) = child {
                    self.write(operand)
                }
            }),
            ExprKind::Call(&callee, arguments) if !arguments.is_empty() => {
                for (parameter, argument) in self.checker.signature(callee).parameters.iter().zip(arguments) {
                    if parameter.direction == Direction::In { self.expr(argument) } else { self.write(argument) }
                }
            }
            _ => Node::Expr(expr).for_each_child(&mut |child| self.visit(child)),
        }
    }

    fn write(&mut self, place: &'a Expr<'a>) {
        match place.root().kind {
            ExprKind::Local(id) => self.states[id.0 as usize] = State::Set,
            _ => self.expr(place),
        }
    }
}

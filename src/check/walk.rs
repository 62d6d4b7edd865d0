//! Visits the parts of a typed tree.

use super::tree::{AsmOperand, Body, Expr, ExprKind, Function, Pending, Stmt, StmtKind};

#[derive(Clone, Copy)]
pub enum Node<'a> {
    Expr(&'a Expr<'a>),
    Stmt(&'a Stmt<'a>),
}

impl<'a> Function<'a> {
    /// Calls `visit` on every expression of the body, each before its parts.
    pub fn for_each_expr(&self, visit: &mut dyn FnMut(&'a Expr<'a>)) {
        if let Body::Statements(statements) = self.body {
            statements.iter().for_each(|statement| Node::Stmt(statement).for_each_expr(visit));
        }
    }
}

impl<'a> Node<'a> {
    pub fn for_each_expr(self, visit: &mut dyn FnMut(&'a Expr<'a>)) {
        if let Node::Expr(expr) = self {
            visit(expr);
        }
        self.for_each_child(&mut |child| child.for_each_expr(visit));
    }

    /// Calls `visit` on the direct parts, in the order of the source.
    pub fn for_each_child(self, visit: &mut dyn FnMut(Node<'a>)) {
        match self {
            Node::Expr(expr) => expr.kind.for_each_child(visit),
            Node::Stmt(statement) => statement.kind.for_each_child(visit),
        }
    }
}

impl<'a> ExprKind<'a> {
    pub(super) fn for_each_child(self, visit: &mut (impl FnMut(Node<'a>) + ?Sized)) {
        use ExprKind::*;
        let mut each = |operands: &[&'a Expr<'a>]| operands.iter().for_each(|operand| visit(Node::Expr(operand)));
        match self {
            Constant(_) | String(_) | Zero | Local(_) | Global(_) => {}
            Field(a, _) | Swizzle(a, _) | MatrixSwizzle(a, _) | Bits(a, ..) => each(&[a]),
            Deref(a) | AddressOf(a) | Unary(_, a) | Convert(a) => each(&[a]),
            Index(a, b) | Offset(a, b) | Binary(_, a, b) | Assign(a, b) => each(&[a, b]),
            Conditional(a, b, c) | Select(a, b, c) => each(&[a, b, c]),
            Accessor(accessor) => each(accessor.arguments),
            Construct(operands) | Call(_, operands) | Instruction(_, operands) => each(operands),
            Asm(instructions) => {
                for operand in instructions.iter().flat_map(|instruction| instruction.operands) {
                    if let AsmOperand::Value(value) | AsmOperand::Address(value) = *operand {
                        each(&[value]);
                    }
                }
            }
            Block(statements, last) => {
                statements.iter().map(Node::Stmt).chain(last.map(Node::Expr)).for_each(visit);
            }
            Pending(pending) => pending.with_operands(each),
        }
    }
}

impl<'a> Pending<'a> {
    fn with_operands(self, mut each: impl FnMut(&[&'a Expr<'a>])) {
        use Pending::*;
        match self {
            Error | Value(_) | Default | Is(None, ..) => {}
            List(operands) | Construct(operands) => each(operands),
            Cast(a) | Is(Some(a), ..) | Reinterpret(a) | Assert(a, _) | Each(a) | Portion(_, a) | Expand(a, _) => {
                each(&[a])
            }
            Create(a, b) => each(&[a, b]),
        }
    }
}

impl<'a> StmtKind<'a> {
    fn for_each_child(self, visit: &mut dyn FnMut(Node<'a>)) {
        let block = |statements: &'a [Stmt<'a>]| statements.iter().map(Node::Stmt);
        match self {
            StmtKind::Expr(expr) | StmtKind::Bind(_, expr) => visit(Node::Expr(expr)),
            StmtKind::Declare(_, value) | StmtKind::Return(value) => value.map(Node::Expr).into_iter().for_each(visit),
            StmtKind::Block(statements) | StmtKind::Labelled(_, statements) => block(statements).for_each(visit),
            StmtKind::If(branch) => {
                visit(Node::Expr(branch.condition));
                block(branch.then).chain(block(branch.otherwise)).for_each(visit);
            }
            StmtKind::Loop(repeat) => {
                let (condition, step) = (repeat.condition.map(Node::Expr), repeat.step.map(Node::Expr));
                condition.into_iter().chain(block(repeat.body)).chain(step).for_each(visit);
            }
            StmtKind::Switch(switch) => {
                visit(Node::Expr(switch.selector));
                switch.cases.iter().flat_map(|case| block(case.body)).for_each(visit);
            }
            StmtKind::Break(_) | StmtKind::Continue(_) | StmtKind::Discard => {}
        }
    }
}

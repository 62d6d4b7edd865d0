//! The library's rows: functions that are one instruction, and those that work on a matrix row by row.

use crate::check::Checker;
use crate::check::node::Exprs;
use crate::check::tree::{Expr, ExprKind, Function, Stmt};
use crate::source::Span;
use crate::syntax::ast;
use crate::types::{DeclRef, Shape, Ty, TyKind};

impl<'a> Checker<'a> {
    /// The instruction that a call is, if its callee has `[__op(…)]` and no operand is a matrix.
    pub(super) fn row_instruction(
        &mut self,
        callee: DeclRef<'a>,
        operands: &'a [&'a Expr<'a>],
        ty: Ty<'a>,
        span: Span,
    ) -> Option<&'a Expr<'a>> {
        let names = callee.decl.is_library().then(|| callee.decl.attribute("__op"))??.arguments;
        if rows_of(callee).is_some() {
            return None;
        }
        let decisive = operands.first().map_or(ty, |first| first.ty);
        let class = decisive.as_numeric().map_or(0, |(scalar, _)| scalar.class() as usize);
        let ast::ExprKind::String(name) = names.get(class).or(names.last())?.kind else { return None };
        Some(self.node(ExprKind::Instruction(self.names.intern(name), operands), ty, span))
    }

    pub(super) fn row_body(&mut self, function: DeclRef<'a>) -> Option<&'a Function<'a>> {
        let rows = rows_of(function).filter(|_| function.decl.is_library())?;
        Some(self.synthesize(function, |checker, parameters| checker.row_by_row(function, rows, parameters)))
    }

    fn row_by_row(&mut self, function: DeclRef<'a>, rows: u32, parameters: &[&'a Expr<'a>]) -> Vec<Stmt<'a>> {
        let span = function.decl.span();
        let arguments: Vec<_> = function.arguments.iter().map(|&argument| self.row_type(argument)).collect();
        let callee = DeclRef { decl: function.decl, arguments: self.slice(&arguments) };
        let (result, row_result) = (self.signature(function).result, self.signature(callee).result);
        let call = |row: u32| {
            let part = |&whole: &&'a Expr<'a>| match self.row_type(whole.ty) {
                ty if ty == whole.ty => whole,
                ty => self.element(whole, row as usize, ty),
            };
            let operands: Exprs<'a> = parameters.iter().map(part).collect();
            self.node(ExprKind::Call(self.alloc(callee), self.slice(&operands)), row_result, span)
        };
        let calls: Exprs<'a> = (0..rows).map(call).collect();
        if result.is_void() {
            calls.into_iter().map(Self::evaluated).collect()
        } else {
            vec![Self::returning(self.construct(result, &calls, span))]
        }
    }

    fn row_type(&self, ty: Ty<'a>) -> Ty<'a> {
        if let TyKind::Matrix(element, _, columns) = ty.kind() {
            self.types.intern(TyKind::Vector(element, columns))
        } else {
            ty
        }
    }
}

/// How many rows the matrix has that an element-wise function is given.
fn rows_of(function: DeclRef<'_>) -> Option<u32> {
    let rows = function.arguments.iter().find_map(|argument| match argument.as_numeric() {
        Some((_, Shape::Matrix(rows, _))) => Some(rows),
        _ => None,
    })?;
    (function.decl.attribute("__op").is_some() || function.decl.attribute("__elementwise").is_some()).then_some(rows)
}

//! Statements.

mod jump;
mod local;
mod switch;

use super::context::{Meaning, TargetKind};
use super::generic::Constraint;
use super::tree::{Expr, ExprKind, Hint, If, Loop, Pending, Stmt, StmtKind};
use super::{Checker, codes};
use crate::diagnostics;
use crate::source::Span;
use crate::syntax::ast;
use crate::types::Scalar;

const MAX_STATIC_ROUNDS: i64 = 1024;

type Statements<'a> = Vec<Stmt<'a>>;

/// The parts of any of the three loops.
struct LoopSyntax<'a> {
    condition: Option<&'a ast::Stmt<'a>>,
    trailing_condition: Option<&'a ast::Expr<'a>>,
    step: Option<&'a ast::Expr<'a>>,
    body: &'a ast::Stmt<'a>,
}

impl<'a> Checker<'a> {
    /// The body of a function, after the statements that begin it.
    pub(super) fn function_block(&mut self, prelude: &[Stmt<'a>], body: &'a ast::Stmt<'a>) -> &'a [Stmt<'a>] {
        if !self.rules().parameters_share_body_scope {
            self.allow_redeclaration();
        }
        let mut statements = prelude.to_vec();
        self.sequence(contents(body), &mut statements);
        let end = Span { start: body.span.end.saturating_sub(1), end: body.span.end };
        statements.extend(self.implicit_return(end));
        let statements = self.slice(&statements);
        // Slang asks this only of functions that are used.
        if let Some(result) = self.context.body.result.filter(|_| !self.rules().checks_when_used) {
            self.check_returns(statements, 0, result, end);
        }
        statements
    }

    /// Statements in a scope of their own.
    fn block(&mut self, syntax: &'a ast::Stmt<'a>) -> &'a [Stmt<'a>] {
        let mut statements = Vec::new();
        self.nested(syntax.span, |checker| {
            checker.scoped(|checker| checker.sequence(contents(syntax), &mut statements))
        });
        self.slice(&statements)
    }

    /// Statements, and then what they deferred.
    fn sequence(&mut self, written: &'a [ast::Stmt<'a>], out: &mut Statements<'a>) {
        let deferred = self.context.body.deferred.len();
        for statement in written {
            self.statement(statement, Hint::None, out);
        }
        out.extend(self.context.body.deferred.drain(deferred..).rev());
    }

    fn statement(&mut self, syntax: &'a ast::Stmt<'a>, hint: Hint<'a>, out: &mut Statements<'a>) {
        let span = syntax.span;
        let kind = match syntax.kind {
            ast::StmtKind::Empty | ast::StmtKind::Unparsed(_) => return,
            ast::StmtKind::Expr(expr) => StmtKind::Expr(self.discarded(expr)),
            ast::StmtKind::Declare(declarations) => {
                return declarations.iter().for_each(|declaration| self.local_declaration(declaration, out));
            }
            ast::StmtKind::Block(_) => StmtKind::Block(self.block(syntax)),
            ast::StmtKind::Attributed(attributes, inner) => {
                self.check_statement_attributes(attributes, inner);
                let hint = attributes.iter().fold(hint, |hint, attribute| self.hint(attribute).unwrap_or(hint));
                return self.statement(inner, hint, out);
            }
            ast::StmtKind::Labelled(name, inner) => {
                let mut statements = Vec::new();
                let label = self.with_target(TargetKind::Named(name.name), |checker| {
                    checker.statement(inner, hint, &mut statements)
                });
                StmtKind::Labelled(label, self.slice(&statements))
            }
            ast::StmtKind::If(condition, then, otherwise) => {
                return self.scoped(|checker| checker.branch(condition, then, otherwise, hint, out));
            }
            ast::StmtKind::While(condition, body) => self.repetition(
                &LoopSyntax { condition: Some(condition), trailing_condition: None, step: None, body },
                hint,
            ),
            ast::StmtKind::DoWhile(body, condition) => self.repetition(
                &LoopSyntax { condition: None, trailing_condition: Some(condition), step: None, body },
                hint,
            ),
            ast::StmtKind::For(syntax) => return self.for_statement(syntax, hint, span, out),
            ast::StmtKind::StaticFor(name, range, body) => return self.static_for(name, range, body, out),
            ast::StmtKind::Switch(selector, body) => {
                return self.scoped(|checker| checker.switch(selector, body, hint, out));
            }
            ast::StmtKind::StaticSwitch(keyword, body) => return self.static_switch(keyword, body, out),
            ast::StmtKind::Case(_) => return self.misplaced_case(span),
            ast::StmtKind::Break(label) => return out.extend(self.break_statement(label, span)),
            ast::StmtKind::Continue => return out.extend(self.continue_statement(span)),
            ast::StmtKind::Return(value) => {
                let value = value.map(|value| self.value_of(value));
                return out.push(self.return_statement(value, span));
            }
            ast::StmtKind::Discard => StmtKind::Discard,
            ast::StmtKind::Defer(inner) => return self.defer(inner),
            ast::StmtKind::Throw(error) => {
                let error = self.value_of(error);
                return out.push(self.throw(self.settled(error), span));
            }
            ast::StmtKind::Catch(body, parameter, handler) => self.catch(body, parameter, handler, span),
            ast::StmtKind::IntrinsicAsm => {
                return self.error(
                    codes::INVALID_DECLARATION,
                    span,
                    "`__intrinsic_asm` is for targets that are text; use `spirv_asm`",
                );
            }
        };
        out.push(Stmt { kind, span });
    }

    /// An expression whose value nothing uses, so that `i++` needs no copy of `i`.
    fn discarded(&mut self, syntax: &'a ast::Expr<'a>) -> &'a Expr<'a> {
        let prefixed = |op, place| self.alloc(ast::Expr { kind: ast::ExprKind::Unary(op, place), span: syntax.span });
        let simplified = match syntax.kind {
            _ if self.declarations.has_operators => syntax,
            ast::ExprKind::Unary(ast::UnaryOp::PostIncrement, place) => prefixed(ast::UnaryOp::PreIncrement, place),
            ast::ExprKind::Unary(ast::UnaryOp::PostDecrement, place) => prefixed(ast::UnaryOp::PreDecrement, place),
            _ => syntax,
        };
        match self.resolve(simplified) {
            // A type alone declares nothing, and does nothing.
            item if item.is_type() && !self.rules().strict_declarations => self.nothing(syntax.span),
            item => {
                let value = self.expect_value(item, syntax.span);
                if value.as_list().is_some() { self.nothing(syntax.span) } else { self.settled(value) }
            }
        }
    }

    fn hint(&mut self, attribute: &'a ast::Attribute<'a>) -> Option<Hint<'a>> {
        Some(match attribute.name.name.as_str().to_ascii_lowercase().as_str() {
            "branch" => Hint::Branch,
            "flatten" => Hint::Flatten,
            "loop" | "fastopt" => Hint::DontUnroll,
            "forceunroll" => Hint::ForceUnroll,
            "unroll" => Hint::Unroll(attribute.arguments.first().and_then(|count| {
                let count = self.value_of(count);
                let count = self.convert(count, self.types.scalar(Scalar::I32));
                Some(self.value_argument(count)).filter(|count| count.as_int().is_none_or(|count| count > 0))
            })),
            _ => return None,
        })
    }

    /// The value of a condition or a selector, which may be a declaration.
    fn header_value(&mut self, syntax: &'a ast::Stmt<'a>, out: &mut Statements<'a>) -> &'a Expr<'a> {
        match syntax.kind {
            ast::StmtKind::Expr(value) => self.value_of(value),
            ast::StmtKind::Declare([declaration]) => {
                self.local_declaration(declaration, out);
                let item = self.lookup(declaration.name);
                self.expect_value(item, declaration.span)
            }
            _ => self.bad_expr(codes::WRONG_KIND, syntax.span, "expected a condition"),
        }
    }

    fn branch(
        &mut self,
        header: &'a ast::Stmt<'a>,
        then: &'a ast::Stmt<'a>,
        otherwise: Option<&'a ast::Stmt<'a>>,
        hint: Hint<'a>,
        out: &mut Statements<'a>,
    ) {
        let mut value = self.header_value(header, out);
        let narrowings = self.context.narrowings.len();
        let then = self.scoped(|checker| {
            if let (ast::StmtKind::Declare([declaration]), Some(_)) = (header.kind, Self::optional_payload(value.ty)) {
                let (has_value, payload) = checker.open_optional(value);
                checker.rebind(declaration.name, Meaning::Value(payload));
                value = has_value;
            } else if matches!(header.kind, ast::StmtKind::Declare([declaration]) if declaration.modifiers.has("let"))
                && !value.ty.has_error()
            {
                value = checker.bad_expr(
                    codes::MISMATCH,
                    header.span,
                    format!("`if (let …)` needs an `Optional`, not `{}`", value.ty),
                );
            }
            checker.narrow(value);
            checker.block(then)
        });
        self.context.narrowings.truncate(narrowings);
        let condition = self.condition(value);
        let otherwise = otherwise.map_or(&[][..], |otherwise| self.block(otherwise));
        out.push(Stmt { kind: StmtKind::If(self.alloc(If { condition, then, otherwise, hint })), span: header.span });
    }

    /// Under `if (T is IFoo)`, `T` conforms to `IFoo`.
    fn narrow(&mut self, condition: &'a Expr<'a>) {
        match condition.kind {
            ExprKind::Pending(&Pending::Is(_, subject, bound))
                if bound.is_dynamic() && subject.is_generic() && !self.context.module.is_library() =>
            {
                self.context.narrowings.push(Constraint { kind: ast::ConstraintKind::Conforms, subject, bound });
            }
            ExprKind::Conditional(left, right, otherwise)
                if otherwise.as_constant().is_some_and(|constant| !constant.to_bool()) =>
            {
                self.narrow(left);
                self.narrow(right);
            }
            _ => {}
        }
    }

    fn for_statement(&mut self, syntax: &'a ast::For<'a>, hint: Hint<'a>, span: Span, out: &mut Statements<'a>) {
        let mut check = |checker: &mut Self| {
            checker.statement(&syntax.start, Hint::None, out);
            let parts = LoopSyntax {
                condition: syntax.condition,
                trailing_condition: None,
                step: syntax.step,
                body: &syntax.body,
            };
            out.push(Stmt { kind: checker.repetition(&parts, hint), span });
        };
        if self.rules().loop_variables_leak {
            self.allow_redeclaration();
            check(self);
            self.allow_redeclaration();
        } else {
            self.scoped(check);
        }
    }

    fn static_for(
        &mut self,
        name: ast::Ident<'a>,
        range: &'a ast::Expr<'a>,
        body: &'a ast::Stmt<'a>,
        out: &mut Statements<'a>,
    ) {
        let ast::ExprKind::Call(_, bounds @ ([_] | [_, _])) = range.kind else {
            return self.error(codes::CONTROL_FLOW, range.span, "`$for` needs `Range(end)` or `Range(start, end)`");
        };
        let bounds: Vec<_> = bounds.iter().map(|bound| self.constant_integer(bound).unwrap_or(0)).collect();
        let (start, end) = (if bounds.len() == 2 { bounds[0] } else { 0 }, bounds[bounds.len() - 1]);
        if end.saturating_sub(start) > MAX_STATIC_ROUNDS {
            return self.error(
                diagnostics::LIMIT,
                range.span,
                format!("`$for` may have at most {MAX_STATIC_ROUNDS} rounds"),
            );
        }
        for value in start..end {
            self.scoped(|checker| {
                checker.bind(name, Meaning::Value(checker.integer(Scalar::I32, value.into(), name.span)));
                out.push(Stmt { kind: StmtKind::Block(checker.block(body)), span: body.span });
            });
        }
    }

    fn repetition(&mut self, syntax: &LoopSyntax<'a>, hint: Hint<'a>) -> StmtKind<'a> {
        self.scoped(|checker| {
            let leading = syntax.condition.map(|header| {
                let mut declaration = Vec::new();
                let value = checker.header_value(header, &mut declaration);
                let condition = checker.condition(value);
                checker.after(&declaration, condition)
            });
            let step = syntax.step.map(|step| checker.discarded(step));
            let mut body = &[][..];
            let label = checker.with_target(TargetKind::Loop, |checker| body = checker.block(syntax.body));
            let trailing = syntax.trailing_condition.map(|condition| {
                let value = checker.value_of(condition);
                checker.condition(value)
            });
            StmtKind::Loop(checker.alloc(Loop {
                label,
                condition: leading.or(trailing),
                tests_first: trailing.is_none(),
                body,
                step,

                hint,
            }))
        })
    }
}

/// The statements of a block; any other statement alone.
fn contents<'a>(statement: &'a ast::Stmt<'a>) -> &'a [ast::Stmt<'a>] {
    match statement.kind {
        ast::StmtKind::Block(statements) => statements,
        _ => std::slice::from_ref(statement),
    }
}

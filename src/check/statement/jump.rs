//! Jumps, and what Slang builds on them: `defer`, `throw`, `try` and `catch`.
//!
//! A deferred statement is repeated before each jump that leaves its block. A function that throws returns a
//! tuple: whether it threw, the error, and the result unless that is `void`.

use crate::check::context::{JumpTarget, Meaning, TargetKind};
use crate::check::node::Prelude;
use crate::check::tree::{Expr, Label, Signature, Stmt, StmtKind};
use crate::check::{Checker, codes};
use crate::source::Span;
use crate::syntax::ast;
use crate::types::Ty;

impl<'a> Checker<'a> {
    /// Checks something that jumps can leave, and gives the label by which they do.
    pub(super) fn with_target(&mut self, kind: TargetKind<'a>, work: impl FnOnce(&mut Self)) -> Label {
        let target = JumpTarget { kind, label: self.new_label(), deferred: self.context.body.deferred.len() };
        self.context.body.targets.push(target);
        work(self);
        self.context.body.targets.pop();
        target.label
    }

    /// The position of the innermost target that `is_wanted`, unless a `defer` is in the way.
    fn find_target(&self, is_wanted: impl Fn(TargetKind<'a>) -> bool) -> Option<usize> {
        let targets = &self.context.body.targets;
        targets
            .iter()
            .rposition(|target| is_wanted(target.kind) || matches!(target.kind, TargetKind::Deferred))
            .filter(|&found| is_wanted(targets[found].kind))
    }

    /// `before`, then what was deferred since `deferred` statements were waiting, then the jump.
    fn leaving(&self, before: &[Stmt<'a>], deferred: usize, jump: StmtKind<'a>, span: Span) -> Stmt<'a> {
        let waiting = &self.context.body.deferred[deferred..];
        let jump = Stmt { kind: jump, span };
        if waiting.is_empty() && before.is_empty() {
            return jump;
        }
        let all: Vec<_> = before.iter().chain(waiting.iter().rev()).copied().chain([jump]).collect();
        Stmt { kind: StmtKind::Block(self.slice(&all)), span }
    }

    pub(super) fn break_statement(&mut self, label: Option<ast::Ident<'a>>, span: Span) -> Option<Stmt<'a>> {
        let found = self.find_target(|kind| match (kind, label) {
            (TargetKind::Named(name), Some(label)) => name == label.name,
            (kind, None) => matches!(kind, TargetKind::Loop | TargetKind::Switch),
            _ => false,
        });
        let Some(target) = found.map(|found| self.context.body.targets[found]) else {
            let message = label.map_or("`break` must stand in a loop or a `switch`".to_owned(), |label| {
                format!("no statement around this one is labelled `{}`", label.name)
            });
            self.error(codes::CONTROL_FLOW, span, message);
            return None;
        };
        Some(self.leaving(&[], target.deferred, StmtKind::Break(target.label), span))
    }

    pub(super) fn continue_statement(&mut self, span: Span) -> Option<Stmt<'a>> {
        let Some(found) = self.find_target(|kind| matches!(kind, TargetKind::Loop)) else {
            self.error(codes::CONTROL_FLOW, span, "`continue` must stand in a loop");
            return None;
        };
        let target = self.context.body.targets[found];
        Some(self.leaving(&[], target.deferred, StmtKind::Continue(target.label), span))
    }

    pub(in crate::check) fn return_statement(&mut self, value: Option<&'a Expr<'a>>, span: Span) -> Stmt<'a> {
        let void = self.types.void();
        let result = *self.context.body.result.get_or_insert(value.map_or(void, |value| value.ty));
        let mut before = Prelude::new();
        let mut returned = match (value, self.context.body.constructed) {
            (None, Some(this)) => Some(this),
            (Some(value), _)
                if result.is_void() && (value.ty.is_void() && value.as_list().is_none() || value.ty.has_error()) =>
            {
                before.push(Self::evaluated(value));
                None
            }
            (Some(value), _) if result.is_void() => Some(self.bad_expr(
                codes::MISMATCH,
                value.span,
                "this function returns nothing, but here it is given a value",
            )),
            (Some(value), _) if self.context.body.infers_result && value.ty != result && !value.ty.has_error() => {
                Some(self.bad_expr(
                    codes::MISMATCH,
                    value.span,
                    format!("this lambda returns `{result}` above, and `{}` here", value.ty),
                ))
            }
            (Some(value), _) => Some(self.coerce(value, result)),
            (None, _) if result.is_void() || result.has_error() => None,
            (None, _) => Some(self.bad_expr(
                codes::MISMATCH,
                span,
                format!("this function must return a value of type `{result}`"),
            )),
        };
        if let Some(error) = self.context.body.error {
            let parts: Vec<_> =
                [self.boolean(false, span), self.zero(error, span)].into_iter().chain(returned).collect();
            returned = Some(self.tuple_of(&parts, span));
        }
        self.leave_function(before, returned, span)
    }

    fn leave_function(&mut self, mut before: Prelude<'a>, mut value: Option<&'a Expr<'a>>, span: Span) -> Stmt<'a> {
        if self.context.body.targets.iter().any(|target| matches!(target.kind, TargetKind::Deferred)) {
            self.error(codes::CONTROL_FLOW, span, "a deferred statement cannot leave its function");
        }
        if !self.context.body.deferred.is_empty()
            && !self.context.body.returns_place
            && self.context.body.constructed.is_none()
        {
            value = value.map(|value| self.temporary(value, &mut before));
        }
        self.leaving(&before, 0, StmtKind::Return(value), span)
    }

    /// What happens at the end of a body, where that is more than nothing.
    pub(super) fn implicit_return(&mut self, span: Span) -> Option<Stmt<'a>> {
        let body = &self.context.body;
        (body.constructed.is_some() || body.error.is_some() && body.result.is_some_and(Ty::is_void))
            .then(|| self.return_statement(None, span))
    }

    pub(super) fn defer(&mut self, syntax: &'a ast::Stmt<'a>) {
        let mut statements = &[][..];
        self.with_target(TargetKind::Deferred, |checker| statements = checker.block(syntax));
        self.context.body.deferred.push(Stmt { kind: StmtKind::Block(statements), span: syntax.span });
    }

    pub(in crate::check) fn outcome_type(&self, result: Ty<'a>, error: Ty<'a>) -> Ty<'a> {
        self.tuple_type(&[self.types.bool(), error, result][..if result.is_void() { 2 } else { 3 }])
    }

    pub(super) fn throw(&mut self, error: &'a Expr<'a>, span: Span) -> Stmt<'a> {
        let catches = |kind: TargetKind<'a>| matches!(kind, TargetKind::Handler(variable) if variable.is_none_or(|variable| variable.ty == error.ty));
        if let Some(target) = self.find_target(catches).map(|found| self.context.body.targets[found]) {
            let store = match target.kind {
                TargetKind::Handler(Some(variable)) => self.assign(variable, error),
                _ => Self::evaluated(error),
            };
            return self.leaving(&[store], target.deferred, StmtKind::Break(target.label), span);
        }
        let Some(thrown) = self.context.body.error else {
            return Self::evaluated(self.bad_expr(
                codes::ERROR_HANDLING,
                span,
                format!("nothing catches this `{}`, and the function has no `throws`", error.ty),
            ));
        };
        let result = self.context.body.result.filter(|result| !result.is_void()).map(|result| self.zero(result, span));
        let parts: Vec<_> = [self.boolean(true, span), self.coerce(self.moved_to(error, span), thrown)]
            .into_iter()
            .chain(result)
            .collect();
        let outcome = self.tuple_of(&parts, span);
        self.leave_function(Prelude::new(), Some(outcome), span)
    }

    /// The result of a call that may throw, after passing its error on.
    pub(in crate::check) fn propagate_error(
        &mut self,
        call: &'a Expr<'a>,
        callee: &Signature<'a>,
        is_trying: bool,
        span: Span,
    ) -> &'a Expr<'a> {
        let Some(error) = callee.error.filter(|_| is_trying) else {
            return self.bad_expr(codes::ERROR_HANDLING, span, "this call can throw, so it needs `try`");
        };
        let mut prelude = Prelude::new();
        let outcome = self.temporary(call, &mut prelude);
        let throw = self.throw(self.field(outcome, 1, error), span);
        prelude.push(self.when(self.field(outcome, 0, self.types.bool()), &[throw]));
        let result = callee.declared_result(self.types.void());
        self.read_only(
            self.after(&prelude, if result.is_void() { self.nothing(span) } else { self.field(outcome, 2, result) }),
        )
    }

    pub(super) fn catch(
        &mut self,
        body: &'a ast::Stmt<'a>,
        parameter: Option<&'a ast::Decl<'a>>,
        handler: &'a ast::Stmt<'a>,
        span: Span,
    ) -> StmtKind<'a> {
        let mut all = Vec::new();
        let variable = parameter.map(|syntax| {
            let ty = self.parameter(syntax).ty;
            let id = self.new_local(ty, Some(syntax));
            all.push(Stmt { kind: StmtKind::Declare(id, None), span });
            self.local(id, syntax.span)
        });
        let done = self.new_label();
        let mut attempt = Vec::new();
        let failed = self.with_target(TargetKind::Handler(variable), |checker| attempt.extend(checker.block(body)));
        attempt.push(Stmt { kind: StmtKind::Break(done), span });
        all.push(Stmt { kind: StmtKind::Labelled(failed, self.slice(&attempt)), span });
        self.scoped(|checker| {
            if let Some((syntax, variable)) = parameter.zip(variable) {
                checker.bind(syntax.name, Meaning::Value(variable));
            }
            all.extend(checker.block(handler));
        });
        StmtKind::Labelled(done, self.slice(&all))
    }
}

//! A function with a result must return one.

use crate::check::tree::{Expr, ExprKind, Label, Stmt, StmtKind};
use crate::check::walk::Node;
use crate::check::{Checker, codes};
use crate::source::Span;
use crate::types::Ty;

impl<'a> Checker<'a> {
    pub(in crate::check) fn check_returns(
        &mut self,
        statements: &'a [Stmt<'a>],
        parameters: usize,
        result: Ty<'a>,
        end: Span,
    ) {
        let is_silenced = || self.options.warnings.silenced.iter().any(|name| name == "return-type");
        if result.is_void() || result.has_error() || self.context.has_failed || is_silenced() {
            return;
        }
        let mut paths = Paths { parameters: parameters as u32, ..Paths::default() };
        if !paths.completes_all(statements) {
            return;
        }
        let (code, when) = match paths.returns {
            false => (codes::CONTROL_FLOW, "ends"),
            true if self.rules().checks_when_used && !paths.is_in_doubt => (codes::CONTROL_FLOW, "may end"),
            true => (codes::MAY_NOT_RETURN, "may end"),
        };
        self.error(code, end, format!("this function {when} without returning a value of type `{result}`"));
    }
}

#[derive(Default)]
struct Paths {
    /// The targets of the `break`s and `continue`s that can be reached.
    left: Vec<Label>,
    continued: Vec<Label>,
    returns: bool,
    parameters: u32,
    /// A condition names no parameter, so it may turn out constant and close the path that was found.
    is_in_doubt: bool,
}

impl Paths {
    fn completes_all(&mut self, statements: &[Stmt<'_>]) -> bool {
        statements.iter().all(|statement| self.completes(statement))
    }

    /// Whether control can go on after a statement.
    fn completes(&mut self, statement: &Stmt<'_>) -> bool {
        match statement.kind {
            StmtKind::Return(_) | StmtKind::Discard => self.returns = true,
            StmtKind::Break(label) => self.left.push(label),
            StmtKind::Continue(label) => self.continued.push(label),
            // Assembly may end the invocation, and a failed assertion is reported by itself.
            StmtKind::Expr(Expr { kind: ExprKind::Asm(_) | ExprKind::Pending(_), .. }) => {}
            StmtKind::Expr(_) | StmtKind::Declare(..) | StmtKind::Bind(..) => return true,
            StmtKind::Block(statements) => return self.completes_all(statements),
            StmtKind::Labelled(label, statements) => {
                return self.completes_all(statements) || self.left.contains(&label);
            }
            StmtKind::If(branch) => {
                let known = self.truth(branch.condition);
                let then = known != Some(false) && self.completes_all(branch.then);
                return (known != Some(true) && self.completes_all(branch.otherwise)) || then;
            }
            StmtKind::Loop(repeat) => {
                let may_stop = repeat.condition.is_some_and(|condition| self.truth(condition) != Some(true));
                let is_tested =
                    self.completes_all(repeat.body) || repeat.tests_first || self.continued.contains(&repeat.label);
                self.is_in_doubt |= may_stop && self.returns;
                return may_stop && is_tested || self.left.contains(&repeat.label);
            }
            StmtKind::Switch(switch) => {
                self.is_in_doubt |= self.truth(switch.selector).is_some();
                let falls_out = switch.cases.iter().fold(true, |_, case| self.completes_all(case.body));
                return falls_out
                    || self.left.contains(&switch.label)
                    || !switch.cases.iter().any(|case| case.is_default);
            }
        }
        false
    }

    fn truth<'a>(&mut self, condition: &'a Expr<'a>) -> Option<bool> {
        let known = condition.as_constant().map(|constant| constant.to_bool());
        let mut varies = false;
        Node::Expr(condition)
            .for_each_expr(&mut |part| varies |= matches!(part.kind, ExprKind::Local(id) if id.0 < self.parameters));
        self.is_in_doubt |= known.is_none() && !varies;
        known
    }
}

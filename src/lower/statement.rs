//! Lowers statements to constructs.

use super::function::Target;
use super::{Lowerer, Result};
use crate::check::tree::{self, Case, Expr, If, LocalId, Loop, Stmt, StmtKind, Switch};
use crate::ir::{Hint, Label, Type, Value};
use spirv::Op;

impl<'a> Lowerer<'a, '_> {
    pub(super) fn statements(&mut self, statements: &'a [Stmt<'a>]) -> Result<()> {
        let outer = self.enter_block(statements);
        for statement in statements {
            if !self.builder.is_reachable() {
                break;
            }
            self.statement(statement)?;
        }
        outer.into_iter().for_each(|scope| self.builder.set_scope(scope));
        Ok(())
    }

    fn statement(&mut self, statement: &'a Stmt<'a>) -> Result<()> {
        self.locate(statement.span);
        match statement.kind {
            StmtKind::Expr(expr) => self.evaluate(expr)?,
            StmtKind::Declare(local, initializer) => self.declare(local, initializer)?,
            StmtKind::Bind(local, place) => self.frame.locals[local.0 as usize] = Some(self.place(place)?),
            StmtKind::Block(statements) => self.statements(statements)?,
            StmtKind::Labelled(name, statements) => {
                let label = self.builder.begin_scope();
                self.with_target(Target::Break(name), label, |this| this.statements(statements))?;
                self.builder.end(label);
            }
            StmtKind::If(branch) => self.branch(branch)?,
            StmtKind::Loop(repeat) => self.repeat(repeat)?,
            StmtKind::Switch(switch) => self.switch(switch)?,
            StmtKind::Break(name) => self.jump(Target::Break(name))?,
            StmtKind::Continue(name) => self.jump(Target::Continue(name))?,
            StmtKind::Return(value) => self.return_statement(value)?,
            StmtKind::Discard if self.rules.discard_demotes => {
                self.builder.emit_void(Op::DemoteToHelperInvocation, &[])
            }
            StmtKind::Discard => self.builder.terminate(Op::Kill, &[]),
        }
        Ok(())
    }

    /// Evaluates an expression for its effects, which include those of a getter.
    fn evaluate(&mut self, expr: &'a Expr<'a>) -> Result<()> {
        let place = self.place(expr)?;
        if place.as_pointer().is_none()
            && !matches!(expr.kind, tree::ExprKind::Accessor(tree::Accessor { get: None, .. }))
        {
            self.read(&place)?;
        }
        Ok(())
    }

    fn declare(&mut self, local: LocalId, initializer: Option<&'a Expr<'a>>) -> Result<()> {
        let value = match initializer {
            Some(initializer) => Some(self.value(initializer)?),
            None if self.options.zero_initialize => Some(self.zero(self.frame.declared[local.0 as usize].ty)?),
            None => None,
        };
        if !self.frame.shared_by_cases.contains(&local) {
            return self.define_local(local, value).and_then(|()| self.describe_local(local));
        }
        let place = self.local(local)?;
        value.map_or(Ok(()), |value| self.write(&place, value))
    }

    fn with_target(&mut self, target: Target, label: Label, lower: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.frame.targets.push((target, label));
        lower(self)?;
        self.frame.targets.pop();
        Ok(())
    }

    fn jump(&mut self, target: Target) -> Result<()> {
        let found = self.frame.targets.iter().rfind(|&&(candidate, _)| candidate == target);
        let &(_, label) = found.ok_or_else(|| self.internal("a jump out of nothing"))?;
        self.builder.exit(label, &[]);
        Ok(())
    }

    fn branch(&mut self, branch: &'a If<'a>) -> Result<()> {
        let condition = self.value(branch.condition)?;
        let label = self.builder.begin_if(condition, self.hint(branch.hint));
        self.statements(branch.then)?;
        self.builder.next_arm(label);
        self.statements(branch.otherwise)?;
        self.builder.end(label);
        Ok(())
    }

    fn repeat(&mut self, repeat: &'a Loop<'a>) -> Result<()> {
        let (label, _) = self.builder.begin_loop(&[], self.hint(repeat.hint));
        self.with_target(Target::Break(repeat.label), label, |this| {
            if repeat.tests_first {
                this.loop_test(repeat, label)?;
            }
            let body = this.builder.begin_scope();
            this.with_target(Target::Continue(repeat.label), body, |this| this.statements(repeat.body))?;
            this.builder.end(body);
            if let Some(step) = repeat.step.filter(|_| this.builder.is_reachable()) {
                this.evaluate(step)?;
            }
            if repeat.tests_first { Ok(()) } else { this.loop_test(repeat, label) }
        })?;
        self.builder.continue_loop(label, &[]);
        self.builder.end(label);
        Ok(())
    }

    fn loop_test(&mut self, repeat: &'a Loop<'a>, label: Label) -> Result<()> {
        if let Some(condition) = repeat.condition.filter(|_| self.builder.is_reachable()) {
            let condition = self.value(condition)?;
            self.builder.exit_unless(condition, label);
        }
        Ok(())
    }

    /// Cases that fall into one another share an arm, so that the IR needs no falling through.
    fn switch(&mut self, switch: &'a Switch<'a>) -> Result<()> {
        let selector = self.value(switch.selector)?;
        let selector = self.as_integer(selector);
        let shared_before = self.frame.shared_by_cases.len();
        for statement in switch.cases.iter().flat_map(|case| case.body) {
            if let StmtKind::Declare(local, _) = statement.kind {
                self.define_local(local, None)?;
                self.describe_local(local)?;
                self.frame.shared_by_cases.push(local);
            }
        }
        let mut runs: Vec<&'a [Case<'a>]> = switch.cases.split_inclusive(|case| !can_fall_through(case.body)).collect();
        let has_default = |run: &[Case<'a>]| run.iter().any(|case| case.is_default);
        runs.sort_by_key(|run| has_default(run));
        let cases =
            runs.iter().filter(|run| !has_default(run)).map(|run| run.iter().flat_map(case_bits).collect()).collect();
        let label = self.builder.begin_switch(selector, cases, self.hint(switch.hint));
        for (index, run) in runs.into_iter().enumerate() {
            if index > 0 {
                self.builder.next_arm(label);
            }
            self.with_target(Target::Break(switch.label), label, |this| this.run_of_cases(run, selector))?;
        }
        self.builder.end(label);
        self.frame.shared_by_cases.truncate(shared_before);
        Ok(())
    }

    fn as_integer(&mut self, value: Value) -> Value {
        let ty = self.builder.type_of(value);
        if self.builder.types.is_integer(ty) { value } else { self.builder.convert(value, Type::UINT) }
    }

    /// Runs each body of a run if the selector entered at it or before it.
    fn run_of_cases(&mut self, run: &'a [Case<'a>], selector: Value) -> Result<()> {
        let mut has_entered = self.builder.boolean(false);
        for (index, case) in run.iter().enumerate() {
            let later = &run[index + 1..];
            if later.is_empty() {
                return self.statements(case.body);
            }
            let enters_here = if case.is_default {
                let enters_later = self.is_any_of(selector, later);
                self.builder.emit_like(Op::LogicalNot, &[enters_later])
            } else {
                self.is_any_of(selector, std::slice::from_ref(case))
            };
            has_entered = self.builder.emit_like(Op::LogicalOr, &[has_entered, enters_here]);
            let label = self.builder.begin_if(has_entered, Hint::None);
            self.statements(case.body)?;
            self.builder.end(label);
        }
        Ok(())
    }

    fn is_any_of(&mut self, selector: Value, cases: &[Case<'a>]) -> Value {
        let ty = self.builder.type_of(selector);
        let none = self.builder.boolean(false);
        cases.iter().flat_map(case_bits).fold(none, |any, bits| {
            let constant = self.builder.bits(ty, bits);
            let is_equal = self.builder.compare(Op::IEqual, selector, constant);
            self.builder.emit_like(Op::LogicalOr, &[any, is_equal])
        })
    }

    fn hint(&self, hint: tree::Hint<'a>) -> Hint {
        match hint {
            tree::Hint::None => Hint::None,
            tree::Hint::Branch => Hint::DontFlatten,
            tree::Hint::Flatten => Hint::Flatten,
            tree::Hint::Unroll(_) if !self.rules.unrolls_on_request => Hint::DriverUnroll,
            tree::Hint::Unroll(_) | tree::Hint::ForceUnroll => Hint::Unroll,
            tree::Hint::DontUnroll => Hint::DontUnroll,
        }
    }
}

fn case_bits<'a>(case: &Case<'a>) -> impl Iterator<Item = u64> + use<'a> {
    case.values.iter().filter_map(|value| value.as_constant()).map(|constant| constant.bits())
}

/// Whether control may reach the end of these statements. A wrong "yes" costs only a test.
fn can_fall_through(statements: &[Stmt<'_>]) -> bool {
    statements.iter().all(|statement| match statement.kind {
        StmtKind::Break(_) | StmtKind::Continue(_) | StmtKind::Return(_) => false,
        StmtKind::Block(inner) => can_fall_through(inner),
        StmtKind::If(branch) => can_fall_through(branch.then) || can_fall_through(branch.otherwise),
        _ => true,
    })
}

//! `switch`, and Slang's switches on the target and the stage.

use super::{Statements, contents};
use crate::check::context::TargetKind;
use crate::check::tree::{Case, Expr, Hint, Pending, Stmt, StmtKind, Switch};
use crate::check::{Checker, codes};
use crate::diagnostics::Diagnostic;
use crate::options::Stage;
use crate::source::Span;
use crate::syntax::ast;
use crate::types::{Scalar, Ty, TyKind};
use rustc_hash::FxHashMap;

impl<'a> Checker<'a> {
    pub(super) fn switch(
        &mut self,
        header: &'a ast::Stmt<'a>,
        body: &'a ast::Stmt<'a>,
        hint: Hint<'a>,
        out: &mut Statements<'a>,
    ) {
        let value = self.header_value(header, out);
        let selector = self.selector(value);
        let mut cases = Vec::new();
        let mut seen = FxHashMap::default();
        let label = self.with_target(TargetKind::Switch, |checker| {
            let mut flat = Vec::new();
            if checker.rules().strict_declarations {
                flat.extend(contents(body))
            } else {
                open_labelled_blocks(contents(body), &mut flat)
            }
            for (labels, statements) in clauses(checker.slice(&flat)) {
                let values: Vec<_> = labels
                    .iter()
                    .filter_map(|label| checker.case_label(label, selector.ty, value.ty, &mut seen))
                    .collect();
                let mut checked = Vec::new();
                checker.sequence(statements, &mut checked);
                // Nothing before the first label runs, but what it declares exists.
                if labels.is_empty() {
                    out.extend(checked.iter().filter_map(|statement| match statement.kind {
                        StmtKind::Declare(id, _) => Some(Stmt { kind: StmtKind::Declare(id, None), ..*statement }),
                        _ => None,
                    }));
                } else {
                    let is_default = labels.iter().any(|label| matches!(label.kind, ast::StmtKind::Case(None)));
                    cases.push(Case { values: checker.slice(&values), is_default, body: checker.slice(&checked) });
                }
            }
        });
        let switch = Switch { label, selector, cases: self.slice(&cases), hint };
        out.push(Stmt { kind: StmtKind::Switch(self.alloc(switch)), span: header.span });
    }

    fn selector(&mut self, value: &'a Expr<'a>) -> &'a Expr<'a> {
        let stored = self.stored_as(value.ty);
        match self
            .numeric(stored)
            .filter(|numeric| numeric.form.is_single())
            .map(|numeric| (numeric.element, numeric.element.as_scalar()))
        {
            _ if value.ty.has_error() => value,
            Some((_, Some(scalar))) if scalar.is_float() && self.rules().strict_declarations => self.bad_expr(
                codes::MISMATCH,
                value.span,
                format!("`switch` needs an integer or an enum, not `{}`", value.ty),
            ),
            Some((_, Some(scalar))) if !scalar.is_integer() => self.convert(value, self.types.scalar(Scalar::I32)),
            Some((element, _)) => self.convert(value, element),
            None => self.bad_expr(
                codes::MISMATCH,
                value.span,
                format!("`switch` needs an integer or an enum, not `{}`", value.ty),
            ),
        }
    }

    /// The value of a `case`. `seen` holds the labels so far, with nothing for `default`.
    fn case_label(
        &mut self,
        label: &'a ast::Stmt<'a>,
        ty: Ty<'a>,
        written_ty: Ty<'a>,
        seen: &mut FxHashMap<Option<Ty<'a>>, Span>,
    ) -> Option<&'a Expr<'a>> {
        let ast::StmtKind::Case(written) = label.kind else { return None };
        let argument = written.map(|written| {
            let value = self.value_of(written);
            let are_enums =
                [value.ty, written_ty].iter().all(|&ty| matches!(self.decayed(ty).kind(), TyKind::Enum(..)));
            let value = if are_enums { self.coerce(value, written_ty) } else { value };
            let value = if self.stored_as(value.ty).as_scalar().is_some() {
                self.convert(value, ty)
            } else {
                self.coerce(value, ty)
            };
            self.value_argument(value)
        });
        if let Some(first) = seen.insert(argument, label.span).filter(|_| !argument.is_some_and(Ty::has_error)) {
            self.report(
                Diagnostic::new(codes::CONTROL_FLOW, label.span, "this `switch` has the same label twice")
                    .label(first, "first here"),
            );
        }
        if argument
            .is_some_and(|argument| argument.as_int().is_none() && !argument.is_generic() && !argument.has_error())
        {
            self.error(codes::NOT_CONSTANT, label.span, "a `case` cannot depend on a specialization constant");
        }
        argument.map(|argument| self.argument_value(argument, ty, label.span))
    }

    pub(super) fn misplaced_case(&mut self, span: Span) {
        if self.context.body.targets.iter().any(|target| matches!(target.kind, TargetKind::Switch))
            && !self.rules().strict_declarations
        {
            self.unsupported(span, "a `case` inside a nested statement");
        } else {
            self.error(codes::CONTROL_FLOW, span, "`case` and `default` must stand directly in a `switch`");
        }
    }

    /// Only the clause that applies is checked.
    pub(super) fn static_switch(&mut self, keyword: ast::Ident<'a>, body: &'a ast::Stmt<'a>, out: &mut Statements<'a>) {
        let by_stage = keyword.name.as_str() == "__stage_switch";
        let stage = by_stage.then(|| self.only_stage()).flatten();
        if by_stage && stage.is_none() {
            self.unsupported(keyword.span, "`__stage_switch` in a module of several stages");
        }
        let fitness = |label: &ast::Stmt<'a>| match label.kind {
            ast::StmtKind::Case(Some(&ast::Expr { kind: ast::ExprKind::Name(name), .. })) => match name.as_str() {
                name if by_stage => (Stage::from_name(name) == stage).then_some(1),
                "spirv" => Some(1),
                name => match name.strip_prefix("spirv_1_").and_then(|minor| minor.parse::<u32>().ok()) {
                    Some(minor) => (minor <= self.options.spirv_version.minor()).then_some(2 + minor),
                    None => self.options.has_capability(name).then_some(10),
                },
            },
            _ => Some(0),
        };
        let applicable = clauses(contents(body))
            .filter_map(|(labels, statements)| Some((labels.iter().filter_map(fitness).max()?, statements)));
        let Some((_, statements)) = applicable.max_by_key(|&(fitness, _)| fitness) else {
            let assertion =
                Pending::Assert(self.boolean(false, keyword.span), "this switch has no case for SPIR-V at this stage");
            return out.push(Self::evaluated(self.pending(assertion, self.types.void(), keyword.span)));
        };
        let mut checked = Vec::new();
        let label = self.with_target(TargetKind::Switch, |checker| {
            checker.scoped(|checker| checker.sequence(statements, &mut checked))
        });
        out.push(Stmt { kind: StmtKind::Labelled(label, self.slice(&checked)), span: keyword.span });
    }
}

/// Splits the body of a switch into runs of labels, each with the statements that follow.
fn clauses<'a>(mut rest: &'a [ast::Stmt<'a>]) -> impl Iterator<Item = (&'a [ast::Stmt<'a>], &'a [ast::Stmt<'a>])> {
    let is_label = |statement: &ast::Stmt<'_>| matches!(statement.kind, ast::StmtKind::Case(_));
    std::iter::from_fn(move || {
        rest.first()?;
        let (labels, after) = rest.split_at(rest.iter().take_while(|statement| is_label(statement)).count());
        let (statements, after) = after.split_at(after.iter().take_while(|statement| !is_label(statement)).count());
        rest = after;
        Some((labels, statements))
    })
}

/// As in C, a block inside a switch may have labels of that switch in it.
fn open_labelled_blocks<'a>(statements: &'a [ast::Stmt<'a>], flat: &mut Vec<ast::Stmt<'a>>) {
    for statement in statements {
        match statement.kind {
            ast::StmtKind::Block(inner) if inner.iter().any(|inner| matches!(inner.kind, ast::StmtKind::Case(_))) => {
                open_labelled_blocks(inner, flat)
            }
            _ => flat.push(*statement),
        }
    }
}

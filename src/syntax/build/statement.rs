//! Actions for statements.

use super::{Builder, Prefix, Start, may_be_too_deep};
use crate::syntax::ast::*;

/// All of a statement but the one that it ends in.
#[derive(Clone, Copy)]
pub(in crate::syntax) enum Head<'a> {
    While(&'a Stmt<'a>),
    Switch(&'a Stmt<'a>),
    For(Option<&'a Stmt<'a>>, Option<&'a Stmt<'a>>, Option<&'a Expr<'a>>),
    StaticFor(Ident<'a>, &'a Expr<'a>),
    StaticSwitch(Ident<'a>),
    Label(Ident<'a>),
    Defer,
}

impl<'a> Builder<'_, 'a> {
    pub fn statement(&mut self, l: u32, kind: StmtKind<'a>, r: u32) -> Stmt<'a> {
        Stmt { kind, span: self.enclose(l, r) }
    }

    pub fn block(&mut self, l: u32, statements: Start, r: u32) -> Stmt<'a> {
        let statements = self.statements.finish(statements);
        self.statement(l, StmtKind::Block(statements), r)
    }

    pub fn unparsed_body(&mut self, l: u32, r: u32) -> &'a Stmt<'a> {
        self.unparsed_bodies += 1;
        let body = self.statement(l, StmtKind::Unparsed(self.unparsed_bodies - 1), r);
        self.alloc(body)
    }

    /// Prepares to parse bodies on their own.
    pub fn begin_bodies(&mut self, token_count: usize) {
        self.heights.clear();
        self.may_be_too_deep = may_be_too_deep(token_count);
    }

    /// The bodies that were just parsed on their own, unless there has been an error.
    pub fn take_bodies(&mut self) -> Option<&'a [Stmt<'a>]> {
        self.errors.is_empty().then(|| self.statements.finish(Start(0)))
    }

    pub fn returning_block(&self, value: Expr<'a>) -> Stmt<'a> {
        let statement = Stmt { kind: StmtKind::Return(Some(self.alloc(value))), span: value.span };
        Stmt { kind: StmtKind::Block(self.alloc_slice(&[statement])), span: value.span }
    }

    pub fn declaration_statement(&mut self, l: u32, declarations: Start, r: u32) -> Stmt<'a> {
        let declarations = self.declarations.finish(declarations);
        self.statement(l, StmtKind::Declare(declarations), r)
    }

    pub fn attributed(&mut self, l: u32, prefix: Prefix<'a>, statement: Stmt<'a>, r: u32) -> Stmt<'a> {
        if let Some(word) = prefix.modifiers.words.first() {
            self.error(word.span, format!("expected a declaration after `{}`", word.name));
        } else if prefix.generics.is_some() {
            self.error(statement.span, "expected a declaration after the generic parameters");
        }
        self.statement(l, StmtKind::Attributed(prefix.modifiers.attributes, self.alloc(statement)), r)
    }

    pub fn headed(&mut self, l: u32, head: Head<'a>, body: Stmt<'a>, r: u32) -> Stmt<'a> {
        let kind = match head {
            Head::While(condition) => StmtKind::While(condition, self.alloc(body)),
            Head::Switch(selector) => StmtKind::Switch(selector, self.alloc(body)),
            Head::For(start, condition, step) => {
                let start = start.copied().unwrap_or(Stmt { kind: StmtKind::Empty, span: self.span(l, l) });
                StmtKind::For(self.alloc(For { start, condition, step, body }))
            }
            Head::StaticSwitch(keyword) => StmtKind::StaticSwitch(keyword, self.alloc(body)),
            Head::StaticFor(name, range) => StmtKind::StaticFor(name, range, self.alloc(body)),
            Head::Label(label) => StmtKind::Labelled(label, self.alloc(body)),
            Head::Defer => StmtKind::Defer(self.alloc(body)),
        };
        self.statement(l, kind, r)
    }
}

//! The grammar's actions, which build the syntax tree. Parameters called `l`, `r` and `at` are token indices.

mod declaration;
mod expression;
mod generics;
mod prefix;
mod statement;

pub(super) use declaration::{Declarator, DeclaredName, Implementation, Signature, TypeHead};
pub(super) use expression::name_expression;
pub(super) use generics::AngleItem;
pub(super) use prefix::{Prefix, PrefixStarts};
pub(super) use statement::Head;

use super::ast::*;
use super::codes;
use crate::diagnostics::{Diagnostic, LIMIT};
use crate::lex::Token;
use crate::options::MatrixOrder;
use crate::options::dialect::SyntaxRules;
use crate::source::{Arena, Names, Span};

/// The phases after parsing recurse over the tree, on a stack that fits this depth.
const DEEPEST_TREE: u32 = 4096;

/// Each level of a tree takes a token, but for a few in a row, such as the statement around an expression.
fn may_be_too_deep(token_count: usize) -> bool {
    token_count >= DEEPEST_TREE as usize / 4
}

/// Where a list begins on its stack.
#[derive(Clone, Copy)]
pub(super) struct Start(u32);

/// Holds the unfinished lists of one kind of node. An inner list is finished before the outer one grows again.
pub(super) struct Stack<'a, T> {
    arena: &'a Arena,
    items: Vec<T>,
}

impl<'a, T: Copy> Stack<'a, T> {
    fn new(arena: &'a Arena) -> Self {
        Stack { arena, items: Vec::new() }
    }

    pub fn end(&self) -> Start {
        Start(self.items.len() as u32)
    }

    pub fn push(&mut self, item: T) -> Start {
        self.append(self.end(), item)
    }

    pub fn append(&mut self, list: Start, item: T) -> Start {
        self.items.push(item);
        list
    }

    pub fn finish(&mut self, list: Start) -> &'a [T] {
        let finished = self.arena.alloc_slice_copy(self.since(list));
        self.discard(list);
        finished
    }

    fn since(&mut self, list: Start) -> &mut [T] {
        &mut self.items[list.0 as usize..]
    }

    fn discard(&mut self, list: Start) {
        self.items.truncate(list.0 as usize);
    }
}

pub(super) struct Builder<'t, 'a> {
    arena: &'a Arena,
    names: &'t Names<'a>,
    tokens: &'t [Token],
    rules: SyntaxRules,
    matrix_orders: &'t [(usize, Option<MatrixOrder>)],
    pub errors: Vec<Diagnostic>,
    /// The first token and the height of each subtree that has no parent yet.
    heights: Vec<(u32, u32)>,
    may_be_too_deep: bool,
    unparsed_bodies: u32,

    pub declarations: Stack<'a, Decl<'a>>,
    pub declarators: Stack<'a, Declarator<'a>>,
    pub dimensions: Stack<'a, Option<Expr<'a>>>,
    pub statements: Stack<'a, Stmt<'a>>,
    pub expressions: Stack<'a, Expr<'a>>,
    pub words: Stack<'a, Ident<'a>>,
    pub angle_items: Stack<'a, AngleItem<'a>>,
    pub constraints: Stack<'a, Constraint<'a>>,
    pub instructions: Stack<'a, AsmInstruction<'a>>,
    pub operands: Stack<'a, AsmOperand<'a>>,
    links: Stack<'a, Link<'a>>,
    attributes: Stack<'a, Attribute<'a>>,
    templates: Stack<'a, &'a [AngleItem<'a>]>,
}

impl<'t, 'a> Builder<'t, 'a> {
    pub fn new(
        arena: &'a Arena,
        names: &'t Names<'a>,
        tokens: &'t [Token],
        matrix_orders: &'t [(usize, Option<MatrixOrder>)],
        rules: SyntaxRules,
    ) -> Self {
        Builder {
            arena,
            names,
            tokens,
            rules,
            matrix_orders,
            errors: Vec::new(),
            heights: Vec::new(),
            may_be_too_deep: may_be_too_deep(tokens.len()),
            unparsed_bodies: 0,
            declarations: Stack::new(arena),
            declarators: Stack::new(arena),
            dimensions: Stack::new(arena),
            statements: Stack::new(arena),
            expressions: Stack::new(arena),
            words: Stack::new(arena),
            angle_items: Stack::new(arena),
            constraints: Stack::new(arena),
            instructions: Stack::new(arena),
            operands: Stack::new(arena),
            links: Stack::new(arena),
            attributes: Stack::new(arena),
            templates: Stack::new(arena),
        }
    }

    pub fn alloc<T: Copy>(&self, node: T) -> &'a T {
        self.arena.alloc(node)
    }

    pub fn alloc_slice<T: Copy>(&self, nodes: &[T]) -> &'a [T] {
        self.arena.alloc_slice_copy(nodes)
    }

    fn concatenate<T: Copy>(&self, first: &'a [T], second: &'a [T]) -> &'a [T] {
        match (first, second) {
            ([], only) | (only, []) => only,
            _ => self.alloc_slice(&[first, second].concat()),
        }
    }

    pub fn span(&self, l: u32, r: u32) -> Span {
        self.tokens[l as usize].span.to(self.tokens[r.max(l + 1) as usize - 1].span)
    }

    pub fn ident(&self, at: u32) -> Ident<'a> {
        let token = self.tokens[at as usize];
        Ident { name: self.names.get(token.symbol), span: token.span }
    }

    fn spelling(&self, at: u32) -> &'a str {
        self.tokens.get(at as usize).map_or("", |token| token.spelling(self.names))
    }

    /// The span of a new node, which becomes the parent of all built since its first token.
    #[inline]
    fn enclose(&mut self, l: u32, r: u32) -> Span {
        if self.may_be_too_deep {
            self.note_height(l);
        }
        self.span(l, r)
    }

    #[inline(never)]
    fn note_height(&mut self, l: u32) {
        let mut height = 0;
        while let Some((_, child)) = self.heights.pop_if(|&mut (first, _)| first >= l) {
            height = height.max(child);
        }
        self.heights.push((l, height + 1));
        if height == DEEPEST_TREE {
            self.too_deep(l);
        }
    }

    #[cold]
    fn too_deep(&mut self, at: u32) {
        self.errors.push(Diagnostic::new(LIMIT, self.span(at, at), format!("the code nests over {DEEPEST_TREE} deep")));
    }

    fn error(&mut self, span: Span, message: impl Into<String>) {
        self.errors.push(Diagnostic::new(codes::SYNTAX, span, message));
    }

    pub fn trailing_comma(&mut self, at: u32) {
        if !self.rules.trailing_commas {
            self.error(self.span(at, at), "expected something after this comma");
        }
    }
}

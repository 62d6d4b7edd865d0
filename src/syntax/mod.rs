//! Tokens into a syntax tree: a classifier, then one LALRPOP grammar for both dialects.

pub mod ast;
mod build;
mod classify;
pub(crate) mod codes;
mod errors;
mod terminal;

lalrpop_util::lalrpop_mod!(grammar, "/syntax/grammar.rs");

use crate::diagnostics::Diagnostic;
use crate::lex::Token;
use crate::options::MatrixOrder;
use crate::options::dialect::SyntaxRules;
use crate::source::Names;
use ast::Decl;
use build::Builder;
use bumpalo::Bump;
use classify::{Classified, Vocabulary};
use lalrpop_util::ParseError;
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use terminal::Terminal;
use xxhash_rust::xxh3::Xxh3;

const MOST_ERRORS: usize = 10;

type Parsed<'a> = Result<&'a [Decl<'a>], Vec<Diagnostic>>;
/// Each `#pragma pack_matrix`, with the index of the first token that it holds for.
type MatrixOrders = [(usize, Option<MatrixOrder>)];
/// Trees, by a digest of what they were built from.
pub(crate) type TreeCache<'a> = FxHashMap<u128, &'a [Decl<'a>]>;

/// Parses files of one dialect. Which names are generic carries over from one to the next, so imports come first.
pub(crate) struct Parser<'a> {
    arena: &'a Bump,
    names: &'a Names<'a>,
    rules: SyntaxRules,
    vocabulary: Vocabulary,
}

impl<'a> Parser<'a> {
    pub fn new(
        arena: &'a Bump,
        names: &'a Names<'a>,
        rules: SyntaxRules,
        is_builtin_generic: fn(&str) -> bool,
    ) -> Self {
        Parser { arena, names, rules, vocabulary: Vocabulary::new(is_builtin_generic) }
    }

    /// An `Err` holds at least one error.
    pub fn parse(&mut self, tokens: &mut [Token], matrix_orders: &MatrixOrders) -> Parsed<'a> {
        let classified = self.classify(tokens)?;
        self.build(tokens, classified, matrix_orders)
    }

    /// As `parse`. The digest, which must cover the tokens and the orders, gains what their neighbours made of them.
    pub fn parse_or_recall(
        &mut self,
        tokens: &mut [Token],
        matrix_orders: &MatrixOrders,
        digest: &mut Xxh3,
        cache: &mut TreeCache<'a>,
    ) -> Parsed<'a> {
        let classified = self.classify(tokens)?;
        digest.update(&Vec::from_iter(classified.terminals.iter().map(|&terminal| terminal as u8)));
        Ok(match cache.entry(digest.digest128()) {
            Entry::Occupied(known) => known.get(),
            Entry::Vacant(place) => place.insert(self.build(tokens, classified, matrix_orders)?),
        })
    }

    fn classify(&mut self, tokens: &mut [Token]) -> Result<Classified, Vec<Diagnostic>> {
        classify::classify(tokens, self.names, self.rules, &mut self.vocabulary).map_err(|error| vec![error])
    }

    fn build(&self, tokens: &[Token], mut classified: Classified, matrix_orders: &MatrixOrders) -> Parsed<'a> {
        let mut errors = Vec::new();
        let mut last_fault = None;
        while errors.len() < MOST_ERRORS {
            let mut builder = Builder::new(self.arena, self.names, tokens, matrix_orders, self.rules);
            let terminals = Terminals { all: &classified.terminals, next: 0, is_half_way: false };
            let (at, expected) = match grammar::FileParser::new().parse(&mut builder, terminals) {
                Ok(declarations) if errors.is_empty() && builder.errors.is_empty() => return Ok(declarations),
                Ok(_) => {
                    errors.extend(builder.errors.into_iter().take(MOST_ERRORS));
                    break;
                }
                Err(ParseError::UnrecognizedToken { token: (at, ..), expected }) => (at as usize, expected),
                Err(ParseError::UnrecognizedEof { expected, .. }) => (tokens.len(), expected),
                Err(_) => (tokens.len(), Vec::new()),
            };
            if last_fault.replace(at).is_some_and(|last| at <= last) {
                break;
            }
            errors.push(errors::describe(tokens, at, &expected, self.names));
            errors::hide_statement(&mut classified, at);
        }
        Err(errors)
    }

    /// Parses text that neither learns from what came before nor teaches what comes after.
    pub fn parse_in_isolation(&mut self, tokens: &mut [Token]) -> Parsed<'a> {
        let parsed = self.parse(tokens, &[]);
        self.vocabulary.forget(tokens);
        parsed
    }
}

/// The grammar's input.
struct Terminals<'t> {
    all: &'t [Terminal],
    next: u32,
    /// The first half of a double terminal has been given out.
    is_half_way: bool,
}

impl Iterator for Terminals<'_> {
    type Item = (u32, Terminal, u32);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let at = self.next;
            let terminal = *self.all.get(at as usize)?;
            self.next += 1;
            if let Some([first, second]) = terminal.halves() {
                self.is_half_way = !self.is_half_way;
                self.next -= u32::from(self.is_half_way);
                return Some((at, if self.is_half_way { first } else { second }, at + 1));
            }
            if terminal != Terminal::Skipped {
                return Some((at, terminal, at + 1));
            }
        }
    }
}

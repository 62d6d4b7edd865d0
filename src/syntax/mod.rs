//! Tokens into a syntax tree: a classifier, then one LALRPOP grammar for both dialects.

pub mod ast;
mod bodies;
mod build;
mod classify;
pub(crate) mod codes;
mod errors;
mod terminal;

lalrpop_util::lalrpop_mod!(grammar, "/syntax/grammar.rs");

pub(crate) use bodies::{BodyParser, Order, UnparsedBodies};

use crate::diagnostics::Diagnostic;
use crate::lex::Token;
use crate::options::MatrixOrder;
use crate::options::dialect::SyntaxRules;
use crate::source::{Arena, Names};
use ast::Decl;
use build::Builder;
use classify::{Classified, Vocabulary};
use lalrpop_util::ParseError;
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;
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
    arena: &'a Arena,
    names: &'a Names<'a>,
    rules: SyntaxRules,
    vocabulary: Vocabulary,
}

impl<'a> Parser<'a> {
    pub fn new(
        arena: &'a Arena,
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

    /// As `parse`, but leaves the functions' bodies to be parsed apart.
    pub fn parse_outline(
        &mut self,
        mut tokens: Vec<Token>,
        matrix_orders: &MatrixOrders,
    ) -> Result<(&'a [Decl<'a>], Option<UnparsedBodies>), Vec<Diagnostic>> {
        let mut classified = self.classify(&mut tokens)?;
        let bodies = bodies::find(&classified);
        let Some(outline) = self.build_without(&bodies, &tokens, &mut classified, matrix_orders) else {
            return Ok((self.build(&tokens, classified, matrix_orders)?, None));
        };
        Ok((outline, Some(UnparsedBodies::new(&bodies, tokens, classified.terminals, matrix_orders, self.rules))))
    }

    /// Passes over the bodies in these ranges of tokens. After a failure `classified` is as it was.
    fn build_without(
        &self,
        bodies: &[Range<usize>],
        tokens: &[Token],
        Classified { terminals, partners }: &mut Classified,
        matrix_orders: &MatrixOrders,
    ) -> Option<&'a [Decl<'a>]> {
        bodies.iter().for_each(|body| terminals[body.start] = Terminal::OpenBodyApart);
        let mut builder = Builder::new(self.arena, self.names, tokens, matrix_orders, self.rules);
        let outline = grammar::FileParser::new().parse(&mut builder, Terminals::new(terminals, 0, partners));
        let outline = outline.ok().filter(|_| builder.errors.is_empty());
        if outline.is_none() {
            bodies.iter().for_each(|body| terminals[body.start] = Terminal::OpenBrace);
        }
        outline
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
            let terminals = Terminals::new(&classified.terminals, 0, &[]);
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

    /// The same for a function whose body is left out from between its braces.
    pub fn parse_head_in_isolation(&mut self, tokens: &mut [Token]) -> Parsed<'a> {
        let mut classified = self.classify(tokens)?;
        self.vocabulary.forget(tokens);
        let body = tokens.len() - 2..tokens.len();
        let head = self.build_without(&[body], tokens, &mut classified, &[]);
        head.map_or_else(|| self.build(tokens, classified, &[]), Ok)
    }
}

/// The grammar's input.
struct Terminals<'t> {
    all: &'t [Terminal],
    next: u32,
    /// Where each body that is parsed apart ends, if those are to be passed over.
    partners: &'t [u32],
    /// The first half of a double terminal has been given out.
    is_half_way: bool,
}

impl<'t> Terminals<'t> {
    fn new(all: &'t [Terminal], first: usize, partners: &'t [u32]) -> Self {
        Terminals { all, next: first as u32, partners, is_half_way: false }
    }

    /// The next terminal, where that is not simply the next token's.
    #[cold]
    fn next_irregular(&mut self) -> Option<(u32, Terminal, u32)> {
        while *self.all.get(self.next as usize)? == Terminal::Skipped {
            self.next += 1;
        }
        let at = self.next;
        self.next += 1;
        let terminal = match self.all[at as usize] {
            Terminal::CloseTwoAngles => self.half_of([Terminal::CloseAngle; 2]),
            Terminal::NameAndSemicolon => self.half_of([Terminal::Name, Terminal::Semicolon]),
            Terminal::OpenBodyApart if let Some(close) = self.partners.get(at as usize) => {
                self.next = close + 1;
                return Some((at, Terminal::OpenBodyApart, self.next));
            }
            terminal => terminal,
        };
        Some((at, terminal, at + 1))
    }

    fn half_of(&mut self, halves: [Terminal; 2]) -> Terminal {
        self.is_half_way = !self.is_half_way;
        self.next -= u32::from(self.is_half_way);
        halves[usize::from(!self.is_half_way)]
    }
}

impl Iterator for Terminals<'_> {
    type Item = (u32, Terminal, u32);

    fn next(&mut self) -> Option<Self::Item> {
        let terminal = *self.all.get(self.next as usize)?;
        if !terminal.is_regular() {
            return self.next_irregular();
        }
        self.next += 1;
        Some((self.next - 1, terminal, self.next))
    }
}

//! Lets another thread parse a large file's function bodies, while this one goes on to check them in turn.
//!
//! That thread reports nothing. Where it fails, the compile is done again without it, so it never changes a result.

use super::ast::Stmt;
use super::build::Builder;
use super::classify::Classified;
use super::terminal::Terminal;
use super::{Terminals, grammar};
use crate::lex::Token;
use crate::options::MatrixOrder;
use crate::options::dialect::SyntaxRules;
use crate::source::{NameTable, Names};
use bumpalo::Bump;
use std::ops::Range;
use std::sync::OnceLock;

/// Fewer tokens are parsed sooner than a thread starts.
const LEAST_TOKENS: usize = 4000;
/// How many bodies are handed over at once, so that two threads on one core seldom trade places.
const BATCH: usize = 16;

/// The bodies that a tree lacks, and all that parsing them takes.
pub(crate) struct UnparsedBodies<'a> {
    pub(super) ranges: Vec<Range<usize>>,
    pub(super) tokens: Vec<Token>,
    pub(super) terminals: Vec<Terminal>,
    pub(super) matrix_orders: Vec<(usize, Option<MatrixOrder>)>,
    pub(super) names: NameTable<'a>,
    pub(super) rules: SyntaxRules,
}

/// The same bodies as they arrive. A batch is `None` after a failure.
#[derive(Default)]
pub(crate) struct Bodies<'a>(Vec<OnceLock<Option<&'a [Stmt<'a>]>>>);

/// The tokens of each `{ … }` after `Type name(…)`, if they are worth a thread. A wrong guess is a syntax error.
pub(super) fn find(Classified { terminals, partners }: &Classified) -> Option<Vec<Range<usize>>> {
    use Terminal::*;
    let (mut ranges, mut at) = (Vec::new(), 0);
    while at < terminals.len() {
        if terminals[..=at].ends_with(&[CloseParen, OpenBrace])
            && let [.., Name | CloseAngle, Name] = terminals[..partners[at - 1] as usize]
        {
            ranges.push(at..partners[at] as usize + 1);
            at = partners[at] as usize;
        }
        at += 1;
    }
    (ranges.iter().map(Range::len).sum::<usize>() >= LEAST_TOKENS).then_some(ranges)
}

impl<'a> UnparsedBodies<'a> {
    /// `bodies` must have been made for these. Whatever happens, no batch is left to be waited for.
    pub fn parse(self, arena: &'a Bump, bodies: &Bodies<'a>) {
        let _finish = FailTheRest(bodies);
        let names = Names::from_table(arena, self.names);
        let known_names = names.count();
        let mut builder = Builder::new(arena, &names, &self.tokens, &self.matrix_orders, self.rules);
        for (ranges, batch) in self.ranges.chunks(BATCH).zip(&bodies.0) {
            let start = builder.statements.end();
            let is_parsed = ranges.iter().all(|range| {
                let terminals = Terminals::new(&self.terminals[..range.end], range.start, &[]);
                grammar::FileParser::new().parse(&mut builder, terminals).is_ok()
            });
            // A name that was interned here would be unknown to the other thread.
            if !is_parsed || !builder.errors.is_empty() || names.count() != known_names {
                return;
            }
            _ = batch.set(Some(builder.statements.finish(start)));
        }
    }
}

impl<'a> Bodies<'a> {
    pub fn awaiting(unparsed: &UnparsedBodies<'_>) -> Self {
        Bodies(vec![OnceLock::new(); unparsed.ranges.len().div_ceil(BATCH)])
    }

    /// Waits for the body with this number.
    pub fn get(&self, number: u32) -> Option<&'a Stmt<'a>> {
        self.0[number as usize / BATCH].wait().map(|batch| &batch[number as usize % BATCH])
    }

    pub fn have_all_arrived(&self) -> bool {
        self.0.iter().all(|batch| batch.get().is_some_and(Option::is_some))
    }
}

struct FailTheRest<'b, 'a>(&'b Bodies<'a>);

impl Drop for FailTheRest<'_, '_> {
    fn drop(&mut self) {
        self.0.0.iter().for_each(|batch| _ = batch.set(None));
    }
}

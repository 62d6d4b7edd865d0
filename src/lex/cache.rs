//! Remembers tokens, so that compiles which share a source map lex each line once.

use super::{Lexer, Stop, Token};
use rustc_hash::FxHashMap;
use std::ops::Range;

#[derive(Default)]
pub(crate) struct RunCache {
    /// By the position at which the lexer stood.
    runs: FxHashMap<u32, Run>,
    tokens: Vec<Token>,
}

struct Run {
    tokens: Range<usize>,
    stop: Stop,
    end_offset: usize,
}

impl RunCache {
    /// Does what `read` would, which must depend on nothing but the lexer's position.
    pub(super) fn replay(
        &mut self,
        lexer: &mut Lexer,
        tokens: &mut Vec<Token>,
        read: impl FnOnce(&mut Lexer, &mut Vec<Token>) -> Stop,
    ) -> Stop {
        let run = self.runs.entry(lexer.position()).or_insert_with(|| {
            let start = self.tokens.len();
            let stop = read(lexer, &mut self.tokens);
            Run { tokens: start..self.tokens.len(), stop, end_offset: lexer.offset }
        });
        tokens.extend_from_slice(&self.tokens[run.tokens.clone()]);
        (lexer.offset, lexer.at_line_start) = (run.end_offset, run.stop == Stop::LineEnd);
        run.stop
    }
}

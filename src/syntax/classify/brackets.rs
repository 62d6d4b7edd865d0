//! The classifier's pass over every token: brackets, reserved words, and candidates for angle brackets.

use super::{Classifier, Terminal, Word};
use crate::diagnostics::Diagnostic;
use crate::lex::TokenKind;
use crate::syntax::codes;

/// The tokens that need a second look.
#[derive(Default)]
pub(super) struct Doubts {
    pub angles: Vec<AnglePair>,
    pub others: Vec<u32>,
}

/// A `name <` and a `>` at the same depth, in one statement.
#[derive(Clone, Copy)]
pub(super) struct AnglePair {
    pub open: usize,
    /// Where `close` is a `>>`, the inner list's `<`.
    pub inner_open: Option<usize>,
    pub close: usize,
    pub has_comma: bool,
    /// One that is more at home between comparisons than in a list of arguments.
    pub has_operator: bool,
}

/// An open bracket, and the latest tokens of note directly inside it.
#[derive(Clone, Copy, Default)]
struct Level {
    open: usize,
    first_candidate: usize,
    last_comma: usize,
    last_operator: usize,
}

impl Classifier<'_, '_> {
    pub(super) fn match_brackets(&mut self) -> Result<Doubts, Diagnostic> {
        use TokenKind::*;
        let mut doubts = Doubts::default();
        let (mut level, mut outer_levels, mut candidates) = (Level::default(), Vec::new(), Vec::new());
        for at in 0..self.tokens.len() {
            match self.tokens[at].kind {
                Word => self.note_word(at, &mut doubts),
                kind @ (OpenParen | OpenBracket | OpenBrace) => {
                    if kind == OpenBrace {
                        candidates.truncate(level.first_candidate);
                    }
                    outer_levels.push(level);
                    level = Level { open: at, first_candidate: candidates.len(), ..Level::default() };
                }
                kind @ (CloseParen | CloseBracket | CloseBrace) => {
                    let outer = outer_levels.pop().ok_or_else(|| self.unbalanced(at, "closes nothing"))?;
                    if closer_of(self.tokens[level.open].kind) != kind {
                        return Err(self.mismatch(level.open, at));
                    }
                    (self.partners[level.open], self.partners[at]) = (at as u32, level.open as u32);
                    candidates.truncate(level.first_candidate);
                    level = outer;
                }
                Semicolon => candidates.truncate(level.first_candidate),
                Greater if self.before(at) == Terminal::Semicolon => doubts.others.push(at as u32),
                Comma => level.last_comma = at,
                And | Or | Question | Colon | Assign | Equal | NotEqual | Pipe | Ampersand | Caret | LessEqual
                | GreaterEqual => level.last_operator = at,
                Less if self.follows_name(at) => candidates.push(at),
                kind @ (Greater | ShiftRight) if self.word(at.wrapping_sub(1)) != super::Word::Operator => {
                    let closed = if kind == Greater { 1 } else { 2 };
                    if candidates.len() >= level.first_candidate + closed {
                        let first = candidates.len() - closed;
                        let (open, inner_open) = (candidates[first], candidates.get(first + 1).copied());
                        let (has_comma, has_operator) = (level.last_comma > open, level.last_operator > open);
                        doubts.angles.push(AnglePair { open, inner_open, close: at, has_comma, has_operator });
                        candidates.truncate(first);
                    }
                }
                Star if !self.rules.pointers => {}
                Star | Increment | Decrement | String | FatArrow => doubts.others.push(at as u32),
                _ => {}
            }
        }
        if outer_levels.is_empty() { Ok(doubts) } else { Err(self.never_closed(level.open)) }
    }

    #[inline]
    fn note_word(&mut self, at: usize, doubts: &mut Doubts) {
        use Terminal::*;
        match self.word(at) {
            Word::Plain => {}
            Word::Reserved(Typedef) if self.rules.optional_semicolons => {
                self.terminals[at] = Typedef;
                doubts.others.push(at as u32);
            }
            Word::Reserved(terminal) if !self.before(at).is_access() => return self.terminals[at] = terminal,
            _ => doubts.others.push(at as u32),
        }
        // Without branches, which would be mispredicted.
        let next = self.at(at + 1);
        let may_end_declarator = matches!(next, Comma | CloseParen | OpenBracket | Colon);
        let is_value = matches!(next, Assign | Semicolon) | (may_end_declarator & (self.before(at) == Name));
        self.usage(at).is_value |= is_value;
    }

    /// `operator+` and `operator()` are names; `operator` alone, as in `operator<`, is not.
    fn follows_name(&self, at: usize) -> bool {
        let is_operator = |back: usize| self.word(at.wrapping_sub(back)) == Word::Operator;
        match self.before(at) {
            Terminal::Name => !is_operator(1),
            Terminal::CloseParen | Terminal::CloseBracket => is_operator(3),
            _ => is_operator(2),
        }
    }

    fn unbalanced(&self, at: usize, fault: &str) -> Diagnostic {
        Diagnostic::new(codes::UNBALANCED, self.tokens[at].span, format!("this `{}` {fault}", self.spelling(at)))
    }

    /// Blames the token at which the bracket should have been closed.
    fn mismatch(&self, open: usize, close: usize) -> Diagnostic {
        if self.at(open) == Terminal::OpenBrace {
            return self.unbalanced(close, "closes nothing");
        }
        let ends_statement = |&at: &usize| self.at(at) == Terminal::Semicolon && self.before(open) != Terminal::For;
        let found = (open..close).find(|at| ends_statement(at) || self.at(*at) == Terminal::OpenBrace).unwrap_or(close);
        let closer = closer_of(self.tokens[open].kind).punctuation().unwrap_or_default();
        let message = format!("expected `{closer}`, found `{}`", self.spelling(found));
        Diagnostic::new(codes::UNBALANCED, self.tokens[found].span, message)
            .label(self.tokens[open].span, "to close this")
    }

    fn never_closed(&self, open: usize) -> Diagnostic {
        let last = self.tokens.len() - 1;
        if self.spelling(last).starts_with("/*") {
            return Diagnostic::new(codes::SYNTAX, self.tokens[last].span, "this comment is never closed");
        }
        let message = format!("the file ends before a `{}` is closed", self.spelling(open));
        Diagnostic::new(codes::UNBALANCED, self.tokens[last].span, message).label(self.tokens[open].span, "opened here")
    }
}

fn closer_of(opener: TokenKind) -> TokenKind {
    match opener {
        TokenKind::OpenParen => TokenKind::CloseParen,
        TokenKind::OpenBracket => TokenKind::CloseBracket,
        _ => TokenKind::CloseBrace,
    }
}

//! Text into tokens.
//!
//! The preprocessor asks for one run of lines or one directive at a time, so that skipped groups are never lexed.
//! `token` defines the tokens, for `logos`; `simple` is a shortcut for the commonest.

mod cache;
mod literal;
mod quoted;
mod scan;
mod simple;
mod token;

pub(crate) use cache::RunCache;
pub use literal::{FloatSuffix, IntegerLiteral};
pub(crate) use literal::{Number, read_number};
pub(crate) use quoted::{read_character, read_string};
pub(crate) use token::{Token, TokenFlags, TokenKind};

use crate::source::{Names, SourceText, Span, Symbol};
use logos::Logos;
use std::sync::Arc;

/// A run ends at the first line break after this many tokens, so that it stays in the processor's cache.
const RUN_LENGTH: usize = 256;

/// Why the lexer stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    LineEnd,
    /// It has just read a `#` that starts a line.
    Directive,
    End,
}

pub(crate) struct Lexer {
    text: Arc<SourceText>,
    /// The position of the text's first byte.
    base: u32,
    offset: usize,
    at_line_start: bool,
}

impl Lexer {
    pub fn new(text: Arc<SourceText>, base: u32) -> Self {
        Lexer { text, base, offset: 0, at_line_start: true }
    }

    pub fn position(&self) -> u32 {
        self.base + self.offset as u32
    }

    /// Reads some lines, stopping at the next directive.
    pub fn read_run(&mut self, names: &Names<'_>, cache: Option<&mut RunCache>, tokens: &mut Vec<Token>) -> Stop {
        self.read_or_replay(RUN_LENGTH, names, cache, tokens)
    }

    pub fn read_rest_of_line(&mut self, names: &Names<'_>, cache: Option<&mut RunCache>, tokens: &mut Vec<Token>) {
        self.read_or_replay(0, names, cache, tokens);
    }

    fn read_or_replay(
        &mut self,
        count: usize,
        names: &Names<'_>,
        cache: Option<&mut RunCache>,
        tokens: &mut Vec<Token>,
    ) -> Stop {
        let read = |lexer: &mut Self, tokens: &mut Vec<Token>| lexer.read(tokens.len() + count, names, tokens);
        match cache {
            Some(cache) => cache.replay(self, tokens, read),
            None => read(self, tokens),
        }
    }

    /// Moves past the `#` of the next directive, and returns its name, if it is a word.
    pub fn skim_to_directive(&mut self) -> Option<&str> {
        let text = self.text.as_str();
        let hash = scan::next_directive(text.as_bytes(), self.offset);
        self.offset = hash.map_or(text.len(), |hash| hash + 1);
        self.at_line_start = false;
        let name = text[self.offset..].trim_start_matches([' ', '\t']);
        hash.map(|_| &name[..name.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count()])
    }

    /// The `"path"` or `<path>` at this position, exactly as written.
    pub fn header_name_at(&self, position: u32) -> Option<&str> {
        header_name(self.text.as_str().get(position.checked_sub(self.base)? as usize..)?)
    }

    fn read(&mut self, enough: usize, names: &Names<'_>, tokens: &mut Vec<Token>) -> Stop {
        let flags = if self.at_line_start { LINE_START } else { TokenFlags::empty() };
        let (stop, length) = read(&self.text.as_str()[self.offset..], self.position(), flags, enough, names, tokens);
        self.offset += length;
        self.at_line_start = stop == Stop::LineEnd;
        stop
    }
}

/// The `"path"` or `<path>` that a text starts with.
pub(crate) fn header_name(text: &str) -> Option<&str> {
    Some(&text[..scan::header_name_length(text.as_bytes())?])
}

/// The tokens of text that has no directives, and starts at the position `base`.
pub(crate) fn read_all(text: &str, base: u32, names: &Names<'_>) -> Vec<Token> {
    let (mut tokens, mut offset) = (Vec::with_capacity(text.len() / 3), 0);
    while let (Stop::Directive, length) =
        read(&text[offset..], base + offset as u32, TokenFlags::empty(), usize::MAX, names, &mut tokens)
    {
        offset += length;
        let end = base + offset as u32;
        tokens.push(Token::new(TokenKind::Hash, Symbol::default(), Span { start: end - 1, end }));
    }
    tokens
}

/// Reads up to a directive, or to the first line break once there are `enough` tokens. Gives the length read too.
fn read(
    text: &str,
    base: u32,
    mut flags: TokenFlags,
    enough: usize,
    names: &Names<'_>,
    tokens: &mut Vec<Token>,
) -> (Stop, usize) {
    let first = tokens.len();
    let (mut offset, mut after_splice) = (0, false);
    loop {
        if !after_splice {
            offset = simple::read((text, base), offset, &mut flags, enough, names, tokens);
        }
        let mut lexer = TokenKind::lexer(text);
        lexer.bump(offset);
        let Some(kind) = lexer.next() else { return (Stop::End, text.len()) };
        let kind = kind.unwrap_or(TokenKind::Invalid);
        let range = lexer.span();
        flags.set(TokenFlags::AFTER_SPACE, !flags.is_empty() | (range.start != offset));
        offset = range.end;
        let symbol = match kind {
            TokenKind::Word | TokenKind::Number | TokenKind::String | TokenKind::Character | TokenKind::Invalid => {
                names.intern_part(text, range.clone()).symbol()
            }
            TokenKind::Newline if tokens.len() >= enough => return (Stop::LineEnd, range.end),
            TokenKind::Hash if flags.contains(TokenFlags::STARTS_LINE) => return (Stop::Directive, range.end),
            TokenKind::Newline | TokenKind::Comment | TokenKind::Splice => {
                match kind {
                    TokenKind::Newline => flags = LINE_START,
                    TokenKind::Comment => flags |= TokenFlags::AFTER_SPACE,
                    _ => after_splice = true,
                }
                continue;
            }
            _ => Symbol::default(),
        };
        let span = Span { start: base + range.start as u32, end: base + range.end as u32 };
        let token = Token { span, symbol, kind, flags: std::mem::take(&mut flags) };
        let may_be_split = std::mem::take(&mut after_splice) && token.flags.is_empty();
        if !(may_be_split && mend_split(&mut tokens[first..], token, names)) {
            tokens.push(token);
        }
    }
}

const LINE_START: TokenFlags = TokenFlags::STARTS_LINE.union(TokenFlags::AFTER_SPACE);

/// Extends the last token by `rest`, if a spliced line break is all that kept them from being one.
#[cold]
fn mend_split(tokens: &mut [Token], rest: Token, names: &Names<'_>) -> bool {
    let Some(last) = tokens.last_mut() else { return false };
    let joined = join(*last, rest, names);
    if let Some(joined) = joined {
        *last = Token { span: last.span.to(rest.span), ..joined };
    }
    joined.is_some()
}

/// The one token, if it is one, that two spell together. It has the place and flags of the left.
pub(crate) fn join(left: Token, right: Token, names: &Names<'_>) -> Option<Token> {
    let text = [left.spelling(names), right.spelling(names)].concat();
    let mut lexer = TokenKind::lexer(&text);
    let kind = lexer.next()?.ok().filter(|&kind| kind != TokenKind::Comment && lexer.span() == (0..text.len()))?;
    let symbol = if kind.punctuation().is_some() { Symbol::default() } else { names.intern(&text).symbol() };
    Some(Token { span: left.span, symbol, kind, flags: left.flags - TokenFlags::NEVER_EXPANDS })
}

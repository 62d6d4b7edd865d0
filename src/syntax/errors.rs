//! Wording for syntax errors, and recovery from them.
//!
//! The grammar has no error rules, which would slow every parse. Instead the faulty statement is hidden and the file
//! is parsed again.

use super::classify::Classified;
use super::codes;
use super::terminal::Terminal;
use crate::diagnostics::Diagnostic;
use crate::lex::{Token, TokenFlags, TokenKind};
use crate::source::{Names, Span};

/// `at` is the index of the unexpected token, or the number of tokens. `expected` holds the grammar's terminals.
pub(super) fn describe(tokens: &[Token], at: usize, expected: &[String], names: &Names<'_>) -> Diagnostic {
    let allows = |terminal: &str| expected.iter().any(|quoted| quoted.trim_matches('"') == terminal);
    let found = tokens.get(at);
    if let Some(&invalid) = found.filter(|token| token.kind == TokenKind::Invalid) {
        return describe_invalid(invalid, invalid.spelling(names));
    }
    let closers: Vec<_> = [";", ",", ")", "]", ">", "}"].into_iter().filter(|closer| allows(closer)).collect();
    let wanted = match () {
        () if allows("return") => "a statement".to_owned(),
        () if allows("typedef") => "a declaration".to_owned(),
        () if allows("number") && !allows("infix") => "an expression".to_owned(),
        () if allows("functype") => "a type".to_owned(),
        () if allows(";") && !allows("{") && !allows("name") || allows(";") && allows("infix") => "`;`".to_owned(),
        () if allows("name") && !allows("infix") => "a name".to_owned(),
        () if allows("{") && !allows("infix") => "`{`".to_owned(),
        () if closers.is_empty() => quote_some(expected),
        () => format!("`{}`", closers.join("` or `")),
    };
    let previous = tokens[..at].last().map_or(Span::NONE, |token| token.span);
    let (span, found) = match found {
        None => (previous, "the end of the file".to_owned()),
        Some(token) => {
            let is_unfinished_line = wanted == "`;`" && token.flags.contains(TokenFlags::STARTS_LINE);
            let span = if is_unfinished_line { Span { start: previous.end, end: previous.end } } else { token.span };
            (span, format!("`{}`", token.spelling(names)))
        }
    };
    Diagnostic::new(codes::SYNTAX, span, format!("expected {wanted}, found {found}"))
}

fn describe_invalid(token: Token, text: &str) -> Diagnostic {
    let message = match text.chars().next().unwrap_or_default() {
        '/' => "this comment is never closed".to_owned(),
        '"' | 'R' => "this string is never closed".to_owned(),
        '\'' => "this character literal is malformed".to_owned(),
        stray => format!("stray character {stray:?}"),
    };
    Diagnostic::new(codes::SYNTAX, Span { start: token.span.start, end: token.span.start }, message)
}

fn quote_some(expected: &[String]) -> String {
    let written = ["while", "(", ":", "=", "->", "=>", "<"];
    let mut terminals = expected.iter().map(|quoted| quoted.trim_matches('"'));
    terminals
        .rfind(|terminal| written.contains(terminal))
        .map_or("something else".to_owned(), |found| format!("`{found}`"))
}

/// Hides the statement or declaration that holds a token, leaving a `;` in its place.
pub(super) fn hide_statement(classified: &mut Classified, at: usize) {
    let Classified { terminals, partners } = classified;
    let (mut start, block_end) = enclosing_block(terminals, partners, at);
    let mut end = start;
    while end < block_end {
        let is_group = matches!(terminals[end], Terminal::OpenParen | Terminal::OpenBracket | Terminal::OpenBrace);
        let last = if is_group { partners[end] as usize } else { end };
        end = last + 1;
        let goes_on = matches!(
            terminals.get(end),
            Some(Terminal::Else | Terminal::Catch | Terminal::Semicolon | Terminal::Comma)
        ) || terminals[start] == Terminal::Do && terminals.get(end) == Some(&Terminal::While);
        if matches!(terminals[last], Terminal::Semicolon | Terminal::CloseBrace) && !goes_on {
            if end > at || end == block_end && at == block_end {
                break;
            }
            start = end;
        }
    }
    terminals[start..end].fill(Terminal::Skipped);
    if start < end {
        terminals[start] = Terminal::Semicolon;
    }
}

/// The range inside the innermost braces that hold statements or members, or else the whole file.
fn enclosing_block(terminals: &[Terminal], partners: &[u32], at: usize) -> (usize, usize) {
    let encloses = |&open: &usize| terminals[open] == Terminal::OpenBrace && partners[open] as usize >= at;
    let holds_statements = |&open: &usize| terminals[open..partners[open] as usize].contains(&Terminal::Semicolon);
    let open = (0..at).rev().filter(encloses).take(8).find(holds_statements);
    open.map_or((0, terminals.len()), |open| (open + 1, partners[open] as usize))
}

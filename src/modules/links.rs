//! Finds `import` and its kin among preprocessed tokens, before parsing, because imports inform the classifier.

use crate::lex::{Token, TokenKind};
use crate::source::{Names, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LinkKind {
    Import,
    Include,
    Module,
    Implementing,
}

pub(super) struct Link {
    pub kind: LinkKind,
    /// As written: `a.b` or the text of a string.
    pub name: String,
    pub is_quoted: bool,
    pub is_exported: bool,
    pub span: Span,
}

impl Link {
    /// The names that its file may have, the likelier first.
    pub fn file_names(&self) -> Vec<String> {
        let stem = match self.is_quoted {
            true => self.name.strip_suffix(".slang").unwrap_or(&self.name).to_owned(),
            false => self.name.replace('.', "/"),
        };
        let mut names = vec![format!("{stem}.slang"), format!("{}.slang", stem.replace('_', "-"))];
        names.dedup();
        names
    }
}

pub(super) fn find_links(tokens: &[Token], names: &Names<'_>) -> Vec<Link> {
    let keywords = [
        ("import", LinkKind::Import),
        ("__import", LinkKind::Import),
        ("__include", LinkKind::Include),
        ("module", LinkKind::Module),
        ("implementing", LinkKind::Implementing),
    ]
    .map(|(keyword, kind)| (names.intern(keyword).symbol(), kind));
    let link_at = |(at, token): (usize, &Token)| {
        let &(_, kind) = keywords.iter().find(|(keyword, _)| *keyword == token.symbol)?;
        let is_exported = tokens[..at].last().is_some_and(|before| before.spelling(names) == "__exported");
        let (name, is_quoted, end) = read_name(&tokens[at + 1..], names)?;
        Some(Link { kind, name, is_quoted, is_exported, span: token.span.to(end) })
    };
    tokens.iter().enumerate().filter_map(link_at).collect()
}

fn read_name(tokens: &[Token], names: &Names<'_>) -> Option<(String, bool, Span)> {
    let mut name = String::new();
    if let Some(literal) = tokens.first().filter(|first| first.kind == TokenKind::String) {
        // As in `#include`, a backslash escapes nothing.
        return Some((literal.spelling(names).trim_matches('"').to_owned(), true, literal.span));
    }
    for pair in tokens.chunks_exact(2) {
        name.push_str(pair[0].spelling(names));
        match (pair[0].kind, pair[1].kind) {
            (TokenKind::Word, TokenKind::Dot | TokenKind::Scope) => name.push('.'),
            (TokenKind::Word, TokenKind::Semicolon) => return Some((name, false, pair[0].span)),
            _ => break,
        }
    }
    None
}

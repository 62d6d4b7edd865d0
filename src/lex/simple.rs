//! Reads words, line breaks and punctuators of one character, which are nine tokens in ten.
//!
//! It gives what the `logos` lexer would, and stops wherever there is doubt. That lexer jumps on each byte's value,
//! which the processor cannot predict.

use super::{LINE_START, Token, TokenFlags, TokenKind, scan};
use crate::source::{Names, Span, Symbol};

/// What a byte may be a part of.
#[derive(Clone, Copy)]
struct Role {
    /// The token that it starts, or `Invalid` if that is not for this file to say.
    kind: TokenKind,
    starts_pair: bool,
    ends_pair: bool,
}

static ROLES: [Role; 256] = {
    let mut roles = [Role { kind: TokenKind::Invalid, starts_pair: false, ends_pair: false }; 256];
    let mut index = 0;
    while index < TokenKind::PUNCTUATORS.len() {
        match (TokenKind::PUNCTUATORS[index].0, TokenKind::PUNCTUATORS[index].1.as_bytes()) {
            (TokenKind::Hash, _) | (_, []) => {}
            (kind, &[only]) => roles[only as usize].kind = kind,
            (_, &[first, second, ..]) => {
                roles[first as usize].starts_pair = true;
                roles[second as usize].ends_pair = true;
            }
        }
        index += 1;
    }
    let mut byte = 0;
    while byte < 0x80 {
        match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => roles[byte as usize].kind = TokenKind::Word,
            b'\n' => roles[byte as usize].kind = TokenKind::Newline,
            // As in `.5`, `//` and `/*`.
            b'0'..=b'9' | b'/' | b'*' => roles[byte as usize].ends_pair = true,
            _ => {}
        }
        byte += 1;
    }
    roles
};

/// Appends tokens from `offset` on, and gives the offset after the last. With `enough` of them it passes no line break.
#[inline]
pub(super) fn read(
    (text, base): (&str, u32),
    mut offset: usize,
    next_flags: &mut TokenFlags,
    enough: usize,
    names: &Names<'_>,
    tokens: &mut Vec<Token>,
) -> usize {
    let (bytes, mut flags) = (text.as_bytes(), *next_flags);
    while let Some(ahead) = bytes[offset..].first_chunk::<3>() {
        // Whether one space comes next cannot be predicted, so it is passed over without a branch.
        let spaces = usize::from(ahead[0] == b' ');
        let (start, role) = (offset + spaces, ROLES[usize::from(ahead[spaces])]);
        let (symbol, end) = if role.kind == TokenKind::Word {
            let end = start + scan::ascii_word_length(&bytes[start..]);
            // The word may go on in another script, or open a raw string.
            if bytes.get(end).is_some_and(|&next| next == b'"' || !next.is_ascii()) {
                break;
            }
            (names.intern_part(text, start..end).symbol(), end)
        } else if role.kind == TokenKind::Newline && tokens.len() < enough {
            (offset, flags) = (start + 1 + scan::empty_lines_length(&bytes[start + 1..]), LINE_START);
            continue;
        } else {
            let may_be_pair = role.starts_pair & ROLES[usize::from(ahead[spaces + 1])].ends_pair;
            if may_be_pair | matches!(role.kind, TokenKind::Invalid | TokenKind::Newline) {
                break;
            }
            (Symbol::default(), start + 1)
        };
        flags |= TokenFlags::from_bits_retain(TokenFlags::AFTER_SPACE.bits() * spaces as u8);
        let span = Span { start: base + start as u32, end: base + end as u32 };
        tokens.push(Token { span, symbol, kind: role.kind, flags: std::mem::take(&mut flags) });
        offset = end;
    }
    *next_flags = flags;
    offset
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Arena;
    use logos::Logos;

    #[test]
    fn reads_what_logos_would() {
        let others =
            ["", " ", "\t", "\n", "\\\n", "//", "/*", "*/", "\"", "'", "R", "é", "7", "a", "a_word_of_19_letters"];
        let pieces = || TokenKind::PUNCTUATORS.iter().map(|&(_, text)| text).chain(others);
        let (arena, mut count) = (Arena::new(), 0);
        let names = Names::new(&arena);
        for (first, second) in pieces().flat_map(|first| pieces().map(move |second| (first, second))) {
            for text in pieces().map(|third| format!("{first}{second}{third}(z ; ;")) {
                let mut tokens = Vec::new();
                read((&text, 0), 0, &mut TokenFlags::empty(), usize::MAX, &names, &mut tokens);
                let mut expected =
                    TokenKind::lexer(&text).spanned().filter(|(kind, _)| *kind != Ok(TokenKind::Newline));
                for token in &tokens {
                    let range = token.span.start as usize..token.span.end as usize;
                    assert_eq!(token.spelling(&names), &text[range.clone()], "in {text:?}");
                    assert_eq!(Some((Ok(token.kind), range)), expected.next(), "in {text:?}");
                }
                count += tokens.len();
            }
        }
        assert!(count > 100_000, "the shortcut took only {count} tokens");
    }
}

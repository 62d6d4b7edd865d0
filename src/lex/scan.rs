//! The parts of lexing that a regular expression does slowly or not at all.

use super::TokenKind;
use memchr::{memchr, memchr_iter, memchr3};

type Lexer<'s> = logos::Lexer<'s, TokenKind>;

pub(super) fn line_comment(lexer: &mut Lexer<'_>) {
    lexer.bump(line_length(lexer.remainder().as_bytes()));
}

/// Takes the rest of a word.
#[inline]
pub(super) fn word(lexer: &mut Lexer<'_>) {
    let rest = lexer.remainder();
    let is_ascii_letter = |byte: u8| byte.is_ascii_alphanumeric() | (byte == b'_');
    let length = run_length(rest.as_bytes(), is_ascii_letter);
    lexer.bump(length);
    if rest.as_bytes().get(length).is_some_and(|byte| !byte.is_ascii()) {
        let is_letter = |letter| matches!(letter, '0'..='9' | 'a'..='z' | 'A'..='Z' | '_' | '\u{c0}'..='\u{fefe}');
        lexer.bump(rest[length..].len() - rest[length..].trim_start_matches(is_letter).len());
    }
}

pub(super) fn empty_lines(lexer: &mut Lexer<'_>) {
    let mut rest = lexer.remainder().as_bytes();
    loop {
        rest = match &rest[run_length(rest, |byte| (byte == b' ') | (byte == b'\t') | (byte == b'\n'))..] {
            [b'/', b'/', comment @ ..] => &comment[line_length(comment)..],
            code => return lexer.bump(lexer.remainder().len() - code.len()),
        };
    }
}

/// How many bytes at the start belong. Sixteen are tested at once, since the end of a run cannot be predicted.
#[inline]
fn run_length(text: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    let mut length = 0;
    while let Some(chunk) = text[length..].first_chunk::<16>() {
        let others = u128::from_le_bytes(chunk.map(|byte| u8::from(belongs(byte)).wrapping_sub(1)));
        if others != 0 {
            return length + others.trailing_zeros() as usize / 8;
        }
        length += chunk.len();
    }
    length + text[length..].iter().take_while(|&&byte| belongs(byte)).count()
}

/// Fails, having taken the rest of the file, where the comment never ends.
pub(super) fn block_comment(lexer: &mut Lexer<'_>) -> bool {
    let length = block_comment_length(lexer.remainder().as_bytes());
    lexer.bump(length.unwrap_or(lexer.remainder().len()));
    length.is_some()
}

pub(super) fn raw_string(lexer: &mut Lexer<'_>) -> bool {
    let closer = format!("){}\"", lexer.slice().trim_start_matches("R\"").trim_end_matches('('));
    let length = lexer.remainder().find(&closer).map(|start| start + closer.len());
    lexer.bump(length.unwrap_or(0));
    length.is_some()
}

/// Unlike C's, a number ends before a swizzle: `0.xxx` and `1.0.xx` are three tokens each.
pub(super) fn number(lexer: &mut Lexer<'_>) {
    let (first, rest) = (lexer.slice().as_bytes()[0], lexer.remainder().as_bytes());
    let is_hexadecimal = first == b'0' && matches!(rest.first(), Some(b'x' | b'X'));
    let exponent = if is_hexadecimal { b'p' } else { b'e' };
    let mut has_point = first == b'.';
    let mut length = 0;
    while let Some(&byte) = rest.get(length) {
        let follows_exponent =
            || rest[..length].last().is_some_and(|previous| previous.to_ascii_lowercase() == exponent);
        let after = &rest[length + 1..];
        match byte {
            b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'_' => {}
            b'+' | b'-' if follows_exponent() && after.first().is_some_and(u8::is_ascii_digit) => {}
            b'#' if after.starts_with(b"INF") => {}
            b'.' if !has_point && continues_number(after, is_hexadecimal) => has_point = true,
            _ => break,
        }
        length += 1;
    }
    lexer.bump(length);
}

/// Whether what follows a point is a fraction, an exponent or a suffix, rather than a member's name.
fn continues_number(after_point: &[u8], is_hexadecimal: bool) -> bool {
    let word_length = after_point.iter().take_while(|byte| byte.is_ascii_alphabetic() || **byte == b'_').count();
    let word = &after_point[..word_length];
    if is_hexadecimal {
        let fraction = after_point.iter().take_while(|byte| byte.is_ascii_hexdigit()).count();
        return matches!(after_point.get(fraction), Some(b'p' | b'P' | b'#'));
    }
    word.len() <= 2 && word.iter().all(|byte| b"efhlEFHL".contains(byte))
}

/// The length up to the first newline that no backslash splices.
fn line_length(text: &[u8]) -> usize {
    memchr_iter(b'\n', text).find(|&newline| !ends_in_backslash(&text[..newline])).unwrap_or(text.len())
}

fn ends_in_backslash(line: &[u8]) -> bool {
    line.iter().rfind(|byte| !matches!(byte, b' ' | b'\t')) == Some(&b'\\')
}

fn block_comment_length(text: &[u8]) -> Option<usize> {
    memchr_iter(b'/', text).find(|&slash| slash > 0 && text[slash - 1] == b'*').map(|slash| slash + 1)
}

/// The offset of the next `#` that starts a line, found without making tokens.
pub(super) fn next_directive(text: &[u8], mut offset: usize) -> Option<usize> {
    loop {
        let found = offset + memchr3(b'#', b'/', b'"', &text[offset..])?;
        offset = found + 1;
        let rest = &text[offset..];
        offset += match (text[found], rest.first()) {
            (b'#', _) if starts_line(&text[..found]) => return Some(found),
            (b'/', Some(b'/')) => line_length(rest),
            (b'/', Some(b'*')) => 1 + block_comment_length(&rest[1..])?,
            (b'"', _) => string_length(rest),
            _ => 0,
        };
    }
}

fn starts_line(before: &[u8]) -> bool {
    match before.iter().rposition(|byte| !matches!(byte, b' ' | b'\t' | b'\x0b' | b'\x0c')) {
        Some(last) => before[last] == b'\n' && !ends_in_backslash(&before[..last]),
        None => true,
    }
}

/// Zero for a quotation mark that has no partner on its line.
fn string_length(after_quote: &[u8]) -> usize {
    let mut offset = 0;
    while let Some(found) = after_quote.get(offset..).and_then(|rest| memchr3(b'"', b'\\', b'\n', rest)) {
        match after_quote[offset + found] {
            b'"' => return offset + found + 1,
            b'\\' => offset += found + 2,
            _ => break,
        }
    }
    0
}

/// The length of the `"path"` or `<path>` that `text` starts with. A backslash in it escapes nothing.
pub(super) fn header_name_length(text: &[u8]) -> Option<usize> {
    let closer = match text.first()? {
        b'"' => b'"',
        b'<' => b'>',
        _ => return None,
    };
    Some(memchr(closer, &text[1..line_length(text)])? + 2)
}

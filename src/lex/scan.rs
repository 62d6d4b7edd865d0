//! The parts of lexing that a regular expression does slowly or not at all.

use super::TokenKind;
use memchr::{memchr, memchr_iter, memchr3};
use wide::u8x16;

type Lexer<'s> = logos::Lexer<'s, TokenKind>;

pub(super) fn line_comment(lexer: &mut Lexer<'_>) {
    lexer.bump(line_length(lexer.remainder().as_bytes()));
}

/// Takes the rest of a word.
pub(super) fn word(lexer: &mut Lexer<'_>) {
    let rest = lexer.remainder();
    let is_letter = |letter| matches!(letter, '0'..='9' | 'a'..='z' | 'A'..='Z' | '_' | '\u{c0}'..='\u{fefe}');
    lexer.bump(rest.len() - rest.trim_start_matches(is_letter).len());
}

#[inline]
pub(super) fn ascii_word_length(text: &[u8]) -> usize {
    run_length(text, |byte| byte.is_ascii_alphanumeric() | (byte == b'_'))
}

pub(super) fn empty_lines(lexer: &mut Lexer<'_>) {
    lexer.bump(empty_lines_length(lexer.remainder().as_bytes()));
}

/// The length of the indentation, blank lines and `//` comments at the start.
#[inline(always)]
pub(super) fn empty_lines_length(text: &[u8]) -> usize {
    let mut rest = text;
    loop {
        rest = match &rest[run_length(rest, |byte| (byte == b' ') | (byte == b'\t') | (byte == b'\n'))..] {
            comment @ [b'/', b'/', ..] => &comment[comment_lines_length(comment)..],
            code => return text.len() - code.len(),
        };
    }
}

/// The length of a `//` comment, with those that start the lines after it: headers document at length.
#[inline(never)]
fn comment_lines_length(text: &[u8]) -> usize {
    let mut length = 0;
    while let Some(window) = text[length..].first_chunk::<{ LANES + 2 }>() {
        match first_lane(|at| (window[at] == b'\n') & ((window[at + 1] != b'/') | (window[at + 2] != b'/'))) {
            None => length += LANES,
            Some(lane) if ends_in_backslash(&text[..length + lane]) => length += lane + 1,
            Some(lane) => return length + lane,
        }
    }
    (length..text.len()).find(|&at| text[at] == b'\n' && !ends_in_backslash(&text[..at])).unwrap_or(text.len())
}

/// How many bytes at the start belong.
#[inline]
fn run_length(text: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    let mut length = 0;
    while let Some(chunk) = text[length..].first_chunk::<LANES>() {
        if let Some(lane) = first_lane(|at| !belongs(chunk[at])) {
            return length + lane;
        }
        length += LANES;
    }
    length + text[length..].iter().take_while(|&&byte| belongs(byte)).count()
}

/// So many bytes are tested at once, since the end of a run cannot be predicted.
const LANES: usize = 16;

#[inline(always)]
fn first_lane(holds: impl Fn(usize) -> bool) -> Option<usize> {
    let lanes = u8x16::from_array(std::array::from_fn(|lane| u8::from(holds(lane)).wrapping_neg())).to_bitmask();
    (lanes != 0).then(|| lanes.trailing_zeros() as usize)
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

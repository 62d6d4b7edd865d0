//! The values of string and character literals.

use super::literal::{Number, plain_integer, split_digits};
use std::ops::RangeInclusive;

/// Appends the bytes of a string literal, which is given with its quotation marks.
///
/// An escape that stands for nothing is kept as it is written. The error is a message about the first such.
pub(crate) fn read_string(literal: &str, bytes: &mut Vec<u8>) -> Result<(), String> {
    if let Some((delimiter, rest)) = literal.strip_prefix("R\"").and_then(|raw| raw.split_once('(')) {
        bytes.extend(rest[..rest.len() - delimiter.len() - 2].bytes());
        return Ok(());
    }
    let (mut rest, mut result) = (&literal[1..literal.len() - 1], Ok(()));
    while let Some((plain, escape)) = rest.split_once('\\') {
        bytes.extend(plain.bytes());
        let (meaning, length) = read_escape(escape);
        match meaning {
            Escape::LineBreak => {}
            Escape::CodePoint(code) if let Some(character) = char::from_u32(code) => {
                bytes.extend(character.encode_utf8(&mut [0; 4]).bytes())
            }
            Escape::Unit(unit @ ..=0xff) => bytes.push(unit as u8),
            Escape::CodePoint(_) | Escape::Unit(_) | Escape::Malformed => {
                let written = &rest[plain.len()..][..1 + length];
                bytes.extend(written.bytes());
                result = result.and(Err(format!("the escape `{written}` stands for no byte or character")));
            }
        }
        rest = &escape[length..];
    }
    bytes.extend(rest.bytes());
    result
}

pub(crate) fn read_character(literal: &str) -> Result<Number, String> {
    let text = &literal[1..literal.len() - 1];
    let character = match text.strip_prefix('\\').map(read_escape) {
        Some((Escape::CodePoint(code) | Escape::Unit(code), length)) if length + 1 == text.len() => Some(code),
        Some(_) => None,
        None => text.parse::<char>().ok().map(u32::from),
    };
    let character = character.ok_or_else(|| format!("{literal} is not one character"))?;
    Ok(plain_integer(character.into()))
}

enum Escape {
    CodePoint(u32),
    /// Given in octal or after `\x`. In a string it is one byte of UTF-8.
    Unit(u32),
    LineBreak,
    Malformed,
}

/// What the text after a backslash stands for, and how much of that text the escape takes.
fn read_escape(escape: &str) -> (Escape, usize) {
    let unit = |(code, length): (Option<u32>, usize)| (code.map_or(Escape::Malformed, Escape::Unit), length);
    let unicode = |(code, length): (Option<u32>, usize)| (code.map_or(Escape::Malformed, Escape::CodePoint), length);
    let character = match escape.chars().next() {
        None => return (Escape::Malformed, 0),
        Some('\n') => return (Escape::LineBreak, 1),
        Some('0'..='7') => return unit(escape_digits(escape, 0, 8, 1..=3)),
        Some('x') => {
            return unit(braced_digits(escape).unwrap_or_else(|| escape_digits(escape, 1, 16, 1..=usize::MAX)));
        }
        Some('u') => return unicode(braced_digits(escape).unwrap_or_else(|| escape_digits(escape, 1, 16, 4..=4))),
        Some('U') => return unicode(escape_digits(escape, 1, 16, 8..=8)),
        Some('a') => '\x07',
        Some('b') => '\x08',
        Some('f') => '\x0c',
        Some('n') => '\n',
        Some('r') => '\r',
        Some('t') => '\t',
        Some('v') => '\x0b',
        Some(other) => other,
    };
    (Escape::CodePoint(character.into()), character.len_utf8())
}

/// The number that begins at `start`, if it has this many digits, and where it ends.
fn escape_digits(escape: &str, start: usize, radix: u32, count: RangeInclusive<usize>) -> (Option<u32>, usize) {
    let digits = split_digits(&escape[start..], radix).0;
    let digits = &digits[..digits.len().min(*count.end())];
    (u32::from_str_radix(digits, radix).ok().filter(|_| count.contains(&digits.len())), start + digits.len())
}

/// The same for a letter with hexadecimal digits in braces, as in `\u{e9}`.
fn braced_digits(escape: &str) -> Option<(Option<u32>, usize)> {
    let (digits, rest) = split_digits(escape[1..].strip_prefix('{')?, 16);
    rest.strip_prefix('}').map(|rest| (u32::from_str_radix(digits, 16).ok(), escape.len() - rest.len()))
}

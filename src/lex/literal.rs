//! The values of numbers.

#[derive(Clone, Copy, Debug)]
pub struct IntegerLiteral {
    pub value: u64,
    /// Not hexadecimal, octal or binary, which may become unsigned without a suffix.
    pub is_decimal: bool,
    pub is_unsigned: bool,
    /// How many `l` the suffix has; `z` counts as two.
    pub longs: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatSuffix {
    None,
    Half,
    Float,
    Double,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Number {
    Integer(IntegerLiteral),
    Float(f64, FloatSuffix),
}

/// The error is a message.
pub(crate) fn read_number(text: &str) -> Result<Number, String> {
    let (radix, digits) = match text.as_bytes() {
        // By far the commonest.
        &[digit @ b'0'..=b'9'] => return Ok(plain_integer((digit - b'0').into())),
        [b'0', b'x' | b'X', ..] => (16, &text[2..]),
        [b'0', b'b' | b'B', ..] => (2, &text[2..]),
        _ => (10, text),
    };
    let (whole, rest) = split_digits(digits, radix.max(10));
    let number = match (radix, rest.bytes().next().map(|byte| byte.to_ascii_lowercase())) {
        (_, Some(b'.')) if let Some(suffix) = split_digits(&rest[1..], radix.max(10)).1.strip_prefix("#INF") => {
            float_suffix(suffix).map(|suffix| Number::Float(f64::INFINITY, suffix))
        }
        (10, Some(b'.' | b'e' | b'f' | b'h')) => decimal_float(text),
        (16, Some(b'.' | b'p')) => hexadecimal_float(digits),
        (10, _) if whole.len() > 1 && whole.starts_with('0') => integer(whole, 8, rest),
        _ => integer(whole, radix, rest),
    };
    number.map_err(|problem| format!("the number `{text}` {problem}"))
}

const MALFORMED: &str = "is malformed";
const UNKNOWN_SUFFIX: &str = "has an unknown suffix";

pub(super) fn split_digits(text: &str, radix: u32) -> (&str, &str) {
    text.split_at(text.bytes().take_while(|&byte| char::from(byte).is_digit(radix)).count())
}

fn integer(digits: &str, radix: u32, suffix: &str) -> Result<Number, &'static str> {
    let value = u64::from_str_radix(digits, radix).map_err(|error| match error.kind() {
        std::num::IntErrorKind::PosOverflow => "does not fit in 64 bits",
        _ => MALFORMED,
    })?;
    let size = suffix.strip_prefix(['u', 'U']).or_else(|| suffix.strip_suffix(['u', 'U']));
    let longs = match size.unwrap_or(suffix) {
        "" => 0,
        "l" | "L" => 1,
        "ll" | "LL" | "z" | "Z" => 2,
        _ => return Err(UNKNOWN_SUFFIX),
    };
    Ok(Number::Integer(IntegerLiteral { value, is_decimal: radix == 10, is_unsigned: size.is_some(), longs }))
}

fn decimal_float(text: &str) -> Result<Number, &'static str> {
    let (digits, suffix) = text.split_at(text.trim_end_matches(|letter: char| letter.is_ascii_alphabetic()).len());
    let suffix = float_suffix(suffix)?;
    // Going through `f64` would round twice.
    let value = if suffix == FloatSuffix::Float { digits.parse::<f32>().map(f64::from) } else { digits.parse() };
    Ok(Number::Float(value.map_err(|_| MALFORMED)?, suffix))
}

fn hexadecimal_float(digits: &str) -> Result<Number, &'static str> {
    let (mantissa, rest) = digits.split_once(['p', 'P']).ok_or(MALFORMED)?;
    let (exponent, suffix) = rest.split_at(rest.trim_end_matches(|letter: char| letter.is_ascii_alphabetic()).len());
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let value = u128::from_str_radix(&[whole, fraction].concat(), 16).map_err(|_| MALFORMED)?;
    let exponent = i32::from(exponent.parse::<i16>().map_err(|_| MALFORMED)?) - 4 * fraction.len() as i32;
    // In two steps, because the whole power of two may be out of range where the product is not.
    let scaled = value as f64 * 2f64.powi(exponent / 2) * 2f64.powi(exponent - exponent / 2);
    Ok(Number::Float(scaled, float_suffix(suffix)?))
}

fn float_suffix(suffix: &str) -> Result<FloatSuffix, &'static str> {
    match suffix {
        "" => Ok(FloatSuffix::None),
        "f" | "F" => Ok(FloatSuffix::Float),
        "h" | "H" | "hf" | "HF" | "fh" | "FH" => Ok(FloatSuffix::Half),
        "l" | "L" | "lf" | "LF" | "fl" | "FL" => Ok(FloatSuffix::Double),
        _ => Err(UNKNOWN_SUFFIX),
    }
}

pub(super) fn plain_integer(value: u64) -> Number {
    Number::Integer(IntegerLiteral { value, is_decimal: true, is_unsigned: false, longs: 0 })
}

//! Scalar constants and their arithmetic: the one evaluator of the checker and the IR builder.

use super::{Scalar, ScalarClass};
use half::f16;
use std::cmp::Ordering;
use std::fmt;

/// An operator on two values of one type. Only a shift's count may have another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// Has the sign of the dividend.
    Remainder,
    /// The count is masked to the width of the operand.
    ShiftLeft,
    ShiftRight,
    /// Bitwise, or logical on `bool`; both operands are evaluated.
    And,
    Or,
    Xor,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    /// True where an operand is NaN.
    NotEqual,
}

impl BinaryOp {
    pub fn is_comparison(self) -> bool {
        use BinaryOp::*;
        matches!(self, Less | LessEqual | Greater | GreaterEqual | Equal | NotEqual)
    }

    pub fn is_shift(self) -> bool {
        matches!(self, BinaryOp::ShiftLeft | BinaryOp::ShiftRight)
    }

    pub fn symbol(self) -> &'static str {
        ["+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^", "<", "<=", ">", ">=", "==", "!="][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Negate,
    /// Bitwise, or logical on `bool`.
    Not,
}

/// A scalar value. Equality compares bits, so NaN equals itself and the two zeros differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Constant {
    scalar: Scalar,
    bits: u64,
}

impl Constant {
    /// Bits beyond the type's width are dropped.
    pub fn from_bits(scalar: Scalar, bits: u64) -> Self {
        let bits =
            if scalar == Scalar::Bool { u64::from(bits != 0) } else { bits & (u64::MAX >> (64 - scalar.bits())) };
        Constant { scalar, bits }
    }

    pub fn bool(value: bool) -> Self {
        Self::from_bits(Scalar::Bool, value.into())
    }

    /// The integer as a value of any type, wrapped or rounded.
    pub fn from_int(scalar: Scalar, value: i128) -> Self {
        match scalar.representation() {
            Scalar::F32 => Self::from_bits(scalar, (value as f32).to_bits().into()),
            Scalar::F16 | Scalar::F64 => Self::from_float(scalar, value as f64),
            _ => Self::from_bits(scalar, value as u64),
        }
    }

    /// The number as a value of any type, rounded to nearest, or towards zero and saturated for an integer.
    pub fn from_float(scalar: Scalar, value: f64) -> Self {
        let bits = match (scalar.class(), scalar.bits()) {
            (ScalarClass::Bool, _) => u64::from(value != 0.0),
            (ScalarClass::Float, 16) => f16::from_f32(rounded_to_odd(value)).to_bits().into(),
            (ScalarClass::Float, 32) => (value as f32).to_bits().into(),
            (ScalarClass::Float, _) => value.to_bits(),
            (ScalarClass::Signed, width) => (value as i128).clamp(-1 << (width - 1), (1 << (width - 1)) - 1) as u64,
            (ScalarClass::Unsigned, width) => (value as i128).clamp(0, (1 << width) - 1) as u64,
        };
        Self::from_bits(scalar, bits)
    }

    pub fn scalar(self) -> Scalar {
        self.scalar
    }

    /// The bit pattern, extended with zeros.
    pub fn bits(self) -> u64 {
        self.bits
    }

    pub fn to_int(self) -> i128 {
        let unused = 64 - self.scalar.bits();
        match self.scalar.class() {
            ScalarClass::Float => self.to_float() as i128,
            ScalarClass::Signed => ((self.bits << unused) as i64 >> unused).into(),
            ScalarClass::Unsigned | ScalarClass::Bool => self.bits.into(),
        }
    }

    pub fn to_float(self) -> f64 {
        match self.scalar.representation() {
            Scalar::F16 => f16::from_bits(self.bits as u16).to_f64(),
            Scalar::F32 => f32::from_bits(self.bits as u32).into(),
            Scalar::F64 => f64::from_bits(self.bits),
            _ => self.to_int() as f64,
        }
    }

    pub fn to_bool(self) -> bool {
        if self.scalar.is_float() { self.to_float() != 0.0 } else { self.bits != 0 }
    }

    pub fn convert(self, target: Scalar) -> Self {
        if self.scalar.representation() == target.representation() {
            Constant { scalar: target, bits: self.bits }
        } else if self.scalar.is_float() {
            Self::from_float(target, self.to_float())
        } else {
            Self::from_int(target, self.to_int())
        }
    }

    pub fn unary(self, op: UnaryOp) -> Option<Self> {
        let bits = match (op, self.scalar.class()) {
            (UnaryOp::Negate, ScalarClass::Float) => self.bits ^ (1 << (self.scalar.bits() - 1)),
            (UnaryOp::Negate, _) => self.bits.wrapping_neg(),
            (UnaryOp::Not, ScalarClass::Float) => return None,
            (UnaryOp::Not, ScalarClass::Bool) => self.bits ^ 1,
            (UnaryOp::Not, _) => !self.bits,
        };
        Some(Self::from_bits(self.scalar, bits))
    }

    /// A shift that leaves only the sign, where the count is the width or more.
    pub fn unmasked_shift(self, op: BinaryOp, count: Constant) -> Option<Constant> {
        let most = u64::from(self.scalar().bits()) - 1;
        if count.bits() <= most {
            return self.binary(op, count);
        }
        let by = |bits| Constant::from_bits(count.scalar(), bits);
        self.binary(op, by(most))?.binary(op, by(1))
    }

    /// Absent where the result is undefined, as for an integer division by zero.
    pub fn binary(self, op: BinaryOp, right: Self) -> Option<Self> {
        if op.is_comparison() {
            return Some(Self::bool(self.compare(op, right)));
        }
        if self.scalar.is_float() {
            // A double has over twice the digits of the narrower types, so rounding twice is exact.
            return float_arithmetic(self.to_float(), op, right.to_float()).map(|x| Self::from_float(self.scalar, x));
        }
        let (a, b) = (self.to_int(), right.to_int());
        let count = b as u32 & (self.scalar.bits() - 1);
        let value = match op {
            BinaryOp::Add => a + b,
            BinaryOp::Subtract => a - b,
            BinaryOp::Multiply => a.wrapping_mul(b),
            BinaryOp::Divide => a.checked_div(b)?,
            BinaryOp::Remainder => a.checked_rem(b)?,
            BinaryOp::ShiftLeft => a << count,
            BinaryOp::ShiftRight => a >> count,
            BinaryOp::And => a & b,
            BinaryOp::Or => a | b,
            _ => a ^ b,
        };
        Some(Self::from_int(self.scalar, value))
    }

    fn compare(self, op: BinaryOp, right: Self) -> bool {
        let order = if self.scalar.is_float() {
            self.to_float().partial_cmp(&right.to_float())
        } else {
            Some(self.to_int().cmp(&right.to_int()))
        };
        match op {
            BinaryOp::Less => order.is_some_and(Ordering::is_lt),
            BinaryOp::LessEqual => order.is_some_and(Ordering::is_le),
            BinaryOp::Greater => order.is_some_and(Ordering::is_gt),
            BinaryOp::GreaterEqual => order.is_some_and(Ordering::is_ge),
            BinaryOp::Equal => order.is_some_and(Ordering::is_eq),
            _ => !order.is_some_and(Ordering::is_eq),
        }
    }
}

/// Narrows so that a second rounding gives what a single one would: an inexact result gets an odd last bit.
fn rounded_to_odd(value: f64) -> f32 {
    let nearest = value as f32;
    if f64::from(nearest) == value || !nearest.is_finite() {
        return nearest;
    }
    f32::from_bits((nearest.to_bits() - u32::from(f64::from(nearest).abs() > value.abs())) | 1)
}

fn float_arithmetic(left: f64, op: BinaryOp, right: f64) -> Option<f64> {
    match op {
        BinaryOp::Add => Some(left + right),
        BinaryOp::Subtract => Some(left - right),
        BinaryOp::Multiply => Some(left * right),
        BinaryOp::Divide => Some(left / right),
        BinaryOp::Remainder => Some(left % right),
        _ => None,
    }
}

impl fmt::Display for Constant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.scalar.class() {
            ScalarClass::Bool => write!(formatter, "{}", self.to_bool()),
            ScalarClass::Float if self.scalar == Scalar::F64 => write!(formatter, "{:?}", self.to_float()),
            ScalarClass::Float => write!(formatter, "{:?}", self.to_float() as f32),
            _ => write!(formatter, "{}", self.to_int()),
        }
    }
}

//! Lists of typed numbers, such as `f32 1.5 0*3 u32 7 _`: what a buffer starts with, or must end with.

use crate::directives::parse_slot;
use crate::gpu::{Data, Slot};

pub struct Values(Vec<(Type, Value)>);

#[derive(Clone, Copy)]
struct Type {
    is_float: bool,
    is_signed: bool,
    size: usize,
}

#[derive(Clone, Copy, Debug)]
enum Value {
    Any,
    Integer(i128),
    Float(f64),
    Address(Slot),
}

impl Values {
    pub fn parse(text: &str) -> Self {
        let (mut values, mut ty) = (Vec::new(), Type::named("u32").unwrap());
        let mut words = text.split_whitespace();
        while let Some(word) = words.next() {
            if word == "address" {
                values.push((Type::named("u64").unwrap(), Value::Address(parse_slot(words.next().unwrap()))));
            } else if let Some(named) = Type::named(word) {
                ty = named;
            } else {
                let (value, count) = word.split_once('*').unwrap_or((word, "1"));
                let value = ty.parse(value).unwrap_or_else(|| panic!("`{value}` is no value of its type"));
                values.extend(std::iter::repeat_n((ty, value), count.parse().unwrap()));
            }
        }
        Values(values)
    }

    pub fn size(&self) -> usize {
        self.0.iter().map(|(ty, _)| ty.size).sum()
    }

    pub fn to_data(&self) -> Data {
        let mut data = Data::default();
        for &(ty, value) in &self.0 {
            let bits = match (value, ty.size) {
                (Value::Any, _) => 0,
                (Value::Integer(value), _) => value as u64,
                (Value::Float(value), 2) => half::f16::from_f64(value).to_bits().into(),
                (Value::Float(value), 4) => (value as f32).to_bits().into(),
                (Value::Float(value), _) => value.to_bits(),
                (Value::Address(slot), _) => {
                    data.addresses.push((data.bytes.len(), slot));
                    0
                }
            };
            data.bytes.extend(&bits.to_le_bytes()[..ty.size]);
        }
        data
    }

    /// Describes each value that the bytes do not have.
    pub fn differences(&self, mut bytes: &[u8]) -> Vec<String> {
        assert!(bytes.len() >= self.size(), "more values are expected than the resource holds");
        let difference = |(index, &(ty, expected)): (usize, &(Type, Value))| {
            let found = ty.read(bytes.split_off(..ty.size)?);
            (!ty.accepts(expected, found)).then(|| format!("value {index} is {found:?}, not {expected:?}"))
        };
        self.0.iter().enumerate().filter_map(difference).collect()
    }
}

impl Type {
    fn named(name: &str) -> Option<Self> {
        let (class, bits) = name.split_at_checked(1).filter(|(class, _)| ["f", "i", "u"].contains(class))?;
        Some(Type { is_float: class == "f", is_signed: class == "i", size: bits.parse::<usize>().ok()? / 8 })
    }

    fn parse(self, text: &str) -> Option<Value> {
        match text.strip_prefix("0x") {
            _ if text == "_" => Some(Value::Any),
            _ if self.is_float => text.parse().ok().map(Value::Float),
            Some(digits) => i128::from_str_radix(digits, 16).ok().map(Value::Integer),
            None => text.parse().ok().map(Value::Integer),
        }
    }

    fn read(self, bytes: &[u8]) -> Value {
        let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
        let unused = 64 - 8 * self.size;
        match (self.is_float, self.size) {
            (true, 2) => Value::Float(half::f16::from_bits(bits as u16).into()),
            (true, 4) => Value::Float(f32::from_bits(bits as u32).into()),
            (true, _) => Value::Float(f64::from_bits(bits)),
            _ if self.is_signed => Value::Integer(((bits << unused).cast_signed() >> unused).into()),
            _ => Value::Integer(bits.into()),
        }
    }

    fn accepts(self, expected: Value, found: Value) -> bool {
        let tolerance = match self.size {
            2 => 2e-3,
            4 => 1e-5,
            _ => 1e-12,
        };
        match (expected, found) {
            (Value::Integer(expected), Value::Integer(found)) => expected == found,
            (Value::Float(expected), Value::Float(found)) if expected.is_finite() => {
                (expected - found).abs() <= tolerance * expected.abs().max(0.1)
            }
            (Value::Float(expected), Value::Float(found)) => expected == found || expected.is_nan() && found.is_nan(),
            _ => matches!(expected, Value::Any),
        }
    }
}

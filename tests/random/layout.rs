//! Lays a program's input out in bytes, by the rules as Vulkan and Direct3D state them.

use crate::program::{Home, Program, Scalar, Type, Value};

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Standard,
    Scalar,
    DirectX,
}

impl Layout {
    pub fn flag(self) -> &'static str {
        ["std", "scalar", "dx"][self as usize]
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Rule {
    Std140,
    Std430,
    Packed,
    /// Direct3D's constant buffers, of 16-byte registers.
    Registers,
}

/// Fills the gaps, so that a read from one is noticed.
const PADDING: u8 = 0xcd;

pub fn input_bytes(program: &Program) -> Vec<u8> {
    let rule = match (program.layout, program.home == Home::Constants) {
        (Layout::Standard, true) => Rule::Std140,
        (Layout::Standard, false) => Rule::Std430,
        (Layout::DirectX, true) => Rule::Registers,
        _ => Rule::Packed,
    };
    let mut writer = Writer { rule, is_row_major: program.is_row_major, bytes: Vec::new() };
    writer.write(&program.input.0, &program.input.1);
    writer.pad_to(16);
    writer.bytes
}

struct Writer {
    rule: Rule,
    is_row_major: bool,
    bytes: Vec<u8>,
}

impl Writer {
    fn pad_to(&mut self, alignment: usize) {
        self.bytes.resize(self.bytes.len().next_multiple_of(alignment), PADDING);
    }

    /// A matrix lies as an array of its rows or of its columns.
    fn as_array(&self, scalar: Scalar, rows: usize, columns: usize) -> Type {
        let (count, length) = if self.is_row_major { (rows, columns) } else { (columns, rows) };
        Type::Array(Box::new(Type::Vector(scalar, length)), count)
    }

    fn alignment(&self, ty: &Type) -> usize {
        match (ty, self.rule) {
            (Type::Scalar(_), _) | (_, Rule::Packed) | (Type::Vector(..), Rule::Registers) => 4,
            (Type::Vector(_, count), _) => 4 * count.next_power_of_two(),
            (_, Rule::Std140 | Rule::Registers) => 16,
            (&Type::Matrix(scalar, rows, columns), Rule::Std430) => {
                self.alignment(&self.as_array(scalar, rows, columns))
            }
            (_, Rule::Std430) => ty.parts().iter().map(|part| self.alignment(part)).max().unwrap(),
        }
    }

    fn write(&mut self, ty: &Type, value: &Value) {
        let alignment = self.alignment(ty);
        self.pad_to(alignment);
        match (ty, value) {
            (Type::Scalar(Scalar::Float), &Value::Number(number)) => self.bytes.extend((number as f32).to_le_bytes()),
            (_, &Value::Number(number)) => self.bytes.extend((number as u32).to_le_bytes()),
            (&Type::Matrix(scalar, rows, columns), Value::Parts(parts)) => {
                let element = |row: &Value, column: usize| {
                    if let Value::Parts(row) = row { row[column].clone() } else { row.clone() }
                };
                let column = |column| Value::Parts(parts.iter().map(|row| element(row, column)).collect());
                let stored =
                    if self.is_row_major { value.clone() } else { Value::Parts((0..columns).map(column).collect()) };
                self.write(&self.as_array(scalar, rows, columns), &stored);
            }
            (Type::Vector(_, count), Value::Parts(parts)) => {
                if self.rule == Rule::Registers && self.bytes.len() % 16 + 4 * count > 16 {
                    self.pad_to(16);
                }
                ty.parts().iter().zip(parts).for_each(|(ty, part)| self.write(ty, part));
            }
            (_, Value::Parts(parts)) => {
                for (part_type, part) in ty.parts().iter().zip(parts) {
                    self.pad_to(if matches!(ty, Type::Array(..)) { alignment } else { 1 });
                    self.write(part_type, part);
                }
                self.pad_to(if self.rule == Rule::Registers { 1 } else { alignment });
            }
        }
    }
}

//! Products and reductions, for every shape and kind of element.

use super::Call;
use crate::ir::{Marks, Operation, Type, TypeKind, Value, Values};
use crate::lower::{Lowerer, Result};
use crate::types::{BinaryOp, Shape};
use spirv::{GlslStd450Op as Glsl, Op};

impl<'a> Lowerer<'a, '_> {
    /// `op` is `OpAny` or `OpAll`.
    pub(super) fn reduce_bools(&mut self, op: Op, value: Value) -> Value {
        let ty = self.builder.type_of(value);
        if !self.builder.types.is_scalar(ty) && !self.builder.types.is_vector(ty) {
            let rows: Values = self.builder.parts(value).into_iter().map(|row| self.reduce_bools(op, row)).collect();
            let ty = self.builder.types.vector(Type::BOOL, rows.len() as u32);
            let rows = self.builder.construct(ty, &rows);
            return self.reduce_bools(op, rows);
        }
        let bools = self.builder.types.with_scalar(ty, Type::BOOL);
        let value = self.builder.convert(value, bools);
        if bools == Type::BOOL { value } else { self.builder.emit(op, Type::BOOL, &[value]) }
    }

    pub(super) fn dot(&mut self, left: Value, right: Value) -> Value {
        let ty = self.builder.type_of(left);
        let scalar = self.builder.types.scalar(ty);
        if self.builder.types.is_float(ty) {
            return self.builder.emit(if ty == scalar { Op::FMul } else { Op::Dot }, scalar, &[left, right]);
        }
        let products = self.builder.emit_like(Op::IMul, &[left, right]);
        let terms = self.scalars_of(products);
        terms.into_iter().reduce(|sum, term| self.builder.emit_like(Op::IAdd, &[sum, term])).unwrap_or(products)
    }

    pub(super) fn multiply(&mut self, call: Call<'a, '_>) -> Result<Value> {
        let (left, right) = (call.at(0), call.at(1));
        let shape =
            |position: usize| call.arguments[position].ty.as_numeric().map_or(Shape::Scalar, |(_, shape)| shape);
        let (rows, inner, columns) = match (shape(0), shape(1)) {
            (Shape::Scalar, _) => return self.scale(right, left),
            (_, Shape::Scalar) => return self.scale(left, right),
            (Shape::Vector(_), Shape::Vector(_)) => return Ok(self.dot(left, right)),
            (Shape::Vector(inner), Shape::Matrix(_, columns)) => (1, inner, columns),
            (Shape::Matrix(rows, inner), Shape::Vector(_)) => (rows, inner, 1),
            (Shape::Matrix(rows, inner), Shape::Matrix(_, columns)) => (rows, inner, columns),
        };
        // SPIR-V's matrices are the transposes of the source's, so the operands change places.
        let op = match (rows, inner, columns) {
            _ if !self.builder.types.is_float(call.result) => None,
            (2.., 2.., 2..) => Some(Op::MatrixTimesMatrix),
            (1, 2.., 2..) => Some(Op::MatrixTimesVector),
            (2.., 2.., 1) => Some(Op::VectorTimesMatrix),
            _ => None,
        };
        Ok(match op {
            Some(op) => self.builder.emit(op, call.result, &[right, left]),
            None => self.multiply_by_dots(call.result, left, right, inner as usize, columns as usize),
        })
    }

    fn multiply_by_dots(&mut self, ty: Type, left: Value, right: Value, inner: usize, columns: usize) -> Value {
        let scalar = self.builder.types.scalar(ty);
        let line = self.builder.types.vector(scalar, inner as u32);
        let (left, right) = (self.scalars_of(left), self.scalars_of(right));
        let mut elements = Vec::new();
        for row in left.chunks(inner) {
            let row = self.builder.construct(line, row);
            for column in 0..columns {
                let column = self.assemble(line, &mut right.iter().copied().skip(column).step_by(columns));
                elements.push(self.dot(row, column));
            }
        }
        self.assemble(ty, &mut elements.into_iter())
    }

    fn scale(&mut self, value: Value, factor: Value) -> Result<Value> {
        let ty = self.builder.type_of(value);
        if matches!(self.builder.types[ty], TypeKind::Matrix { .. }) {
            return Ok(self.builder.emit(Op::MatrixTimesScalar, ty, &[value, factor]));
        }
        let factors = self.assemble(ty, &mut std::iter::repeat(factor));
        self.binary(BinaryOp::Multiply, ty, value, factors)
    }

    /// `mad` gives the same result wherever it stands, so a driver may not take it apart.
    pub(super) fn multiply_add(&mut self, call: Call<'a, '_>) -> Value {
        let marks = self.builder.set_marks(Marks::empty());
        self.builder.set_marks(marks | Marks::NO_CONTRACTION);
        let result = self.by_rows(call.result, &[call.at(0), call.at(1), call.at(2)], |this, ty, row| {
            if this.builder.types.is_float(ty) {
                return this.builder.emit(Glsl::Fma, ty, row);
            }
            let product = this.builder.emit(Op::IMul, ty, &row[..2]);
            this.builder.emit(Op::IAdd, ty, &[product, row[2]])
        });
        self.builder.set_marks(marks);
        result
    }

    pub(super) fn transpose(&mut self, call: Call<'a, '_>) -> Value {
        if matches!(self.builder.types[call.result], TypeKind::Matrix { .. }) {
            return self.builder.emit(Op::Transpose, call.result, &[call.at(0)]);
        }
        let Some((_, Shape::Matrix(_, columns))) = call.arguments[0].ty.as_numeric() else { return call.at(0) };
        let (elements, columns) = (self.scalars_of(call.at(0)), columns as usize);
        let mut by_columns = (0..columns).flat_map(|column| elements.iter().copied().skip(column).step_by(columns));
        self.assemble(call.result, &mut by_columns)
    }

    /// Adds an instruction, computing in 32 bits where Vulkan lacks it for the operands' width.
    pub(in crate::lower) fn emit_in_supported_width(
        &mut self,
        operation: Operation,
        ty: Type,
        operands: &[Value],
    ) -> Value {
        let width = self.builder.types.width(ty);
        let is_unsupported = match operation {
            Operation::Glsl(op) => width == 64 && (Glsl::Radians as u32..=Glsl::Log2 as u32).contains(&(op as u32)),
            Operation::Core(op) => width != 32 && (Op::DPdx as u32..=Op::FwidthCoarse as u32).contains(&(op as u32)),
            _ => false,
        };
        if !is_unsupported {
            return self.builder.emit(operation, ty, operands);
        }
        let floats = self.builder.types.with_scalar(ty, Type::FLOAT);
        let operands: Values = operands.iter().map(|&operand| self.builder.convert(operand, floats)).collect();
        let result = self.builder.emit(operation, floats, &operands);
        self.builder.convert(result, ty)
    }
}

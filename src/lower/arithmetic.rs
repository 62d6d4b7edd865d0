//! Lowers operators and conversions on scalars, vectors, matrices and pointers.

use super::{Lowerer, Result};
use crate::ir::grammar::Kind;
use crate::ir::{Hint, Marks, Operation, Type, Value, Values};
use crate::types::{BinaryOp, Scalar, Shape, Ty, TyKind, UnaryOp};
use spirv::{GlslStd450Op, Op};

impl<'a> Lowerer<'a, '_> {
    /// Marks what `build` adds as `RelaxedPrecision`, if `ty` is one of the `min16` types.
    pub(super) fn with_precision<T>(&mut self, ty: Ty<'a>, build: impl FnOnce(&mut Self) -> T) -> T {
        let is_relaxed = ty.as_numeric().is_some_and(|(scalar, _)| scalar.is_relaxed());
        let outer = self.builder.set_marks(if is_relaxed { Marks::RELAXED_PRECISION } else { Marks::empty() });
        let result = build(self);
        self.builder.set_marks(outer);
        result
    }

    /// Applies `build` to the operands, or to each of their rows if `ty` is a matrix.
    pub(super) fn by_rows(
        &mut self,
        ty: Type,
        operands: &[Value],
        build: impl Fn(&mut Self, Type, &[Value]) -> Value,
    ) -> Value {
        let Some(rows) = self.builder.part_count(ty).filter(|_| !self.builder.types.is_vector(ty)) else {
            return build(self, ty, operands);
        };
        let row_type = self.builder.part_type(ty, 0);
        let build_row = |row| {
            let operands: Values = operands.iter().map(|&operand| self.builder.extract(operand, row)).collect();
            build(self, row_type, &operands)
        };
        let rows: Values = (0..rows).map(build_row).collect();
        self.builder.construct(ty, &rows)
    }

    pub(super) fn unary(&mut self, op: UnaryOp, operand: Value) -> Value {
        let ty = self.builder.type_of(operand);
        let op = match op {
            UnaryOp::Negate if self.builder.types.scalar(ty) == Type::BOOL => return operand,
            UnaryOp::Negate if self.builder.types.is_float(ty) => Op::FNegate,
            UnaryOp::Negate => Op::SNegate,
            UnaryOp::Not if self.builder.types.is_integer(ty) => Op::Not,
            UnaryOp::Not => Op::LogicalNot,
        };
        self.by_rows(ty, &[operand], |this, ty, operands| this.builder.emit(op, ty, operands))
    }

    pub(super) fn binary(&mut self, op: BinaryOp, ty: Type, left: Value, right: Value) -> Result<Value> {
        if self.builder.storage_of(left).is_some() {
            return self.compare_pointers(op, left, right);
        }
        Ok(self.by_rows(ty, &[left, right], |this, ty, operands| this.binary_row(op, ty, operands[0], operands[1])))
    }

    fn binary_row(&mut self, op: BinaryOp, ty: Type, left: Value, mut right: Value) -> Value {
        let (types, operand_type) = (&self.builder.types, self.builder.type_of(left));
        let [float, signed, unsigned, boolean] = opcodes(op);
        let opcode = match () {
            () if types.is_float(operand_type) => float,
            () if types.is_signed(operand_type) => signed,
            () if types.is_integer(operand_type) => unsigned,
            () => boolean,
        };
        if opcode == Op::Nop {
            // The operator has no instruction for this type, as `<` on `bool`: it works on integers.
            let integers = self.builder.types.with_scalar(operand_type, Type::UINT);
            let (left, right) = (self.builder.convert(left, integers), self.builder.convert(right, integers));
            let result = self.binary_row(op, if op.is_comparison() { ty } else { integers }, left, right);
            return self.builder.convert(result, ty);
        }
        if op.is_shift() {
            let (count_type, width) = (self.builder.type_of(right), types.width(operand_type));
            let mask = self.builder.bits(count_type, u64::from(width) - 1);
            right = self.builder.emit(Op::BitwiseAnd, count_type, &[right, mask]);
        }
        self.builder.emit(opcode, ty, &[left, right])
    }

    fn compare_pointers(&mut self, op: BinaryOp, left: Value, right: Value) -> Result<Value> {
        let ty = self.builder.type_of(left);
        self.expect_same_space(ty, self.builder.type_of(right))?;
        if !self.builder.types.is_physical_pointer(ty) {
            return Err(self.unsupported("a comparison of pointers outside device memory"));
        }
        let address = self.builder.types.int(64, false);
        let [left, right] = [left, right].map(|pointer| self.pointer_to_integer(pointer, address));
        Ok(self.binary_row(op, Type::BOOL, left, right))
    }

    fn pointer_to_integer(&mut self, pointer: Value, ty: Type) -> Value {
        if pointer.as_constant().is_some() {
            return self.builder.zero(ty);
        }
        let address = self.builder.types.int(64, false);
        let address = self.builder.emit(Op::ConvertPtrToU, address, &[pointer]);
        self.builder.convert(address, ty)
    }

    /// Chooses between two values of any type that have both been evaluated.
    pub(super) fn select(&mut self, condition: Value, left: Value, right: Value) -> Result<Value> {
        let ty = self.builder.type_of(left);
        self.expect_same_space(ty, self.builder.type_of(right))?;
        let types = &self.builder.types;
        if types.is_scalar(ty) || types.is_vector(ty) || self.builder.type_of(condition) != Type::BOOL {
            return Ok(self.by_rows(ty, &[condition, left, right], |this, ty, operands| {
                this.builder.emit(Op::Select, ty, operands)
            }));
        }
        let label = self.builder.begin_if(condition, Hint::None);
        self.builder.exit(label, &[left]);
        self.builder.next_arm(label);
        self.builder.exit(label, &[right]);
        Ok(self.builder.end(label).first().copied().unwrap_or(left))
    }

    /// A row of the library: a core opcode, or a name of `GLSL.std.450`.
    pub(super) fn named_instruction(&mut self, name: &str, ty: Type, operands: &[Value]) -> Result<Value> {
        let operation = if name.starts_with("Op") {
            Kind::Opcode.named(name).and_then(|entry| Op::from_u32(entry.number)).map(Operation::Core)
        } else {
            Kind::Glsl.named(name).and_then(|entry| GlslStd450Op::from_u32(entry.number)).map(Operation::Glsl)
        };
        let operation =
            match operation.ok_or_else(|| self.internal(format_args!("no instruction is called `{name}`")))? {
                Operation::Glsl(GlslStd450Op::NMin) if self.options.finite_math => GlslStd450Op::FMin.into(),
                Operation::Glsl(GlslStd450Op::NMax) if self.options.finite_math => GlslStd450Op::FMax.into(),
                Operation::Glsl(GlslStd450Op::NClamp) if self.options.finite_math => GlslStd450Op::FClamp.into(),
                other => other,
            };
        Ok(self.emit_in_supported_width(operation, ty, operands))
    }

    /// Converts between numeric types of any shapes, between pointers, or between a pointer and an integer.
    pub(super) fn convert(&mut self, value: Value, source: Ty<'a>, target: Ty<'a>) -> Result<Value> {
        let ty = self.ty(target)?;
        match (numeric(source), numeric(target)) {
            (Some((scalar, from)), Some((target_scalar, to))) => {
                let is_narrowed = target_scalar.is_relaxed() && !scalar.is_relaxed();
                let value = if is_narrowed { self.relaxed(value) } else { value };
                let reshaped = self.reshape(value, scalar, from, to);
                Ok(self.by_rows(ty, &[reshaped], |this, ty, operands| this.builder.convert(operands[0], ty)))
            }
            (None, None) if self.builder.type_of(value) == ty => Ok(value),
            (None, None) if value.as_constant().is_some() => Ok(self.builder.zero(ty)),
            (None, None) => self.as_pointer_of(value, target),
            (None, Some(_)) if self.builder.types.is_physical_pointer(self.builder.type_of(value)) => {
                Ok(self.pointer_to_integer(value, ty))
            }
            (Some(_), None) if self.builder.types.is_physical_pointer(ty) => {
                let address = self.builder.types.int(64, false);
                let address = self.builder.convert(value, address);
                Ok(self.builder.emit(Op::ConvertUToPtr, ty, &[address]))
            }
            _ => Err(self.unsupported(format_args!("a conversion from `{source}` to `{target}`"))),
        }
    }

    /// A conversion to a `min16` type is no instruction. The one before it takes the mark, where narrowing its
    /// operands is the same as narrowing its result.
    fn relaxed(&mut self, value: Value) -> Value {
        let Some((operation, operands)) = self.builder.function().definition(value) else { return value };
        let (ty, mut operands) = (self.builder.type_of(value), Values::from_slice(operands));
        match operation {
            Operation::Core(Op::CompositeExtract) => operands[0] = self.relaxed(operands[0]),
            Operation::Core(Op::BitwiseAnd | Op::BitwiseOr) | Operation::Glsl(GlslStd450Op::UnpackHalf2x16) => {}
            _ => return value,
        }
        self.builder.emit(operation, ty, &operands)
    }

    fn reshape(&mut self, value: Value, scalar: Scalar, from: Shape, to: Shape) -> Value {
        let ty = self.numeric_type(scalar, to);
        let columns_of = |shape| if let Shape::Matrix(_, columns) = shape { columns } else { shape.count() };
        match (from, to) {
            _ if from == to => value,
            _ if from.count() == 1 => self.builder.splat(ty, value),
            _ => {
                let (width, source_width) = (columns_of(to), columns_of(from));
                let keeps_corner = matches!((from, to), (Shape::Matrix(..), Shape::Matrix(..)));
                let is_flat = self.builder.types.is_vector(self.builder.type_of(value));
                let element = |index: u32| {
                    let index = if keeps_corner { index / width * source_width + index % width } else { index };
                    if is_flat {
                        return self.builder.extract(value, index);
                    }
                    let row = self.builder.extract(value, index / source_width);
                    self.builder.extract(row, index % source_width)
                };
                let elements: Values = (0..to.count()).map(element).collect();
                self.compose_elements(ty, &elements)
            }
        }
    }

    /// A scalar, vector or matrix from its elements, row by row.
    pub(super) fn compose_elements(&mut self, ty: Type, elements: &[Value]) -> Value {
        let row_type = self.builder.part_type(ty, 0);
        if !self.builder.types.is_vector(row_type) {
            return self.builder.construct(ty, elements);
        }
        let width = self.builder.types.component_count(row_type) as usize;
        let rows: Values = elements.chunks(width).map(|row| self.builder.construct(row_type, row)).collect();
        self.builder.construct(ty, &rows)
    }
}

fn numeric(ty: Ty<'_>) -> Option<(Scalar, Shape)> {
    if let TyKind::Enum(_, scalar) = ty.kind() { Some((scalar, Shape::Scalar)) } else { ty.as_numeric() }
}

/// An operator's opcodes for floating-point, signed, unsigned and Boolean operands. `OpNop` stands for none.
fn opcodes(op: BinaryOp) -> [Op; 4] {
    use Op::*;
    match op {
        BinaryOp::Add => [FAdd, IAdd, IAdd, Nop],
        BinaryOp::Subtract => [FSub, ISub, ISub, Nop],
        BinaryOp::Multiply => [FMul, IMul, IMul, Nop],
        BinaryOp::Divide => [FDiv, SDiv, UDiv, Nop],
        BinaryOp::Remainder => [FRem, SRem, UMod, Nop],
        BinaryOp::ShiftLeft => [Nop, ShiftLeftLogical, ShiftLeftLogical, Nop],
        BinaryOp::ShiftRight => [Nop, ShiftRightArithmetic, ShiftRightLogical, Nop],
        BinaryOp::And => [Nop, BitwiseAnd, BitwiseAnd, LogicalAnd],
        BinaryOp::Or => [Nop, BitwiseOr, BitwiseOr, LogicalOr],
        BinaryOp::Xor => [Nop, BitwiseXor, BitwiseXor, LogicalNotEqual],
        BinaryOp::Less => [FOrdLessThan, SLessThan, ULessThan, Nop],
        BinaryOp::LessEqual => [FOrdLessThanEqual, SLessThanEqual, ULessThanEqual, Nop],
        BinaryOp::Greater => [FOrdGreaterThan, SGreaterThan, UGreaterThan, Nop],
        BinaryOp::GreaterEqual => [FOrdGreaterThanEqual, SGreaterThanEqual, UGreaterThanEqual, Nop],
        BinaryOp::Equal => [FOrdEqual, IEqual, IEqual, LogicalEqual],
        BinaryOp::NotEqual => [FUnordNotEqual, INotEqual, INotEqual, LogicalNotEqual],
    }
}

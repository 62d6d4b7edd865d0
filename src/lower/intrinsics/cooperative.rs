//! Cooperative matrices and vectors.

use super::Call;
use crate::ir::{Operation, Type, Value, Values};
use crate::library::BuiltinType;
use crate::lower::{Lowerer, Result, codes};
use crate::types::{BinaryOp, UnaryOp};
use spirv::{CooperativeMatrixOperands as Flags, Op};

impl<'a> Lowerer<'a, '_> {
    /// From one scalar for all elements, or for a vector from one for each.
    pub(super) fn construct_cooperative(&mut self, call: Call<'a, '_>) -> Result<Value> {
        let scalar = self.builder.types.scalar(call.result);
        let mut elements: Values =
            self.unpacked(call).into_iter().map(|value| self.builder.convert(value, scalar)).collect();
        if let Some((_, &[_, length])) = call.result_ty().builtin() {
            let length = length.as_int().unwrap_or(1) as usize;
            if elements.len() != 1 && elements.len() != length {
                return Err(self
                    .error(codes::INTRINSIC, format!("`{}` is made of one value, or of {length}", call.result_ty())));
            }
            elements.resize(length, elements[0]);
        }
        Ok(self.builder.emit_as_is(Operation::Core(Op::CompositeConstruct), call.result, &elements))
    }

    pub(super) fn convert_cooperative(&mut self, value: Value, ty: Type) -> Value {
        let (types, source) = (&self.builder.types, self.builder.type_of(value));
        let op = match (types.is_float(source), types.is_float(ty)) {
            _ if source == ty => return value,
            _ if types.scalar(source) == types.scalar(ty) => Op::CooperativeMatrixConvertNV,
            (true, true) => Op::FConvert,
            (true, false) if types.is_signed(ty) => Op::ConvertFToS,
            (true, false) => Op::ConvertFToU,
            (false, true) if types.is_signed(source) => Op::ConvertSToF,
            (false, true) => Op::ConvertUToF,
            (false, false) if types.width(source) == types.width(ty) => Op::Bitcast,
            (false, false) if types.is_signed(source) || types.is_signed(ty) => Op::SConvert,
            (false, false) => Op::UConvert,
        };
        self.builder.emit_as_is(Operation::Core(op), ty, &[value])
    }

    /// An element, or the pointer to one. SPIR-V indexes these types at run time only in memory.
    pub(super) fn cooperative_element(&mut self, call: Call<'a, '_>) -> Result<Value> {
        let whole = &call.arguments[0];
        let whole = whole.as_value().map_or_else(|| whole.clone(), |value| self.temporary(whole.ty, value));
        let pointer = self.address(&whole)?;
        let element = self.builder.access(pointer, call.at(1));
        Ok(if call.function.signature.returns_place { element } else { self.builder.load(element) })
    }

    pub(super) fn cooperative_arithmetic(&mut self, call: Call<'a, '_>) -> Result<Value> {
        let op = match call.name() {
            "add" | "operator+" => BinaryOp::Add,
            "sub" | "operator-" => BinaryOp::Subtract,
            "mul" | "operator*" => BinaryOp::Multiply,
            "div" | "operator/" => BinaryOp::Divide,
            _ => return Ok(self.unary(UnaryOp::Negate, call.at(0))),
        };
        self.binary(op, call.result, call.at(0), call.at(1))
    }

    /// A copy of a tensor's layout or view, with one value changed for each dimension, or for a slice two.
    pub(super) fn set_tensor(&mut self, call: Call<'a, '_>) -> Result<Value> {
        let Some((builtin, &[rank, ..])) = call.result_ty().builtin() else { return Err(self.internal("no tensor")) };
        let op = match (builtin, call.name()) {
            (BuiltinType::TensorView, "Dimension") => Op::TensorViewSetDimensionNV,
            (BuiltinType::TensorView, _) => Op::TensorViewSetStrideNV,
            (_, "Dimension") => Op::TensorLayoutSetDimensionNV,
            (_, "Stride") => Op::TensorLayoutSetStrideNV,
            (_, "BlockSize") => Op::TensorLayoutSetBlockSizeNV,
            _ => Op::TensorLayoutSliceNV,
        };
        let count = rank.as_int().unwrap_or(0) as usize * if op == Op::TensorLayoutSliceNV { 2 } else { 1 };
        let mut operands = self.unpacked(call);
        if operands.len() != 1 + count {
            return Err(self.error(codes::INTRINSIC, format!("`{}` of this tensor takes {count} values", call.name())));
        }
        operands[1..].iter_mut().for_each(|value| *value = self.builder.convert(*value, Type::UINT));
        Ok(self.builder.emit(op, call.result, &operands))
    }

    pub(super) fn multiply_cooperative_matrices(&mut self, call: Call<'a, '_>) -> Result<Value> {
        let saturates = self
            .builder
            .as_bits(call.last())
            .ok_or_else(|| self.error(codes::NOT_CONSTANT, "saturation must be a constant"))?;
        let is_signed = |position| self.builder.types.is_signed(self.builder.type_of(call.at(position)));
        let mut flags = Flags::empty();
        flags.set(Flags::MATRIX_A_SIGNED_COMPONENTS_KHR, is_signed(0));
        flags.set(Flags::MATRIX_B_SIGNED_COMPONENTS_KHR, is_signed(1));
        flags.set(Flags::MATRIX_C_SIGNED_COMPONENTS_KHR, is_signed(2));
        flags.set(Flags::MATRIX_RESULT_SIGNED_COMPONENTS_KHR, self.builder.types.is_signed(call.result));
        flags.set(Flags::SATURATING_ACCUMULATION_KHR, saturates != 0);
        let operands = [call.at(0), call.at(1), call.at(2), Value::literal(flags.bits())];
        Ok(self.builder.emit(Op::CooperativeMatrixMulAddKHR, call.result, &operands))
    }

    pub(super) fn multiply_cooperative_vector(&mut self, call: Call<'a, '_>) -> Result<Value> {
        let length_of = |this: &mut Self, vector: crate::types::Ty<'a>| match vector.builtin() {
            Some((_, &[_, length])) => this.length(length),
            _ => Err(this.internal("no cooperative vector")),
        };
        let rows = length_of(self, call.result_ty())?;
        let columns = call.value("columns").map_or_else(|| length_of(self, call.arguments[0].ty), Ok)?;
        let mut operands = Values::from_slice(&[call.at(0), call.at(1)]);
        for [buffer, offset, ty] in [["weights", "offset", "weightType"], ["bias", "biasOffset", "biasType"]] {
            operands.extend(call.value(buffer).map(|buffer| self.buffer_elements(buffer)));
            operands.extend([offset, ty].into_iter().filter_map(|name| call.value(name)));
        }
        operands.extend([rows, columns]);
        operands.extend(["layout", "transposes", "stride"].into_iter().filter_map(|name| call.value(name)));
        let mut flags = Flags::empty();
        flags
            .set(Flags::MATRIX_B_SIGNED_COMPONENTS_KHR, self.builder.types.is_signed(self.builder.type_of(call.at(0))));
        flags.set(Flags::MATRIX_RESULT_SIGNED_COMPONENTS_KHR, self.builder.types.is_signed(call.result));
        operands.push(Value::literal(flags.bits()));
        let op = if call.value("bias").is_some() {
            Op::CooperativeVectorMatrixMulAddNV
        } else {
            Op::CooperativeVectorMatrixMulNV
        };
        Ok(self.builder.emit(op, call.result, &operands))
    }
}

//! Simplifies one instruction by identities that hold for every input, NaN, infinity and signed zero included.
//!
//! The exceptions are the sum and the product with zero, where [`crate::ir::Module::has_loose_zeros`].

use super::Builder;
use crate::ir::{Marks, Operation, Type, Value};
use Operation::Core;
use spirv::GlslStd450Op::UnpackHalf2x16;
use spirv::Op;

impl Builder {
    pub(super) fn fold(&mut self, operation: Operation, ty: Type, operands: &[Value]) -> Option<Value> {
        match (operation, operands) {
            (Core(Op::CompositeConstruct), parts) => self.fold_construct(ty, parts),
            (Core(Op::CompositeExtract), &[composite, index]) => self.fold_extract(ty, composite, index.as_literal()?),
            (Core(Op::CompositeInsert), &[part, whole, index]) => {
                self.fold_insert(ty, part, whole, index.as_literal()?)
            }
            (Core(Op::VectorInsertDynamic), &[vector, part, index]) => {
                self.module.as_index(index).map(|index| self.insert(vector, index, part))
            }
            (Core(Op::VectorExtractDynamic) | Operation::ExtractDynamic, &[composite, index]) => {
                self.fold_index(ty, composite, index)
            }
            (Core(Op::VectorShuffle), &[left, right, ref chosen @ ..]) => self.fold_shuffle(ty, left, right, chosen),
            (Core(op), &[pointer, ..]) if accesses_memory(op) && self.is_undefined_address(pointer) => {
                Some(self.module.undefined(ty))
            }
            (Core(Op::AccessChain), _) => self.fold_access(ty, operands),
            (Core(Op::Load), &[pointer]) => self.fold_load(pointer),
            (Core(Op::Store), &[_, value]) => self.module.is_undefined(value).then_some(Value::VOID),
            (Core(Op::Image), &[combined]) => self.operand_of(combined, Op::SampledImage),
            (Operation::Relayout, &[value]) => self.fold_relayout(ty, value),
            (Operation::AddressOf, &[value]) => self.fold_address_of(value),
            (Operation::Precise | Operation::NonUniform, &[value]) => {
                let is_marked = self.draft.function.definition(value).is_some_and(|(inner, _)| inner == operation);
                (is_marked || value.as_constant().is_some()).then_some(value)
            }
            (Operation::DebugValue, &[value, ref part @ ..]) => self.fold_debug_value(value, part),
            (Operation::DebugDeclare, &[pointer, ..]) => self.fold_debug_declare(pointer),
            (_, []) => None,
            // A device may round an exact operation otherwise than this compiler would, unless it is on integers.
            _ if self.draft.marks.contains(Marks::NO_CONTRACTION) => {
                let is_known = self.types.is_integer(ty) && operands.iter().all(|value| value.as_constant().is_some());
                is_known.then(|| self.evaluate(operation, ty, operands))?
            }
            _ if operands.iter().all(|value| value.as_constant().is_some()) => {
                self.evaluate(operation, ty, operands).or_else(|| self.fold_arithmetic(operation, ty, operands))
            }
            _ => self.fold_arithmetic(operation, ty, operands),
        }
    }

    fn fold_arithmetic(&mut self, operation: Operation, ty: Type, operands: &[Value]) -> Option<Value> {
        match (operation, operands) {
            (Core(Op::Select), &[condition, left, right]) => self.fold_select(ty, condition, left, right),
            (Core(op), &[operand]) => self.fold_unary(op, ty, operand),
            (Core(op), &[left, right])
                if is_commutative(op) && left.as_local().is_none() && right.as_local().is_some() =>
            {
                Some(self.emit(op, ty, &[right, left]))
            }
            (Core(op), &[left, right]) => {
                self.fold_binary(op, ty, left, right).filter(|&value| self.type_of(value) == ty)
            }
            _ => None,
        }
    }

    /// The first operand of the instruction that gives `value`, if that is an `op`.
    fn operand_of(&self, value: Value, op: Op) -> Option<Value> {
        let (operation, operands) = self.draft.function.definition(value)?;
        (operation == Core(op)).then(|| operands[0])
    }

    fn fold_unary(&mut self, op: Op, ty: Type, operand: Value) -> Option<Value> {
        let is_unchanged = self.type_of(operand) == ty;
        match op {
            Op::Bitcast | Op::FConvert | Op::SConvert | Op::UConvert | Op::Any | Op::All if is_unchanged => {
                Some(operand)
            }
            Op::Bitcast if self.module.types.as_pointer(ty).is_none() => {
                let original = self.operand_of(operand, op)?;
                self.module.types.as_pointer(self.type_of(original)).is_none().then(|| self.emit(op, ty, &[original]))
            }
            // Each is its own inverse.
            Op::FNegate | Op::SNegate | Op::Not | Op::Transpose => {
                self.operand_of(operand, op).filter(|&x| self.type_of(x) == ty)
            }
            Op::LogicalNot => match self.definition(operand)? {
                (Core(Op::LogicalNot), operands) => Some(operands[0]),
                (Core(comparison), operands) => Some(self.emit(negated(comparison)?, ty, &operands)),
                _ => None,
            },
            _ => None,
        }
    }

    fn fold_binary(&mut self, op: Op, ty: Type, left: Value, right: Value) -> Option<Value> {
        if op == Op::FMul && self.module.types.is_vector(ty) {
            let scaled = |(vector, factor)| Some([vector, self.splatted(factor)?]);
            if let Some(operands) = [(left, right), (right, left)].into_iter().find_map(scaled) {
                return Some(self.emit(Op::VectorTimesScalar, ty, &operands));
            }
        }
        let Some(constant) = self.uniform_constant(right) else {
            return match op {
                Op::BitwiseAnd | Op::BitwiseOr | Op::LogicalAnd | Op::LogicalOr if left == right => Some(left),
                Op::ISub | Op::BitwiseXor | Op::INotEqual if left == right => Some(self.module.zero(ty)),
                Op::IEqual if left == right => Some(self.module.bits(ty, 1)),
                _ => None,
            };
        };
        let all_ones = u64::MAX >> (64 - constant.scalar().bits());
        match (op, constant.bits()) {
            (Op::IAdd | Op::ISub | Op::BitwiseOr | Op::BitwiseXor | Op::LogicalOr | Op::LogicalNotEqual, 0)
            | (Op::ShiftLeftLogical | Op::ShiftRightLogical | Op::ShiftRightArithmetic | Op::FSub, 0)
            | (Op::IMul | Op::UDiv | Op::SDiv | Op::LogicalAnd | Op::LogicalEqual, 1) => Some(left),
            (Op::IMul | Op::BitwiseAnd | Op::LogicalAnd, 0) | (Op::LogicalOr, 1) => Some(right),
            (Op::FAdd, 0) if self.module.has_loose_zeros => Some(left),
            (Op::FMul, 0) if self.module.has_loose_zeros && constant.scalar().bits() >= 32 => Some(right),
            // x - a = x + -a, which can join a sum.
            (Op::ISub, bits) if self.operand_of(left, Op::IAdd).is_some() => {
                let negated = self.module.bits(ty, bits.wrapping_neg());
                Some(self.emit(Op::IAdd, ty, &[left, negated]))
            }
            (Op::BitwiseAnd, bits) if bits == all_ones => Some(left),
            (Op::FMul | Op::FDiv | Op::VectorTimesScalar, _) if constant.to_float() == 1.0 => Some(left),
            (Op::LogicalEqual, 0) | (Op::LogicalNotEqual, 1) => Some(self.emit(Op::LogicalNot, ty, &[left])),
            (Op::UMod, 1) | (Op::ULessThan, 0) => Some(self.module.zero(ty)),
            (Op::UGreaterThanEqual, 0) => Some(self.module.bits(ty, 1)),
            // (x + a) + b = x + (a + b), in wrapping or bitwise arithmetic.
            (Op::IAdd | Op::IMul | Op::BitwiseAnd | Op::BitwiseOr, _) => match self.draft.function.definition(left)? {
                (inner, &[x, a]) if inner == Core(op) && self.uniform_constant(a).is_some() => {
                    let combined = self.emit(op, ty, &[a, right]);
                    Some(self.emit(op, ty, &[x, combined]))
                }
                _ => None,
            },
            // (c ? a : b) == k is c ? a == k : b == k, which is how a `bool` comes back from a number.
            (Op::IEqual | Op::INotEqual | Op::FOrdEqual | Op::FUnordNotEqual, _) => {
                match self.draft.function.definition(left)? {
                    (Core(Op::Select), &[condition, a, b])
                        if a.as_constant().is_some() && b.as_constant().is_some() =>
                    {
                        let (a, b) = (self.emit(op, ty, &[a, right]), self.emit(op, ty, &[b, right]));
                        Some(self.emit(Op::Select, ty, &[condition, a, b]))
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// The low half that `UnpackHalf2x16` gives needs no mask, and the low half of `x >> 16` is the high half of `x`.
    pub(super) fn fold_low_half(&mut self, halves: Value) -> Option<Value> {
        let function = &self.draft.function;
        let (Operation::Glsl(UnpackHalf2x16), &[word]) = function.definition(halves)? else { return None };
        let (Core(op), &[packed, constant]) = function.definition(word)? else { return None };
        let half = match (op, self.module.as_bits(constant)?) {
            (Op::BitwiseAnd, 0xffff) => 0,
            (Op::ShiftRightLogical, 16) => 1,
            _ => return None,
        };
        let marks = self.set_marks(function[halves.as_local()?].marks);
        let halves = self.emit(UnpackHalf2x16, self.type_of(halves), &[packed]);
        self.set_marks(marks);
        Some(self.extract(halves, half))
    }

    /// The scalar of which a vector holds only copies.
    fn splatted(&self, vector: Value) -> Option<Value> {
        match self.draft.function.definition(vector)? {
            (Core(Op::CompositeConstruct), &[first, ref rest @ ..]) => {
                (self.module.types.is_scalar(self.type_of(first)) && rest.iter().all(|&part| part == first))
                    .then_some(first)
            }
            _ => None,
        }
    }

    fn fold_select(&mut self, ty: Type, condition: Value, left: Value, right: Value) -> Option<Value> {
        if let Some(known) = self.uniform_constant(condition) {
            return Some(if known.to_bool() { left } else { right });
        }
        if left == right || self.module.is_undefined(right) {
            return Some(left);
        }
        if self.module.is_undefined(left) {
            return Some(right);
        }
        if let Some(inverse) = self.operand_of(condition, Op::LogicalNot) {
            return Some(self.emit(Op::Select, ty, &[inverse, right, left]));
        }
        if let Some(scalar) = self.splatted(condition) {
            return Some(self.emit(Op::Select, ty, &[scalar, left, right]));
        }
        if self.type_of(condition) != ty {
            return None;
        }
        let truth = |value| self.uniform_constant(value).map(|known| known.to_bool());
        match (truth(left), truth(right)) {
            (Some(false), Some(true)) => Some(self.emit(Op::LogicalNot, ty, &[condition])),
            (Some(true), _) => Some(self.emit(Op::LogicalOr, ty, &[condition, right])),
            (_, Some(false)) => Some(self.emit(Op::LogicalAnd, ty, &[condition, left])),
            _ => None,
        }
    }

    /// Converts each component of a scalar or vector to those of `ty`, by value, as C does.
    pub fn convert(&mut self, value: Value, ty: Type) -> Value {
        let source = self.type_of(value);
        let types = &self.module.types;
        if source == ty {
            return value;
        }
        if types.scalar(source) == Type::BOOL {
            let (one, zero) = (self.module.number(ty, 1.0), self.module.zero(ty));
            return self.emit(Op::Select, ty, &[value, one, zero]);
        }
        if types.scalar(ty) == Type::BOOL {
            let op = if types.is_float(source) { Op::FUnordNotEqual } else { Op::INotEqual };
            let zero = self.module.zero(source);
            return self.emit(op, ty, &[value, zero]);
        }
        let op = match (types.is_float(source), types.is_float(ty)) {
            (true, true) => Op::FConvert,
            (true, false) if types.is_signed(ty) => Op::ConvertFToS,
            (true, false) => Op::ConvertFToU,
            (false, true) if types.is_signed(source) => Op::ConvertSToF,
            (false, true) => Op::ConvertUToF,
            (false, false) if types.width(source) == types.width(ty) => Op::Bitcast,
            (false, false) if types.is_signed(source) => Op::SConvert,
            (false, false) if !types.is_signed(ty) => Op::UConvert,
            (false, false) => {
                // The result of `OpUConvert` must be unsigned.
                let scalar = self.module.types.int(self.module.types.width(ty), false);
                let unsigned = self.module.types.with_scalar(ty, scalar);
                let resized = self.emit(Op::UConvert, unsigned, &[value]);
                return self.emit(Op::Bitcast, ty, &[resized]);
            }
        };
        self.emit(op, ty, &[value])
    }
}

fn accesses_memory(op: Op) -> bool {
    matches!(op, Op::AccessChain | Op::Load | Op::Store) || (Op::AtomicLoad..=Op::AtomicXor).contains(&op)
}

fn is_commutative(op: Op) -> bool {
    use Op::*;
    matches!(op, IAdd | IMul | FAdd | FMul | BitwiseAnd | BitwiseOr | BitwiseXor | IEqual | INotEqual)
        || matches!(op, LogicalAnd | LogicalOr | LogicalEqual | LogicalNotEqual | FOrdEqual | FUnordNotEqual)
}

/// The comparison that is true exactly where this one is false.
fn negated(op: Op) -> Option<Op> {
    const OPPOSITES: [(Op, Op); 7] = [
        (Op::IEqual, Op::INotEqual),
        (Op::LogicalEqual, Op::LogicalNotEqual),
        (Op::FOrdEqual, Op::FUnordNotEqual),
        (Op::ULessThan, Op::UGreaterThanEqual),
        (Op::UGreaterThan, Op::ULessThanEqual),
        (Op::SLessThan, Op::SGreaterThanEqual),
        (Op::SGreaterThan, Op::SLessThanEqual),
    ];
    OPPOSITES.iter().find_map(|&(one, other)| (op == one).then_some(other).or((op == other).then_some(one)))
}

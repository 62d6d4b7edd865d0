//! Evaluates instructions whose operands are all constants.

use super::Builder;
use crate::ir::{ConstantKind, Operation, Type, TypeKind, Value, Values};
use crate::types::{BinaryOp, Constant, Scalar, ScalarClass, UnaryOp};
use smallvec::SmallVec;
use spirv::{GlslStd450Op as Glsl, Op};

impl Builder {
    /// The constant that a component-wise instruction gives.
    pub(super) fn evaluate(&mut self, operation: Operation, ty: Type, operands: &[Value]) -> Option<Value> {
        let element = self.module.types.scalar(ty);
        if element != ty && !self.module.types.is_vector(ty) {
            return None;
        }
        let result = self.scalar_kind(element)?;
        let count = self.module.types.component_count(ty);
        if let Some(value) = self.evaluate_reduction(operation, operands) {
            return Some(self.module.bits(ty, value.bits()));
        }
        let is_broadcast = operation == Operation::Core(Op::VectorTimesScalar);
        if !is_broadcast
            && operands.iter().any(|&value| self.module.types.component_count(self.type_of(value)) != count)
        {
            return None;
        }
        let mut parts = Values::new();
        for lane in 0..count {
            let arguments: Option<SmallVec<[Constant; 3]>> =
                operands.iter().map(|&value| self.lane(value, lane)).collect();
            let value = match operation {
                Operation::Core(op) => evaluate_core(op, result, &arguments?)?,
                Operation::Glsl(op) => evaluate_glsl(op, result, &arguments?)?,
                _ => return None,
            };
            parts.push(self.module.bits(element, value.bits()));
        }
        Some(self.construct(ty, &parts))
    }

    fn evaluate_reduction(&self, operation: Operation, operands: &[Value]) -> Option<Constant> {
        let first = *operands.first()?;
        let lanes = 0..self.module.types.component_count(self.type_of(first));
        let term = |lane| match operation {
            Operation::Core(Op::Dot) => {
                self.lane(first, lane)?.binary(BinaryOp::Multiply, self.lane(operands[1], lane)?)
            }
            _ => self.lane(first, lane),
        };
        let op = match operation {
            Operation::Core(Op::Dot) => BinaryOp::Add,
            Operation::Core(Op::Any) => BinaryOp::Or,
            Operation::Core(Op::All) => BinaryOp::And,
            _ => return None,
        };
        lanes.map(term).reduce(|sum, term| sum?.binary(op, term?))?
    }

    fn scalar_kind(&self, ty: Type) -> Option<Scalar> {
        Some(match self.module.types[ty] {
            TypeKind::Bool => Scalar::Bool,
            TypeKind::Int { width, signed: true } => Scalar::of(ScalarClass::Signed, width.into()),
            TypeKind::Int { width, signed: false } => Scalar::of(ScalarClass::Unsigned, width.into()),
            TypeKind::Float { width } => Scalar::of(ScalarClass::Float, width.into()),
            _ => return None,
        })
    }

    /// A component of a constant vector, or a constant scalar itself.
    fn lane(&self, value: Value, lane: u32) -> Option<Constant> {
        match self.module.constant_kind(value)? {
            &ConstantKind::Scalar(bits) => Some(Constant::from_bits(self.scalar_kind(self.type_of(value))?, bits)),
            ConstantKind::Composite(parts) if self.module.types.is_vector(self.type_of(value)) => {
                self.lane(*parts.get(lane as usize)?, 0)
            }
            _ => None,
        }
    }

    /// The one constant that is in every component of a value.
    pub(super) fn uniform_constant(&self, value: Value) -> Option<Constant> {
        match self.module.constant_kind(value)? {
            ConstantKind::Composite(parts) if parts.iter().any(|&part| part != parts[0]) => None,
            _ => self.lane(value, 0),
        }
    }
}

/// SPIR-V's opcodes, not its types, say whether an integer is signed.
fn with_sign(value: Constant, class: ScalarClass) -> Constant {
    Constant::from_bits(Scalar::of(class, value.scalar().bits()), value.bits())
}

fn evaluate_core(op: Op, result: Scalar, arguments: &[Constant]) -> Option<Constant> {
    use ScalarClass::{Signed, Unsigned};
    match (op, arguments) {
        (Op::FNegate | Op::SNegate, &[x]) => x.unary(UnaryOp::Negate),
        (Op::Not | Op::LogicalNot, &[x]) => x.unary(UnaryOp::Not),
        (Op::Bitcast, &[x]) => Some(x),
        (Op::FConvert | Op::ConvertFToS | Op::ConvertFToU, &[x]) => Some(x.convert(result)),
        (Op::SConvert | Op::ConvertSToF, &[x]) => Some(with_sign(x, Signed).convert(result)),
        (Op::UConvert | Op::ConvertUToF, &[x]) => Some(with_sign(x, Unsigned).convert(result)),
        (Op::IsNan, &[x]) => Some(Constant::bool(x.to_float().is_nan())),
        (Op::IsInf, &[x]) => Some(Constant::bool(x.to_float().is_infinite())),
        (Op::BitCount, &[x]) => Some(Constant::from_bits(result, x.bits().count_ones().into())),
        (Op::BitReverse, &[x]) => Some(Constant::from_bits(result, x.bits().reverse_bits() >> (64 - result.bits()))),
        (Op::Select, &[condition, left, right]) => Some(if condition.to_bool() { left } else { right }),
        (_, &[left, right]) => match binary_op(op)? {
            (op, Some(class)) => with_sign(left, class).binary(op, with_sign(right, class)),
            (op, None) => left.binary(op, right),
        },
        _ => None,
    }
}

/// The operator of an opcode and, for integers, how it reads them.
fn binary_op(op: Op) -> Option<(BinaryOp, Option<ScalarClass>)> {
    use BinaryOp::*;
    let (signed, unsigned) = (Some(ScalarClass::Signed), Some(ScalarClass::Unsigned));
    Some(match op {
        Op::FAdd => (Add, None),
        Op::FSub => (Subtract, None),
        Op::FMul | Op::VectorTimesScalar => (Multiply, None),
        Op::FDiv => (Divide, None),
        Op::FRem => (Remainder, None),
        Op::FOrdLessThan => (Less, None),
        Op::FOrdLessThanEqual => (LessEqual, None),
        Op::FOrdGreaterThan => (Greater, None),
        Op::FOrdGreaterThanEqual => (GreaterEqual, None),
        Op::FOrdEqual | Op::LogicalEqual => (Equal, None),
        Op::FUnordNotEqual | Op::LogicalNotEqual => (NotEqual, None),
        Op::LogicalAnd => (And, None),
        Op::LogicalOr => (Or, None),
        Op::IAdd => (Add, unsigned),
        Op::ISub => (Subtract, unsigned),
        Op::IMul => (Multiply, unsigned),
        Op::UDiv => (Divide, unsigned),
        Op::SDiv => (Divide, signed),
        Op::UMod => (Remainder, unsigned),
        Op::SRem => (Remainder, signed),
        Op::ShiftLeftLogical => (ShiftLeft, unsigned),
        Op::ShiftRightLogical => (ShiftRight, unsigned),
        Op::ShiftRightArithmetic => (ShiftRight, signed),
        Op::BitwiseAnd => (And, unsigned),
        Op::BitwiseOr => (Or, unsigned),
        Op::BitwiseXor => (Xor, unsigned),
        Op::IEqual => (Equal, unsigned),
        Op::INotEqual => (NotEqual, unsigned),
        Op::ULessThan => (Less, unsigned),
        Op::ULessThanEqual => (LessEqual, unsigned),
        Op::UGreaterThan => (Greater, unsigned),
        Op::UGreaterThanEqual => (GreaterEqual, unsigned),
        Op::SLessThan => (Less, signed),
        Op::SLessThanEqual => (LessEqual, signed),
        Op::SGreaterThan => (Greater, signed),
        Op::SGreaterThanEqual => (GreaterEqual, signed),
        _ => return None,
    })
}

fn evaluate_glsl(op: Glsl, result: Scalar, arguments: &[Constant]) -> Option<Constant> {
    if !result.is_float() {
        let is_unsigned = matches!(op, Glsl::UMin | Glsl::UMax | Glsl::UClamp | Glsl::FindUMsb | Glsl::FindILsb);
        let class = if is_unsigned { ScalarClass::Unsigned } else { ScalarClass::Signed };
        let integers: SmallVec<[i128; 3]> = arguments.iter().map(|&x| with_sign(x, class).to_int()).collect();
        return integer_function(op, &integers).map(|value| Constant::from_int(result, value));
    }
    let numbers: SmallVec<[f64; 3]> = arguments.iter().map(|x| x.to_float()).collect();
    // What a function makes of NaN and of arguments outside its domain is the device's choice.
    let value =
        float_function(op, &numbers).filter(|value| value.is_finite() && !numbers.iter().any(|x| x.is_nan()))?;
    Some(Constant::from_float(result, value))
}

fn integer_function(op: Glsl, arguments: &[i128]) -> Option<i128> {
    Some(match (op, arguments) {
        (Glsl::SAbs, &[x]) => x.abs(),
        (Glsl::SSign, &[x]) => x.signum(),
        (Glsl::SMin | Glsl::UMin, &[x, y]) => x.min(y),
        (Glsl::SMax | Glsl::UMax, &[x, y]) => x.max(y),
        (Glsl::SClamp | Glsl::UClamp, &[x, low, high]) => x.max(low).min(high),
        (Glsl::FindUMsb, &[x]) => x.checked_ilog2().map_or(-1, i128::from),
        (Glsl::FindILsb, &[x]) if x != 0 => x.trailing_zeros().into(),
        _ => return None,
    })
}

fn float_function(op: Glsl, arguments: &[f64]) -> Option<f64> {
    Some(match (op, arguments) {
        (Glsl::FAbs, &[x]) => x.abs(),
        (Glsl::FSign, &[x]) if x != 0.0 => x.signum(),
        (Glsl::Floor, &[x]) => x.floor(),
        (Glsl::Ceil, &[x]) => x.ceil(),
        (Glsl::Trunc, &[x]) => x.trunc(),
        (Glsl::RoundEven, &[x]) => x.round_ties_even(),
        (Glsl::Fract, &[x]) => x - x.floor(),
        (Glsl::Sqrt, &[x]) => x.sqrt(),
        (Glsl::InverseSqrt, &[x]) => x.sqrt().recip(),
        (Glsl::Radians, &[x]) => x.to_radians(),
        (Glsl::Degrees, &[x]) => x.to_degrees(),
        (Glsl::Sin, &[x]) => x.sin(),
        (Glsl::Cos, &[x]) => x.cos(),
        (Glsl::Tan, &[x]) => x.tan(),
        (Glsl::Exp, &[x]) => x.exp(),
        (Glsl::Exp2, &[x]) => x.exp2(),
        (Glsl::Log, &[x]) => x.ln(),
        (Glsl::Log2, &[x]) => x.log2(),
        (Glsl::Pow, &[x, y]) if x > 0.0 || x == 0.0 && y > 0.0 => x.powf(y),
        (Glsl::Step, &[edge, x]) => f64::from(x >= edge),
        (Glsl::FMin | Glsl::NMin, &[x, y]) => x.min(y),
        (Glsl::FMax | Glsl::NMax, &[x, y]) => x.max(y),
        (Glsl::FClamp | Glsl::NClamp, &[x, low, high]) => x.max(low).min(high),
        (Glsl::FMix, &[x, y, t]) => x * (1.0 - t) + y * t,
        _ => return None,
    })
}

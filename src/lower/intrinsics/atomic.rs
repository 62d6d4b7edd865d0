//! Atomic operations on buffers, images and groupshared memory.

use super::Call;
use crate::ir::{Type, Value, Values};
use crate::library::Intrinsic;
use crate::lower::{Lowerer, Result, codes};
use spirv::{MemorySemantics, Op, Scope, StorageClass};

impl<'a> Lowerer<'a, '_> {
    pub(super) fn atomic(&mut self, intrinsic: Intrinsic, call: Call<'a, '_>) -> Result<Value> {
        let mut value = call.value("value");
        let ty = value.map_or(call.result, |value| self.builder.type_of(value));
        let op = self.opcode_for(ty, opcodes(intrinsic));
        if op == Op::Nop || !self.builder.types.is_scalar(ty) && !self.builder.types.is_vector(ty) {
            return Err(self.error(codes::INTRINSIC, format!("`{}` cannot act atomically on this type", call.name())));
        }
        if (intrinsic, op) == (Intrinsic::AtomicSubtract, Op::AtomicFAddEXT) {
            value = value.map(|value| self.builder.emit_like(Op::FNegate, &[value]));
        }
        let pointer = self.atomic_pointer(call, ty, op)?;
        let (stored, scope) = (self.builder.pointee(pointer), self.atomic_scope(pointer)?);
        let mut operands = Values::from_slice(&[pointer, self.builder.uint(scope as u32)]);
        operands.push(self.semantics(call.value("order"))?);
        if op == Op::AtomicCompareExchange {
            operands.push(self.semantics(call.value("failure"))?);
        }
        operands
            .extend([value, call.value("compare")].into_iter().flatten().map(|operand| self.bitcast(operand, stored)));
        if op == Op::AtomicStore {
            self.builder.emit_void(op, &operands);
            return Ok(Value::VOID);
        }
        let original = self.builder.emit(op, stored, &operands);
        let original = self.bitcast(original, ty);
        if let Some(place) = call.named("original") {
            self.write(place, original)?;
        }
        Ok(if call.result == Type::VOID { Value::VOID } else { original })
    }

    fn atomic_pointer(&mut self, call: Call<'a, '_>, ty: Type, op: Op) -> Result<Value> {
        let Some(address) = call.value("address") else { return self.address(&call.arguments[0]) };
        let bytes = self.builder.types.component_count(ty) * u32::from(self.builder.types.width(ty) / 8);
        let index = self.with_constant(Op::ShiftRightLogical, address, bytes.ilog2());
        let buffer = match op {
            Op::AtomicFAddEXT => self.buffer_view(call.at(0), ty),
            _ if bytes == 4 => call.at(0),
            _ => {
                let wide = self.builder.types.int(64, false);
                self.buffer_view(call.at(0), wide)
            }
        };
        Ok(self.buffer_element(buffer, index))
    }

    fn atomic_scope(&self, pointer: Value) -> Result<Scope> {
        use StorageClass::*;
        match self.builder.storage_of(pointer) {
            Some(Workgroup | TaskPayloadWorkgroupEXT) => Ok(Scope::Workgroup),
            Some(StorageBuffer | PhysicalStorageBuffer | Image) => Ok(Scope::Device),
            _ => Err(self.error(
                codes::INTRINSIC,
                "an atomic operation needs a writable buffer, a writable texture or groupshared memory",
            )),
        }
    }

    /// The semantics for a `MemoryOrder`. Vulkan's strongest is acquire and release.
    fn semantics(&mut self, order: Option<Value>) -> Result<Value> {
        let order = order.map_or(Some(0), |order| self.builder.as_index(order));
        let memory =
            MemorySemantics::UNIFORM_MEMORY | MemorySemantics::WORKGROUP_MEMORY | MemorySemantics::IMAGE_MEMORY;
        let semantics =
            match order.ok_or_else(|| self.error(codes::NOT_CONSTANT, "a memory order must be a constant"))? {
                0 => MemorySemantics::empty(),
                1 => MemorySemantics::ACQUIRE | memory,
                2 => MemorySemantics::RELEASE | memory,
                _ => MemorySemantics::ACQUIRE_RELEASE | memory,
            };
        Ok(self.builder.uint(semantics.bits()))
    }
}

/// For floating-point, signed and unsigned values. `OpNop` stands for none.
fn opcodes(intrinsic: Intrinsic) -> [Op; 3] {
    match intrinsic {
        Intrinsic::AtomicAdd => [Op::AtomicFAddEXT, Op::AtomicIAdd, Op::AtomicIAdd],
        Intrinsic::AtomicSubtract => [Op::AtomicFAddEXT, Op::AtomicISub, Op::AtomicISub],
        Intrinsic::AtomicMin => [Op::AtomicFMinEXT, Op::AtomicSMin, Op::AtomicUMin],
        Intrinsic::AtomicMax => [Op::AtomicFMaxEXT, Op::AtomicSMax, Op::AtomicUMax],
        Intrinsic::AtomicAnd => [Op::Nop, Op::AtomicAnd, Op::AtomicAnd],
        Intrinsic::AtomicOr => [Op::Nop, Op::AtomicOr, Op::AtomicOr],
        Intrinsic::AtomicXor => [Op::Nop, Op::AtomicXor, Op::AtomicXor],
        Intrinsic::AtomicExchange => [Op::AtomicExchange; 3],
        Intrinsic::AtomicCompareExchange => [Op::AtomicCompareExchange; 3],
        Intrinsic::AtomicLoad => [Op::AtomicLoad; 3],
        Intrinsic::AtomicStore => [Op::AtomicStore; 3],
        _ => [Op::Nop; 3],
    }
}

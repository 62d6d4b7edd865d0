//! Structured buffers, and memory at a device address.

use super::Call;
use crate::ir::{Type, TypeKind, Value};
use crate::lower::{Lowerer, Result, codes};
use crate::types::{AddressSpace, Ty};
use spirv::Op;

impl<'a> Lowerer<'a, '_> {
    /// The pointer to a buffer's block, without its counter.
    fn buffer_block(&mut self, buffer: Value) -> Value {
        if self.builder.storage_of(buffer).is_some() { buffer } else { self.builder.extract(buffer, 0) }
    }

    pub(super) fn buffer_elements(&mut self, buffer: Value) -> Value {
        let block = self.buffer_block(buffer);
        self.builder.access_part(block, 0)
    }

    pub(super) fn buffer_element(&mut self, buffer: Value, index: Value) -> Value {
        let elements = self.buffer_elements(buffer);
        self.builder.access(elements, index)
    }

    /// Stores the call's `value`, or loads an element if it has none.
    pub(super) fn move_element(&mut self, call: Call<'a, '_>) -> Value {
        let element = self.buffer_element(call.at(0), call.at(1));
        self.load_or_store(element, call)
    }

    fn load_or_store(&mut self, pointer: Value, call: Call<'a, '_>) -> Value {
        let Some(value) = call.value("value") else { return self.builder.load_as(pointer, call.result) };
        self.builder.store(pointer, value);
        Value::VOID
    }

    pub(super) fn buffer_length(&mut self, buffer: Value) -> Value {
        let block = self.buffer_block(buffer);
        self.builder.emit(Op::ArrayLength, Type::UINT, &[block, Value::literal(0)])
    }

    pub(super) fn buffer_stride(&mut self, buffer: Value) -> Value {
        let block = self.buffer_block(buffer);
        let elements = self.builder.part_type(self.builder.pointee(block), 0);
        let stride = if let TypeKind::Array { stride, .. } = self.builder.types[elements] { stride } else { None };
        self.builder.uint(stride.unwrap_or(0))
    }

    pub(super) fn buffer_counter(&mut self, buffer: Value) -> Result<Value> {
        if self.builder.storage_of(buffer).is_some() {
            return Err(self.error(codes::INTRINSIC, "this buffer is no shader parameter, so it has no counter"));
        }
        let block = self.builder.extract(buffer, 1);
        Ok(self.builder.access_part(block, 0))
    }

    /// Between a `vk::BufferPointer` and another, or its address.
    pub(super) fn cast_pointer(&mut self, call: Call<'a, '_>) -> Result<Value> {
        let op = match (call.arguments[0].ty.builtin(), call.result_ty().builtin()) {
            (Some((_, &[from, known])), Some((_, &[to, claimed]))) => {
                if known.as_int() > Some(0) && claimed.as_int() > known.as_int() {
                    return Err(self.error(codes::INTRINSIC, "a cast cannot raise the alignment of a pointer"));
                }
                if call.name() == "static_pointer_cast" && !self.is_or_derives_from(from, to) {
                    return Err(self.error(codes::INTRINSIC, format!("`{to}` is no base of `{from}`")));
                }
                return Ok(self.bitcast(call.at(0), call.result));
            }
            (Some(_), _) => Op::ConvertPtrToU,
            (None, _) => Op::ConvertUToPtr,
        };
        Ok(self.builder.emit(op, call.result, &[call.at(0)]))
    }

    fn is_or_derives_from(&mut self, ty: Ty<'a>, base: Ty<'a>) -> bool {
        let first = ty.declaration().and_then(|_| self.checker.fields(ty).first());
        ty == base || first.is_some_and(|field| field.is_base && self.is_or_derives_from(field.ty, base))
    }

    /// An `alignment` is only a promise, and zero makes none.
    pub(super) fn check_alignment(&self, call: Call<'a, '_>) -> Result<()> {
        match call.value("alignment").map(|alignment| self.builder.as_index(alignment)) {
            Some(None) => Err(self.error(codes::NOT_CONSTANT, "an alignment must be a constant")),
            Some(Some(bytes)) if bytes != 0 && !bytes.is_power_of_two() => Err(self
                .error(codes::INTRINSIC, format!("an alignment must be a power of two, not {}", bytes.cast_signed()))),
            _ => Ok(()),
        }
    }

    /// `vk::RawBufferLoad` and `vk::RawBufferStore`.
    pub(super) fn access_address(&mut self, call: Call<'a, '_>) -> Result<Value> {
        self.check_alignment(call)?;
        let target = call.named("value").map_or(call.result_ty(), |value| value.ty);
        let ty = self.ty(self.checker.types.pointer(target, AddressSpace::Device))?;
        let pointer = self.builder.emit(Op::ConvertUToPtr, ty, &[call.at(0)]);
        Ok(self.load_or_store(pointer, call))
    }
}

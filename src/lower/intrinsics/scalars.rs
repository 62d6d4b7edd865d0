//! Takes any value apart into its scalars, and puts one together from them.

use crate::ir::{Type, Value, Values};
use crate::lower::Lowerer;
use spirv::Op;

impl Lowerer<'_, '_> {
    /// In the order of fields and elements; a matrix's row by row. A pointer counts as its address.
    pub(in crate::lower) fn scalars_of(&mut self, value: Value) -> Vec<Value> {
        let ty = self.builder.type_of(value);
        if self.builder.types.is_physical_pointer(ty) {
            let address = self.builder.types.int(64, false);
            return vec![self.builder.emit(Op::ConvertPtrToU, address, &[value])];
        }
        if self.builder.part_count(ty).is_none() {
            return vec![value];
        }
        self.builder.parts(value).into_iter().flat_map(|part| self.scalars_of(part)).collect()
    }

    /// Converts each scalar to the type of its place. Where they run out, the rest is zero.
    pub(in crate::lower) fn assemble(&mut self, ty: Type, scalars: &mut dyn Iterator<Item = Value>) -> Value {
        if let Some(count) = self.builder.part_count(ty) {
            let parts: Values =
                (0..count).map(|index| self.assemble(self.builder.part_type(ty, index), scalars)).collect();
            return self.builder.construct(ty, &parts);
        }
        match scalars.next() {
            Some(address) if self.builder.types.is_physical_pointer(ty) => {
                self.builder.emit(Op::ConvertUToPtr, ty, &[address])
            }
            Some(scalar) => self.builder.convert(scalar, ty),
            None => self.builder.zero(ty),
        }
    }

    /// The same bits in another type of the same size.
    pub(in crate::lower) fn bitcast(&mut self, value: Value, ty: Type) -> Value {
        if self.builder.type_of(value) == ty { value } else { self.builder.emit(Op::Bitcast, ty, &[value]) }
    }

    /// An operation on a `uint` and a constant.
    pub(super) fn with_constant(&mut self, op: Op, value: Value, constant: u32) -> Value {
        let constant = self.builder.uint(constant);
        self.builder.emit_like(op, &[value, constant])
    }
}

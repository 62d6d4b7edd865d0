//! Sums, products, extremes and bitwise operations across a wave.

use super::Call;
use crate::ir::{Value, Values};
use crate::lower::{Lowerer, Result};
use spirv::Op::{self, *};
use spirv::{GroupOperation, Scope};

/// How a function's name ends, and its opcodes for floating-point, signed and unsigned elements.
const OPERATIONS: [(&str, [Op; 3]); 7] = [
    ("Sum", [GroupNonUniformFAdd, GroupNonUniformIAdd, GroupNonUniformIAdd]),
    ("Product", [GroupNonUniformFMul, GroupNonUniformIMul, GroupNonUniformIMul]),
    ("Min", [GroupNonUniformFMin, GroupNonUniformSMin, GroupNonUniformUMin]),
    ("Max", [GroupNonUniformFMax, GroupNonUniformSMax, GroupNonUniformUMax]),
    ("And", [GroupNonUniformBitwiseAnd; 3]),
    ("Or", [GroupNonUniformBitwiseOr; 3]),
    ("Xor", [GroupNonUniformBitwiseXor; 3]),
];

impl<'a> Lowerer<'a, '_> {
    pub(super) fn wave_arithmetic(&mut self, call: Call<'a, '_>, is_prefix: bool) -> Result<Value> {
        let row = OPERATIONS.iter().find(|(ending, _)| call.name().ends_with(ending));
        let &(_, opcodes) = row.ok_or_else(|| self.internal("an unknown wave operation"))?;
        let op = self.opcode_for(call.result, opcodes);
        let lanes = call.value("lanes");
        let group = match (is_prefix, lanes) {
            (false, None) => GroupOperation::Reduce,
            (true, None) => GroupOperation::ExclusiveScan,
            (false, Some(_)) => GroupOperation::PartitionedReduceEXT,
            (true, Some(_)) if call.name().contains("Inclusive") => GroupOperation::PartitionedInclusiveScanEXT,
            (true, Some(_)) => GroupOperation::PartitionedExclusiveScanEXT,
        };
        let scope = self.builder.uint(Scope::Subgroup as u32);
        Ok(self.by_rows(call.result, &[call.at(0)], |this, ty, row| {
            let operands: Values = [scope, Value::literal(group as u32), row[0]].into_iter().chain(lanes).collect();
            this.builder.emit(op, ty, &operands)
        }))
    }

    pub(super) fn opcode_for(&self, ty: crate::ir::Type, [float, signed, unsigned]: [Op; 3]) -> Op {
        match () {
            () if self.builder.types.is_float(ty) => float,
            () if self.builder.types.is_signed(ty) => signed,
            () => unsigned,
        }
    }
}

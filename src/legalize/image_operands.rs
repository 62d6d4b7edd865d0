//! Turns the image operands `Offset` and `Offsets` into their constant forms. Only a gather may keep an `Offset`.

use super::codes;
use crate::diagnostics::Diagnostic;
use crate::ir::{ConstantKind, Function, ImageOperandList, Local, Module};
use spirv::ImageOperands as Bit;

pub fn settle_offsets(module: &mut Module) -> Result<(), Diagnostic> {
    let mut result = Ok(());
    module.edit_functions(|module, function| {
        for local in function.reachable_instructions() {
            if let Some(operands) = ImageOperandList::of(function, local).filter(|_| result.is_ok()) {
                result = settle(module, function, local, operands);
            }
        }
    });
    result
}

fn settle(
    module: &mut Module,
    function: &mut Function,
    local: Local,
    mut list: ImageOperandList,
) -> Result<(), Diagnostic> {
    let Some((bit, offset)) = list.offset() else { return Ok(()) };
    let (is_single, may_compute) = (bit.intersects(Bit::OFFSET | Bit::CONST_OFFSET), list.may_compute_offset());
    list.remove(bit);
    let zero = module.zero(module.type_of(function, offset));
    match module.constant_kind(offset) {
        Some(ConstantKind::Undefined) => {}
        Some(_) if offset == zero => {}
        Some(_) => list.add(if is_single { Bit::CONST_OFFSET } else { Bit::CONST_OFFSETS }, &[offset]),
        None if may_compute => list.add(Bit::OFFSET, &[offset]),
        None => {
            let message = "this texel offset must be a constant";
            return Err(Diagnostic::new(codes::NOT_CONSTANT, module.span(function[local].location), message)
                .note("in Vulkan, only a gather takes an offset that is computed at run time"));
        }
    }
    list.write(function, local);
    Ok(())
}

//! Turns the image operands `Offset` and `Offsets` into their constant forms. Only a gather may keep an `Offset`.

use super::codes;
use crate::diagnostics::Diagnostic;
use crate::ir::grammar::{Kind, Shape, Shapes};
use crate::ir::{ConstantKind, Function, Local, Module, Operation, Value, Values};
use spirv::{ImageOperands, Op};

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

/// An image instruction's optional operands, each under its bit of the mask.
pub(super) struct ImageOperandList {
    /// Where the mask is, or would be.
    position: usize,
    entries: Vec<(ImageOperands, Values)>,
}

impl ImageOperandList {
    pub fn of(function: &Function, local: Local) -> Option<Self> {
        let Operation::Core(op) = function[local].operation else { return None };
        let is_image = (Op::ImageSampleImplicitLod..=Op::ImageWrite).contains(&op)
            || (Op::ImageSparseSampleImplicitLod..=Op::ImageSparseRead).contains(&op);
        let mut shapes = Shapes::new(Kind::Opcode.entry(is_image.then_some(op)? as u32)?.operands());
        let mut position = 0;
        while shapes.peek()? != Shape::Enumerant(Kind::ImageOperands) {
            shapes.advance(0);
            position += 1;
        }
        let mut rest = function.operands(local).iter().skip(position).copied();
        let mask = rest.next().and_then(Value::as_literal).unwrap_or(0);
        let bits = Kind::ImageOperands.entries(mask).filter(|bit| bit.number != 0);
        let entries = bits.map(|bit| {
            (ImageOperands::from_bits_retain(bit.number), rest.by_ref().take(bit.operands().len()).collect())
        });
        Some(ImageOperandList { position, entries: entries.collect() })
    }

    pub fn add(&mut self, bit: ImageOperands, operands: &[Value]) {
        if self.entries.iter().all(|&(other, _)| other != bit) {
            self.entries.push((bit, operands.into()));
        }
    }

    pub fn write(mut self, function: &mut Function, local: Local) {
        self.entries.sort_by_key(|(bit, _)| bit.bits());
        let mask = self.entries.iter().fold(0, |mask, (bit, _)| mask | bit.bits());
        let mut operands = Values::from_slice(&function.operands(local)[..self.position]);
        operands.extend((mask != 0).then(|| Value::literal(mask)));
        operands.extend(self.entries.into_iter().flat_map(|(_, operands)| operands));
        function.set_operands(local, &operands);
    }
}

fn settle(
    module: &mut Module,
    function: &mut Function,
    local: Local,
    mut list: ImageOperandList,
) -> Result<(), Diagnostic> {
    use ImageOperands as Bit;
    let is_offset = |bit: Bit| bit.intersects(Bit::OFFSET | Bit::CONST_OFFSET | Bit::OFFSETS | Bit::CONST_OFFSETS);
    let Some(index) = list.entries.iter().position(|&(bit, _)| is_offset(bit)) else { return Ok(()) };
    let (bit, operands) = list.entries.remove(index);
    let (offset, is_single) = (operands[0], bit.intersects(Bit::OFFSET | Bit::CONST_OFFSET));
    let is_gather = [Op::ImageGather, Op::ImageDrefGather, Op::ImageSparseGather, Op::ImageSparseDrefGather]
        .into_iter()
        .any(|op| function[local].is(op));
    let zero = module.zero(module.type_of(function, offset));
    match module.constant_kind(offset) {
        Some(ConstantKind::Undefined) => {}
        Some(_) if offset == zero => {}
        Some(_) => list.add(if is_single { Bit::CONST_OFFSET } else { Bit::CONST_OFFSETS }, &[offset]),
        None if is_gather && is_single => list.add(Bit::OFFSET, &[offset]),
        None => {
            let message = "this texel offset must be a constant";
            return Err(Diagnostic::new(codes::NOT_CONSTANT, module.span(function[local].location), message)
                .note("in Vulkan, only a gather takes an offset that is computed at run time; `[unroll]` may help"));
        }
    }
    list.write(function, local);
    Ok(())
}

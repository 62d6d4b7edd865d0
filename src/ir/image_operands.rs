//! Reads and changes the optional operands of image instructions.

use super::grammar::{Kind, Shape, Shapes};
use super::{Function, Local, Operation, Value, Values};
use spirv::{ImageOperands, Op};

/// An image instruction's optional operands, each under its bit of the mask.
pub struct ImageOperandList {
    op: Op,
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
        Some(ImageOperandList { op, position, entries: entries.collect() })
    }

    /// The bit of the texel offset, or of the four offsets, and its value.
    pub fn offset(&self) -> Option<(ImageOperands, Value)> {
        use ImageOperands as Bit;
        let offsets = Bit::OFFSET | Bit::CONST_OFFSET | Bit::OFFSETS | Bit::CONST_OFFSETS;
        self.entries.iter().find(|(bit, _)| bit.intersects(offsets)).map(|(bit, operands)| (*bit, operands[0]))
    }

    /// Whether Vulkan lets the offset be computed at run time.
    pub fn may_compute_offset(&self) -> bool {
        use Op::{ImageDrefGather, ImageGather, ImageSparseDrefGather, ImageSparseGather};
        let single = ImageOperands::OFFSET | ImageOperands::CONST_OFFSET;
        matches!(self.op, ImageGather | ImageDrefGather | ImageSparseGather | ImageSparseDrefGather)
            && self.offset().is_some_and(|(bit, _)| bit.intersects(single))
    }

    pub fn remove(&mut self, bit: ImageOperands) {
        self.entries.retain(|&(other, _)| other != bit);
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

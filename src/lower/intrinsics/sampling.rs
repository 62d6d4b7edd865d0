//! Sampling and gathering. The parameters that an overload has decide the instruction and its image operands.

use super::Call;
use crate::ir::{ConstantKind, Member, Operation, Struct, Type, TypeKind, Value, Values};
use crate::lower::{Lowerer, Result};
use spirv::{ImageOperands as Mask, Op};

/// The optional operands of an image instruction, added in the order of their bits.
#[derive(Default)]
pub(super) struct ImageOperands {
    mask: u32,
    values: Values,
}

impl ImageOperands {
    pub fn add(&mut self, bit: Mask, value: Option<Value>) {
        if let Some(value) = value {
            self.mask |= bit.bits();
            self.values.push(value);
        }
    }

    pub fn after(self, fixed: impl IntoIterator<Item = Value>) -> Values {
        fixed.into_iter().chain((self.mask != 0).then(|| Value::literal(self.mask))).chain(self.values).collect()
    }
}

impl<'a> Lowerer<'a, '_> {
    pub(super) fn sample(&mut self, call: Call<'a, '_>, is_level_zero: bool) -> Result<Value> {
        let level = call.value("level").or_else(|| is_level_zero.then(|| self.builder.zero(Type::FLOAT)));
        let optional = self.sampling_operands(call, level);
        let compare = call.value("compare");
        let ops = match (compare, level.or(call.value("dx"))) {
            (None, None) => [Op::ImageSampleImplicitLod, Op::ImageSparseSampleImplicitLod],
            (None, Some(_)) => [Op::ImageSampleExplicitLod, Op::ImageSparseSampleExplicitLod],
            (Some(_), None) => [Op::ImageSampleDrefImplicitLod, Op::ImageSparseSampleDrefImplicitLod],
            (Some(_), Some(_)) => [Op::ImageSampleDrefExplicitLod, Op::ImageSparseSampleDrefExplicitLod],
        };
        let operands =
            optional.after([Some(self.sampled_image(call)), call.value("location"), compare].into_iter().flatten());
        let ty = self.texel_type(call.at(0), if compare.is_some() { 1 } else { 4 });
        let texel = self.read_image(call, ops, ty, &operands)?;
        Ok(self.texel_as(texel, call.result))
    }

    fn sampling_operands(&self, call: Call<'a, '_>, level: Option<Value>) -> ImageOperands {
        let mut optional = ImageOperands::default();
        optional.add(Mask::BIAS, call.value("bias"));
        optional.add(Mask::LOD, level);
        optional.add(Mask::GRAD, call.value("dx"));
        optional.add(Mask::GRAD, call.value("dy"));
        optional.add(Mask::OFFSET, self.unless_zero(call.value("offset")));
        optional.add(Mask::MIN_LOD, self.unless_zero(call.value("clamp")));
        optional
    }

    pub(super) fn footprint(&mut self, call: Call<'a, '_>) -> Value {
        let (image, is_coarse) = (self.sampled_image(call), self.builder.boolean(call.name().contains("Coarse")));
        let fixed = [Some(image), call.value("location"), call.value("granularity"), Some(is_coarse)];
        let operands = self.sampling_operands(call, call.value("level")).after(fixed.into_iter().flatten());
        self.builder.emit(Op::ImageSampleFootprintNV, call.result, &operands)
    }

    pub(super) fn gather(&mut self, call: Call<'a, '_>, channel: u32) -> Result<Value> {
        let offsets: Option<Values> =
            ["offset1", "offset2", "offset3", "offset4"].iter().map(|name| call.value(name)).collect();
        let gathered = match offsets {
            None => self.gather_at(call, channel, Mask::OFFSET, self.unless_zero(call.value("offset")))?,
            Some(offsets) if offsets.iter().all(|offset| offset.as_constant().is_some()) => {
                let ty = self.builder.type_of(offsets[0]);
                let ty = self.builder.array_type(ty, 4);
                let table = self.builder.add_constant(ty, ConstantKind::Composite(offsets[..].into()));
                self.gather_at(call, channel, Mask::CONST_OFFSETS, Some(table))?
            }
            // Four offsets must be constants, so each texel is gathered on its own.
            Some(offsets) => {
                let mut texels = Values::new();
                for (corner, offset) in (0..).zip(offsets) {
                    let four = self.gather_at(call, channel, Mask::OFFSET, Some(offset))?;
                    texels.push(self.builder.extract(four, corner));
                }
                let ty = self.texel_type(call.at(0), 4);
                self.builder.construct(ty, &texels)
            }
        };
        Ok(self.texel_as(gathered, call.result))
    }

    fn gather_at(&mut self, call: Call<'a, '_>, channel: u32, kind: Mask, offset: Option<Value>) -> Result<Value> {
        let mut optional = ImageOperands::default();
        optional.add(kind, offset);
        let (ops, last) = match call.value("compare") {
            Some(compare) => ([Op::ImageDrefGather, Op::ImageSparseDrefGather], compare),
            None => ([Op::ImageGather, Op::ImageSparseGather], self.builder.uint(channel)),
        };
        let operands =
            optional.after([Some(self.sampled_image(call)), call.value("location"), Some(last)].into_iter().flatten());
        let ty = self.texel_type(call.at(0), 4);
        self.read_image(call, ops, ty, &operands)
    }

    /// `component` is 0 for the level that would be read, and 1 for the level before clamping.
    pub(super) fn level_of_detail(&mut self, call: Call<'a, '_>, component: u32) -> Value {
        let (image, pair) = (self.sampled_image(call), self.builder.types.vector(Type::FLOAT, 2));
        let levels = self.builder.emit(Op::ImageQueryLod, pair, &[image, call.last()]);
        self.builder.extract(levels, component)
    }

    fn sampled_image(&mut self, call: Call<'a, '_>) -> Value {
        let Some(sampler) = call.value("s") else { return call.at(0) };
        // A texture marked `vk::combinedImageSampler` brings its own sampler.
        if let Some((Operation::Core(Op::Image), &[combined])) = self.builder.function().definition(call.at(0)) {
            return combined;
        }
        let image = self.builder.type_of(call.at(0));
        let ty = self.builder.types.intern(TypeKind::SampledImage(image));
        self.builder.emit(Op::SampledImage, ty, &[call.at(0), sampler])
    }

    pub(super) fn unless_zero(&self, value: Option<Value>) -> Option<Value> {
        let is_zero = |value: Value| match self.builder.constant_kind(value) {
            Some(ConstantKind::Composite(parts)) => parts.iter().all(|&part| self.builder.as_bits(part) == Some(0)),
            _ => self.builder.as_bits(value) == Some(0),
        };
        value.filter(|&value| !is_zero(value))
    }

    /// Adds the first of `ops`, or the second, its sparse twin, if the call asks for a `status`.
    pub(super) fn read_image(
        &mut self,
        call: Call<'a, '_>,
        [plain, sparse]: [Op; 2],
        ty: Type,
        operands: &[Value],
    ) -> Result<Value> {
        let Some(status) = call.named("status") else { return Ok(self.builder.emit(plain, ty, operands)) };
        let members = vec![Member::new(None, Type::UINT), Member::new(None, ty)];
        let pair = self.builder.types.add_struct(Struct { name: None, members, decorations: Vec::new() });
        let result = self.builder.emit(sparse, pair, operands);
        let code = self.builder.extract(result, 0);
        self.write(status, code)?;
        Ok(self.builder.extract(result, 1))
    }

    /// A vector of what an image's instructions give.
    pub(super) fn texel_type(&mut self, texture: Value, count: u32) -> Type {
        let image = self.builder.types.as_image(self.builder.type_of(texture));
        self.builder.types.vector(image.map_or(Type::FLOAT, |image| image.sampled_type), count)
    }

    /// The leading components of a texel, in the type that the texture was declared with.
    pub(super) fn texel_as(&mut self, texel: Value, ty: Type) -> Value {
        if !self.builder.types.is_vector(ty) {
            let components = self.scalars_of(texel);
            return self.assemble(ty, &mut components.into_iter());
        }
        let leading = self.builder.swizzle(texel, &[0, 1, 2, 3][..self.builder.types.component_count(ty) as usize]);
        self.builder.convert(leading, ty)
    }
}

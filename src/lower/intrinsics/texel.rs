//! Reading and writing single texels, and asking a texture for its size.

use super::Call;
use super::sampling::ImageOperands;
use crate::ir::{ImageType, Operation, Type, TypeKind, Value};
use crate::lower::{Lowerer, Result, codes};
use spirv::{Dim, ImageOperands as Mask, Op, StorageClass};

impl<'a> Lowerer<'a, '_> {
    pub(super) fn load_texel(&mut self, call: Call<'a, '_>) -> Result<Value> {
        let (image, kind) = self.image_of(call.at(0))?;
        let (location, level) = match call.value("locationAndLevel") {
            Some(both) => {
                let last = self.builder.types.component_count(self.builder.type_of(both)) - 1;
                (self.builder.swizzle(both, &[0, 1, 2][..last as usize]), Some(self.builder.extract(both, last)))
            }
            None => (call.value("location").unwrap_or_else(|| self.own_pixel()), call.value("level")),
        };
        let mut optional = ImageOperands::default();
        optional.add(Mask::LOD, has_levels(kind).then(|| level.unwrap_or_else(|| self.builder.uint(0))));
        let location = self.offset_location(location, self.unless_zero(call.value("offset")));
        optional.add(Mask::SAMPLE, kind.is_multisampled.then(|| self.sample_index(call)));
        let ops =
            if kind.is_storage { [Op::ImageRead, Op::ImageSparseRead] } else { [Op::ImageFetch, Op::ImageSparseFetch] };
        let ty = self.texel_type(image, 4);
        let texel = self.read_image(call, ops, ty, &optional.after([image, location]))?;
        Ok(self.texel_as(texel, call.result))
    }

    /// Adding an offset to whole coordinates is exact, and unlike the image operand it need not be a constant.
    fn offset_location(&mut self, location: Value, offset: Option<Value>) -> Value {
        let Some(offset) = offset else { return location };
        let offsets = self.scalars_of(offset);
        let padded = self.assemble(self.builder.type_of(location), &mut offsets.into_iter());
        self.builder.emit_like(Op::IAdd, &[location, padded])
    }

    /// The coordinates of a subpass input are relative to the fragment.
    fn own_pixel(&mut self) -> Value {
        let ty = self.builder.types.vector(Type::INT, 2);
        self.builder.zero(ty)
    }

    fn sample_index(&mut self, call: Call<'a, '_>) -> Value {
        call.value("sampleIndex").unwrap_or_else(|| self.builder.uint(0))
    }

    pub(super) fn store_texel(&mut self, call: Call<'a, '_>) -> Value {
        let (image, value) = (call.at(0), call.last());
        let is_multisampled =
            self.builder.types.as_image(self.builder.type_of(image)).is_some_and(|it| it.is_multisampled);
        // The image's format may have more channels than the source's type, and each must be given.
        let ty = self.texel_type(image, 4);
        let texel = if self.builder.types.component_count(self.builder.type_of(value)) == 4 {
            self.builder.convert(value, ty)
        } else {
            let components = self.scalars_of(value);
            self.assemble(ty, &mut components.into_iter())
        };
        let mut optional = ImageOperands::default();
        optional.add(Mask::SAMPLE, is_multisampled.then(|| self.sample_index(call)));
        self.builder.emit_void(Op::ImageWrite, &optional.after([image, call.at(1), texel]));
        Value::VOID
    }

    pub(super) fn texel_pointer(&mut self, call: Call<'a, '_>) -> Result<Value> {
        let (image, kind) = self.image_of(call.at(0))?;
        if call.result != kind.sampled_type {
            let message =
                format!("an atomic operation needs texels of one 32- or 64-bit channel, not of `{}`", call.result_ty());
            return Err(self.error(codes::INTRINSIC, message));
        }
        let image_type = self.builder.type_of(image);
        let variable_type = self.builder.types.pointer(image_type, StorageClass::UniformConstant);
        let (variable, sample) =
            (self.builder.emit(Operation::AddressOf, variable_type, &[image]), self.sample_index(call));
        let ty = self.builder.types.pointer(kind.sampled_type, StorageClass::Image);
        Ok(self.builder.emit(Op::ImageTexelPointer, ty, &[variable, call.at(1), sample]))
    }

    pub(super) fn texture_dimensions(&mut self, call: Call<'a, '_>) -> Result<Value> {
        let (image, kind) = self.image_of(call.at(0))?;
        let level = call.value("level");
        let outputs = &call.arguments[1 + usize::from(level.is_some())..];
        let extent_count = outputs.len() - usize::from(level.is_some() || kind.is_multisampled);
        let ty = self.builder.types.vector(Type::UINT, extent_count as u32);
        let size = if has_levels(kind) {
            let level = level.unwrap_or_else(|| self.builder.uint(0));
            self.builder.emit(Op::ImageQuerySizeLod, ty, &[image, level])
        } else {
            self.builder.emit(Op::ImageQuerySize, ty, &[image])
        };
        let mut numbers = self.scalars_of(size);
        numbers.push(match level {
            _ if kind.is_multisampled => self.sample_count(image),
            Some(_) if has_levels(kind) => self.builder.emit(Op::ImageQueryLevels, Type::UINT, &[image]),
            _ => self.builder.uint(1),
        });
        for (output, number) in outputs.iter().zip(numbers) {
            let ty = self.ty(output.ty)?;
            let number = self.builder.convert(number, ty);
            self.write(output, number)?;
        }
        Ok(Value::VOID)
    }

    pub(super) fn sample_count(&mut self, texture: Value) -> Value {
        let image = self.without_sampler(texture);
        self.builder.emit(Op::ImageQuerySamples, Type::UINT, &[image])
    }

    fn image_of(&mut self, texture: Value) -> Result<(Value, ImageType)> {
        let kind =
            self.builder.types.as_image(self.builder.type_of(texture)).ok_or_else(|| self.internal("no texture"))?;
        Ok((self.without_sampler(texture), kind))
    }

    fn without_sampler(&mut self, texture: Value) -> Value {
        match self.builder.types[self.builder.type_of(texture)] {
            TypeKind::SampledImage(image) => self.builder.emit(Op::Image, image, &[texture]),
            _ => texture,
        }
    }
}

fn has_levels(image: ImageType) -> bool {
    !image.is_storage && !image.is_multisampled && image.dim != Dim::DimBuffer
}

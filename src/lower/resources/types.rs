//! The IR types of the library's built-in types.

use crate::interface::{DescriptorKind, image_format, named_layout, texture_shape};
use crate::ir::{Decoration, ImageType, Member, Struct, Type, TypeKind, Value};
use crate::library::{Access, BuiltinType, TextureKind, TextureShape};
use crate::lower::{Lowerer, Result, codes};
use crate::options::MatrixOrder;
use crate::types::{AddressSpace, Scalar, ScalarClass, Ty, TyKind};
use spirv::{Dim, ImageFormat, Op, StorageClass};

impl<'a> Lowerer<'a, '_> {
    /// The type of a built-in type's values; `None` for one that is an ordinary struct.
    pub(in crate::lower) fn builtin_type(&mut self, ty: Ty<'a>) -> Result<Option<Type>> {
        let Some((builtin, arguments)) = ty.builtin() else { return Ok(None) };
        Ok(Some(match builtin {
            BuiltinType::Texture => self.texture_type(ty, None)?,
            BuiltinType::Sampler => self.builder.types.intern(TypeKind::Sampler),
            BuiltinType::AccelerationStructure => self.builder.types.other(Op::TypeAccelerationStructureKHR, &[]),
            BuiltinType::RayQuery => self.builder.types.other(Op::TypeRayQueryKHR, &[]),
            BuiltinType::HitObject if self.reorders_portably() => self.builder.types.other(Op::TypeHitObjectEXT, &[]),
            BuiltinType::HitObject => self.builder.types.other(Op::TypeHitObjectNV, &[]),
            BuiltinType::BufferPointer => self.ty(self.checker.types.pointer(arguments[0], AddressSpace::Device))?,
            BuiltinType::CooperativeMatrix | BuiltinType::CooperativeVector => {
                self.cooperative_type(builtin, arguments)?
            }
            BuiltinType::SpirvType => {
                self.checker.aliases_of(ty).into_iter().try_for_each(|alias| self.require_in_module(alias))?;
                self.spirv_type(arguments)?
            }
            BuiltinType::DefinedType => self.defined_type(arguments[0])?,
            BuiltinType::TensorLayout | BuiltinType::TensorView => self.tensor_type(builtin, arguments)?,
            _ if builtin.is_parameter_group() => self.ty(arguments[0])?,
            _ if builtin.is_transparent() => {
                let wrapped = self.checker.fields(ty)[0].ty;
                self.ty(wrapped)?
            }
            _ if builtin.is_resource() => self.buffer_type(ty, self.options.matrix_order)?,
            _ => return Ok(None),
        }))
    }

    /// An image or a sampled image, in `format` if that overrides the one that its type implies.
    pub(super) fn texture_type(&mut self, ty: Ty<'a>, format: Option<ImageFormat>) -> Result<Type> {
        let (texel, shape) = texture_shape(ty).ok_or_else(|| self.internal("a texture has no shape"))?;
        let Some((scalar, _)) = texel.as_numeric().filter(|&(scalar, size)| size.count() <= 4 && scalar != Scalar::F64)
        else {
            return Err(self.error(codes::INTRINSIC, format!("Vulkan has no texels of `{texel}`")));
        };
        let class = if scalar == Scalar::Bool { ScalarClass::Unsigned } else { scalar.class() };
        let image = ImageType {
            sampled_type: self.scalar_type(Scalar::of(class, scalar.bits().max(32))),
            dim: dimensionality(shape),
            depth: 2,
            is_arrayed: shape.is_arrayed,
            is_multisampled: shape.is_multisampled(),
            is_storage: shape.access != Access::Read || shape.is_subpass(),
            format: format.unwrap_or_else(|| image_format(texel, shape, self.options, self.interface.rules)),
        };
        let image = self.builder.types.intern(TypeKind::Image(image));
        Ok(if shape.is_combined { self.builder.types.intern(TypeKind::SampledImage(image)) } else { image })
    }

    pub(super) fn buffer_type(&mut self, ty: Ty<'a>, order: MatrixOrder) -> Result<Type> {
        let (builtin, arguments) = ty.builtin().ok_or_else(|| self.internal("no buffer"))?;
        let element = arguments
            .first()
            .copied()
            .filter(|_| builtin.is_structured_buffer())
            .unwrap_or_else(|| self.checker.types.scalar(Scalar::U32));
        let rule = named_layout(arguments).unwrap_or(self.interface.rules.storage_layout);
        self.expect_only_data(element)?;
        let mut elements = Member::new(None, self.laid_out_array(element, None, rule, order)?);
        elements.decorations = self.member_decorations(element, 0, rule, order);
        if matches!(builtin, BuiltinType::StructuredBuffer | BuiltinType::ByteAddressBuffer) {
            elements.decorations.push(Decoration::flag(spirv::Decoration::NonWritable));
        }
        let kind = ty.declaration().map_or("", |reference| reference.decl.name.as_str());
        let name = match (self.interface.rules.has_prefixed_names, arguments.is_empty()) {
            (true, true) => format!("type.{kind}"),
            (true, false) => format!("type.{kind}.{element}"),
            (false, _) => kind.to_owned(),
        };
        let block = self.add_block(&name, vec![elements]);
        let buffer = self.builder.types.pointer(block, StorageClass::StorageBuffer);
        if !builtin.has_counter() || !self.has_counters() {
            return Ok(buffer);
        }
        let counter = self.plain_block("type.ACSBuffer.counter", Type::INT);
        let counter = self.builder.types.pointer(counter, StorageClass::StorageBuffer);
        let members = vec![Member::new(None, buffer), Member::new(None, counter)];
        Ok(self.builder.types.add_struct(Struct { name: None, members, decorations: Vec::new() }))
    }

    fn has_counters(&self) -> bool {
        let mut descriptors = self.interface.descriptors.iter();
        self.interface.heaps.counters.is_some() || descriptors.any(|it| matches!(it.kind, DescriptorKind::Counter))
    }

    /// The block whose only member has the laid-out type `contents`.
    pub(super) fn plain_block(&mut self, name: &str, contents: Type) -> Type {
        if let Some(&known) = self.resources.plain_blocks.get(&contents) {
            return known;
        }
        let decorations = vec![self.builder.decoration(spirv::Decoration::Offset, 0)];
        let block = self.add_block(name, vec![Member { name: None, ty: contents, decorations }]);
        self.resources.plain_blocks.insert(contents, block);
        block
    }

    /// `vk::SpirvType`. What the IR has a kind for gets that kind, since a module declares each type once.
    fn spirv_type(&mut self, arguments: &[Ty<'a>]) -> Result<Type> {
        let opcode = arguments[0].as_int().unwrap_or(0) as u32;
        let listed = if let TyKind::Pack(listed) = arguments[3].kind() { listed } else { &arguments[3..] };
        let operands: Box<[Value]> = listed.iter().map(|&operand| self.type_operand(operand)).collect::<Result<_>>()?;
        let is_address = opcode == Op::TypePointer as u32
            && operands.first().and_then(|&storage| self.builder.as_word(storage))
                == Some(StorageClass::PhysicalStorageBuffer as u32);
        match listed {
            &[_, target] if is_address => self.ty(self.checker.types.pointer(target, AddressSpace::Device)),
            _ => Ok(self.any_type(opcode, &operands)),
        }
    }

    fn type_operand(&mut self, operand: Ty<'a>) -> Result<Value> {
        let arguments_of = |ty: Ty<'a>, name: &str| {
            ty.declaration().filter(|it| it.decl.is_library() && it.decl.name.as_str() == name).map(|it| it.arguments)
        };
        let constant = |ty| arguments_of(ty, "integral_constant").and_then(|it| Some((it[0], it[1].as_int()?)));
        if let Some(&[inner]) = arguments_of(operand, "Literal") {
            let (_, value) = constant(inner)
                .ok_or_else(|| self.error(codes::ASSEMBLY, "`vk::Literal` takes a `vk::integral_constant`"))?;
            return Ok(self.builder.word(value as u32));
        }
        Ok(match constant(operand) {
            Some((ty, value)) => self.ty(ty).map(|ty| self.builder.bits(ty, value as u64))?,
            None => self.ty(operand)?.into(),
        })
    }

    fn tensor_type(&mut self, builtin: BuiltinType, arguments: &[Ty<'a>]) -> Result<Type> {
        let mut operands: Vec<_> = arguments.iter().map(|&argument| self.length(argument)).collect::<Result<_>>()?;
        if builtin == BuiltinType::TensorLayout {
            return Ok(self.builder.types.other(Op::TypeTensorLayoutNV, &operands));
        }
        operands[1] = self.builder.boolean(arguments[1].as_int() != Some(0));
        operands.truncate(2 + arguments[0].as_int().unwrap_or(0) as usize);
        Ok(self.builder.types.other(Op::TypeTensorViewNV, &operands))
    }

    /// Whether hit objects are those of `SPV_EXT_shader_invocation_reorder`, and not NVIDIA's.
    pub(in crate::lower) fn reorders_portably(&self) -> bool {
        self.options.has_capability("spvShaderInvocationReorderEXT")
            && !self.options.has_capability("spvShaderInvocationReorderNV")
    }

    fn cooperative_type(&mut self, builtin: BuiltinType, arguments: &[Ty<'a>]) -> Result<Type> {
        let mut operands = vec![self.ty(arguments[0])?.into()];
        for &argument in &arguments[1..] {
            operands.push(self.length(argument)?);
        }
        let is_matrix = builtin == BuiltinType::CooperativeMatrix;
        Ok(self
            .builder
            .types
            .other(if is_matrix { Op::TypeCooperativeMatrixKHR } else { Op::TypeCooperativeVectorNV }, &operands))
    }
}

fn dimensionality(shape: TextureShape) -> Dim {
    match (shape.kind, shape.dimensions) {
        (TextureKind::Cube, _) => Dim::DimCube,
        (TextureKind::Buffer, _) => Dim::DimBuffer,
        (TextureKind::Subpass | TextureKind::MultisampledSubpass, _) => Dim::DimSubpassData,
        (_, 1) => Dim::Dim1D,
        (_, 2) => Dim::Dim2D,
        _ => Dim::Dim3D,
    }
}

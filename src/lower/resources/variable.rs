//! Makes the module's variable for a descriptor, the first time that code names it.

use crate::diagnostics::Diagnostic;
use crate::interface::{BlockClass, Count, Descriptor, DescriptorId, DescriptorKind, texture_shape};
use crate::ir::{Decoration, GlobalId, Type, TypeKind};
use crate::library::{Access, BuiltinType};
use crate::lower::{Lowerer, Result, codes};
use crate::options::Slot;
use crate::types::Ty;
use spirv::{Decoration as Kind, Dim, StorageClass};

impl<'a> Lowerer<'a, '_> {
    /// Makes every descriptor's variable, where the options keep unused ones.
    pub(in crate::lower) fn preserve_descriptors(&mut self) -> Result<()> {
        for id in self.interface.descriptor_ids().filter(|_| self.options.preserve_bindings) {
            self.locate(self.interface.descriptor(id).span);
            let variable = self.descriptor_variable(id)?;
            self.builder.globals[variable].is_preserved = true;
        }
        Ok(())
    }

    pub(super) fn descriptor_variable(&mut self, id: DescriptorId) -> Result<GlobalId> {
        if let Some(&known) = self.resources.variables.get(&id) {
            return Ok(known);
        }
        let descriptor = self.interface.descriptor(id);
        let (element, storage) = self.descriptor_element(descriptor)?;
        let ty = match descriptor.count {
            Count::One => element,
            Count::Fixed(count) => self.builder.array_type(element, count.max(1)),
            Count::Specialized(length) => {
                let length = self.length(length)?;
                self.builder.types.array(element, Some(length), None)
            }
            Count::Unbounded => self.builder.types.array(element, None, None),
        };
        let variable = self.builder.add_global(&descriptor.name, ty, storage, descriptor.span);
        self.resources.variables.insert(id, variable);
        if self.interface.rules.declares_named_descriptors
            && descriptor.slot.is_some()
            && self.needs_no_feature(ty, storage)
        {
            self.builder.declared.push(variable.into());
        }
        let decorations = self.descriptor_decorations(descriptor)?;
        let global = &mut self.builder.globals[variable];
        global.decorations = decorations;
        global.is_read_only = match &descriptor.kind {
            &DescriptorKind::Resource(ty) => is_read_only(ty),
            DescriptorKind::Block(block) => block.class != BlockClass::WritableStorage,
            DescriptorKind::Counter => false,
        };
        Ok(variable)
    }

    /// Whether every device can declare a descriptor of this type.
    fn needs_no_feature(&self, ty: Type, storage: StorageClass) -> bool {
        let types = &self.builder.types;
        let is_optional = |part: Type| match types[part] {
            _ if let Some(image) = types.as_image(part) => {
                image.is_storage || image.dim != Dim::Dim2D || types.width(image.sampled_type) != 32
            }
            TypeKind::Int { width, .. } | TypeKind::Float { width } => width != 32,
            TypeKind::Pointer { .. } | TypeKind::Other { .. } => true,
            _ => false,
        };
        let has_narrow_or_wide = |part: Type| is_optional(types.scalar(part));
        !matches!(types[ty], TypeKind::Array { length: None, .. })
            && !types.holds(ty, &has_narrow_or_wide)
            && self.standard_alignment(ty, if storage == StorageClass::Uniform { 16 } else { 1 }).is_some()
    }

    /// The alignment that Vulkan's standard layouts give a type, unless its parts need the scalar layout.
    fn standard_alignment(&self, ty: Type, of_aggregates: u32) -> Option<u32> {
        let types = &self.builder.types;
        if let Some(definition) = types.as_struct(ty) {
            return definition.members.iter().try_fold(of_aggregates, |widest, member| {
                let alignment = self.standard_alignment(member.ty, of_aggregates)?;
                let number = |kind| member.decorations.iter().find(|it| it.is(kind))?.operands[0].as_literal();
                let (offset, stride) = (number(Kind::Offset).unwrap_or(0), number(Kind::MatrixStride).unwrap_or(0));
                let size = types.component_count(member.ty) * u32::from(types.width(member.ty) / 8);
                let fits_register = types.is_vector(member.ty) && offset % 16 + size <= 16;
                let is_aligned = (fits_register || offset % alignment == 0) && stride % alignment == 0;
                is_aligned.then_some(widest.max(alignment))
            });
        }
        match types[ty] {
            TypeKind::Array { element, stride, .. } => {
                let alignment = self.standard_alignment(element, of_aggregates)?.max(of_aggregates);
                (stride.unwrap_or(0) % alignment == 0).then_some(alignment)
            }
            TypeKind::Matrix { .. } => Some(16),
            _ => Some(types.component_count(ty).next_power_of_two() * u32::from(types.width(ty) / 8).max(1)),
        }
    }

    fn descriptor_element(&mut self, descriptor: &Descriptor<'a>) -> Result<(Type, StorageClass)> {
        Ok(match &descriptor.kind {
            &DescriptorKind::Resource(ty) => {
                let value = match (descriptor.format, descriptor.matrix_order) {
                    (Some(_), _) => self.texture_type(ty, descriptor.format)?,
                    (_, Some(order)) if texture_shape(ty).is_none() => self.buffer_type(ty, order)?,
                    _ => self.ty(ty)?,
                };
                let (element, storage) = self.resource_element(value);
                if storage == StorageClass::UniformConstant && !self.builder.types.is_handle(element) {
                    let message =
                        format!("`{ty}` is no image, sampler or acceleration structure, so it cannot be a descriptor");
                    return Err(Diagnostic::new(codes::ASSEMBLY, descriptor.span, message));
                }
                let is_joined = descriptor.is_combined && matches!(self.builder.types[element], TypeKind::Image(_));
                (if is_joined { self.builder.types.intern(TypeKind::SampledImage(element)) } else { element }, storage)
            }
            DescriptorKind::Block(block) => (self.block_type(block)?, block.class.storage()),
            DescriptorKind::Counter => {
                (self.plain_block("type.ACSBuffer.counter", Type::INT), StorageClass::StorageBuffer)
            }
        })
    }

    /// What the variable holds of a resource whose values have this type, and its storage class.
    pub(super) fn resource_element(&self, value: Type) -> (Type, StorageClass) {
        let buffer =
            if self.builder.types.as_struct(value).is_some() { self.builder.part_type(value, 0) } else { value };
        self.builder.types.as_pointer(buffer).unwrap_or((value, StorageClass::UniformConstant))
    }

    fn descriptor_decorations(&mut self, descriptor: &Descriptor<'a>) -> Result<Vec<Decoration>> {
        let mut decorations = descriptor.slot.map_or(Vec::new(), |slot| self.slot_decorations(slot));
        decorations
            .extend(descriptor.attachment.map(|index| self.builder.decoration(Kind::InputAttachmentIndex, index)));
        let texel = if let DescriptorKind::Resource(ty) = descriptor.kind { texture_shape(ty) } else { None };
        let is_relaxed = texel.and_then(|(texel, _)| texel.as_numeric()).is_some_and(|(scalar, _)| scalar.is_relaxed());
        let flags = [
            (Kind::Coherent, descriptor.has_modifier("globallycoherent") || descriptor.has_modifier("coherent")),
            (Kind::Volatile, descriptor.has_modifier("volatile") && !self.interface.rules.has_prefixed_names),
            (Kind::NonWritable, descriptor.has_modifier("readonly")),
            (
                Kind::NonReadable,
                descriptor.has_modifier("writeonly") || texel.is_some_and(|(_, it)| it.access == Access::Write),
            ),
            (Kind::RelaxedPrecision, is_relaxed),
        ];
        decorations.extend(flags.into_iter().filter(|&(_, is_set)| is_set).map(|(kind, _)| Decoration::flag(kind)));
        if let Some(decl) = descriptor.decl {
            decorations.extend(self.requested_decorations(decl, decl.modifiers())?);
        }
        if self.options.reflection_decorations {
            self.add_reflection_decorations(descriptor, &mut decorations)?;
        }
        Ok(decorations)
    }

    fn add_reflection_decorations(
        &mut self,
        descriptor: &Descriptor<'a>,
        decorations: &mut Vec<Decoration>,
    ) -> Result<()> {
        if let Some(counter) = descriptor.counter {
            decorations.push(Decoration::new(Kind::CounterBuffer, &[self.descriptor_variable(counter)?.into()]));
        }
        let user_type = match &descriptor.kind {
            &DescriptorKind::Resource(ty) => match (texture_shape(ty), ty.declaration()) {
                (Some((texel, shape)), _) => format!("{}:<{texel}>", shape.to_string().to_lowercase()),
                (_, Some(buffer)) => {
                    let element = buffer.arguments.first().map_or(String::new(), |element| format!(":<{element}>"));
                    buffer.decl.name.as_str().to_lowercase() + &element
                }
                _ => return Ok(()),
            },
            DescriptorKind::Block(block) if block.class == BlockClass::Uniform => "cbuffer".to_owned(),
            DescriptorKind::Block(block) if block.class == BlockClass::Storage => "tbuffer".to_owned(),
            _ => return Ok(()),
        };
        decorations.push(Decoration::new(Kind::UserTypeGOOGLE, &[self.builder.add_text(&user_type).into()]));
        Ok(())
    }

    pub(super) fn slot_decorations(&mut self, slot: Slot) -> Vec<Decoration> {
        vec![
            self.builder.decoration(Kind::DescriptorSet, slot.set),
            self.builder.decoration(Kind::Binding, slot.binding),
        ]
    }
}

/// Whether the variable of a resource never changes. That of a writable image holds only its handle.
pub(super) fn is_read_only(ty: Ty<'_>) -> bool {
    use BuiltinType::{OrderedByteAddressBuffer, RwByteAddressBuffer, StorageBlock};
    ty.builtin().is_some_and(|(builtin, _)| {
        !builtin.has_counter() && !matches!(builtin, RwByteAddressBuffer | OrderedByteAddressBuffer | StorageBlock)
    })
}

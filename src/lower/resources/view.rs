//! Sees a descriptor as a resource of a type that its declaration does not give it.

use crate::interface::{Block, BlockClass, named_layout, texture_shape};
use crate::ir::{Operation, Type, Value};
use crate::library::{Access, BuiltinType, TextureKind};
use crate::lower::{Lowerer, Result, codes};
use crate::types::Ty;
use spirv::StorageClass;

/// What a descriptor's variable holds, and its storage class.
pub(in crate::lower) type Element = (Type, StorageClass);

impl<'a> Lowerer<'a, '_> {
    /// The resource of type `ty`, with no counter, in the descriptor whose pointer `find` gives.
    pub(in crate::lower) fn resource_in(
        &mut self,
        ty: Ty<'a>,
        find: impl FnOnce(&mut Self, Element) -> Result<Value>,
    ) -> Result<Value> {
        let lowered = self.ty(ty)?;
        match ty.builtin() {
            Some((BuiltinType::ParameterBlock, _)) | None => {
                Err(self.error(codes::INTRINSIC, format!("`{ty}` is not one descriptor")))
            }
            Some((builtin, arguments)) if builtin.is_parameter_group() => {
                let class = BlockClass::of(builtin);
                let (block, is_wrapper) = self.group_block(ty, class, arguments)?;
                let pointer = find(self, (block, class.storage()))?;
                let pointer = if is_wrapper { self.builder.access_part(pointer, 0) } else { pointer };
                Ok(self.builder.load_as(pointer, lowered))
            }
            Some(_) => {
                let pointer = find(self, self.resource_element(lowered))?;
                Ok(self.resource_at(pointer, None, lowered))
            }
        }
    }

    /// The block of a constant buffer, and whether it only wraps the contents.
    fn group_block(&mut self, ty: Ty<'a>, class: BlockClass, arguments: &[Ty<'a>]) -> Result<(Type, bool)> {
        self.expect_only_data(arguments[0])?;
        let rule = named_layout(arguments).unwrap_or(class.rule(self.interface.rules));
        let block = Block::around(self.checker, &mut self.resources.layouts, arguments[0], class, rule, None);
        let lowered = match self.resources.group_blocks.get(&ty) {
            Some(&known) => known,
            None => self.block_type(&block)?,
        };
        self.resources.group_blocks.insert(ty, lowered);
        Ok((lowered, block.is_wrapper))
    }

    pub(in crate::lower) fn view(&mut self, descriptor: Value, (element, storage): Element) -> Value {
        let ty = self.builder.types.pointer(element, storage);
        self.builder.emit(Operation::View, ty, &[descriptor])
    }

    /// The pointer to the same byte-address buffer as a block of an array of `element`.
    pub(in crate::lower) fn buffer_view(&mut self, buffer: Value, element: Type) -> Value {
        let stride = self.builder.types.component_count(element) * u32::from(self.builder.types.width(element) / 8);
        let elements = self.builder.types.array(element, None, Some(stride));
        let block = self.plain_block("type.ByteAddressBuffer.view", elements);
        self.view(buffer, (block, StorageClass::StorageBuffer))
    }
}

/// The values of the library's `DescriptorKind` and `DescriptorAccess` for a resource.
pub(in crate::lower) fn descriptor_class(ty: Ty<'_>) -> (u64, u64) {
    use BuiltinType::*;
    let (kind, access) = match (texture_shape(ty), ty.builtin().map(|(builtin, _)| builtin)) {
        (Some((_, shape)), _) if shape.kind == TextureKind::Buffer => {
            (if shape.access == Access::Read { 7 } else { 8 }, shape.access)
        }
        (Some((_, shape)), _) => (if shape.is_combined { 2 } else { 1 }, shape.access),
        (_, Some(ConstantBuffer)) => (3, Access::Read),
        (_, Some(StructuredBuffer | ByteAddressBuffer | TextureBuffer)) => (4, Access::Read),
        (_, Some(OrderedStructuredBuffer | OrderedByteAddressBuffer)) => (4, Access::RasterizerOrdered),
        (_, Some(Sampler)) => (5, Access::Read),
        (_, Some(AccelerationStructure)) => (6, Access::Read),
        _ => (4, Access::ReadWrite),
    };
    let order = [Access::Read, Access::ReadWrite, Access::Write, Access::RasterizerOrdered];
    (kind, order.iter().take_while(|&&other| other != access).count() as u64)
}

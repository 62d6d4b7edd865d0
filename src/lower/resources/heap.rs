//! Variables that view one binding in several types: descriptor heaps, and byte-address buffers of wide words.

use super::variable::is_read_only;
use crate::interface::{Block, BlockClass, named_layout, texture_shape};
use crate::ir::{Operation, Type, TypeKind, Value};
use crate::library::{Access, BuiltinType, TextureKind};
use crate::lower::{Lowerer, Result};
use crate::options::Slot;
use crate::source::Span;
use crate::types::Ty;
use spirv::{Op, StorageClass};

impl<'a> Lowerer<'a, '_> {
    /// The resource of type `ty` that a heap's index or a descriptor handle chooses.
    pub(in crate::lower) fn resource_from_heap(
        &mut self,
        ty: Ty<'a>,
        handle: Value,
        is_by_type: bool,
    ) -> Result<Value> {
        if self.options.bindings.native_heaps || self.options.has_capability("spvDescriptorHeapEXT") {
            return Err(self.unsupported("the heaps of `SPV_EXT_descriptor_heap`"));
        }
        let (builtin, arguments) = ty.builtin().ok_or_else(|| self.unsupported(format_args!("`{ty}` from a heap")))?;
        let (lowered, heaps) = (self.ty(ty)?, self.interface.heaps);
        if builtin == BuiltinType::AccelerationStructure && self.builder.types.is_vector(self.builder.type_of(handle)) {
            return Ok(self.builder.emit(Op::ConvertUToAccelerationStructureKHR, lowered, &[handle]));
        }
        let index = self.builder.extract(handle, 0);
        let (name, slot) = match builtin {
            BuiltinType::Sampler => ("SamplerDescriptorHeap", heaps.samplers),
            _ if texture_shape(ty).is_some_and(|(_, shape)| shape.is_combined) => {
                ("ResourceDescriptorHeap", heaps.combined)
            }
            _ => ("ResourceDescriptorHeap", heaps.resources),
        };
        let slot = slot.ok_or_else(|| self.internal("a heap has no binding"))?;
        let slot = if is_by_type { Slot { binding: descriptor_type(ty), ..slot } } else { slot };
        if builtin.is_parameter_group() {
            let (block, storage, is_wrapper) = self.group_block(ty, builtin, arguments)?;
            let pointer = self.heap_element(name, slot, (block, storage), true, index);
            let pointer = if is_wrapper { self.builder.access_part(pointer, 0) } else { pointer };
            return Ok(self.builder.load_as(pointer, lowered));
        }
        let element = self.resource_element(lowered);
        let pointer = self.heap_element(name, slot, element, is_read_only(ty), index);
        let counter = heaps.counters.filter(|_| builtin.has_counter()).map(|slot| {
            let block = self.plain_block("type.ACSBuffer.counter", Type::INT);
            self.heap_element(
                "counter.var.ResourceDescriptorHeap",
                slot,
                (block, StorageClass::StorageBuffer),
                false,
                index,
            )
        });
        Ok(self.resource_at(pointer, counter, lowered))
    }

    fn group_block(
        &mut self,
        ty: Ty<'a>,
        builtin: BuiltinType,
        arguments: &[Ty<'a>],
    ) -> Result<(Type, StorageClass, bool)> {
        self.expect_only_data(arguments[0])?;
        let (class, storage) = match builtin {
            BuiltinType::TextureBuffer => (BlockClass::Storage, StorageClass::StorageBuffer),
            _ => (BlockClass::Uniform, StorageClass::Uniform),
        };
        let rule = named_layout(arguments).unwrap_or(class.rule(self.interface.rules));
        let block = Block::around(self.checker, &mut self.resources.layouts, arguments[0], class, rule);
        let lowered = match self.resources.group_blocks.get(&ty) {
            Some(&known) => known,
            None => self.block_type(&block)?,
        };
        self.resources.group_blocks.insert(ty, lowered);
        Ok((lowered, storage, block.is_wrapper))
    }

    fn heap_element(
        &mut self,
        name: &str,
        slot: Slot,
        (element, storage): (Type, StorageClass),
        is_read_only: bool,
        index: Value,
    ) -> Value {
        let array = self.builder.types.array(element, None, None);
        let heap = self.alias(name, slot, array, storage);
        self.builder.globals[heap].is_read_only = is_read_only;
        self.builder.globals[heap].is_preserved = self.options.preserve_bindings;
        self.builder.access(heap.into(), index)
    }

    fn alias(&mut self, name: &str, slot: Slot, ty: Type, storage: StorageClass) -> crate::ir::GlobalId {
        if let Some(&known) = self.resources.aliases.get(&(slot, ty)) {
            return known;
        }
        let variable = self.builder.add_global(name, ty, storage, Span::NONE);
        self.builder.globals[variable].decorations = self.slot_decorations(slot);
        self.resources.aliases.insert((slot, ty), variable);
        variable
    }

    /// The pointer to the same buffer as a block of an array of `element`.
    pub(in crate::lower) fn buffer_view(&mut self, buffer: Value, element: Type) -> Result<Value> {
        let (root, index) = match self.builder.function().definition(buffer) {
            Some((Operation::Core(Op::AccessChain), &[array, index])) => (array, Some(index)),
            _ => (buffer, None),
        };
        let number = |kind| {
            let decoration = self.builder.globals[root.as_global()?].decorations.iter().find(|it| it.is(kind))?;
            self.builder.as_word(*decoration.operands.first()?)
        };
        let (Some(set), Some(binding)) = (number(spirv::Decoration::DescriptorSet), number(spirv::Decoration::Binding))
        else {
            return Err(self.unsupported("an atomic of this type on a byte-address buffer that is no global variable"));
        };
        let stride = self.builder.types.component_count(element) * u32::from(self.builder.types.width(element) / 8);
        let elements = self.builder.types.array(element, None, Some(stride));
        let mut ty = self.plain_block("type.ByteAddressBuffer.view", elements);
        if let TypeKind::Array { length, .. } = self.builder.types[self.builder.pointee(root)] {
            ty = self.builder.types.array(ty, length, None);
        }
        let view = self.alias("", Slot { set, binding }, ty, StorageClass::StorageBuffer);
        for variable in root.as_global().into_iter().chain([view]) {
            if !self.builder.globals[variable].has(spirv::Decoration::Aliased) {
                self.builder.globals[variable]
                    .decorations
                    .push(crate::ir::Decoration::flag(spirv::Decoration::Aliased));
            }
        }
        Ok(index.map_or(view.into(), |index| self.builder.access(view.into(), index)))
    }
}

/// The number of the `VkDescriptorType` that holds a resource.
fn descriptor_type(ty: Ty<'_>) -> u32 {
    match (texture_shape(ty), ty.builtin()) {
        (Some((_, shape)), _) if shape.is_combined => 1,
        (Some((_, shape)), _) => {
            2 + 2 * u32::from(shape.kind == TextureKind::Buffer) + u32::from(shape.access != Access::Read)
        }
        (_, Some((BuiltinType::Sampler, _))) => 0,
        (_, Some((BuiltinType::ConstantBuffer, _))) => 6,
        _ => 7,
    }
}

//! Takes resources from descriptor heaps. Each type of resource sees a heap as an unbounded array of its own.

use super::variable::is_read_only;
use super::view::Element;
use crate::check::Function;
use crate::interface::{is_from_sampler_heap, texture_shape};
use crate::ir::{Decoration, GlobalId, Type, TypeKind, Value};
use crate::library::{Access, BuiltinType, TextureKind};
use crate::lower::{Lowerer, Result};
use crate::options::Slot;
use crate::source::Span;
use crate::syntax::ast::Modifiers;
use crate::types::Ty;
use spirv::{BuiltIn, Decoration as Kind, Op, StorageClass};

impl<'a> Lowerer<'a, '_> {
    /// The resource that a heap's index or a descriptor handle chooses.
    pub(in crate::lower) fn resource_from_heap(
        &mut self,
        function: &Function<'a>,
        handle: Value,
        is_by_type: bool,
    ) -> Result<Value> {
        let ty = function.signature.result;
        let (lowered, heaps) = (self.ty(ty)?, self.interface.heaps);
        if let Some(resource) = self.resource_without_slot(ty, lowered, handle) {
            return Ok(resource);
        }
        let slot = match self.builder.types[lowered] {
            _ if is_from_sampler_heap(function) => heaps.samplers,
            TypeKind::SampledImage(_) => heaps.combined,
            _ => heaps.resources,
        };
        let slot = slot.map(|slot| if is_by_type { Slot { binding: descriptor_type(ty), ..slot } } else { slot });
        let (index, is_coherent) = (self.builder.extract(handle, 0), self.is_called_coherent(ty));
        let resource = self.resource_in(ty, |this, element| {
            let heap = this.heap(slot, element, is_read_only(ty));
            if is_coherent && !this.builder.globals[heap].has(Kind::Coherent) {
                this.builder.globals[heap].decorations.push(Decoration::flag(Kind::Coherent));
            }
            Ok(this.builder.access(heap.into(), index))
        })?;
        let Some(slot) = heaps.counters.filter(|_| ty.builtin().is_some_and(|(builtin, _)| builtin.has_counter()))
        else {
            return Ok(resource);
        };
        if self.options.bindings.native_heaps {
            return Err(self.unsupported("the counter of a buffer from a heap of `SPV_EXT_descriptor_heap`"));
        }
        let block = self.plain_block("type.ACSBuffer.counter", Type::INT);
        let counters = self.heap(Some(slot), (block, StorageClass::StorageBuffer), false);
        self.builder.globals[counters].name = Some(self.builder.add_text("counter.var.ResourceDescriptorHeap"));
        let counter = self.builder.access(counters.into(), index);
        Ok(self.builder.insert(resource, 1, counter))
    }

    /// A resource that is made from its handle's bits, or from what a native heap holds in place of one descriptor.
    fn resource_without_slot(&mut self, ty: Ty<'a>, lowered: Type, handle: Value) -> Option<Value> {
        let is_scene = matches!(ty.builtin(), Some((BuiltinType::AccelerationStructure, _)));
        let is_handle = self.builder.types.is_vector(self.builder.type_of(handle));
        let (is_native, address) = (self.options.bindings.native_heaps, self.builder.types.int(64, false));
        let converts_textures = is_handle && self.options.has_capability("spvBindlessTextureNV");
        let (op, operands) = match self.builder.types[lowered] {
            _ if is_scene && is_native => {
                (Op::ConvertUToAccelerationStructureKHR, vec![self.load_native(address, handle, 0)])
            }
            _ if is_scene && is_handle => (Op::ConvertUToAccelerationStructureKHR, vec![handle]),
            TypeKind::SampledImage(image) if is_native && is_handle => {
                let sampler = self.builder.types.intern(TypeKind::Sampler);
                (Op::SampledImage, vec![self.load_native(image, handle, 0), self.load_native(sampler, handle, 1)])
            }
            TypeKind::Image(_) if converts_textures => (Op::ConvertUToImageNV, vec![self.bitcast(handle, address)]),
            TypeKind::Sampler if converts_textures => (Op::ConvertUToSamplerNV, vec![self.bitcast(handle, address)]),
            TypeKind::SampledImage(_) if converts_textures => {
                (Op::ConvertUToSampledImageNV, vec![self.bitcast(handle, address)])
            }
            _ => return None,
        };
        Some(self.builder.emit(op, lowered, &operands))
    }

    fn load_native(&mut self, element: Type, handle: Value, word: u32) -> Value {
        let (heap, index) =
            (self.heap(None, (element, StorageClass::UniformConstant), true), self.builder.extract(handle, word));
        let pointer = self.builder.access(heap.into(), index);
        self.builder.load(pointer)
    }

    fn heap(&mut self, slot: Option<Slot>, (element, storage): Element, is_read_only: bool) -> GlobalId {
        let (slot, array) =
            (slot.filter(|_| !self.options.bindings.native_heaps), self.builder.types.array(element, None, None));
        if let Some(&known) = self.resources.heaps.get(&(slot, array)) {
            return known;
        }
        let (name, built_in) = match self.builder.types[element] {
            TypeKind::Sampler => ("SamplerDescriptorHeap", BuiltIn::SamplerHeapEXT),
            _ => ("ResourceDescriptorHeap", BuiltIn::ResourceHeapEXT),
        };
        let heap = self.builder.add_global(name, array, storage, Span::NONE);
        self.builder.globals[heap].decorations = match slot {
            Some(slot) => self.slot_decorations(slot),
            None => vec![self.builder.decoration(Kind::BuiltIn, built_in as u32)],
        };
        self.builder.globals[heap].is_read_only = is_read_only;
        self.builder.globals[heap].is_preserved = self.options.preserve_bindings && slot.is_some();
        self.resources.heaps.insert((slot, array), heap);
        heap
    }

    /// Coherence belongs to a variable, so a heap has it for each type that any declaration asks it of.
    fn is_called_coherent(&mut self, ty: Ty<'a>) -> bool {
        if self.resources.coherent_types.is_none() {
            let mut declared: Vec<(&Modifiers<'a>, Ty<'a>)> = Vec::new();
            for function in self.checker.reached_functions() {
                declared.push((function.reference.decl.modifiers(), function.signature.result));
                declared.extend(function.locals.iter().filter_map(|local| Some((local.syntax?.modifiers, local.ty))));
            }
            for global in self.checker.reached_globals() {
                declared.push((global.decl.modifiers(), self.checker.variable_type(global)));
            }
            let mut records: Vec<_> = declared.iter().map(|&(_, ty)| ty.without_arrays()).collect();
            let mut seen = rustc_hash::FxHashSet::default();
            while let Some(record) = records.pop() {
                if matches!(record.kind(), crate::types::TyKind::Struct(_)) && seen.insert(record) {
                    let fields = self.checker.fields(record);
                    declared.extend(fields.iter().filter_map(|field| Some((field.decl?.modifiers(), field.ty))));
                    records.extend(fields.iter().map(|field| field.ty.without_arrays()));
                }
            }
            declared.retain(|(modifiers, _)| modifiers.has("globallycoherent"));
            self.resources.coherent_types = Some(declared.into_iter().map(|(_, ty)| ty.without_arrays()).collect());
        }
        self.resources.coherent_types.as_ref().is_some_and(|types| types.contains(&ty))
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

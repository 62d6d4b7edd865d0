//! Gives each descriptor a set and a binding: first those that the source places, then the rest in order.

use super::attributes::{Register, any_attribute, integer_argument, integer_attribute, registers};
use super::{
    BlockClass, Builder, Count, Descriptor, DescriptorId, DescriptorKind, Heaps, Source, codes, texture_shape,
};
use crate::diagnostics::Diagnostic;
use crate::library::{Access, BuiltinType};
use crate::options::dialect::BindingScheme;
use crate::options::{RegisterClass, Slot};
use crate::source::Span;

use crate::types::{Decl, Ty};
use std::collections::BTreeMap;

/// Descriptors that take neighbouring bindings.
#[derive(Default)]
pub(super) struct Request {
    pub wish: Wish,
    pub descriptors: Vec<DescriptorId>,
    /// The requests of the parameter blocks in this parameter, which take neighbouring sets.
    pub sets: Vec<usize>,
}

/// What the source or the options say of a request's place.
#[derive(Clone, Copy, Default)]
pub(super) struct Wish {
    pub slot: Option<Slot>,
    /// Where an attribute gives the slot.
    pub attribute: Option<Span>,
    pub register: Option<Register>,
    /// For a counter: its buffer, whose set it shares, and perhaps a binding.
    pub counted: Option<(DescriptorId, Option<u32>)>,
}

/// Numbers that are taken, as ranges from a start to an end.
#[derive(Default)]
struct Taken(BTreeMap<u32, u32>);

impl Taken {
    fn take(&mut self, start: u32, count: u32) {
        let end = start.saturating_add(count);
        // Ranges that touch are joined, which keeps a search short.
        let start = self
            .0
            .range(..=start)
            .next_back()
            .filter(|&(_, &before)| before >= start)
            .map_or(start, |(&first, _)| first);
        let known_end = self.0.entry(start).or_insert(end);
        *known_end = end.max(*known_end);
    }

    fn take_first_free(&mut self, lowest: u32, count: u32) -> u32 {
        let mut start = lowest;
        for (&taken_start, &taken_end) in &self.0 {
            if taken_start >= start.saturating_add(count) {
                break;
            }
            start = start.max(taken_end);
        }
        self.take(start, count);
        start
    }
}

#[derive(Default)]
struct Sets {
    bindings: BTreeMap<u32, Taken>,
    /// Each element of an array takes a binding's number, as DXC has it once it takes any struct apart.
    counts_elements: bool,
}

impl Sets {
    fn set(&mut self, set: u32) -> &mut Taken {
        self.bindings.entry(set).or_default()
    }

    fn take_free_sets(&mut self, count: u32) -> u32 {
        let mut taken = Taken::default();
        self.bindings.keys().for_each(|&set| taken.take(set, 1));
        let first = taken.take_first_free(0, count);
        self.bindings.extend((first..first + count).map(|set| (set, Taken::default())));
        first
    }

    fn width(&self, descriptor: &Descriptor<'_>) -> u32 {
        match descriptor.count {
            Count::Fixed(count) if self.counts_elements => count,
            _ => 1,
        }
    }
}

impl<'a> Builder<'_, 'a> {
    pub(super) fn read_wish(&mut self, scope: &'a Decl<'a>, ty: Ty<'a>) -> Wish {
        let (syntax, mut wish) = (scope.syntax, Wish::default());
        if let Some(attribute) = any_attribute(syntax, &["vk_binding", "gl_binding", "layout_binding"]) {
            let set = integer_argument(self.checker, scope, attribute, 1);
            let set = set.or_else(|| integer_attribute(self.checker, scope, "layout_set"));
            let binding = integer_attribute(self.checker, scope, attribute.name.name.as_str());
            wish.slot = binding.map(|binding| Slot { set: set.unwrap_or(self.default_set()), binding });
            wish.attribute = Some(attribute.name.span);
            if matches!(ty.builtin(), Some((BuiltinType::ParameterBlock, _))) && binding > Some(0) {
                self.report(
                    codes::BINDING,
                    attribute.name.span,
                    "a parameter block takes a whole set, so its binding is 0",
                );
            }
        }
        let class_of = |register: &Register| register.place.map(|(letter, _)| RegisterClass::from_letter(letter));
        let expected = resource_class(ty.without_arrays());
        let mut usable = registers(syntax).filter(|register| class_of(register) != Some(None));
        let suitable = registers(syntax).find(|register| expected.is_some() && class_of(register) == Some(expected));
        wish.register = suitable.or_else(|| usable.next());
        wish
    }

    pub(super) fn assign_bindings(&mut self) {
        self.declare_used_counters();
        let requests = std::mem::take(&mut self.requests);
        let takes_apart = |source: &Source| matches!(source, Source::Fields(_) | Source::Elements(_));
        let is_flattened = self.interface.parameters.iter().any(|parameter| takes_apart(&parameter.source));
        let mut sets = Sets {
            counts_elements: self.rules.bindings == BindingScheme::ByResource && is_flattened,
            ..Sets::default()
        };
        let mut in_block = vec![false; requests.len()];
        requests.iter().flat_map(|request| &request.sets).for_each(|&inner| in_block[inner] = true);
        let parameters = requests.iter().zip(in_block).filter(|(_, in_block)| !in_block).map(|(request, _)| request);
        let parameters: Vec<_> = parameters.collect();

        let mut waiting = Vec::new();
        for &request in parameters.iter().filter(|request| !request.descriptors.is_empty()) {
            match self.explicit_slot(request) {
                Some(slot) => self.bind(&mut sets, request, slot),
                None => waiting.push(request),
            }
        }
        let options = &self.options.bindings;
        for slot in [options.resource_heap, options.sampler_heap, options.counter_heap].into_iter().flatten() {
            sets.set(slot.set).take(slot.binding, 1);
        }
        for request in waiting {
            self.bind_to_free(&mut sets, request);
        }
        self.bind_parameter_blocks(&mut sets, &parameters, &requests);
        self.bind_heaps(&mut sets);
        self.warn_of_shared_bindings(&parameters);
    }

    /// Registers of different letters that meet in one binding do so by accident, unless they are a texture's and a
    /// sampler's, which one combined descriptor serves.
    fn warn_of_shared_bindings(&mut self, requests: &[&Request]) {
        let mut holders: BTreeMap<(u32, u32), Vec<(char, DescriptorId)>> = BTreeMap::new();
        for request in requests.iter().filter(|request| request.wish.attribute.is_none()) {
            let letter = request.wish.register.and_then(|register| Some(register.place?.0));
            for (&id, letter) in request.descriptors.iter().filter_map(|id| Some((id, letter?))) {
                let Some(slot) = self.interface.descriptor(id).slot else { continue };
                holders.entry((slot.set, slot.binding)).or_default().push((letter, id));
            }
        }
        holders.retain(|_, holders| holders.iter().any(|holder| holder.0 != holders[0].0));
        if holders.is_empty() {
            return;
        }
        let mut used = Vec::new();
        for parameter in self.checker.reached_globals().into_iter().filter_map(|it| self.interface.parameter(it.decl)) {
            parameter.source.for_each_descriptor(&mut |id| used.push(id));
        }
        for ((set, binding), mut holders) in holders {
            holders.retain(|(_, id)| used.contains(id));
            let is_texture = |&(_, id): &(char, DescriptorId)| matches!(self.interface.descriptor(id).kind, DescriptorKind::Resource(ty) if texture_shape(ty).is_some());
            let has_texture = holders.iter().any(|holder| holder.0 == 't' && is_texture(holder));
            holders.retain(|holder| holder.0 != 's' || !has_texture);
            if let Some(&(_, second)) = holders.iter().find(|holder| holder.0 != holders[0].0) {
                let (first, second) = (self.interface.descriptor(holders[0].1), self.interface.descriptor(second));
                let message = format!("`{}` shares binding {binding} of set {set} with `{}`", second.name, first.name);
                let warning = Diagnostic::new(codes::SHARED_BINDING, second.span, message)
                    .label(first.span, "bound here too")
                    .note("Vulkan has one range of bindings for all kinds of register; shift one kind, or use `vk::binding`");
                self.checker.diagnostics.push(warning);
            }
        }
    }

    fn default_set(&self) -> u32 {
        self.options.bindings.default_set.unwrap_or(0)
    }

    fn explicit_slot(&mut self, request: &Request) -> Option<Slot> {
        let Wish { slot, register, counted, .. } = request.wish;
        if let Some((buffer, binding)) = counted {
            let set = self.interface.descriptor(buffer).slot.map_or(self.default_set(), |slot| slot.set);
            return binding.map(|binding| Slot { set, binding });
        }
        let descriptor = self.interface.descriptor(request.descriptors[0]);
        let (is_combined, span) = (descriptor.is_combined, descriptor.span);
        let is_mapped = !self.options.bindings.registers.is_empty();
        let Some((register, (letter, number))) = register.and_then(|register| Some((register, register.place?))) else {
            if is_mapped && (slot.is_none() || request.wish.attribute.is_some()) {
                self.report(codes::BINDING, span, "with `-fvk-bind-register`, every resource needs a `register`");
            }
            return slot;
        };
        let class = if is_combined { RegisterClass::T } else { RegisterClass::from_letter(letter)? };
        let space = register.space.unwrap_or(self.default_set());
        if is_mapped {
            let mut mappings = self.options.bindings.registers.iter();
            let mapping = mappings.rfind(|it| (it.class, it.register, it.space) == (class, number, space));
            if mapping.is_none() {
                self.report(
                    codes::BINDING,
                    register.span,
                    format!("no `-fvk-bind-register` maps `{letter}{number}` of space {space}"),
                );
            }
            return mapping.map(|mapping| mapping.slot);
        }
        let shift = self.options.bindings.shift(class, space).unwrap_or(0);
        slot.or(Some(Slot { set: space, binding: number.saturating_add_signed(shift) }))
    }

    fn bind_to_free(&mut self, sets: &mut Sets, request: &Request) {
        let of_buffer = request.wish.counted.and_then(|(buffer, _)| self.interface.descriptor(buffer).slot);
        let of_register = request.wish.register.and_then(|register| register.space);
        let set = of_buffer.map(|slot| slot.set).or(of_register).unwrap_or(self.default_set());
        let first = self.interface.descriptor(request.descriptors[0]);
        let class = descriptor_class(first).filter(|_| self.options.bindings.shift_automatic);
        let lowest = class.and_then(|class| self.options.bindings.shift(class, set)).unwrap_or(0).max(0).unsigned_abs();
        let widths = request.descriptors.iter().map(|&id| sets.width(self.interface.descriptor(id)));
        let width = widths.fold(0, u32::saturating_add);
        let binding = sets.set(set).take_first_free(lowest, width);
        self.bind(sets, request, Slot { set, binding });
    }

    fn bind(&mut self, sets: &mut Sets, request: &Request, mut slot: Slot) {
        for id in &request.descriptors {
            let descriptor = &mut self.interface.descriptors[id.0];
            let width = sets.width(descriptor);
            descriptor.slot = Some(slot);
            sets.set(slot.set).take(slot.binding, width);
            slot.binding = slot.binding.saturating_add(width);
        }
    }

    /// A parameter block takes a set unless it holds nothing but other blocks.
    fn bind_parameter_blocks(&mut self, sets: &mut Sets, parameters: &[&Request], requests: &[Request]) {
        let explicit_set = |parameter: &Request| {
            let Wish { slot, register, .. } = parameter.wish;
            let set = slot.map(|slot| slot.set).or_else(|| register?.space);
            set.filter(|_| parameter.descriptors.is_empty())
        };
        let mut with_blocks: Vec<_> = parameters.iter().filter(|parameter| !parameter.sets.is_empty()).collect();
        with_blocks.sort_by_key(|parameter| explicit_set(parameter).is_none());
        for parameter in with_blocks {
            let blocks =
                parameter.sets.iter().map(|&block| &requests[block]).filter(|block| !block.descriptors.is_empty());
            let first = explicit_set(parameter).unwrap_or_else(|| sets.take_free_sets(blocks.clone().count() as u32));
            for (block, set) in blocks.zip(first..) {
                self.bind(sets, block, Slot { set, binding: 0 });
            }
        }
    }

    fn bind_heaps(&mut self, sets: &mut Sets) {
        let used = self.heap_use();
        let options = &self.options.bindings;
        if self.rules.bindings == BindingScheme::ByParameter {
            let wanted = options.bindless_set.unwrap_or(0);
            let set = (wanted..).find(|set| !sets.bindings.contains_key(set)).unwrap_or(wanted);
            let at = |binding, is_used: bool| is_used.then_some(Slot { set, binding });
            let (samplers, combined) = (at(0, used.samplers), at(1, used.combined));
            self.interface.heaps =
                Heaps { samplers, combined, resources: at(2, used.resources), counters: at(3, used.counters) };
            return;
        }
        let set = self.default_set();
        let mut place = |is_used: bool, asked: Option<Slot>| {
            is_used.then(|| asked.unwrap_or_else(|| Slot { set, binding: sets.set(set).take_first_free(0, 1) }))
        };
        let resources = place(used.resources || used.combined, options.resource_heap);
        let samplers = place(used.samplers, options.sampler_heap);
        self.interface.heaps =
            Heaps { resources, samplers, combined: resources, counters: place(used.counters, options.counter_heap) };
    }
}

fn descriptor_class(descriptor: &Descriptor<'_>) -> Option<RegisterClass> {
    match &descriptor.kind {
        DescriptorKind::Resource(ty) => resource_class(*ty),
        DescriptorKind::Block(block) if block.class == BlockClass::Storage => Some(RegisterClass::T),
        DescriptorKind::Block(_) => Some(RegisterClass::B),
        DescriptorKind::Counter => None,
    }
}

/// The kind of register that Direct3D keeps a resource in.
pub(super) fn resource_class(ty: Ty<'_>) -> Option<RegisterClass> {
    use BuiltinType::*;
    Some(match ty.builtin()?.0 {
        Texture if texture_shape(ty)?.1.access == Access::Read => RegisterClass::T,
        TextureBuffer | StructuredBuffer | ByteAddressBuffer | AccelerationStructure => RegisterClass::T,
        ConstantBuffer | ParameterBlock => RegisterClass::B,
        Sampler => RegisterClass::S,
        DynamicResource | DefinedType => return None,
        _ => RegisterClass::U,
    })
}

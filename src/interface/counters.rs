//! Decides which structured buffers have counters, and which heaps are used.

use super::attributes::integer_attribute;
use super::binding::Wish;
use super::{Builder, Descriptor, DescriptorId, DescriptorKind, codes, texture_shape};
use crate::check::{Body, Expr, ExprKind, Function};
use crate::library::{BuiltinType, Intrinsic};
use crate::options::dialect::BindingScheme;
use crate::types::{Decl, Ty};

/// The kinds of descriptor that the program takes from heaps.
#[derive(Clone, Copy, Default)]
pub(super) struct HeapUse {
    pub resources: bool,
    pub samplers: bool,
    pub combined: bool,
    pub counters: bool,
}

impl<'a> Builder<'_, 'a> {
    /// Gives a buffer the counter that its declaration calls for, if any.
    pub(super) fn declare_counter(&mut self, buffer: DescriptorId, builtin: BuiltinType, request: usize) {
        let Descriptor { decl, span, .. } = *self.interface.descriptor(buffer);
        let binding = decl.and_then(|decl| integer_attribute(self.checker, decl, "vk_counter_binding"));
        if binding.is_some() && !builtin.has_counter() {
            return self.report(codes::ATTRIBUTE, span, "only a writable structured buffer has a counter to bind");
        }
        let always_counts =
            matches!(builtin, BuiltinType::AppendStructuredBuffer | BuiltinType::ConsumeStructuredBuffer);
        if always_counts {
            let counter = self.add_counter(buffer);
            let request = match self.rules.bindings {
                BindingScheme::ByParameter if binding.is_none() => request,
                _ => self.request(Wish { counted: Some((buffer, binding)), ..Wish::default() }),
            };
            self.requests[request].descriptors.push(counter);
        }
    }

    /// Gives a counter to each writable buffer that is counted, or that is passed on in a program that counts.
    pub(super) fn declare_used_counters(&mut self) {
        let functions = self.checker.reached_functions().to_vec();
        let counts = functions.iter().any(|function| is_intrinsic(function, Intrinsic::BufferCounter));
        if !counts && !self.options.preserve_bindings {
            return;
        }
        let mut buffers = Vec::new();
        for function in functions.iter().filter(|function| !function.reference.decl.is_library()) {
            for decl in escaping_globals(function) {
                if let Some(parameter) = self.interface.parameter(decl) {
                    parameter.source.for_each_descriptor(&mut |id| buffers.push(id));
                }
            }
        }
        for argument in self.interface.entry_points.iter().flat_map(|entry| &entry.main.arguments) {
            if let super::Argument::Uniform { source, .. } = argument {
                source.for_each_descriptor(&mut |id| buffers.push(id));
            }
        }
        for buffer in buffers {
            let descriptor = self.interface.descriptor(buffer);
            if matches!(descriptor.kind, DescriptorKind::Resource(ty) if has_counter(ty))
                && descriptor.counter.is_none()
            {
                let binding =
                    descriptor.decl.and_then(|decl| integer_attribute(self.checker, decl, "vk_counter_binding"));
                let counter = self.add_counter(buffer);
                let request = self.request(Wish { counted: Some((buffer, binding)), ..Wish::default() });
                self.requests[request].descriptors.push(counter);
            }
        }
    }

    pub(super) fn heap_use(&mut self) -> HeapUse {
        let functions = self.checker.reached_functions();
        let counts = functions.iter().any(|function| is_intrinsic(function, Intrinsic::BufferCounter));
        let mut used = HeapUse::default();
        for function in functions.iter().filter(|function| is_intrinsic(function, Intrinsic::ResourceFromHeap)) {
            let ty = function.signature.result;
            match () {
                () if is_from_sampler_heap(function) => used.samplers = true,
                () if texture_shape(ty).is_some_and(|(_, shape)| shape.is_combined) => used.combined = true,
                () => used.resources = true,
            }
            used.counters |= (counts || self.options.preserve_bindings) && has_counter(ty);
        }
        used
    }

    fn add_counter(&mut self, buffer: DescriptorId) -> DescriptorId {
        let Descriptor { ref name, count, span, .. } = *self.interface.descriptor(buffer);
        let name =
            if self.rules.has_prefixed_names { format!("counter.var.{name}") } else { format!("{name}.counter") };
        let counter = self.interface.add(Descriptor::new(name, DescriptorKind::Counter, count, span));
        self.interface.descriptors[buffer.0].counter = Some(counter);
        counter
    }
}

/// Whether an instance of `ResourceFromHeap` reads the samplers' heap: its index says so, or else its type.
pub(crate) fn is_from_sampler_heap(function: &Function<'_>) -> bool {
    match function.signature.parameters.first().map(|index| index.name.as_str()) {
        Some("sampler") => true,
        Some("resource") => false,
        _ => matches!(function.signature.result.builtin(), Some((BuiltinType::Sampler, _))),
    }
}

fn is_intrinsic(function: &Function<'_>, intrinsic: Intrinsic) -> bool {
    matches!(function.body, Body::Intrinsic(found) if found == intrinsic)
}

fn has_counter(ty: Ty<'_>) -> bool {
    ty.builtin().is_some_and(|(builtin, _)| builtin.has_counter())
}

/// The globals that a function does more with than to call methods that need no counter.
fn escaping_globals<'a>(function: &Function<'a>) -> Vec<&'a Decl<'a>> {
    let mut harmless: Vec<*const Expr<'a>> = Vec::new();
    let mut uses = Vec::new();
    function.for_each_expr(&mut |expr| {
        let receiver = match expr.kind {
            ExprKind::Accessor(accessor) => accessor.arguments.first(),
            ExprKind::Call(&callee, arguments)
                if callee.decl.is_library() && !callee.decl.name.as_str().ends_with("Counter") =>
            {
                arguments.first()
            }
            ExprKind::Global(global) => return uses.push((std::ptr::from_ref(expr), global.decl)),
            _ => None,
        };
        harmless.extend(
            receiver.filter(|receiver| has_counter(receiver.ty)).map(|receiver| std::ptr::from_ref(receiver.root())),
        );
    });
    harmless.sort_unstable();
    uses.into_iter().filter(|(expr, _)| harmless.binary_search(expr).is_err()).map(|(_, decl)| decl).collect()
}

//! What a shader shows to its host and to the neighbouring stages: descriptors with their sets and bindings, the
//! bytes of buffers, and each entry point's inputs, outputs and execution modes.
//!
//! It is the one source for both the module and reflection, and knows nothing of the IR. Everything is numbered
//! whether it is used or not, so that a binding does not move when a shader stops reading its neighbour.

mod attributes;
mod binding;
pub(crate) mod codes;
mod counters;
mod descriptor;
mod entry;
mod layout;
mod locations;
mod modes;
mod parameters;
mod per_vertex;
mod placement;
mod system_values;
mod texel;
mod varying;

pub(crate) use attributes::integer_argument;
pub(crate) use counters::is_from_sampler_heap;
pub(crate) use descriptor::{
    Block, BlockClass, BlockMember, Count, Descriptor, DescriptorId, DescriptorKind, Heaps, Parameter, Source,
    Specialization,
};
pub(crate) use entry::{Argument, Call, EntryInterface};
pub(crate) use layout::{Extent, Layouts, holds_data, holds_resource, named_layout, stored_scalar};
pub(crate) use modes::{Mode, WorkgroupExtent};
pub(crate) use placement::{check_inline_built_ins, check_placement};
pub(crate) use system_values::{Form, SystemValue};
pub(crate) use texel::{image_format, texture_shape};
pub(crate) use varying::{Flow, Interpolation, Placement, Rate, Varying, VaryingTree};

use crate::check::{Checker, EntryPoint};
use crate::diagnostics::{Code, Diagnostic};
use crate::options::Options;
use crate::options::dialect::InterfaceRules;
use crate::source::Span;
use crate::types::Decl;
use rustc_hash::FxHashMap;

pub(crate) struct Interface<'a> {
    pub rules: InterfaceRules,
    /// Global shader parameters, in the order of their declarations.
    pub parameters: Vec<Parameter<'a>>,
    parameter_positions: FxHashMap<&'a Decl<'a>, usize>,
    pub descriptors: Vec<Descriptor<'a>>,
    pub specializations: Vec<Specialization<'a>>,
    pub heaps: Heaps,
    pub entry_points: Vec<EntryInterface<'a>>,
}

/// Works out the interface of a checked program. Faults join the checker's diagnostics.
pub(crate) fn build<'a>(
    checker: &mut Checker<'a>,
    entry_points: &[EntryPoint<'a>],
    options: &Options,
    rules: InterfaceRules,
) -> Interface<'a> {
    let layouts = Layouts::new(options.matrix_order);
    let (parameters, parameter_positions, descriptors, specializations, heaps) = Default::default();
    let interface = Interface {
        rules,
        parameters,
        parameter_positions,
        descriptors,
        specializations,
        heaps,
        entry_points: Vec::new(),
    };
    let mut builder = Builder { checker, options, rules, layouts, interface, requests: Vec::new() };
    builder.declare_parameters();
    for entry_point in entry_points {
        let entry_point = builder.describe_entry_point(entry_point, entry_points.len());
        builder.interface.entry_points.push(entry_point);
    }
    builder.assign_bindings();
    builder.interface
}

struct Builder<'b, 'a> {
    checker: &'b mut Checker<'a>,
    options: &'b Options,
    rules: InterfaceRules,
    layouts: Layouts<'a>,
    interface: Interface<'a>,
    /// The descriptors that wait for bindings, in the order in which they get them.
    requests: Vec<binding::Request>,
}

impl Builder<'_, '_> {
    fn lacks_shader_model(&self, needed: (u8, u8)) -> bool {
        self.rules.obeys_shader_model && self.options.shader_model.is_some_and(|model| model < needed)
    }

    fn report(&mut self, code: Code, span: Span, message: impl Into<String>) {
        self.checker.diagnostics.push(Diagnostic::new(code, span, message));
    }
}

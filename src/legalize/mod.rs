//! Turns IR into IR that SPIR-V can say, one rule a file, and reports what it cannot.
//!
//! Afterwards only SPIR-V's own instructions are left, and every exit is one that structured control flow allows.

mod atomic_formats;
mod choices;
pub mod codes;
mod descriptor_heaps;
mod dynamic_index;
mod exits;
mod handles;
mod image_operands;
mod immovable;
mod memory_model;
mod non_uniform;
mod nv_mesh_shading;
mod nv_ray_tracing;
mod physical_pointers;
mod precise;
mod relayout;
mod rewrite;
mod selection;
mod stages;
mod views;

use crate::diagnostics::Diagnostic;
use crate::ir::{self, Module};
use crate::optimize::sweep;
use crate::options::Options;

pub fn legalize(module: &mut Module, options: &Options) -> Result<(), Diagnostic> {
    // These three copy functions through the folding builder, which would undo the rules after them.
    choices::switch_over_choices(module);
    relayout::expand_relayouts(module, options.spirv_version);
    nv_mesh_shading::restate_mesh_shading(module, options);
    dynamic_index::index_through_memory(module);
    immovable::merge_immovable_objects(module);
    views::alias_viewed_descriptors(module);
    non_uniform::spread_non_uniform(module);
    precise::spread_precise(module, options.precise_math);
    handles::load_handles_at_uses(module);
    sweep(module);
    handles::check_handles(module)?;
    atomic_formats::check_atomic_formats(module)?;
    image_operands::settle_offsets(module)?;
    selection::widen_conditions(module, options.spirv_version);
    physical_pointers::legalize_physical_pointers(module);
    memory_model::apply_memory_model(module, options);
    stages::fit_to_stages(module, options)?;
    descriptor_heaps::address_native_heaps(module, options);
    nv_ray_tracing::restate_ray_tracing(module, options);
    exits::flag_distant_exits(module);
    ir::verify_in_debug(module, "legalize")
}

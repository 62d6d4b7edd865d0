//! Turns IR into less IR.
//!
//! Resources in locals, structs and parameters are legal only once they are folded away, so every level of
//! optimisation runs these passes.

mod components;
mod demands;
mod early_exits;
mod globals;
mod inlining;
mod loop_parameters;
mod mentions;
mod simplify;
mod sweep;
mod usage;

pub use sweep::sweep;

use crate::diagnostics::Diagnostic;
use crate::ir::{self, Module, Operation};
use crate::options::Options;
use spirv::{ExecutionMode, Op};

/// A round can uncover work for the next: inlining makes a bound constant, unrolling then makes an index constant,
/// and promoting that array makes a resource known. Real shaders need one or two.
const MOST_ROUNDS: usize = 8;

pub fn optimize(module: &mut Module, options: &Options) -> Result<(), Diagnostic> {
    ir::verify_in_debug(module, "lowering")?;
    sweep(module);
    if options.optimization == 0 {
        mentions::keep_mentioned_interface(module);
    }
    early_exits::restructure_early_exits(module);
    ir::verify_in_debug(module, "restructuring")?;
    module.has_loose_zeros = options.optimization > 0 && !options.precise_math && !asks_for_exact_math(module);
    for round in 1..=MOST_ROUNDS {
        simplify::simplify(module)?;
        ir::verify_in_debug(module, "simplify")?;
        let has_invariants = loop_parameters::remove_invariant_parameters(module);
        sweep(module);
        ir::verify_in_debug(module, "sweep")?;
        let has_simpler_globals = round < MOST_ROUNDS && globals::simplify_globals(module);
        if !(has_invariants
            || has_simpler_globals
            || simplify::can_promote_more(module)
            || demands::demand_unrolling(module))
        {
            break;
        }
    }
    Ok(())
}

/// Whether anything is `precise`, or an execution mode may ask the device to keep NaN and infinity.
fn asks_for_exact_math(module: &Module) -> bool {
    let mut modes = module.entry_points.iter().flat_map(|entry| &entry.modes);
    let is_exact = |it: &ir::Instruction| it.operation == Operation::Precise || it.is(Op::ExecutionMode);
    modes.any(|mode| mode.kind == ExecutionMode::SignedZeroInfNanPreserve as u32)
        || module.functions.values().any(|function| function.may_contain(is_exact))
}

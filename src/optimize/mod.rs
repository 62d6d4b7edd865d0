//! Turns IR into less IR.
//!
//! Resources in locals, structs and parameters are legal only once they are folded away, so every level of
//! optimisation runs these passes.

mod demands;
mod early_exits;
mod globals;
mod inlining;
mod loop_parameters;
mod simplify;
mod sweep;
mod usage;

pub use sweep::sweep;

use crate::diagnostics::Diagnostic;
use crate::ir::{self, Module};

/// A round can uncover work for the next: inlining makes a bound constant, unrolling then makes an index constant,
/// and promoting that array makes a resource known. Real shaders need one or two.
const MOST_ROUNDS: usize = 8;

pub fn optimize(module: &mut Module) -> Result<(), Diagnostic> {
    ir::verify_in_debug(module, "lowering")?;
    sweep(module);
    early_exits::restructure_early_exits(module);
    ir::verify_in_debug(module, "restructuring")?;
    for round in 1..=MOST_ROUNDS {
        let has_more = simplify::simplify(module)?;
        ir::verify_in_debug(module, "simplify")?;
        let has_invariants = loop_parameters::remove_invariant_parameters(module);
        sweep(module);
        ir::verify_in_debug(module, "sweep")?;
        let has_simpler_globals = round < MOST_ROUNDS && globals::simplify_globals(module);
        if !has_more && !has_invariants && !has_simpler_globals && !demands::demand_unrolling(module) {
            break;
        }
    }
    Ok(())
}

//! Keeps in each entry point's interface the resources and built-in inputs that its functions use before inlining.
//!
//! Without optimisation, a host expects to find these even where their values turn out to be dead.

use crate::ir::{GlobalId, Module};
use spirv::{Decoration, StorageClass};

pub fn keep_mentioned_interface(module: &mut Module) {
    for index in 0..module.entry_points.len() {
        let mut mentioned: Vec<GlobalId> = Vec::new();
        // The entry point's own function reads every input of the stage, wanted or not.
        for &id in &module.call_tree(module.entry_points[index].function)[1..] {
            let function = &module.functions[id];
            let operands = function.reachable_instructions().into_iter().flat_map(|local| function.operands(local));
            mentioned.extend(operands.filter_map(|operand| operand.as_global()));
        }
        mentioned
            .retain(|&id| module.globals[id].has(Decoration::Binding) || module.storage(id) == StorageClass::Input);
        module.entry_points[index].interface.extend(mentioned);
    }
}

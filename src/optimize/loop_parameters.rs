//! Replaces a loop parameter that every trip passes on unchanged by its first value.

use crate::ir::{Ending, Function, Local, Module, Value};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

/// Returns whether a constant or a handle was found, which another round can make use of.
pub fn remove_invariant_parameters(module: &mut Module) -> bool {
    let mut has_found = false;
    for id in module.functions.keys() {
        let function = &module.functions[id];
        let invariants = invariants(function);
        if invariants.is_empty() {
            continue;
        }
        let is_useful = |(&parameter, first): (&Local, &Value)| {
            module.types.holds_handle(function[parameter].ty)
                || first.as_constant().is_some() && !module.is_undefined(*first)
        };
        has_found |= invariants.iter().any(is_useful);
        module.functions[id].replace_operands(|value| resolve(&invariants, value));
    }
    has_found
}

fn resolve(invariants: &FxHashMap<Local, Value>, mut value: Value) -> Value {
    while let Some(&first) = value.as_local().and_then(|local| invariants.get(&local)) {
        value = first;
    }
    value
}

fn invariants(function: &Function) -> FxHashMap<Local, Value> {
    let mut continues = SecondaryMap::<_, Vec<_>>::new();
    for region in function.reachable_regions().into_iter().map(|id| &function.regions[id]) {
        if let Ending::Continue(label) = region.ending {
            continues[label].push(&region.operands);
        }
    }
    let mut invariants = FxHashMap::default();
    // Inner loops come first: an outer parameter may only pass through them.
    for (label, construct) in function.constructs.iter().rev() {
        for (index, (&parameter, &first)) in construct.parameters.iter().zip(&construct.operands).enumerate() {
            let is_unchanged = |next: Value| next == first || resolve(&invariants, next) == parameter.into();
            if continues[label].iter().all(|next| is_unchanged(next[index])) {
                invariants.insert(parameter, first);
            }
        }
    }
    invariants
}

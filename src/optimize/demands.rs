//! Asks for the unrolling of loops whose counters reach an operand that must be a constant: a texel offset, or the
//! index of an array of resources that the shader put together itself.

use crate::ir::{Function, Hint, ImageOperandList, Local, Module, Operation, Value};
use cranelift_entity::{EntitySet, SecondaryMap};
use spirv::Op;

/// Returns whether it asked for any.
pub fn demand_unrolling(module: &mut Module) -> bool {
    let mut has_asked = false;
    module.edit_functions(|module, function| {
        if function.constructs.values().all(|construct| construct.parameters.is_empty()) {
            return;
        }
        let mut demanded = Vec::new();
        function.body.into_iter().for_each(|body| {
            function.visit(body, &mut |local| find_demands(module, function, local, &mut demanded));
        });
        if demanded.is_empty() {
            return;
        }
        let sources = sources_of(function, demanded);
        for construct in function.constructs.values_mut() {
            if matches!(construct.hint, Hint::None | Hint::DriverUnroll)
                && construct.parameters.iter().any(|&parameter| sources.contains(parameter))
            {
                (construct.hint, has_asked) = (Hint::Unroll, true);
            }
        }
    });
    has_asked
}

fn find_demands(module: &Module, function: &Function, local: Local, demanded: &mut Vec<Local>) {
    let types = &module.types;
    let is_own_resources = |array: Value| match function.definition(array) {
        Some((Operation::Core(Op::CompositeConstruct), _)) => types.holds_handle(function[local].ty),
        Some((Operation::Core(Op::Variable), _)) => types
            .as_pointer(function[local].ty)
            .is_some_and(|(part, _)| types.holds_handle(part) && !types.is_immovable(part)),
        _ => false,
    };
    match (function[local].operation, function.operands(local)) {
        (Operation::ExtractDynamic | Operation::Core(Op::AccessChain), &[array, ref indices @ ..]) => {
            if is_own_resources(array) {
                demanded.extend(indices.iter().filter_map(|index| index.as_local()));
            }
        }
        _ => {
            let list = ImageOperandList::of(function, local).filter(|list| !list.may_compute_offset());
            demanded.extend(list.and_then(|list| list.offset()?.1.as_local()));
        }
    }
}

/// These values, and all that they are computed from.
fn sources_of(function: &Function, mut pending: Vec<Local>) -> EntitySet<Local> {
    let mut inflows = SecondaryMap::<Local, Vec<Value>>::new();
    function.inflows().into_iter().for_each(|(receiver, value)| inflows[receiver].push(value));
    let mut sources = EntitySet::new();
    while let Some(local) = pending.pop() {
        if sources.insert(local) {
            pending.extend(function.operands(local).iter().chain(&inflows[local]).filter_map(|value| value.as_local()));
        }
    }
    sources
}

//! Spreads `precise` backwards, as `NoContraction`, to all the arithmetic that contributes to a precise value.

use crate::ir::{Function, FunctionId, Local, Marks, Module, Operation, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::Op;

pub fn spread_precise(module: &mut Module, is_all_precise: bool) {
    let mut callees = Vec::new();
    module.edit_functions(|_, function| {
        if function.may_contain(|instruction| instruction.operation == Operation::Precise) {
            spread(function, &mut callees);
        }
    });
    if is_all_precise {
        callees = module.roots();
    }
    for id in callees.iter().flat_map(|&callee| module.call_tree(callee)).collect::<Vec<_>>() {
        let function = &mut module.functions[id];
        function.reachable_instructions().into_iter().for_each(|local| mark(function, local));
    }
}

fn spread(function: &mut Function, callees: &mut Vec<FunctionId>) {
    // What flows into each result, loop parameter and variable.
    let mut sources = FxHashMap::<Value, Vec<Value>>::default();
    function
        .inflows()
        .into_iter()
        .for_each(|(receiver, value)| sources.entry(receiver.into()).or_default().push(value));
    let mut markers = FxHashMap::<Value, Value>::default();
    for local in function.reachable_instructions() {
        match (function[local].operation, function.operands(local)) {
            (Operation::Precise, &[value]) => {
                markers.insert(local.into(), markers.get(&value).copied().unwrap_or(value));
            }
            (Operation::Core(Op::Store), &[pointer, value, ..]) => {
                sources.entry(function.root(pointer)).or_default().push(value)
            }
            _ => {}
        }
    }
    let (mut pending, mut seen): (Vec<Value>, FxHashSet<Value>) =
        (markers.keys().copied().collect(), FxHashSet::default());
    while let Some(value) = pending.pop() {
        if seen.insert(value) {
            pending.extend(sources.get(&value).into_iter().flatten());
            callees.extend(value.as_function());
            if let Some(local) = value.as_local() {
                pending.extend(function.operands(local));
                mark(function, local);
            }
        }
    }
    function.replace_operands(|value| markers.get(&value).copied().unwrap_or(value));
}

fn mark(function: &mut Function, local: Local) {
    let instruction = &mut function.instructions[local];
    if instruction.operation.can_contract() {
        instruction.marks |= Marks::NO_CONTRACTION;
    }
}

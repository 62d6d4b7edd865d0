//! Decides which functions are inlined: all, but for large ones that are called from several places.

use crate::ir::{Function, FunctionId, Inlining, Module, Operation};
use cranelift_entity::SecondaryMap;
use spirv::{Op, StorageClass};

/// A function is kept once its copies, beyond the first, would add this many instructions.
const MOST_INSTRUCTIONS_COPIED: usize = 20_000;

#[derive(Clone, Copy, Default)]
struct Facts {
    is_visited: bool,
    call_sites: usize,
    /// With the functions that are inlined into it.
    size: usize,
    /// It, or something that it calls, is legal only inside an entry point.
    needs_entry_point: bool,
}

pub struct Plan {
    /// The functions that the roots reach, each after those that it calls.
    pub order: Vec<FunctionId>,
    pub is_inlined: SecondaryMap<FunctionId, bool>,
}

pub fn plan(module: &Module) -> Plan {
    let mut plan = Plan { order: Vec::new(), is_inlined: SecondaryMap::new() };
    let mut facts = SecondaryMap::<FunctionId, Facts>::new();
    let mut callees = SecondaryMap::<FunctionId, Vec<FunctionId>>::new();
    let mut pending: Vec<_> = module.roots().into_iter().map(|root| (root, false)).collect();
    while let Some((id, is_finished)) = pending.pop() {
        if is_finished {
            plan.order.push(id);
        } else if !std::mem::replace(&mut facts[id].is_visited, true) {
            callees[id] = module.functions[id].callees();
            callees[id].iter().for_each(|&callee| facts[callee].call_sites += 1);
            pending.push((id, true));
            pending.extend(callees[id].iter().map(|&callee| (callee, false)));
        }
    }
    for &id in &plan.order {
        let function = &module.functions[id];
        let inlined_size =
            callees[id].iter().filter(|&&callee| plan.is_inlined[callee]).map(|&callee| facts[callee].size);
        facts[id].size = inlined_size.fold(function.instructions.len(), usize::saturating_add);
        facts[id].needs_entry_point = facts[id].call_sites > 0
            && (needs_entry_point(module, function)
                || callees[id].iter().any(|&callee| facts[callee].needs_entry_point));
        let is_wanted = match function.inlining {
            Inlining::Always => true,
            Inlining::Never => false,
            Inlining::Automatic => {
                facts[id].size.saturating_mul(facts[id].call_sites.saturating_sub(1)) <= MOST_INSTRUCTIONS_COPIED
            }
        };
        plan.is_inlined[id] =
            function.body.is_some() && (is_wanted || facts[id].needs_entry_point || !is_callable(module, function));
    }
    plan
}

/// Whether SPIR-V can pass the function's arguments and result.
fn is_callable(module: &Module, function: &Function) -> bool {
    let types = &module.types;
    let is_passable = |ty| match types.as_pointer(ty) {
        Some((pointee, StorageClass::Function)) => !types.holds_handle(pointee),
        _ => !types.holds_handle(ty),
    };
    !types.holds_handle(function.result)
        && function.parameters.iter().all(|&parameter| is_passable(function[parameter].ty))
}

/// Whether the function keeps a resource in a static, or needs to know where its values come from.
fn needs_entry_point(module: &Module, function: &Function) -> bool {
    let is_static_handle = |global| match module.types.as_pointer(module.globals[global].ty) {
        Some((pointee, StorageClass::Private)) => module.types.holds_handle(pointee),
        _ => false,
    };
    function.reachable_instructions().into_iter().any(|local| {
        matches!(
            function[local].operation,
            Operation::AddressOf | Operation::Precise | Operation::Core(Op::BeginInvocationInterlockEXT)
        ) || function.operands(local).iter().filter_map(|operand| operand.as_global()).any(is_static_handle)
    })
}

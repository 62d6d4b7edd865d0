//! Turns a static variable that only entry points' own functions use into a local of each, which can be promoted.

use crate::ir::{Function, GlobalId, Local, Module, Node, Operation, Type, Value};
use cranelift_entity::SecondaryMap;
use spirv::{Op, StorageClass};

/// Returns whether any was turned. `simplify` must follow, to retype the pointers into them.
pub fn localize_statics(module: &mut Module) -> bool {
    let is_static =
        |global| module.storage(global) == StorageClass::Private && module.globals[global].decorations.is_empty();
    if !module.globals.keys().any(is_static) {
        return false;
    }
    let mut must_stay = SecondaryMap::<GlobalId, bool>::new();
    let mut users = Vec::new();
    for (id, function) in &module.functions {
        let is_entry = module.entry_points.iter().any(|entry| entry.function == id);
        let mut used = Vec::new();
        for_each_global_use(function, |global, is_access| {
            must_stay[global] |= !is_entry || !is_access || !is_static(global);
            used.push(global);
        });
        used.sort_unstable();
        used.dedup();
        users.push((id, used));
    }
    let mut has_changed = false;
    for (id, mut used) in users {
        used.retain(|&global| !must_stay[global]);
        if !used.is_empty() {
            let mut function = std::mem::take(&mut module.functions[id]);
            localize(module, &mut function, &used);
            module.functions[id] = function;
            has_changed = true;
        }
    }
    has_changed
}

/// Visits each use of a pointer into a global, and says whether it is only loaded, stored or indexed.
fn for_each_global_use(function: &Function, mut visit: impl FnMut(GlobalId, bool)) {
    let mut visit_all = |operands: &[Value], is_access: bool| {
        for (position, &operand) in operands.iter().enumerate() {
            function.root(operand).as_global().into_iter().for_each(|global| visit(global, is_access && position == 0));
        }
    };
    for region in function.reachable_regions().into_iter().map(|id| &function.regions[id]) {
        visit_all(&region.operands, false);
        for &node in &region.nodes {
            match node {
                Node::Instruction(local) => {
                    let is_access =
                        matches!(function[local].operation, Operation::Core(Op::Load | Op::Store | Op::AccessChain));
                    visit_all(function.operands(local), is_access);
                }
                Node::Construct(label) => visit_all(&function.constructs[label].operands, false),
            }
        }
    }
}

fn localize(module: &mut Module, function: &mut Function, globals: &[GlobalId]) {
    let mut variables = SecondaryMap::<GlobalId, Option<Local>>::new();
    let mut prologue = Vec::new();
    for &id in globals {
        let (global, location) = (&module.globals[id], function.location);
        let pointee = module.types.as_pointer(global.ty).map_or(Type::VOID, |(pointee, _)| pointee);
        let variable =
            function.add(Op::Variable.into(), module.types.pointer(pointee, StorageClass::Function), &[], location);
        let store = global
            .initializer
            .map(|first| function.add(Op::Store.into(), Type::VOID, &[variable.into(), first], location));
        let declare = module.debug.statics[id].map(|source| {
            function.add(Operation::DebugDeclare, Type::VOID, &[variable.into(), source.as_operand()], location)
        });
        prologue.extend([variable].into_iter().chain(declare).chain(store));
        function.names.extend(global.name.map(|name| (variable, name)));
        variables[id] = Some(variable);
    }
    function
        .replace_operands(|value| value.as_global().and_then(|global| variables[global]).map_or(value, Value::from));
    function.prepend(prologue);
}

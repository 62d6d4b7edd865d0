//! Simplifies static and groupshared variables by how the whole module uses them.
//!
//! Stores to one that nothing reads are dropped. A static that only entry points' own functions use becomes a local of
//! each, which can be promoted.

use crate::ir::{Function, GlobalId, Local, Module, Node, Operation, Type, Value};
use cranelift_entity::SecondaryMap;
use spirv::{Op, StorageClass};

#[derive(Clone, Copy, Default)]
struct Uses {
    is_read: bool,
    /// Its pointer is passed on, or a function that is no entry point uses it.
    is_shared: bool,
}

/// Returns whether anything changed. `simplify` must then follow, to retype the pointers into new locals.
pub fn simplify_globals(module: &mut Module) -> bool {
    let is_own = |global| {
        matches!(module.storage(global), StorageClass::Private | StorageClass::Workgroup)
            && module.globals[global].decorations.is_empty()
    };
    if !module.globals.keys().any(is_own) {
        return false;
    }
    let mut uses = SecondaryMap::<GlobalId, Uses>::new();
    let mut users = Vec::new();
    for (id, function) in &module.functions {
        let is_entry = module.entry_points.iter().any(|entry| entry.function == id);
        let mut used = Vec::new();
        for_each_global_use(function, |global, access| {
            uses[global].is_read |= !matches!(access, Some(Op::Store | Op::AccessChain));
            uses[global].is_shared |= !is_entry || access.is_none();
            used.extend(Some(global).filter(|&global| is_own(global)));
        });
        used.sort_unstable();
        used.dedup();
        users.push((id, used));
    }
    let mut has_changed = false;
    for (id, used) in users {
        let (mut read, unread): (Vec<_>, Vec<_>) = used.into_iter().partition(|&global| uses[global].is_read);
        read.retain(|&global| !uses[global].is_shared && module.storage(global) == StorageClass::Private);
        let mut function = std::mem::take(&mut module.functions[id]);
        if !unread.is_empty() {
            drop_stores(&mut function, &unread);
        }
        if !read.is_empty() {
            localize(module, &mut function, &read);
        }
        module.functions[id] = function;
        has_changed |= !read.is_empty() || !unread.is_empty();
    }
    has_changed
}

/// Visits each use of a pointer into a global, with the instruction if that only loads, stores or indexes through it.
fn for_each_global_use(function: &Function, mut visit: impl FnMut(GlobalId, Option<Op>)) {
    let mut visit_all = |operands: &[Value], mut access: Option<Op>| {
        for &operand in operands {
            let access = access.take();
            function.root(operand).as_global().into_iter().for_each(|global| visit(global, access));
        }
    };
    for region in function.reachable_regions().into_iter().map(|id| &function.regions[id]) {
        visit_all(&region.operands, None);
        for &node in &region.nodes {
            match node {
                Node::Instruction(local) => match function[local].operation {
                    Operation::Core(op @ (Op::Load | Op::Store | Op::AccessChain)) => {
                        visit_all(function.operands(local), Some(op))
                    }
                    _ => visit_all(function.operands(local), None),
                },
                Node::Construct(label) => visit_all(&function.constructs[label].operands, None),
            }
        }
    }
}

fn drop_stores(function: &mut Function, globals: &[GlobalId]) {
    for region in function.reachable_regions() {
        let mut nodes = std::mem::take(&mut function.regions[region].nodes);
        let target = |store| function.root(function.operands(store)[0]).as_global();
        let is_unread = |local| {
            function[local].is(Op::Store) && target(local).is_some_and(|global| globals.binary_search(&global).is_ok())
        };
        nodes.retain(|&node| !matches!(node, Node::Instruction(local) if is_unread(local)));
        function.regions[region].nodes = nodes;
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

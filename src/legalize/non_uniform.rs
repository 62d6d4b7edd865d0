//! Carries `NonUniform` from an index to the instructions that Vulkan wants it on: the pointer into an array of
//! descriptors, and the image or sampler that is loaded through it.

use crate::ir::{Function, Local, Marks, Module, Operation, Value};

use spirv::{Op, StorageClass};

pub fn spread_non_uniform(module: &mut Module) {
    let has_marks =
        |function: &Function| function.may_contain(|instruction| instruction.operation == Operation::NonUniform);
    if module.functions.values().any(has_marks) {
        module.edit_functions(|module, function| spread(module, function));
    }
}

fn spread(module: &Module, function: &mut Function) {
    let instructions = function.reachable_instructions();
    // The uses of each value form a list: the position of its latest, and with each the position of the one before.
    let (mut latest_use, mut uses) = (function.side_table::<Option<u32>>(), Vec::new());
    let mut add_use = |user: Local, operand: Value| {
        if let Some(operand) = operand.as_local() {
            uses.push((user, latest_use[operand].replace(uses.len() as u32)));
        }
    };
    instructions.iter().for_each(|&user| function.operands(user).iter().for_each(|&operand| add_use(user, operand)));
    function.inflows().into_iter().for_each(|(receiver, value)| add_use(receiver, value));
    // What crosses a call that was kept may carry a mark.
    let is_source =
        |&local: &Local| function[local].operation == Operation::NonUniform || function[local].is(Op::FunctionCall);
    let mut pending: Vec<Local> =
        instructions.iter().copied().filter(is_source).chain(function.parameters.iter().copied()).collect();
    let mut is_marked = function.side_table::<bool>();
    while let Some(local) = pending.pop() {
        if !std::mem::replace(&mut is_marked[local], true) {
            let at = |position: Option<u32>| position.map(|position| uses[position as usize]);
            let users = std::iter::successors(at(latest_use[local]), |&(_, earlier)| at(earlier));
            pending.extend(users.filter_map(|(user, _)| heir(module, function, local.into(), user)));
        }
    }
    for local in instructions.into_iter().filter(|&local| is_marked[local]) {
        if function[local].operation == Operation::NonUniform {
            function.instructions[local].operation = Op::CopyObject.into();
            function.instructions[local].marks |= Marks::NON_UNIFORM;
        } else if is_descriptor(module, function, local.into()) && is_in_array(module, function, local) {
            function.instructions[local].marks |= Marks::NON_UNIFORM;
        }
    }
}

/// What takes the mark from an operand: a store's variable, or else the user. Data that is read through a marked
/// resource does not.
fn heir(module: &Module, function: &Function, operand: Value, user: Local) -> Option<Local> {
    match function.operands(user) {
        &[pointer, value] if function[user].is(Op::Store) && value == operand => function.root(pointer).as_local(),
        _ => {
            (!is_descriptor(module, function, operand) || is_descriptor(module, function, user.into())).then_some(user)
        }
    }
}

/// Whether a resource, or a pointer into one, may be an element of an array of descriptors.
fn is_in_array(module: &Module, function: &Function, local: Local) -> bool {
    let root = function.root(local.into()).as_global();
    let pointee = root.and_then(|root| module.types.as_pointer(module.globals[root].ty));
    pointee.is_none_or(|(pointee, _)| module.types.is_array(pointee))
}

/// Whether a value is a resource, or points into one.
fn is_descriptor(module: &Module, function: &Function, value: Value) -> bool {
    use StorageClass::{Image, StorageBuffer, Uniform, UniformConstant};
    let ty = module.type_of(function, value);
    match module.types.as_pointer(ty) {
        Some((_, storage)) => matches!(storage, Image | StorageBuffer | Uniform | UniformConstant),
        None => module.types.is_handle(ty),
    }
}

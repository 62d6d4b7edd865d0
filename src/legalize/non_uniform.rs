//! Carries `NonUniform` from an index to the instructions that Vulkan wants it on: the pointer into an array of
//! descriptors, and the image or sampler that is loaded through it.

use crate::ir::{Function, Local, Marks, Module, Operation, Value};
use cranelift_entity::SecondaryMap;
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
    let mut users = SecondaryMap::<Local, Vec<Local>>::new();
    let uses =
        instructions.iter().flat_map(|&user| function.operands(user).iter().map(move |&operand| (user, operand)));
    for (user, operand) in uses.chain(function.inflows()) {
        // A store passes the mark to its variable. Data that is read through a marked resource does not inherit it.
        let user = match function.operands(user) {
            &[pointer, value] if function[user].is(Op::Store) && value == operand => function.root(pointer).as_local(),
            _ => Some(user).filter(|&user| {
                !is_descriptor(module, function, operand) || is_descriptor(module, function, user.into())
            }),
        };
        operand.as_local().zip(user).into_iter().for_each(|(operand, user)| users[operand].push(user));
    }
    // What crosses a call that was kept may carry a mark.
    let is_source =
        |&local: &Local| function[local].operation == Operation::NonUniform || function[local].is(Op::FunctionCall);
    let mut pending: Vec<Local> =
        instructions.iter().copied().filter(is_source).chain(function.parameters.iter().copied()).collect();
    let mut is_marked = SecondaryMap::<Local, bool>::new();
    while let Some(local) = pending.pop() {
        if !std::mem::replace(&mut is_marked[local], true) {
            pending.extend(&users[local]);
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

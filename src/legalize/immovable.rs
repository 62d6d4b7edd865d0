//! Removes the copies of ray queries and hit objects, which SPIR-V can neither load nor store.
//!
//! Such an object is a reference to hidden state, so all the variables that one is copied between become one variable.

use crate::ir::{Function, Local, Module, Node, Operation, Type, Value};
use rustc_hash::FxHashMap;
use spirv::{Op, StorageClass};

pub fn merge_immovable_objects(module: &mut Module) {
    module.edit_functions(|module, function| {
        if function.may_contain(|instruction| instruction.is(Op::Load) && module.types.is_immovable(instruction.ty)) {
            merge(module, function);
        }
    });
}

/// Sets of variables and values that stand for one object. A global, which sorts last, leads its set.
#[derive(Default)]
struct Objects {
    leaders: FxHashMap<Value, Value>,
}

impl Objects {
    fn leader(&self, mut member: Value) -> Value {
        while let Some(&next) = self.leaders.get(&member) {
            member = next;
        }
        member
    }

    fn join(&mut self, left: Value, right: Value) {
        let (left, right) = (self.leader(left), self.leader(right));
        if left != right && left.as_constant().is_none() && right.as_constant().is_none() {
            self.leaders.insert(left.min(right), left.max(right));
        }
    }
}

fn merge(module: &mut Module, function: &mut Function) {
    let is_object = |value| module.types.is_immovable(module.type_of(function, value));
    let is_whole = |pointer| function.root(pointer) == pointer;
    let (mut objects, mut copies) = (Objects::default(), Vec::new());
    for local in function.reachable_instructions() {
        match (function[local].operation, function.operands(local)) {
            (Operation::Core(Op::Load), &[pointer]) if is_object(local.into()) && is_whole(pointer) => {
                objects.join(local.into(), pointer)
            }
            (Operation::Core(Op::Store), &[pointer, value])
                if is_object(value)
                    && is_whole(pointer)
                    && function.definition(value).is_none_or(|(_, from)| from.iter().all(|&from| is_whole(from))) =>
            {
                objects.join(pointer, value);
                copies.push(Node::Instruction(local));
            }
            _ => {}
        }
    }
    for (receiver, value) in function.inflows().into_iter().filter(|&(_, value)| is_object(value)) {
        objects.join(receiver.into(), value);
    }
    let variables: Vec<Local> =
        function.reachable_instructions().into_iter().filter(|&local| function[local].is(Op::Variable)).collect();
    let (mut homes, mut replacements) = (FxHashMap::<Value, Value>::default(), FxHashMap::default());
    for variable in variables {
        let pointee = module.types.as_pointer(function[variable].ty).map_or(Type::VOID, |(pointee, _)| pointee);
        let leader = objects.leader(variable.into());
        if module.types.is_immovable(pointee) {
            let new_home = || {
                let home = function.add(
                    Op::Variable.into(),
                    module.types.pointer(pointee, StorageClass::Function),
                    &[],
                    function.location,
                );
                function.prepend([home]);
                home.into()
            };
            let home =
                if leader.as_global().is_some() { leader } else { *homes.entry(leader).or_insert_with(new_home) };
            replacements.insert(Value::from(variable), home);
        }
    }
    function.regions.values_mut().for_each(|region| region.nodes.retain(|node| !copies.contains(node)));
    function.replace_operands(|value| replacements.get(&value).copied().unwrap_or(value));
}

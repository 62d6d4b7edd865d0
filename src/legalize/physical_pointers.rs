//! Gives each access through a device address its alignment, and builds null pointers, which cannot be constants.

use crate::ir::{ConstantKind, Function, Local, Module, Type, TypeKind, Value, Values};
use rustc_hash::FxHashMap;
use spirv::{MemoryAccess, Op};

pub fn legalize_physical_pointers(module: &mut Module) {
    if !module.types.has_physical_pointers() {
        return;
    }
    store_null_initializers(module);
    module.edit_functions(|module, function| {
        function.reachable_instructions().into_iter().for_each(|local| align(module, function, local));
        let mut constants: Vec<Value> = function.inflows().into_iter().map(|(_, value)| value).collect();
        constants.extend(function.reachable_instructions().into_iter().flat_map(|local| function.operands(local)));
        constants.extend(function.regions.values().flat_map(|region| &region.operands));
        let (mut built, mut prologue) = (FxHashMap::default(), Vec::new());
        for constant in constants {
            build(module, function, constant, &mut built, &mut prologue);
        }
        function.replace_operands(|value| built.get(&value).copied().unwrap_or(value));
        function.prepend(prologue);
    });
}

fn is_illegal_constant(module: &Module, value: Value) -> bool {
    value
        .as_constant()
        .is_some_and(|id| !module.is_undefined(value) && module.types.holds_physical_pointer(module.constant(id).ty))
}

fn store_null_initializers(module: &mut Module) {
    for id in module.globals.keys() {
        let Some(first) = module.globals[id].initializer.filter(|&first| is_illegal_constant(module, first)) else {
            continue;
        };
        (module.globals[id].initializer, module.globals[id].is_read_only) = (None, false);
        for entry in &module.entry_points {
            let function = &mut module.functions[entry.function];
            let store = function.add(Op::Store.into(), Type::VOID, &[id.into(), first], function.location);
            function.prepend([store]);
        }
    }
}

fn build(
    module: &mut Module,
    function: &mut Function,
    value: Value,
    built: &mut FxHashMap<Value, Value>,
    prologue: &mut Vec<Local>,
) -> Value {
    if let Some(&known) = built.get(&value) {
        return known;
    }
    if !is_illegal_constant(module, value) {
        return value;
    }
    let ty = module.type_of(function, value);
    let (op, operands) = match module.part_count(ty) {
        Some(count) => {
            let build_part = |index: u32| {
                let part = match module.constant_kind(value) {
                    Some(ConstantKind::Composite(parts)) => parts[index as usize],
                    _ => module.zero(module.types.part(ty, index).unwrap_or(Type::VOID)),
                };
                build(module, function, part, built, prologue)
            };
            (Op::CompositeConstruct, (0..count).map(build_part).collect())
        }
        // Two words need no 64-bit integers.
        None => {
            let words = module.types.vector(Type::UINT, 2);
            (Op::Bitcast, Values::from_slice(&[module.zero(words)]))
        }
    };
    let local = function.add(op.into(), ty, &operands, function.location);
    prologue.push(local);
    built.insert(value, local.into());
    local.into()
}

fn align(module: &Module, function: &mut Function, local: Local) {
    let required = match () {
        () if function[local].is(Op::Load) => 1,
        () if function[local].is(Op::Store) => 2,
        () => return,
    };
    let mut operands = Values::from_slice(function.operands(local));
    let pointer = module.type_of(function, operands[0]);
    let mask = operands.get(required).and_then(|mask| mask.as_literal()).unwrap_or(0);
    if let Some((pointee, _)) = module.types.as_pointer(pointer).filter(|_| module.types.is_physical_pointer(pointer))
        && mask & MemoryAccess::ALIGNED.bits() == 0
    {
        let scopes = operands.drain(required..).skip(1).collect::<Values>();
        operands.extend([mask | MemoryAccess::ALIGNED.bits(), alignment(module, pointee)].map(Value::literal));
        operands.extend(scopes);
        function.set_operands(local, &operands);
    }
}

/// The size of the largest scalar in a type: the least alignment that Vulkan accepts, and every layout gives.
fn alignment(module: &Module, ty: Type) -> u32 {
    let scalar = module.types.scalar(ty);
    match (module.types.as_struct(scalar), &module.types[scalar]) {
        (Some(definition), _) => {
            definition.members.iter().map(|member| alignment(module, member.ty)).max().unwrap_or(1)
        }
        (_, TypeKind::Pointer { .. }) => 8,
        _ => u32::from(module.types.width(scalar) / 8).max(1),
    }
}

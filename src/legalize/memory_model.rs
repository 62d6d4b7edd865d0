//! Moves to the Vulkan memory model, where that is asked for or cooperative types or coherent accesses need it.
//!
//! That model has no `Coherent` or `Volatile` variables. Each access says so itself, and each barrier says that it
//! makes writes available and visible.

use crate::ir::{Function, ImageOperandList, Local, Module, Operation, Value, Values};
use crate::options::Options;
use spirv::{Capability, Decoration, ImageOperands, MemoryAccess, MemorySemantics, Op, Scope, StorageClass};

pub fn apply_memory_model(module: &mut Module, options: &Options) {
    let asks_for_model = |function: &Function| {
        let is_request = |local| match (function[local].operation, function.operands(local)) {
            (Operation::Core(Op::Capability), &[named]) => {
                named == Value::literal(Capability::VulkanMemoryModel as u32)
            }
            (Operation::Core(Op::Load), &[_, mask, ..]) | (Operation::Core(Op::Store), &[_, _, mask, ..]) => {
                mask.as_literal().is_some_and(|mask| mask & MemoryAccess::NON_PRIVATE_POINTER.bits() != 0)
            }
            _ => false,
        };
        function.instructions.iter().any(|(local, instruction)| {
            module.types.is_cooperative(instruction.ty)
                || instruction.is(Op::CooperativeMatrixLengthKHR)
                || is_request(local)
        })
    };
    module.uses_vulkan_memory_model |= options.vulkan_memory_model || module.functions.values().any(asks_for_model);
    if !module.uses_vulkan_memory_model {
        return;
    }
    module.edit_functions(|module, function| {
        for local in function.reachable_instructions() {
            match function[local].operation {
                Operation::Core(Op::Load | Op::Store) => mark_access(module, function, local),
                Operation::Core(Op::ImageRead | Op::ImageSparseRead | Op::ImageWrite) => {
                    mark_texel(module, function, local)
                }
                Operation::Core(Op::ControlBarrier | Op::MemoryBarrier) => mark_barrier(module, function, local),
                _ => {}
            }
        }
    });
    let is_banned = |mark: &crate::ir::Decoration| mark.is(Decoration::Coherent) || mark.is(Decoration::Volatile);
    let of_members =
        module.types.structs_mut().flat_map(|definition| &mut definition.members).map(|member| &mut member.decorations);
    module
        .globals
        .values_mut()
        .map(|global| &mut global.decorations)
        .chain(of_members)
        .for_each(|marks| marks.retain(|mark| !is_banned(mark)));
}

/// Whether the variable behind a pointer has a decoration, on itself or on a member of its block.
fn is_declared(module: &Module, function: &Function, pointer: Value, decoration: Decoration) -> bool {
    function.root(pointer).as_global().map(|root| &module.globals[root]).is_some_and(|global| {
        let block = module
            .types
            .as_pointer(global.ty)
            .and_then(|(pointee, _)| module.types.as_struct(module.types.scalar(pointee)));
        let mut of_members = block.into_iter().flat_map(|block| &block.members).flat_map(|member| &member.decorations);
        global.has(decoration) || of_members.any(|mark| mark.is(decoration))
    })
}

fn mark_access(module: &mut Module, function: &mut Function, local: Local) {
    let is_store = function[local].is(Op::Store);
    let mut operands = Values::from_slice(function.operands(local));
    let (pointer, position) = (operands[0], 1 + usize::from(is_store));
    let mut mask =
        MemoryAccess::from_bits_retain(operands.get(position).and_then(|mask| mask.as_literal()).unwrap_or(0));
    let storage = module.types.as_pointer(module.type_of(function, pointer)).map(|(_, storage)| storage);
    let is_buffer = matches!(storage, Some(StorageClass::StorageBuffer | StorageClass::PhysicalStorageBuffer));
    let is_shared =
        is_buffer && !module.is_constant_memory(function, pointer) || storage == Some(StorageClass::Workgroup);
    let publishes = if is_store { MemoryAccess::MAKE_POINTER_AVAILABLE } else { MemoryAccess::MAKE_POINTER_VISIBLE };
    if is_declared(module, function, pointer, Decoration::Volatile) && storage != Some(StorageClass::UniformConstant) {
        mask |= MemoryAccess::VOLATILE;
    }
    if is_shared {
        mask |= MemoryAccess::NON_PRIVATE_POINTER;
    }
    if mask.is_empty() {
        return;
    }
    operands.resize(operands.len().max(position + 1), Value::VOID);
    if is_shared && is_declared(module, function, pointer, Decoration::Coherent) && !mask.contains(publishes) {
        mask |= publishes;
        operands.push(module.uint(Scope::QueueFamily as u32));
    }
    operands[position] = Value::literal(mask.bits());
    function.set_operands(local, &operands);
}

fn mark_texel(module: &mut Module, function: &mut Function, local: Local) {
    let Some((Operation::Core(Op::Load), &[pointer, ..])) = function.definition(function.operands(local)[0]) else {
        return;
    };
    let Some(mut list) = ImageOperandList::of(function, local) else { return };
    if is_declared(module, function, pointer, Decoration::Coherent) {
        let publishes = if function[local].is(Op::ImageWrite) {
            ImageOperands::MAKE_TEXEL_AVAILABLE
        } else {
            ImageOperands::MAKE_TEXEL_VISIBLE
        };
        list.add(publishes, &[module.uint(Scope::QueueFamily as u32)]);
        list.add(ImageOperands::NON_PRIVATE_TEXEL, &[]);
    }
    if is_declared(module, function, pointer, Decoration::Volatile) {
        list.add(ImageOperands::VOLATILE_TEXEL, &[]);
    }
    list.write(function, local);
}

fn mark_barrier(module: &mut Module, function: &mut Function, local: Local) {
    let mut operands = Values::from_slice(function.operands(local));
    let [.., scope, semantics] = &mut operands[..] else { return };
    if module.as_index(*scope) == Some(Scope::Device as u32) {
        *scope = module.uint(Scope::QueueFamily as u32);
    }
    if let Some(bits) = module.as_index(*semantics).filter(|bits| bits & MemorySemantics::ACQUIRE_RELEASE.bits() != 0) {
        *semantics = module.uint(bits | (MemorySemantics::MAKE_AVAILABLE | MemorySemantics::MAKE_VISIBLE).bits());
    }
    function.set_operands(local, &operands);
}

//! Gives a descriptor that is viewed as another type a second variable, at the same binding.
//!
//! SPIR-V has no cast between logical pointers. Runs after inlining, when each view knows its variable.

use crate::ir::{Decoration, GlobalId, Module, Operation, Type, TypeKind, Value};
use rustc_hash::FxHashMap;
use spirv::{Op, StorageClass};

pub fn alias_viewed_descriptors(module: &mut Module) {
    let mut aliases = FxHashMap::default();
    module.edit_functions(|module, function| {
        if !function.may_contain(|instruction| instruction.operation == Operation::View) {
            return;
        }
        let mut replaced = FxHashMap::<Value, Value>::default();
        for local in function.reachable_instructions() {
            if function[local].operation != Operation::View {
                continue;
            }
            let (viewed, ty) = (function.operands(local)[0], function[local].ty);
            let (root, index) = match function.definition(viewed) {
                Some((Operation::Core(Op::AccessChain), &[array, index])) => (array, Some(index)),
                _ => (viewed, None),
            };
            let Some(original) = root.as_global() else { continue };
            let alias = *aliases.entry((original, ty)).or_insert_with(|| add_alias(module, original, ty));
            match index {
                Some(index) => {
                    function.instructions[local].operation = Op::AccessChain.into();
                    function.set_operands(local, &[alias.into(), index]);
                }
                None => drop(replaced.insert(local.into(), alias.into())),
            }
        }
        function.replace_operands(|value| replaced.get(&value).copied().unwrap_or(value));
    });
}

/// `view` is the type of a pointer to one element.
fn add_alias(module: &mut Module, original: GlobalId, view: Type) -> GlobalId {
    let (mut pointee, storage) = module.types.as_pointer(view).unwrap_or((view, StorageClass::UniformConstant));
    if let Some((whole, _)) = module.types.as_pointer(module.globals[original].ty)
        && let TypeKind::Array { length, .. } = module.types[whole]
    {
        pointee = module.types.array(pointee, length, None);
    }
    if storage == StorageClass::StorageBuffer && !module.globals[original].has(spirv::Decoration::Aliased) {
        module.globals[original].decorations.push(Decoration::flag(spirv::Decoration::Aliased));
    }
    let mut alias = module.globals[original].clone();
    (alias.ty, alias.is_read_only) = (module.types.pointer(pointee, storage), storage != StorageClass::StorageBuffer);
    alias.decorations.retain(|it| storage == StorageClass::StorageBuffer || !it.is(spirv::Decoration::Aliased));
    module.globals.push(alias)
}

//! Restates a mesh shader in the terms of `SPV_NV_mesh_shader`, where the target lacks the later extension.
//!
//! There the count of primitives is an output, and their indices are one flat array. Payloads are laid out in a way of
//! their own, so a module that has one is left as it is, and is refused for the version that it needs.

use super::rewrite::{Rewriter, Rule, rewrite};
use crate::ir::{Builder, GlobalId, Local, Module, Operation, Type, Value};
use crate::optimize::sweep;
use crate::options::{Options, SpirvVersion};
use crate::source::Span;
use spirv::{BuiltIn, Decoration, ExecutionModel, Op, StorageClass};

pub fn restate_mesh_shading(module: &mut Module, options: &Options) {
    let has_version = options.spirv_version >= SpirvVersion::V1_4 || options.spirv_version_is_minimum;
    let has_later = has_version && options.allows_extension("SPV_EXT_mesh_shader");
    let has_payload = || module.globals.keys().any(|id| module.storage(id) == StorageClass::TaskPayloadWorkgroupEXT);
    match &module.entry_points[..] {
        [only] if only.model == ExecutionModel::MeshEXT && !has_later && !has_payload() => {}
        _ => return,
    }
    let is_indices = |&id: &GlobalId| {
        let all = BuiltIn::PrimitivePointIndicesEXT..=BuiltIn::PrimitiveTriangleIndicesEXT;
        module.globals[id].built_in().is_some_and(|built_in| all.contains(&built_in))
    };
    let Some(indices) = module.globals.keys().find(is_indices) else { return };
    let Some((array, _)) = module.types.as_pointer(module.globals[indices].ty) else { return };
    let flat_array = module.array_type(Type::UINT, scalar_count(module, array));
    let mut rule = Outputs {
        indices,
        flat_indices: output(module, BuiltIn::PrimitiveIndicesNV, flat_array),
        primitive_count: output(module, BuiltIn::PrimitiveCountNV, Type::UINT),
    };
    module.entry_points[0].model = ExecutionModel::MeshNV;
    module.edit_functions(|module, function| rewrite(module, function, &mut rule));
    sweep(module);
}

fn output(module: &mut Module, built_in: BuiltIn, ty: Type) -> Value {
    let variable = module.add_global(&format!("gl_{built_in:?}"), ty, StorageClass::Output, Span::NONE);
    module.globals[variable].decorations = vec![module.decoration(Decoration::BuiltIn, built_in as u32)];
    variable.into()
}

fn scalar_count(module: &Module, ty: Type) -> u32 {
    let part_size = module.types.part(ty, 0).map_or(1, |part| scalar_count(module, part));
    module.part_count(ty).unwrap_or(1) * part_size
}

struct Outputs {
    indices: GlobalId,
    flat_indices: Value,
    primitive_count: Value,
}

impl Rule for Outputs {
    fn replace(&mut self, rewriter: &mut Rewriter<'_>, local: Local) -> Option<Value> {
        match rewriter.source.definition(local.into())? {
            (Operation::Core(Op::SetMeshOutputsEXT), &[_, primitives]) => {
                let primitives = rewriter.value(primitives);
                rewriter.builder.store(self.primitive_count, primitives);
            }
            (Operation::Core(Op::Store), &[pointer, value]) if rewriter.source.root(pointer) == self.indices.into() => {
                let (pointer, value) = (rewriter.value(pointer), rewriter.value(value));
                let builder = &mut rewriter.builder;
                let path = builder.function().definition(pointer).map_or(Vec::new(), |(_, chain)| chain[1..].to_vec());
                let (mut position, mut ty) = (builder.uint(0), builder.pointee(self.indices.into()));
                for index in path {
                    ty = builder.part_type(ty, 0);
                    position = advance(builder, position, index, ty);
                }
                self.store(builder, position, value);
            }
            _ => return None,
        }
        Some(Value::VOID)
    }
}

impl Outputs {
    fn store(&self, builder: &mut Builder, position: Value, value: Value) {
        if builder.types.is_scalar(builder.type_of(value)) {
            let element = builder.access(self.flat_indices, position);
            return builder.store(element, value);
        }
        for (index, part) in (0..).zip(builder.parts(value)) {
            let index = builder.uint(index);
            let position = advance(builder, position, index, builder.type_of(part));
            self.store(builder, position, part);
        }
    }
}

/// The position `count` values of type `step` further on.
fn advance(builder: &mut Builder, position: Value, count: Value, step: Type) -> Value {
    let size = scalar_count(builder, step);
    let (count, size) = (builder.convert(count, Type::UINT), builder.uint(size));
    let distance = builder.emit_like(Op::IMul, &[count, size]);
    builder.emit_like(Op::IAdd, &[position, distance])
}

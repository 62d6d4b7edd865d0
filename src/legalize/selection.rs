//! Gives a selection between vectors a vector of conditions, which it needs before SPIR-V 1.4.

use crate::ir::{ConstantKind, Module, Node, Type, Value, Values};
use crate::options::SpirvVersion;
use spirv::Op;

pub fn widen_conditions(module: &mut Module, version: SpirvVersion) {
    if version >= SpirvVersion::V1_4 {
        return;
    }
    module.edit_functions(|module, function| {
        function.edit(|function, local, nodes| {
            let instruction = function[local];
            if let &[condition, left, right] = function.operands(local)
                && instruction.is(Op::Select)
                && module.types.is_vector(instruction.ty)
                && module.type_of(function, condition) == Type::BOOL
            {
                let ty = module.types.with_scalar(instruction.ty, Type::BOOL);
                let parts = Values::from_elem(condition, module.types.component_count(ty) as usize);
                let widened: Value = if condition.as_constant().is_some() {
                    module.add_constant(ty, ConstantKind::Composite(parts.into_boxed_slice()))
                } else {
                    let vector = function.add(Op::CompositeConstruct.into(), ty, &parts, instruction.location);
                    nodes.push(Node::Instruction(vector));
                    vector.into()
                };
                function.set_operands(local, &[widened, left, right]);
            }
        });
    });
}

//! Says which components of its operands an instruction needs, to give some components of its result.

use crate::ir::{Function, Local, Module, Operation, Value};
use spirv::{GlslStd450Op as Glsl, Op};

/// One bit for each component of a vector. Any other value is needed whole, or not at all.
pub type Components = u8;

pub const WHOLE: Components = Components::MAX;

pub fn for_each_need(
    module: &Module,
    function: &Function,
    local: Local,
    wanted: Components,
    mut need: impl FnMut(Value, Components),
) {
    let count = |value: Value| module.types.component_count(module.type_of(function, value));
    let is_vector = |value: Value| module.types.is_vector(module.type_of(function, value));
    let bit = |index: Value| index.as_literal().and_then(|index| Components::checked_shl(1, index)).unwrap_or(0);
    let whole_if = |components: Components| if components == 0 { 0 } else { WHOLE };
    match (function[local].operation, function.operands(local)) {
        (Operation::Core(Op::CompositeExtract), &[vector, index]) if is_vector(vector) => need(vector, bit(index)),
        (Operation::Core(Op::CompositeInsert), &[part, vector, index]) if is_vector(vector) => {
            need(part, whole_if(wanted & bit(index)));
            need(vector, wanted & !bit(index) & !(WHOLE << count(vector)));
        }
        (Operation::Core(Op::VectorShuffle), &[left, right, ref chosen @ ..]) => {
            let read = (0..).zip(chosen).filter(|(at, _)| wanted >> at & 1 == 1).fold(0, |all, (_, &at)| all | bit(at));
            need(left, read & !(WHOLE << count(left)));
            need(right, read >> count(left));
        }
        (_, operands) if wanted == WHOLE => operands.iter().for_each(|&operand| need(operand, WHOLE)),
        (Operation::Core(Op::CompositeConstruct), parts) => {
            let mut rest = wanted;
            for &part in parts {
                let own = rest & !(WHOLE << count(part));
                need(part, if is_vector(part) { own } else { whole_if(own) });
                rest >>= count(part);
            }
        }
        (operation, operands) => {
            let is_alike = |operand| works_by_component(operation) && count(operand) == count(local.into());
            operands.iter().for_each(|&operand| need(operand, if is_alike(operand) { wanted } else { WHOLE }));
        }
    }
}

/// Whether the components that nothing needs may have lost their values.
pub fn is_partial(module: &Module, function: &Function, local: Local, wanted: Components) -> bool {
    let instruction = &function[local];
    let passes_needs_on = match instruction.operation {
        Operation::Parameter | Operation::Core(Op::VectorShuffle | Op::CompositeConstruct | Op::CompositeInsert) => {
            true
        }
        other => works_by_component(other),
    };
    passes_needs_on && u32::from(wanted).trailing_ones() < module.types.component_count(instruction.ty)
}

/// Integer division is left out: it must not meet an undefined divisor.
fn works_by_component(operation: Operation) -> bool {
    use Op::*;
    match operation {
        Operation::Core(FDiv | VectorTimesScalar) => true,
        Operation::Core(op) => {
            [ConvertFToU..=FConvert, SNegate..=FMul, LogicalEqual..=Not].iter().any(|run| run.contains(&op))
        }
        Operation::Glsl(op) => [Glsl::Round..=Glsl::InverseSqrt, Glsl::FMin..=Glsl::Fma, Glsl::NMin..=Glsl::NClamp]
            .iter()
            .any(|run| run.contains(&op)),
        _ => false,
    }
}

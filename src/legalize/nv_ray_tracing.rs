//! Restates ray tracing in the instructions of `SPV_NV_ray_tracing`, where that is the only such extension allowed.
//!
//! Its calls name their payload by a location, and ending a hit shader is an instruction, not an ending.

use crate::ir::{Decoration, Ending, GlobalId, Module, Node, Type, Value, Values};
use crate::options::Options;
use spirv::{Capability, ExecutionModel, Op};

pub fn restate_ray_tracing(module: &mut Module, options: &Options) {
    let is_ray_tracing = |model| (ExecutionModel::RayGenerationKHR..=ExecutionModel::CallableKHR).contains(&model);
    if options.allows_extension("SPV_KHR_ray_tracing")
        || !options.allows_extension("SPV_NV_ray_tracing")
        || !module.entry_points.iter().any(|entry| is_ray_tracing(entry.model))
    {
        return;
    }
    module.capabilities.push(Capability::RayTracingNV as u32);
    let mut payloads = Vec::new();
    module.edit_functions(|module, function| {
        for local in function.reachable_instructions() {
            let op = match () {
                () if function[local].is(Op::TraceRayKHR) => Op::TraceNV,
                () if function[local].is(Op::ExecuteCallableKHR) => Op::ExecuteCallableNV,
                () => continue,
            };
            let mut operands = Values::from_slice(function.operands(local));
            let payload = operands.pop().and_then(Value::as_global);
            operands.extend(payload.map(|payload| locate(module, payload, &mut payloads)));
            function.instructions[local].operation = op.into();
            function.set_operands(local, &operands);
        }
        for id in function.reachable_regions() {
            let op = match function.regions[id].ending {
                Ending::Terminate(Op::IgnoreIntersectionKHR) => Op::IgnoreIntersectionNV,
                Ending::Terminate(Op::TerminateRayKHR) => Op::TerminateRayNV,
                _ => continue,
            };
            let instruction = function.add(op.into(), Type::VOID, &[], function.regions[id].location);
            function.regions[id].nodes.push(Node::Instruction(instruction));
            function.regions[id].ending = Ending::Unreachable;
        }
    });
}

/// The constant that holds a payload's location, which it is given the first time.
fn locate(module: &mut Module, payload: GlobalId, payloads: &mut Vec<GlobalId>) -> Value {
    let location = payloads.iter().position(|&known| known == payload).unwrap_or(payloads.len()) as u32;
    if location as usize == payloads.len() {
        payloads.push(payload);
        let global = &mut module.globals[payload];
        global.decorations.retain(|decoration| !decoration.is(spirv::Decoration::Location));
        global.decorations.push(Decoration::new(spirv::Decoration::Location, &[Value::literal(location)]));
        global.is_preserved = true;
    }
    module.uint(location)
}

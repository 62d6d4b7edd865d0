//! Makes each image and sampler in the block that uses it, as SPIR-V demands, and reports the resources that did not
//! resolve to a variable.

use super::codes;
use crate::diagnostics::Diagnostic;
use crate::ir::{Function, Local, Location, Module, Node, Operation, Type, TypeKind, Value, Values};
use crate::source::Span;
use rustc_hash::FxHashMap;
use spirv::{Op, StorageClass};

pub fn load_handles_at_uses(module: &mut Module) {
    module.edit_functions(|module, function| {
        if !function.may_contain(|instruction| is_made_at_use(module, instruction.ty)) {
            return;
        }
        // The copies in the current block, which ends wherever the list of nodes is not as the last visit left it.
        let (mut copies, mut expected_length) = (FxHashMap::default(), 0);
        function.edit(|function, local, nodes| {
            if nodes.len() != expected_length || nodes.last().is_none_or(|node| matches!(node, Node::Construct(_))) {
                copies.clear();
            }
            let has_handles =
                function.operands(local).iter().any(|&value| is_made_at_use(module, module.type_of(function, value)));
            if has_handles && !is_derived(module, function, local) {
                let mut operands = Values::from_slice(function.operands(local));
                operands
                    .iter_mut()
                    .for_each(|operand| *operand = remake(module, function, *operand, &mut copies, nodes));
                function.set_operands(local, &operands);
            }
            expected_length = nodes.len() + 1;
        });
    });
}

fn is_made_at_use(module: &Module, ty: Type) -> bool {
    module.types.is_handle(ty) && module.types.as_pointer(ty).is_none()
}

fn is_derived(module: &Module, function: &Function, local: Local) -> bool {
    use Op::{CopyObject, Image, Load, SampledImage};
    matches!(function[local].operation, Operation::Core(Load | SampledImage | Image | CopyObject) | Operation::Relayout)
        && is_made_at_use(module, function[local].ty)
}

fn remake(
    module: &mut Module,
    function: &mut Function,
    value: Value,
    copies: &mut FxHashMap<Local, Value>,
    nodes: &mut Vec<Node>,
) -> Value {
    let Some(local) = value.as_local().filter(|&local| is_derived(module, function, local)) else { return value };
    if let Some(&copy) = copies.get(&local) {
        return copy;
    }
    let (instruction, mut operands) = (function[local], Values::from_slice(function.operands(local)));
    operands.iter_mut().for_each(|operand| *operand = remake(module, function, *operand, copies, nodes));
    // The variable's own image type, which has its declared format, replaces the one that the source's type gave.
    let first = module.type_of(function, operands[0]);
    let ty = match (instruction.operation, &module.types[first]) {
        (Operation::Relayout, _) => return operands[0],
        (Operation::Core(Op::SampledImage), _) => module.types.intern(TypeKind::SampledImage(first)),
        (Operation::Core(Op::Image), &TypeKind::SampledImage(image)) => image,
        (Operation::Core(Op::CopyObject), _) => first,
        _ => instruction.ty,
    };
    let copy = function.add(instruction.operation, ty, &operands, instruction.location);
    function.instructions[copy].marks = instruction.marks;
    nodes.push(Node::Instruction(copy));
    copies.insert(local, copy.into());
    copy.into()
}

pub fn check_handles(module: &Module) -> Result<(), Diagnostic> {
    for function in module.functions.values() {
        for local in function.reachable_instructions() {
            let operands = function.operands(local);
            let fault = operands.iter().find_map(|&operand| fault(module, function, operand));
            if let Some((message, origin)) = fault {
                return Err(unresolved(module, function, local, message, origin));
            }
        }
    }
    Ok(())
}

/// Why SPIR-V cannot express an operand, and where that comes from.
fn fault(module: &Module, function: &Function, value: Value) -> Option<(&'static str, Location)> {
    const CHOSEN: &str = "this does not resolve to one resource or variable";
    let types = &module.types;
    let ty = module.type_of(function, value);
    let pointer = types.as_pointer(ty).filter(|_| types.is_handle(ty));
    let Some(local) = value.as_local() else {
        return match pointer {
            Some(_) if value.as_constant().is_some() => {
                Some(("this resource or pointer is not initialised", Location::NONE))
            }
            Some((pointee, StorageClass::Private)) if is_unstorable(module, pointee) => Some((CHOSEN, Location::NONE)),
            _ => None,
        };
    };

    let message = match function[local].operation {
        Operation::AddressOf => "this must be a resource or a stage input itself, not a value computed from one",
        Operation::Core(Op::Variable) if pointer.is_some_and(|(pointee, _)| is_unstorable(module, pointee)) => CHOSEN,
        Operation::Parameter if function.parameters.contains(&local) => return None,
        Operation::Parameter | Operation::Core(Op::Select | Op::CompositeExtract)
            if types.holds_handle(ty) && !is_variable_pointer(module, ty) =>
        {
            CHOSEN
        }
        Operation::Core(Op::Load) if types.is_immovable(ty) => "a ray query or a hit object cannot be copied here",
        Operation::Core(Op::Load | Op::CompositeConstruct) if types.is_aggregate(ty) && types.holds_handle(ty) => {
            CHOSEN
        }
        Operation::View | Operation::ExtractDynamic | Operation::Elements | Operation::Zip => CHOSEN,
        Operation::Relayout => "an array of unknown length cannot be copied",
        _ => return None,
    };
    Some((message, function[local].location))
}

fn is_variable_pointer(module: &Module, ty: Type) -> bool {
    match module.types.as_pointer(ty) {
        Some((pointee, _)) if holds_matrix(module, pointee) => false,
        Some((_, StorageClass::StorageBuffer)) => module.has_variable_buffers,
        pointer => matches!(pointer, Some((_, StorageClass::Workgroup))),
    }
}

fn holds_matrix(module: &Module, ty: Type) -> bool {
    match (&module.types[ty], module.types.as_struct(ty)) {
        (&TypeKind::Array { element, .. }, _) => holds_matrix(module, element),
        (_, Some(definition)) => definition.members.iter().any(|member| holds_matrix(module, member.ty)),
        (kind, None) => matches!(kind, TypeKind::Matrix { .. }),
    }
}

fn is_unstorable(module: &Module, ty: Type) -> bool {
    let types = &module.types;

    types.holds_handle(ty) && !types.is_immovable(ty) && !is_variable_pointer(module, ty)
}

fn unresolved(module: &Module, function: &Function, user: Local, message: &str, origin: Location) -> Diagnostic {
    let (span, origin) = (module.span(function[user].location), module.span(origin));
    let error = Diagnostic::new(codes::UNRESOLVED_RESOURCE, span, message)
        .note("Vulkan can choose a resource at run time only by indexing one array of them");
    if origin == span || origin == Span::NONE { error } else { error.label(origin, "the choice is made here") }
}

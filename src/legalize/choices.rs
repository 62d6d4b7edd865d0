//! Indexes an array that was put together from different resources, by a switch around each use of the element.
//!
//! SPIR-V can index only an array of descriptors. Each arm of the switch repeats the use with one of the resources.

use super::rewrite::{Rewriter, Rule, rewrite};
use crate::ir::{Function, Hint, Local, Marks, Module, Operation, Type, Value, Values};
use spirv::Op;

pub fn switch_over_choices(module: &mut Module) {
    module.edit_functions(|module, function| {
        if function.may_contain(|it| it.operation == Operation::ExtractDynamic && module.types.holds_handle(it.ty)) {
            rewrite(module, function, &mut Switching);
        }
    });
}

struct Switching;

impl Rule for Switching {
    fn replace(&mut self, rewriter: &mut Rewriter<'_>, local: Local) -> Option<Value> {
        let (source, module) = (rewriter.source, &rewriter.builder.module);
        let is_use = !module.types.holds_handle(source[local].ty)
            && open_choice(module, source, source.operands(local), &[]).is_some();
        is_use.then(|| switch(rewriter, local, &mut Vec::new()))
    }
}

/// A choice, and the element that it has been settled on.
type Settled = (Local, Value);

/// A choice that these values are made from, and that is not settled yet.
fn open_choice(module: &Module, function: &Function, values: &[Value], settled: &[Settled]) -> Option<Local> {
    let mut handles = values.iter().filter_map(|value| value.as_local().filter(|&it| is_derived(module, function, it)));
    handles.find_map(|handle| match settled.iter().find(|(choice, _)| *choice == handle) {
        Some(&(_, element)) => open_choice(module, function, &[element], settled),
        None if elements_of(function, handle).is_some() => Some(handle),
        None => open_choice(module, function, function.operands(handle), settled),
    })
}

fn is_derived(module: &Module, function: &Function, local: Local) -> bool {
    module.types.holds_handle(function[local].ty)
        && !matches!(function[local].operation, Operation::Parameter | Operation::Core(Op::Variable))
}

fn elements_of(function: &Function, choice: Local) -> Option<&[Value]> {
    let (Operation::ExtractDynamic, &[array, _]) = function.definition(choice.into())? else { return None };
    let (Operation::Core(Op::CompositeConstruct), elements) = function.definition(array)? else { return None };
    Some(elements)
}

fn switch(rewriter: &mut Rewriter<'_>, user: Local, settled: &mut Vec<Settled>) -> Value {
    let source = rewriter.source;
    let module = &rewriter.builder.module;
    let choice = open_choice(module, source, source.operands(user), settled);
    let Some((choice, elements)) = choice.and_then(|choice| Some((choice, elements_of(source, choice)?))) else {
        return remake(rewriter, user, settled);
    };
    // The last element is the default. One that was never set cannot be meant.
    let mut elements: Vec<(u64, Value)> =
        (0..).zip(elements.iter().copied()).filter(|&(_, it)| !module.is_undefined(it)).collect();
    let last = elements.pop();
    let cases = elements.iter().map(|&(index, _)| vec![index]).collect();
    let label = rewriter.builder.begin_switch(rewriter.value(source.operands(choice)[1]), cases, Hint::None);
    for (position, (_, element)) in elements.into_iter().chain(last).enumerate() {
        if position > 0 {
            rewriter.builder.next_arm(label);
        }
        settled.push((choice, element));
        let result = switch(rewriter, user, settled);
        settled.pop();
        rewriter.builder.exit(label, &[result][..usize::from(source[user].ty != Type::VOID)]);
    }
    rewriter.builder.end(label).first().copied().unwrap_or(Value::VOID)
}

/// Copies an instruction, and the handles that it is made from, with each choice settled.
fn remake(rewriter: &mut Rewriter<'_>, local: Local, settled: &[Settled]) -> Value {
    let source = rewriter.source;
    let mut copy = |value: Value| match value.as_local().filter(|&it| is_derived(&rewriter.builder, source, it)) {
        Some(handle) => remake(rewriter, handle, settled),
        None => rewriter.value(value),
    };
    if let Some(&(_, element)) = settled.iter().find(|(choice, _)| *choice == local) {
        return copy(element);
    }
    let operands: Values = source.operands(local).iter().map(|&operand| copy(operand)).collect();
    rewriter.builder.set_marks(source[local].marks);
    let result = rewriter.builder.emit(source[local].operation, source[local].ty, &operands);
    rewriter.builder.set_marks(Marks::empty());
    result
}

//! Spells out the changes of layout that did not fold away.
//!
//! A type with offsets is not the same SPIR-V type as its twin in a local. `OpCopyLogical` converts between them from
//! SPIR-V 1.4 on, where the leaves are the same; otherwise the parts are converted one by one.

use super::rewrite::{Rewriter, Rule, rewrite};
use crate::ir::{Builder, Function, Local, Module, Operation, Type, TypeKind, Value, Values};
use crate::options::SpirvVersion;
use spirv::Op;

/// A longer array is converted by a loop, where its new type can live in a variable.
const MOST_ELEMENTS_SPELLED_OUT: u32 = 64;

pub fn expand_relayouts(module: &mut Module, version: SpirvVersion) {
    module.edit_functions(|module, function| {
        let is_due = |function: &Function, local: Local| {
            function[local].operation == Operation::Relayout && !module.types.holds_handle(function[local].ty)
        };
        if function.reachable_instructions().into_iter().any(|local| is_due(function, local)) {
            rewrite(module, function, &mut Expansion { has_logical_copy: version >= SpirvVersion::V1_4 });
        }
    });
}

struct Expansion {
    has_logical_copy: bool,
}

impl Rule for Expansion {
    fn replace(&mut self, rewriter: &mut Rewriter<'_>, local: Local) -> Option<Value> {
        let instruction = &rewriter.source[local];
        let is_due =
            instruction.operation == Operation::Relayout && !rewriter.builder.types.holds_handle(instruction.ty);
        let value = is_due.then(|| rewriter.value(rewriter.source.operands(local)[0]))?;
        Some(self.convert(&mut rewriter.builder, value, instruction.ty))
    }
}

impl Expansion {
    fn convert(&self, builder: &mut Builder, value: Value, ty: Type) -> Value {
        let converted = builder.relayout(value, ty);
        let Some((Operation::Relayout, &[value])) = builder.function().definition(converted) else { return converted };
        if self.has_logical_copy && match_logically(builder, builder.type_of(value), ty) {
            return builder.emit(Op::CopyLogical, ty, &[value]);
        }
        match (builder.part_count(ty), &builder.types[ty]) {
            (count, &TypeKind::Array { length: Some(length), stride: None, element, .. })
                if count.is_none_or(|count| count > MOST_ELEMENTS_SPELLED_OUT) && builder.is_constant_load(value) =>
            {
                let variable = builder.variable(ty);
                let (label, index) = builder.begin_counted_loop(length);
                let part = builder.index(value, index);
                let (part, target) = (self.convert(builder, part, element), builder.access(variable, index));
                builder.store(target, part);
                builder.end_counted_loop(label, index);
                builder.load(variable)
            }
            (Some(count), _) => {
                let convert_part = |index| {
                    let part = builder.extract(value, index);
                    self.convert(builder, part, builder.part_type(ty, index))
                };
                let parts: Values = (0..count).map(convert_part).collect();
                builder.construct(ty, &parts)
            }
            (None, _) => converted,
        }
    }
}

fn match_logically(module: &Module, left: Type, right: Type) -> bool {
    let types = &module.types;
    match (&types[left], &types[right]) {
        _ if left == right => true,
        (
            &TypeKind::Array { element, length, is_transposed, .. },
            &TypeKind::Array { element: other, length: other_length, is_transposed: is_other_transposed, .. },
        ) => length == other_length && is_transposed == is_other_transposed && match_logically(module, element, other),
        _ => types.as_struct(left).zip(types.as_struct(right)).is_some_and(|(left, right)| {
            left.members.len() == right.members.len()
                && left
                    .members
                    .iter()
                    .zip(&right.members)
                    .all(|(left, right)| match_logically(module, left.ty, right.ty))
        }),
    }
}

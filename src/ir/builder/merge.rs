//! Turns the values at a construct's exits into its results.
//!
//! SPIR-V cannot merge handles. Where every exit gives an element of the same resource, the indices become the
//! results, and the access is built again after the construct.

use super::Builder;
use crate::ir::{Label, Operation, RegionId, Value, Values};
use spirv::Op;

impl Builder {
    pub(super) fn merge(&mut self, label: Label, exits: &[RegionId]) -> Values {
        let regions = &mut self.draft.function.regions;
        let rows: Vec<Values> = exits.iter().map(|&exit| std::mem::take(&mut regions[exit].operands)).collect();
        let mut incoming = Values::new();
        let merge_column = |column: usize| {
            incoming.clear();
            incoming.extend(rows.iter().map(|row| row[column]));
            self.merge_values(label, exits, &incoming)
        };
        (0..rows[0].len()).map(merge_column).collect()
    }

    fn merge_values(&mut self, label: Label, exits: &[RegionId], incoming: &[Value]) -> Value {
        let mut defined = incoming.iter().copied().filter(|&value| !self.module.is_undefined(value));
        let Some(first) = defined.next() else { return incoming[0] };
        if self.is_in_scope(first) && defined.all(|value| value == first) {
            return first;
        }
        let ty = self.type_of(first);
        if self.is_derived_alike(first, incoming)
            && let Some((operation, operands)) = self.definition(first)
        {
            let merge_operand = |position: usize| {
                let column = self.operand_column(incoming, position, operands[position]);
                self.merge_values(label, exits, &column)
            };
            let merged: Values = (0..operands.len()).map(merge_operand).collect();
            return self.emit(operation, ty, &merged);
        }
        let result = self.new_parameter(ty);
        self.draft.function.constructs[label].results.push(result);
        for (&exit, &value) in exits.iter().zip(incoming) {
            self.draft.function.regions[exit].operands.push(value);
        }
        result.into()
    }

    /// One operand of each of several instructions that are alike; undefined, of `model`'s type, where a value is.
    pub(super) fn operand_column(&mut self, values: &[Value], position: usize, model: Value) -> Values {
        let ty = self.type_of(model);
        let undefined = self.module.undefined(ty);
        let operand =
            |&value: &Value| self.draft.function.definition(value).map_or(undefined, |(_, all)| all[position]);
        values.iter().map(operand).collect()
    }

    /// Whether all the values are handles, made by the same operation from operands of the same types.
    pub(super) fn is_derived_alike(&self, first: Value, incoming: &[Value]) -> bool {
        let function = &self.draft.function;
        let types = &self.module.types;
        let Some((operation, operands)) = function.definition(first) else { return false };
        let ty = self.type_of(first);
        let is_derived = match operation {
            Operation::Core(Op::Load) => {
                types.holds_handle(ty) && self.module.is_constant_memory(function, operands[0])
            }
            Operation::Core(Op::AccessChain | Op::SampledImage | Op::Image | Op::CompositeConstruct)
            | Operation::Elements
            | Operation::Zip
            | Operation::Relayout
            | Operation::NonUniform => types.holds_handle(ty),
            _ => false,
        };
        let agrees = |&value: &Value| match function.definition(value) {
            Some((other, others)) => {
                other == operation
                    && others.len() == operands.len()
                    && others.iter().zip(operands).all(|(&left, &right)| self.type_of(left) == self.type_of(right))
                    && (operation != Operation::Core(Op::AccessChain) || self.name_same_members(operands, others))
            }
            None => self.module.is_undefined(value),
        };
        is_derived && incoming.iter().all(agrees)
    }

    /// Whether two access chains from pointers of one type differ only in indices that need not be constants.
    fn name_same_members(&self, left: &[Value], right: &[Value]) -> bool {
        let types = &self.module.types;
        let mut ty = types.as_pointer(self.type_of(left[0])).map(|(pointee, _)| pointee);
        left[1..].iter().zip(&right[1..]).all(|(&left, &right)| {
            let is_struct = ty.is_some_and(|ty| types.as_struct(ty).is_some());
            ty = ty.and_then(|ty| types.part(ty, self.module.as_index(left).unwrap_or(0)));
            !is_struct || left == right
        })
    }
}

//! Builds composites and takes them apart, seeing through the instructions that made them.

use super::Builder;
use crate::ir::{ConstantKind, Operation, Type, TypeKind, Value, Values};
use Operation::Core;
use smallvec::SmallVec;
use spirv::Op;

/// An insertion into a longer array is not followed back, so that a chain of them takes linear time.
const MOST_PARTS_TRACED: u32 = 64;

/// Where one component of a vector comes from: a scalar, or a component of a vector.
type Lane = (Value, Option<u32>);

impl Builder {
    /// The type of a composite's part; void if it has none.
    pub fn part_type(&self, ty: Type, index: u32) -> Type {
        self.module.types.part(ty, index).unwrap_or(Type::VOID)
    }

    /// A composite from its parts; a vector may be made of shorter vectors. A scalar is its own one part.
    pub fn construct(&mut self, ty: Type, parts: &[Value]) -> Value {
        self.emit(Op::CompositeConstruct, ty, parts)
    }

    /// A part of a composite. A scalar is its own part 0.
    pub fn extract(&mut self, composite: Value, index: u32) -> Value {
        let ty = self.type_of(composite);
        if self.module.types.is_scalar(ty) {
            return composite;
        }
        let literal = self.module.word(index);
        self.emit(Op::CompositeExtract, self.part_type(ty, index), &[composite, literal])
    }

    /// All parts of a composite whose length is known.
    pub fn parts(&mut self, composite: Value) -> Values {
        let count = self.module.part_count(self.type_of(composite)).unwrap_or(1);
        (0..count).map(|index| self.extract(composite, index)).collect()
    }

    /// The part of a vector, matrix or array at any index.
    pub fn index(&mut self, composite: Value, index: Value) -> Value {
        let ty = self.type_of(composite);
        if self.module.types.is_scalar(ty) {
            return composite;
        }
        let operation =
            if self.module.types.is_vector(ty) { Core(Op::VectorExtractDynamic) } else { Operation::ExtractDynamic };
        let part = self.part_type(ty, self.module.as_index(index).unwrap_or(0));
        self.emit(operation, part, &[composite, index])
    }

    /// A composite with one part replaced.
    pub fn insert(&mut self, composite: Value, index: u32, part: Value) -> Value {
        let ty = self.type_of(composite);
        if self.module.types.is_scalar(ty) {
            return part;
        }
        let literal = self.module.word(index);
        self.emit(Op::CompositeInsert, ty, &[part, composite, literal])
    }

    /// The chosen components of a scalar or vector.
    pub fn swizzle(&mut self, vector: Value, components: &[u32]) -> Value {
        let source = self.type_of(vector);
        let scalar = self.module.types.scalar(source);
        let ty = self.module.types.vector(scalar, components.len() as u32);
        match components {
            &[only] => self.extract(vector, only),
            _ if source == scalar => self.splat(ty, vector),
            _ => {
                let mut operands = SmallVec::<[Value; 6]>::from_slice(&[vector, vector]);
                operands.extend(components.iter().map(|&component| Value::literal(component)));
                self.emit(Op::VectorShuffle, ty, &operands)
            }
        }
    }

    /// A scalar in every component of `ty`.
    pub fn splat(&mut self, ty: Type, scalar: Value) -> Value {
        if self.module.types.is_cooperative(ty) {
            return self.construct(ty, &[scalar]);
        }
        let Some(count) = self.module.part_count(ty) else { return scalar };
        let part = self.splat(self.part_type(ty, 0), scalar);
        self.construct(ty, &Values::from_elem(part, count as usize))
    }

    pub(super) fn fold_construct(&mut self, ty: Type, parts: &[Value]) -> Option<Value> {
        if self.module.types.is_scalar(ty) {
            return parts.first().copied();
        }
        if self.module.types.is_vector(ty) {
            let mut lanes = SmallVec::<[Lane; 4]>::new();
            for &part in parts {
                match self.module.types[self.type_of(part)] {
                    TypeKind::Vector { count, .. } => {
                        lanes.extend((0..count).map(|index| self.trace((part, Some(index)))))
                    }
                    _ => lanes.push(self.trace((part, None))),
                }
            }
            return self.gather(ty, &lanes);
        }
        self.constant_composite(ty, parts).or_else(|| self.whole_of(ty, parts))
    }

    fn constant_composite(&mut self, ty: Type, parts: &[Value]) -> Option<Value> {
        if parts.iter().all(|&part| self.module.is_undefined(part)) {
            return Some(self.module.undefined(ty));
        }
        let is_constant = |&part: &Value| part.as_constant().is_some() && !self.module.is_specializable(part);
        if !parts.iter().all(is_constant) || self.module.types.is_cooperative(ty) {
            return None;
        }
        let define = |&part: &Value| {
            let part_type = self.type_of(part);
            if self.module.is_undefined(part) { self.module.zero(part_type) } else { part }
        };
        let parts = parts.iter().map(define).collect();
        Some(self.module.add_constant(ty, ConstantKind::Composite(parts)))
    }

    /// The composite that these are the parts of, in order.
    fn whole_of(&self, ty: Type, parts: &[Value]) -> Option<Value> {
        let whole_at = |(position, &part): (usize, &Value)| match self.draft.function.definition(part)? {
            (Core(Op::CompositeExtract), &[whole, index]) if index.as_literal() == Some(position as u32) => Some(whole),
            _ => None,
        };
        let mut wholes = parts.iter().enumerate().map(whole_at);
        let whole = wholes.next()??;
        (self.type_of(whole) == ty && wholes.all(|other| other == Some(whole))).then_some(whole)
    }

    /// Follows a component back through shuffles, insertions and constructions.
    fn trace(&self, mut lane: Lane) -> Lane {
        let count_of = |value| self.module.types.component_count(self.type_of(value));
        loop {
            if let (Some(ConstantKind::Composite(parts)), Some(index)) = (self.module.constant_kind(lane.0), lane.1) {
                return (parts[index as usize], None);
            }
            lane = match (self.draft.function.definition(lane.0), lane.1) {
                (Some((Core(Op::CompositeExtract), &[vector, index])), None) if count_of(vector) > 1 => {
                    (vector, index.as_literal())
                }
                (Some((Core(Op::VectorShuffle), &[left, right, ref chosen @ ..])), Some(index)) => {
                    match chosen[index as usize].as_literal() {
                        Some(chosen) if chosen < count_of(left) => (left, Some(chosen)),
                        Some(chosen) => (right, Some(chosen - count_of(left))),
                        None => return lane,
                    }
                }
                (Some((Core(Op::CompositeInsert), &[part, vector, at])), Some(index)) => {
                    if at.as_literal() == Some(index) { (part, None) } else { (vector, Some(index)) }
                }
                (Some((Core(Op::CompositeConstruct), parts)), Some(index)) => {
                    let lanes_of =
                        |&part: &Value| (0..count_of(part)).map(move |at| (part, (count_of(part) > 1).then_some(at)));
                    let Some(inner) = parts.iter().flat_map(lanes_of).nth(index as usize) else { return lane };
                    inner
                }
                _ => return lane,
            };
        }
    }

    /// A vector with these components, if it is a constant, an existing vector or one instruction on the lanes' sources.
    fn gather(&mut self, ty: Type, lanes: &[Lane]) -> Option<Value> {
        let scalar = self.module.types.scalar(ty);
        let is_scalar = |lane: &Lane| lane.1.is_none() || self.module.is_undefined(lane.0);
        if lanes.iter().all(is_scalar) {
            let parts: Values = lanes
                .iter()
                .map(|lane| if lane.1.is_none() { lane.0 } else { self.module.undefined(scalar) })
                .collect();
            let constant = self.constant_composite(ty, &parts);
            return Some(constant.unwrap_or_else(|| self.emit_as_is(Core(Op::CompositeConstruct), ty, &parts)));
        }
        let left = lanes[0].0;
        let right = lanes.iter().map(|lane| lane.0).find(|&source| source != left).unwrap_or(left);
        let offset = self.module.types.component_count(self.type_of(left));
        let mut operands = SmallVec::<[Value; 6]>::from_slice(&[left, right]);
        for &(source, index) in lanes {
            let index = index.filter(|_| source == left || source == right)?;
            operands.push(Value::literal(if source == left { index } else { index + offset }));
        }
        if self.type_of(left) == ty && operands[2..].iter().copied().eq((0..offset).map(Value::literal)) {
            return Some(left);
        }
        Some(self.emit_as_is(Core(Op::VectorShuffle), ty, &operands))
    }

    fn lanes(&self, vector: Value) -> SmallVec<[Lane; 4]> {
        let count = self.module.types.component_count(self.type_of(vector));
        (0..count).map(|index| self.trace((vector, Some(index)))).collect()
    }

    pub(super) fn fold_shuffle(&mut self, ty: Type, left: Value, right: Value, chosen: &[Value]) -> Option<Value> {
        let mut all = self.lanes(left);
        all.extend(self.lanes(right));
        let lane = |index: &Value| all.get(index.as_literal()? as usize).copied();
        let lanes: Option<SmallVec<[Lane; 4]>> = chosen.iter().map(lane).collect();
        self.gather(ty, &lanes?)
    }

    pub(super) fn fold_insert(&mut self, ty: Type, part: Value, composite: Value, index: u32) -> Option<Value> {
        if self.module.types.is_vector(ty) {
            let mut lanes = self.lanes(composite);
            let Some(lane) = lanes.get_mut(index as usize) else { return Some(composite) };
            *lane = self.trace((part, None));
            return self.gather(ty, &lanes);
        }
        let count = self.module.part_count(ty)?;
        if index >= count {
            return Some(composite);
        }
        let is_open = composite.as_constant().is_some()
            || matches!(self.draft.function.definition(composite), Some((Core(Op::CompositeConstruct), _)));
        ((is_open && count <= MOST_PARTS_TRACED) || self.module.types.holds_handle(ty)).then(|| {
            let mut parts = self.parts(composite);
            parts[index as usize] = part;
            self.construct(ty, &parts)
        })
    }

    pub(super) fn fold_extract(&mut self, ty: Type, composite: Value, index: u32) -> Option<Value> {
        let whole = self.type_of(composite);
        let count = self.module.part_count(whole);
        if count.is_some_and(|count| index >= count) {
            return Some(self.module.undefined(ty));
        }
        match self.module.constant_kind(composite) {
            Some(ConstantKind::Composite(parts)) => return parts.get(index as usize).copied(),
            Some(ConstantKind::Null) => return Some(self.module.zero(ty)),
            Some(ConstantKind::Undefined) => return Some(self.module.undefined(ty)),
            _ => {}
        }
        if self.module.types.is_vector(whole) {
            return match self.trace((composite, Some(index))) {
                (scalar, None) => Some(scalar),
                (vector, Some(0)) if let Some(half) = self.fold_low_half(vector) => Some(half),
                (vector, Some(at)) => (vector != composite).then(|| self.extract(vector, at)),
            };
        }
        match self.draft.function.definition(composite)? {
            (Core(Op::CompositeConstruct), parts) if count.is_some() => parts.get(index as usize).copied(),
            (Core(Op::CompositeInsert), &[part, _, at]) if at.as_literal() == Some(index) => Some(part),
            (Core(Op::CompositeInsert), &[_, rest, _]) if count? <= MOST_PARTS_TRACED => {
                Some(self.extract(rest, index))
            }
            _ => {
                let index = self.module.uint(index);
                self.see_through(ty, composite, index)
            }
        }
    }

    pub(super) fn fold_index(&mut self, ty: Type, composite: Value, index: Value) -> Option<Value> {
        if let Some(bits) = self.module.as_bits(index) {
            return Some(self.extract(composite, bits.try_into().unwrap_or(u32::MAX)));
        }
        let whole = self.type_of(composite);
        if self.module.part_count(whole) == Some(1) || self.module.is_undefined(index) {
            return Some(self.extract(composite, 0));
        }
        match self.module.constant_kind(composite) {
            Some(ConstantKind::Null) => Some(self.module.zero(ty)),
            Some(ConstantKind::Undefined) => Some(self.module.undefined(ty)),
            _ if self.module.types.is_vector(whole) => None,
            _ => self.see_through(ty, composite, index).or_else(|| self.index_of_handles(ty, composite, index)),
        }
    }

    /// Takes a part at any index from a composite that is only a view of something else.
    fn see_through(&mut self, ty: Type, composite: Value, index: Value) -> Option<Value> {
        let (operation, operands) = self.definition(composite)?;
        Some(match (operation, &operands[..]) {
            (Core(Op::Load), &[pointer]) if self.is_constant_load(composite) => {
                let part = self.access(pointer, index);
                self.load(part)
            }
            // Data in its buffer's layout cannot be copied to a local to be indexed there.
            (Operation::Relayout, &[inner]) if index.as_local().is_some() && !self.is_constant_load(inner) => {
                return None;
            }
            (Operation::Relayout | Operation::Precise | Operation::NonUniform, &[inner]) => {
                let part = self.index(inner, index);
                self.emit(operation, ty, &[part])
            }
            (Operation::Elements, &[pointer]) => {
                let element = self.access(pointer, index);
                if self.module.types.is_array(ty) { self.emit(operation, ty, &[element]) } else { element }
            }
            (Operation::Zip, arrays) => {
                let parts: Values = arrays.iter().map(|&array| self.index(array, index)).collect();
                if self.module.types.is_array(ty) {
                    self.emit(operation, ty, &parts)
                } else {
                    self.construct(ty, &parts)
                }
            }
            _ => return None,
        })
    }

    /// Indexes an array that was put together from handles, by indexing what they were made from.
    fn index_of_handles(&mut self, ty: Type, array: Value, index: Value) -> Option<Value> {
        let (Core(Op::CompositeConstruct), elements) = self.definition(array)? else { return None };
        if !self.module.types.holds_handle(ty) {
            return None;
        }
        self.choose_among(ty, &elements, index)
    }

    fn choose_among(&mut self, ty: Type, choices: &[Value], index: Value) -> Option<Value> {
        let first = choices.iter().copied().find(|&choice| !self.module.is_undefined(choice)).unwrap_or(choices[0]);
        if choices.iter().all(|&choice| choice == first || self.module.is_undefined(choice)) {
            return Some(first);
        }
        if !self.module.types.holds_handle(ty) {
            let array = self.module.array_type(ty, choices.len() as u32);
            let array = self.construct(array, choices);
            return Some(self.index(array, index));
        }
        let (operation, operands) = self.definition(first).filter(|_| self.is_derived_alike(first, choices))?;
        let choose_operand = |position: usize| {
            let column = self.operand_column(choices, position, operands[position]);
            self.choose_among(self.type_of(operands[position]), &column, index)
        };
        let chosen: Option<Values> = (0..operands.len()).map(choose_operand).collect();
        Some(self.emit(operation, ty, &chosen?))
    }
}

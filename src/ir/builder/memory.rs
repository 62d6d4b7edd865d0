//! Builds accesses to memory, and the changes of layout that go with them.

use super::Builder;
use crate::ir::{ConstantKind, Operation, Type, TypeKind, Value, Values};
use spirv::{Op, StorageClass};

/// A longer array changes its layout whole, rather than element by element.
const MOST_ELEMENTS_MOVED_SINGLY: u32 = 16;

impl Builder {
    /// What a pointer points to; void for any other value.
    pub fn pointee(&self, pointer: Value) -> Type {
        self.module.types.as_pointer(self.type_of(pointer)).map_or(Type::VOID, |(pointee, _)| pointee)
    }

    pub fn storage_of(&self, pointer: Value) -> Option<StorageClass> {
        self.module.types.as_pointer(self.type_of(pointer)).map(|(_, storage)| storage)
    }

    pub(super) fn is_undefined_address(&self, pointer: Value) -> bool {
        self.module.is_undefined(pointer) && self.module.types.is_physical_pointer(self.type_of(pointer))
    }

    /// The pointer to a part of what `base` points to. The index of a struct's member is a constant.
    pub fn access(&mut self, base: Value, index: Value) -> Value {
        let part = self.module.types.part(self.pointee(base), self.module.as_index(index).unwrap_or(0));
        let storage = self.storage_of(base).unwrap_or(StorageClass::Function);
        let ty = self.module.types.pointer(part.unwrap_or(Type::VOID), storage);
        self.emit(Op::AccessChain, ty, &[base, index])
    }

    pub fn access_part(&mut self, base: Value, index: u32) -> Value {
        let index = self.module.uint(index);
        self.access(base, index)
    }

    /// Loads a value in the type that the memory has.
    pub fn load(&mut self, pointer: Value) -> Value {
        self.emit(Op::Load, self.pointee(pointer), &[pointer])
    }

    /// Loads a value of type `ty` from memory of any layout. Members that nothing reads will not be loaded.
    pub fn load_as(&mut self, pointer: Value, ty: Type) -> Value {
        let is_constant = self.module.is_constant_memory(&self.draft.function, pointer);
        match self.parts_moved_singly(pointer, ty).filter(|_| !is_constant) {
            Some(count) => {
                let load_part = |index| {
                    let part = self.access_part(pointer, index);
                    self.load_as(part, self.part_type(ty, index))
                };
                let parts: Values = (0..count).map(load_part).collect();
                self.construct(ty, &parts)
            }
            None => {
                let value = self.load(pointer);
                self.relayout(value, ty)
            }
        }
    }

    /// Stores a value into memory of any layout.
    pub fn store(&mut self, pointer: Value, value: Value) {
        match self.parts_moved_singly(pointer, self.type_of(value)) {
            Some(count) => (0..count).for_each(|index| {
                let (target, part) = (self.access_part(pointer, index), self.extract(value, index));
                self.store(target, part);
            }),
            None => {
                let value = self.relayout(value, self.pointee(pointer));
                self.emit_void(Op::Store, &[pointer, value]);
            }
        }
    }

    fn parts_moved_singly(&self, pointer: Value, ty: Type) -> Option<u32> {
        let stored = self.pointee(pointer);
        let count = self.module.part_count(ty).filter(|&count| self.module.part_count(stored) == Some(count))?;
        let is_split = match self.module.types[stored] {
            TypeKind::Struct(_) => stored != ty || self.storage_of(pointer) == Some(StorageClass::Workgroup),
            TypeKind::Array { is_transposed, .. } => {
                stored != ty && !is_transposed && count <= MOST_ELEMENTS_MOVED_SINGLY
            }
            _ => false,
        };
        is_split.then_some(count)
    }

    /// The same data in another type. See [`Operation::Relayout`].
    pub fn relayout(&mut self, value: Value, ty: Type) -> Value {
        self.emit(Operation::Relayout, ty, &[value])
    }

    pub(super) fn fold_relayout(&mut self, ty: Type, value: Value) -> Option<Value> {
        let source = self.type_of(value);
        let types = &self.module.types;
        if source == ty {
            return Some(value);
        }
        if types.as_image(ty).is_some() {
            return None;
        }
        if !types.is_aggregate(source) && !types.is_aggregate(ty) {
            return Some(self.relayout_leaf(value, ty));
        }
        match self.module.constant_kind(value) {
            Some(ConstantKind::Undefined) => return Some(self.module.undefined(ty)),
            Some(ConstantKind::Null) => return Some(self.module.zero(ty)),
            _ => {}
        }
        let is_shallow = !types.is_aggregate(source)
            || !types.is_aggregate(ty)
            || self.is_transposed(source)
            || self.is_transposed(ty);
        match self.draft.function.definition(value) {
            Some((Operation::Relayout, &[original])) => Some(self.relayout(original, ty)),
            Some((Operation::Core(Op::CompositeConstruct), _)) => self.relayout_parts(value, ty),
            _ if is_shallow || value.as_constant().is_some() => self.relayout_parts(value, ty),
            _ => None,
        }
    }

    fn is_transposed(&self, ty: Type) -> bool {
        matches!(self.module.types[ty], TypeKind::Array { is_transposed: true, .. })
    }

    /// Changes the layout of a composite part by part, if the number of parts is known.
    fn relayout_parts(&mut self, value: Value, ty: Type) -> Option<Value> {
        let source = self.type_of(value);
        if self.module.types.is_scalar(ty) {
            let part = self.extract(value, 0);
            return Some(self.relayout(part, ty));
        }
        let is_transposed = self.is_transposed(source) != self.is_transposed(ty);
        let count = self.module.part_count(ty)?;
        let convert_part = |index| {
            let part_type = self.part_type(ty, index);
            let part = if is_transposed {
                self.column(value, index)
            } else if self.module.types.is_scalar(source) {
                value
            } else {
                self.extract(value, index)
            };
            self.relayout(part, part_type)
        };
        let parts: Values = (0..count).map(convert_part).collect();
        Some(self.construct(ty, &parts))
    }

    /// The vector of one component of each row.
    fn column(&mut self, rows: Value, index: u32) -> Value {
        let ty = self.type_of(rows);
        let count = self.module.part_count(ty).unwrap_or(1);
        let component = |row| {
            let row = self.extract(rows, row);
            self.extract(row, index)
        };
        let components: Values = (0..count).map(component).collect();
        let scalar = self.module.types.scalar(ty);
        let vector = self.module.types.vector(scalar, count);
        self.construct(vector, &components)
    }

    fn relayout_leaf(&mut self, value: Value, ty: Type) -> Value {
        if self.module.types.as_pointer(ty).is_some() {
            self.emit(Op::Bitcast, ty, &[value])
        } else {
            self.convert(value, ty)
        }
    }

    pub(super) fn fold_access(&mut self, ty: Type, operands: &[Value]) -> Option<Value> {
        let (&base, indices) = operands.split_first()?;
        if indices.is_empty() {
            return Some(base);
        }
        // One spelling of each index lets equal chains be numbered alike, and merged.
        let mut chain = match self.definition(base) {
            Some((Operation::Core(Op::AccessChain), inner)) => inner,
            _ => Values::from_slice(&[base]),
        };
        for &index in indices {
            let known = self.module.as_index(index).or(self.module.is_undefined(index).then_some(0));
            chain.push(known.map_or(index, |index| self.module.uint(index)));
        }
        Some(self.emit_as_is(Operation::Core(Op::AccessChain), ty, &chain))
    }

    pub(super) fn fold_load(&mut self, pointer: Value) -> Option<Value> {
        // The load of a constant table at constant indices is a constant.
        let chain = match self.draft.function.definition(pointer) {
            Some((Operation::Core(Op::AccessChain), chain)) => chain,
            _ => std::slice::from_ref(&pointer),
        };
        let global = &self.module.globals[chain[0].as_global()?];
        let table = global.initializer.filter(|_| global.is_read_only)?;
        let path: Option<Vec<u32>> = chain[1..].iter().map(|&index| self.module.as_index(index)).collect();
        Some(path?.into_iter().fold(table, |value, index| self.extract(value, index)))
    }

    /// Whether a value is loaded from memory that never changes, so that its parts can be loaded instead, anywhere.
    pub fn is_constant_load(&self, value: Value) -> bool {
        let function = &self.draft.function;
        matches!(function.definition(value), Some((Operation::Core(Op::Load), &[pointer])) if self.module.is_constant_memory(function, pointer))
    }

    pub(super) fn fold_address_of(&mut self, value: Value) -> Option<Value> {
        match self.draft.function.definition(value)? {
            (Operation::Core(Op::CompositeExtract), &[whole, index]) => {
                let pointer = self.fold_address_of(whole)?;
                Some(self.access_part(pointer, index.as_literal()?))
            }
            (Operation::Core(Op::Load), &[pointer, ..]) => Some(pointer),
            (Operation::NonUniform | Operation::Relayout, &[inner]) => self.fold_address_of(inner),
            _ => None,
        }
    }
}

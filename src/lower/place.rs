//! Places: what can be read, and perhaps written or pointed to.

use super::entry::StagePlace;
use super::resources::ParameterPlace;
use super::{Lowerer, Result, codes};
use crate::check::tree::{Accessor, Components};
use crate::ir::{Operation, Type, TypeKind, Value, Values};
use crate::types::{AddressSpace, Shape, Ty};
use smallvec::SmallVec;
use spirv::Op;
use std::rc::Rc;

#[derive(Clone)]
pub(super) struct Place<'a> {
    pub ty: Ty<'a>,
    pub kind: PlaceKind<'a>,
    /// What is written to it is computed without contraction.
    pub is_precise: bool,
}

#[derive(Clone)]
pub(super) enum PlaceKind<'a> {
    /// A value that cannot be written.
    Value(Value),
    /// Memory of any storage class and layout.
    Pointer(Value),
    /// A part that has no pointer of its own.
    Part(Rc<Place<'a>>, Selector),
    /// A property or a subscript, with its arguments.
    Accessor(&'a Accessor<'a>, Rc<[Place<'a>]>),
    /// A part of a shader parameter that holds resources.
    Parameter(Rc<ParameterPlace>),
    /// Inputs or outputs of the stage.
    Stage(Rc<StagePlace<'a>>),
}

#[derive(Clone, Copy)]
pub(super) enum Selector {
    /// A field, an element, a component or a row.
    Index(Value),
    Swizzle(Components),
    MatrixSwizzle(Components),
    Bits {
        offset: u8,
        width: u8,
    },
}

impl<'a> Place<'a> {
    pub fn value(ty: Ty<'a>, value: Value) -> Self {
        Place { ty, kind: PlaceKind::Value(value), is_precise: false }
    }

    pub fn pointer(ty: Ty<'a>, pointer: Value) -> Self {
        Place { ty, kind: PlaceKind::Pointer(pointer), is_precise: false }
    }

    pub fn as_pointer(&self) -> Option<Value> {
        if let PlaceKind::Pointer(pointer) = self.kind { Some(pointer) } else { None }
    }

    pub fn as_value(&self) -> Option<Value> {
        if let PlaceKind::Value(value) = self.kind { Some(value) } else { None }
    }

    /// The pointer to this place or to what it is a part of.
    pub fn underlying_pointer(&self) -> Option<Value> {
        if let PlaceKind::Part(whole, _) = &self.kind { whole.underlying_pointer() } else { self.as_pointer() }
    }

    pub fn is_writable(&self) -> bool {
        match &self.kind {
            PlaceKind::Value(_) | PlaceKind::Parameter(_) => false,
            PlaceKind::Stage(stage) => stage.flow == crate::interface::Flow::Output,
            PlaceKind::Pointer(_) => true,
            PlaceKind::Part(whole, _) => whole.is_writable(),
            PlaceKind::Accessor(accessor, _) => accessor.set.is_some() || accessor.reference.is_some(),
        }
    }

    /// Whether a function that is given it must be lowered in place, to see the stage's variables themselves.
    pub fn is_passed_in_place(&self) -> bool {
        match &self.kind {
            PlaceKind::Stage(stage) => stage.is_passed_in_place(),
            PlaceKind::Part(whole, _) => whole.is_passed_in_place(),
            _ => false,
        }
    }

    fn part(&self, ty: Ty<'a>, kind: PlaceKind<'a>) -> Self {
        Place { ty, kind, is_precise: self.is_precise }
    }

    pub fn select(&self, ty: Ty<'a>, selector: Selector) -> Self {
        self.part(ty, PlaceKind::Part(Rc::new(self.clone()), selector))
    }
}

impl<'a> Lowerer<'a, '_> {
    /// The field of a struct, by its position.
    pub(super) fn field(&mut self, whole: &Place<'a>, position: u32) -> Place<'a> {
        let field = self.checker.fields(whole.ty)[position as usize];
        let index = self.builder.uint(position);
        let mut place = self.element(whole, field.ty, index);
        place.is_precise |= field.decl.is_some_and(|decl| decl.modifiers().has("precise"));
        place
    }

    /// An element, a component or a row, of type `ty`.
    pub(super) fn element(&mut self, whole: &Place<'a>, ty: Ty<'a>, index: Value) -> Place<'a> {
        if is_its_own_element(whole.ty) {
            return match whole.kind {
                PlaceKind::Value(_) | PlaceKind::Pointer(_) | PlaceKind::Stage(_) => whole.part(ty, whole.kind.clone()),
                _ => whole.select(ty, Selector::Index(index)),
            };
        }
        match whole.kind {
            PlaceKind::Parameter(ref parameter)
                if let Some(part) = self.parameter_part(parameter, whole.ty, ty, index) =>
            {
                part
            }
            PlaceKind::Stage(ref stage) if let Some(part) = self.stage_part(stage, ty, index) => part,
            PlaceKind::Value(value) => whole.part(ty, PlaceKind::Value(self.builder.index(value, index))),
            PlaceKind::Pointer(first) if let Some(pointer) = self.open_element(whole.ty, first, index) => {
                whole.part(ty, PlaceKind::Pointer(pointer))
            }
            PlaceKind::Pointer(pointer) if !self.is_transposed(pointer) => {
                whole.part(ty, PlaceKind::Pointer(self.builder.access(pointer, index)))
            }
            _ => whole.select(ty, Selector::Index(index)),
        }
    }

    fn is_transposed(&self, pointer: Value) -> bool {
        matches!(self.builder.types[self.builder.pointee(pointer)], TypeKind::Array { is_transposed: true, .. })
    }

    /// One scalar of a scalar, vector or matrix.
    fn component(&mut self, whole: &Place<'a>, path: &[u8]) -> Result<Place<'a>> {
        let mut place = whole.clone();
        for &index in path {
            let (scalar, shape) = place.ty.as_numeric().ok_or_else(|| self.internal("a swizzle of no number"))?;
            let shape = if let Shape::Matrix(_, columns) = shape { Shape::Vector(columns) } else { Shape::Scalar };
            let (ty, index) = (self.checker.types.numeric(scalar, shape), self.builder.uint(index.into()));
            place = self.element(&place, ty, index);
        }
        Ok(place)
    }

    /// The scalars that a swizzle of either kind selects.
    fn components(&mut self, whole: &Place<'a>, selector: Selector) -> Result<SmallVec<[Place<'a>; 4]>> {
        match selector {
            Selector::Swizzle(chosen) => chosen.as_slice().iter().map(|&at| self.component(whole, &[at])).collect(),
            Selector::MatrixSwizzle(chosen) => {
                chosen.as_slice().iter().map(|&at| self.component(whole, &[at / 4, at % 4])).collect()
            }
            _ => Ok(SmallVec::new()),
        }
    }

    /// A swizzle of either kind.
    pub(super) fn swizzle(&mut self, whole: &Place<'a>, ty: Ty<'a>, selector: Selector) -> Result<Place<'a>> {
        let (Selector::Swizzle(chosen) | Selector::MatrixSwizzle(chosen)) = selector else {
            return Err(self.internal("no swizzle"));
        };
        if chosen.as_slice().len() > 1 {
            return Ok(whole.select(ty, selector));
        }
        let only = self.components(whole, selector)?.remove(0);
        Ok(Place { ty, ..only })
    }

    pub(super) fn read(&mut self, place: &Place<'a>) -> Result<Value> {
        match &place.kind {
            &PlaceKind::Value(value) => Ok(value),
            &PlaceKind::Pointer(pointer) if has_inferred_space(place.ty) => Ok(self.builder.load(pointer)),
            &PlaceKind::Pointer(pointer) => {
                let ty = self.ty(place.ty)?;
                if ty == Type::VOID {
                    return Ok(Value::VOID);
                }
                Ok(self.with_precision(place.ty, |this| this.builder.load_as(pointer, ty)))
            }
            PlaceKind::Parameter(parameter) => self.read_parameter(place, parameter),
            PlaceKind::Stage(stage) => self.read_stage(place, stage),
            PlaceKind::Part(whole, selector) => self.read_part(whole, *selector, place.ty),
            PlaceKind::Accessor(accessor, arguments) => {
                let getter =
                    accessor.get.or(accessor.reference).ok_or_else(|| self.internal("a read with no getter"))?;
                let result = self.call(getter, arguments)?;
                self.read(&result)
            }
        }
    }

    fn read_part(&mut self, whole: &Place<'a>, selector: Selector, ty: Ty<'a>) -> Result<Value> {
        let value = self.read(whole)?;
        let whole = Place::value(whole.ty, value);
        match selector {
            Selector::Index(index) => {
                let part = self.element(&whole, ty, index);
                self.read(&part)
            }
            Selector::Swizzle(chosen) => {
                let chosen: SmallVec<[u32; 4]> = chosen.as_slice().iter().map(|&at| at.into()).collect();
                Ok(self.with_precision(ty, |this| this.builder.swizzle(value, &chosen)))
            }
            Selector::MatrixSwizzle(_) => {
                let parts: Values = self.components(&whole, selector)?.iter().filter_map(Place::as_value).collect();
                let ty = self.ty(ty)?;
                Ok(self.builder.construct(ty, &parts))
            }
            Selector::Bits { offset, width } => {
                let ty = self.ty(ty)?;
                Ok(self.extract_bits(value, ty, offset, width))
            }
        }
    }

    pub(super) fn write(&mut self, place: &Place<'a>, mut value: Value) -> Result<()> {
        if place.is_precise {
            value = self.builder.emit_like(Operation::Precise, &[value]);
        }
        match &place.kind {
            PlaceKind::Pointer(_) if value == Value::VOID => Ok(()),
            &PlaceKind::Pointer(pointer) => {
                self.expect_same_space(self.builder.pointee(pointer), self.builder.type_of(value))?;
                self.builder.store(pointer, value);
                Ok(())
            }
            PlaceKind::Stage(stage) => self.write_stage(place, stage, value),
            PlaceKind::Value(_) | PlaceKind::Parameter(_) => {
                Err(self.error(codes::NO_ADDRESS, "this value is read-only, and cannot be written"))
            }
            PlaceKind::Part(whole, selector) => self.write_part(whole, *selector, value),
            PlaceKind::Accessor(accessor, arguments) => match accessor.set {
                Some(setter) => {
                    let arguments: Vec<_> = arguments.iter().cloned().chain([Place::value(place.ty, value)]).collect();
                    self.call(setter, &arguments).map(drop)
                }
                None => {
                    let pointer = self.address(place)?;
                    self.write(&Place::pointer(place.ty, pointer), value)
                }
            },
        }
    }

    fn write_part(&mut self, whole: &Place<'a>, selector: Selector, value: Value) -> Result<()> {
        // Memory is written component by component, since other invocations may own the rest.
        let is_memory = whole.as_pointer().is_some_and(|pointer| !self.is_transposed(pointer))
            || matches!(&whole.kind, PlaceKind::Stage(stage) if stage.has_components());
        match selector {
            Selector::Swizzle(_) | Selector::MatrixSwizzle(_) if is_memory => {
                for (index, component) in (0..).zip(self.components(whole, selector)?) {
                    let part = self.builder.extract(value, index);
                    self.write(&component, part)?;
                }
                Ok(())
            }
            Selector::Bits { offset, width } => {
                let old = self.read(whole)?;
                let new = self.insert_bits(old, value, offset, width);
                self.write(whole, new)
            }
            _ => {
                let old = self.read(whole)?;
                let copy = self.temporary(whole.ty, old);
                match selector {
                    Selector::Index(index) => {
                        let part = self.element(&copy, whole.ty, index);
                        self.write(&part, value)?;
                    }
                    _ => self.write_part(&copy, selector, value)?,
                }
                let new = self.read(&copy)?;
                self.write(whole, new)
            }
        }
    }

    /// A new variable that holds `value`.
    pub(super) fn temporary(&mut self, ty: Ty<'a>, value: Value) -> Place<'a> {
        if value == Value::VOID {
            return Place::value(ty, value);
        }
        let variable = self.builder.variable(self.builder.type_of(value));
        self.builder.store(variable, value);
        Place::pointer(ty, variable)
    }

    /// The pointer to a place, if it has one.
    pub(super) fn try_address(&mut self, place: &Place<'a>) -> Result<Option<Value>> {
        match &place.kind {
            &PlaceKind::Pointer(pointer) => Ok(Some(pointer)),
            PlaceKind::Part(whole, Selector::Index(index)) => match self.try_address(whole)? {
                Some(pointer) => Ok(self.element(&Place::pointer(whole.ty, pointer), place.ty, *index).as_pointer()),
                None => Ok(None),
            },
            PlaceKind::Accessor(Accessor { reference: Some(reference), .. }, arguments) => {
                Ok(self.call(*reference, arguments)?.as_pointer())
            }
            _ => Ok(None),
        }
    }

    pub(super) fn address(&mut self, place: &Place<'a>) -> Result<Value> {
        self.try_address(place)?
            .ok_or_else(|| self.error(codes::NO_ADDRESS, "this value is not in memory, so it has no address"))
    }

    /// Refuses to let a pointer into one kind of memory stand for a pointer into another.
    pub(super) fn expect_same_space(&self, expected: Type, found: Type) -> Result<()> {
        match (self.builder.types.as_pointer(expected), self.builder.types.as_pointer(found)) {
            (Some((_, expected)), Some((_, found))) if expected != found => {
                let message =
                    format!("a pointer into `{found:?}` memory is used where one into `{expected:?}` memory is");
                Err(self.error(codes::ADDRESS_SPACE, message))
            }
            _ => Ok(()),
        }
    }

    /// Shifts, unlike the bit-field instructions, serve every width in Vulkan.
    fn extract_bits(&mut self, holder: Value, ty: Type, offset: u8, width: u8) -> Value {
        if width == 0 {
            return self.builder.zero(ty);
        }
        let holder_type = self.builder.type_of(holder);
        let bits = self.builder.types.width(holder_type);
        let is_signed = self.builder.types.is_signed(ty);
        let field_type = self.builder.types.int(bits, is_signed);
        let (up, down) = (self.builder.uint((bits - offset - width).into()), self.builder.uint((bits - width).into()));
        let raised = self.builder.emit(Op::ShiftLeftLogical, holder_type, &[holder, up]);
        let op = if is_signed { Op::ShiftRightArithmetic } else { Op::ShiftRightLogical };
        let field = self.builder.emit(op, field_type, &[raised, down]);
        self.builder.convert(field, ty)
    }

    fn insert_bits(&mut self, holder: Value, field: Value, offset: u8, width: u8) -> Value {
        let ty = self.builder.type_of(holder);
        let mask = u64::MAX.unbounded_shr(64 - u32::from(width)).unbounded_shl(offset.into());
        let (inside, outside, offset) =
            (self.builder.bits(ty, mask), self.builder.bits(ty, !mask), self.builder.uint(offset.into()));
        let field = self.builder.convert(field, ty);
        let moved = self.builder.emit(Op::ShiftLeftLogical, ty, &[field, offset]);
        let new = self.builder.emit(Op::BitwiseAnd, ty, &[moved, inside]);
        let kept = self.builder.emit(Op::BitwiseAnd, ty, &[holder, outside]);
        self.builder.emit(Op::BitwiseOr, ty, &[kept, new])
    }
}

/// Whether indexing a value of this type gives the same IR value: a scalar, a matrix's only row, or a mere wrapper.
fn is_its_own_element(ty: Ty<'_>) -> bool {
    matches!(ty.as_numeric(), Some((_, Shape::Scalar | Shape::Vector(1) | Shape::Matrix(1, _))))
        || ty.builtin().is_some_and(|(builtin, _)| builtin.is_transparent())
}

/// Whether this is a pointer that takes its storage class from its value.
pub(super) fn has_inferred_space(ty: Ty<'_>) -> bool {
    matches!(ty.as_pointer(), Some((_, AddressSpace::Inferred)))
}

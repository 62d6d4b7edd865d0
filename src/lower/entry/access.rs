//! Reads and writes values that lie scattered over stage variables.

use super::variables::StageVariables;
use crate::interface::{Flow, Interpolation, Placement, SystemValue, VaryingTree};
use crate::ir::{Operation, Type, Value, Values};
use crate::lower::place::PlaceKind;
use crate::lower::{Lowerer, Place, Result, codes};
use crate::options::Stage;
use crate::types::{Ty, TyKind};
use spirv::{BuiltIn, Op};
use std::rc::Rc;

/// A value whose leaves are stage variables, or an element of each.
#[derive(Clone)]
pub(in crate::lower) struct StagePlace<'a> {
    variables: Rc<StageVariables<'a>>,
    tree: VaryingTree,
    /// Which vertex or primitive it belongs to.
    element: Option<Value>,
    /// It is the array of all vertices or primitives, and `tree` describes one.
    is_all: bool,
    /// Which scalar of a built-in output it is.
    component: Option<Value>,
    pub flow: Flow,
}

impl<'a> StagePlace<'a> {
    pub(super) fn of(
        ty: Ty<'a>,
        variables: &Rc<StageVariables<'a>>,
        tree: &VaryingTree,
        element: Option<Value>,
        flow: Flow,
    ) -> Place<'a> {
        StagePlace { variables: variables.clone(), tree: tree.clone(), element, is_all: false, component: None, flow }
            .typed(ty)
    }

    pub(super) fn of_all(ty: Ty<'a>, variables: &Rc<StageVariables<'a>>, tree: &VaryingTree, flow: Flow) -> Place<'a> {
        StagePlace {
            variables: variables.clone(),
            tree: tree.clone(),
            element: None,
            is_all: true,
            component: None,
            flow,
        }
        .typed(ty)
    }

    /// Whether a function that is given it must see the variables themselves, and not a copy.
    pub fn is_passed_in_place(&self) -> bool {
        self.is_all || self.flow == Flow::Input
    }

    /// Whether it is a built-in output whose scalars can be written one by one.
    pub fn has_components(&self) -> bool {
        let VaryingTree::Leaf(leaf) = self.tree else { return false };
        let varying = &self.variables.varyings[leaf].0;
        let is_flat = varying.ty.as_numeric().is_some() || varying.ty.without_arrays().as_scalar().is_some();
        self.flow == Flow::Output && !self.is_all && varying.system_value().is_some() && is_flat
    }

    fn typed(self, ty: Ty<'a>) -> Place<'a> {
        Place { ty, kind: PlaceKind::Stage(Rc::new(self)), is_precise: false }
    }
}

impl<'a> Lowerer<'a, '_> {
    /// A field or an element, unless it can only be found in the whole value.
    pub(in crate::lower) fn stage_part(
        &mut self,
        whole: &StagePlace<'a>,
        ty: Ty<'a>,
        index: Value,
    ) -> Option<Place<'a>> {
        let part = match &whole.tree {
            _ if whole.is_all => StagePlace { element: Some(index), is_all: false, ..whole.clone() },
            VaryingTree::Parts(parts) => {
                StagePlace { tree: parts.get(self.builder.as_index(index)? as usize)?.clone(), ..whole.clone() }
            }
            VaryingTree::Leaf(_) if whole.has_components() && ty.as_scalar().is_some() => {
                return Some(StagePlace { component: Some(index), ..whole.clone() }.typed(ty));
            }
            VaryingTree::Leaf(_) => return None,
        };
        // Where an output needs no conversion, its parts can be written one by one.
        if let (&VaryingTree::Leaf(leaf), Flow::Output) = (&part.tree, part.flow) {
            let (varying, pointer) = (&part.variables.varyings[leaf].0, self.leaf_pointer(&part, leaf));
            let is_adjusted = self.options.invert_y && varying.is(BuiltIn::Position);
            let is_plain = varying.system_value().is_none()
                && !self.ty(ty).is_ok_and(|ty| self.builder.types.holds_physical_pointer(ty));
            if !is_adjusted && (is_plain || self.ty(ty).is_ok_and(|ty| ty == self.builder.pointee(pointer))) {
                return Some(Place { is_precise: varying.is_invariant, ..Place::pointer(ty, pointer) });
            }
        }
        Some(part.typed(ty))
    }

    pub(in crate::lower) fn read_stage(&mut self, place: &Place<'a>, stage: &StagePlace<'a>) -> Result<Value> {
        let ty = self.ty(place.ty)?;
        if let (&VaryingTree::Leaf(leaf), Some(component)) = (&stage.tree, stage.component) {
            let pointer = self.component_pointer(stage, leaf, component);
            let held = self.builder.load(pointer);
            let value = self.flipped(stage, leaf, component, held);
            return Ok(self.builder.convert(value, ty));
        }
        if let (&VaryingTree::Leaf(leaf), false) = (&stage.tree, stage.is_all) {
            let pointer = self.leaf_pointer(stage, leaf);
            let loaded = self.builder.load(pointer);
            return Ok(self.adapt_input(stage, leaf, loaded, ty));
        }
        let parts: Values = self.stage_parts(place).iter().map(|part| self.read(part)).collect::<Result<_>>()?;
        Ok(if parts.is_empty() { self.builder.zero(ty) } else { self.builder.construct(ty, &parts) })
    }

    pub(in crate::lower) fn write_stage(
        &mut self,
        place: &Place<'a>,
        stage: &StagePlace<'a>,
        mut value: Value,
    ) -> Result<()> {
        let (&VaryingTree::Leaf(leaf), false) = (&stage.tree, stage.is_all) else {
            for (part, index) in self.stage_parts(place).iter().zip(0..) {
                let part_value = self.builder.extract(value, index);
                self.write(part, part_value)?;
            }
            return Ok(());
        };
        let (varying, pointer) = (&stage.variables.varyings[leaf].0, self.leaf_pointer(stage, leaf));
        if varying.is_invariant {
            value = self.builder.emit_like(Operation::Precise, &[value]);
        }
        match (varying.placement, stage.component) {
            (_, Some(component)) => self.write_component(stage, leaf, component, value),
            (Placement::BuiltIn { .. }, _) => self.write_built_in(stage, leaf, pointer, value),
            _ => {
                let carried = self.recast(value, self.builder.pointee(pointer));
                self.builder.store(pointer, carried);
            }
        }
        Ok(())
    }

    fn stage_parts(&mut self, place: &Place<'a>) -> Vec<Place<'a>> {
        let array = match place.ty.builtin() {
            Some((builtin, _)) if builtin.is_transparent() => self.checker.fields(place.ty)[0].ty,
            _ => place.ty,
        };
        let whole = Place { ty: array, ..place.clone() };
        match array.kind() {
            TyKind::Void => Vec::new(),
            TyKind::Array(element, length) => {
                let part = |index| {
                    let index = self.builder.uint(index);
                    self.element(&whole, element, index)
                };
                (0..length.and_then(Ty::as_int).unwrap_or(0) as u32).map(part).collect()
            }
            _ => (0..self.checker.fields(array).len() as u32).map(|position| self.field(&whole, position)).collect(),
        }
    }

    fn leaf_pointer(&mut self, place: &StagePlace<'a>, leaf: usize) -> Value {
        let (varying, variable) = &place.variables.varyings[leaf];
        if varying.element_count().is_none() {
            return (*variable).into();
        }
        let element = place.element.unwrap_or_else(|| self.builder.uint(0));
        self.builder.access((*variable).into(), element)
    }

    /// Turns what a variable holds into the value that the source declared.
    fn adapt_input(&mut self, place: &StagePlace<'a>, leaf: usize, mut held: Value, ty: Type) -> Value {
        let Placement::BuiltIn { value: SystemValue { built_in, base, .. }, first } =
            place.variables.varyings[leaf].0.placement
        else {
            return self.recast(held, ty);
        };
        if let Some(base) = base {
            let variable = place.variables.input(base).unwrap_or_else(|| self.builder.built_in_input(base, Type::UINT));
            let base = self.builder.load(variable.into());
            held = self.builder.emit_like(Op::ISub, &[held, base]);
        }
        if built_in == BuiltIn::FragCoord && self.options.dx_position_w {
            let (one, w) = (self.builder.number(Type::FLOAT, 1.0), self.builder.extract(held, 3));
            let reciprocal = self.builder.emit_like(Op::FDiv, &[one, w]);
            held = self.builder.insert(held, 3, reciprocal);
        }
        if self.builder.type_of(held) == ty {
            return held;
        }
        let scalars = self.scalars_of(held);
        self.assemble(ty, &mut scalars.into_iter().skip(first as usize))
    }

    /// Between a value and the form in which it crosses a location.
    fn recast(&mut self, value: Value, ty: Type) -> Value {
        let types = &self.builder.types;
        if !types.holds_physical_pointer(ty) && !types.holds_physical_pointer(self.builder.type_of(value)) {
            return self.builder.relayout(value, ty);
        }
        let scalars = self.scalars_of(value);
        self.assemble(ty, &mut scalars.into_iter())
    }

    fn write_built_in(&mut self, place: &StagePlace<'a>, leaf: usize, pointer: Value, value: Value) {
        let ty = self.builder.pointee(pointer);
        if self.builder.type_of(value) == ty && !self.inverts_y(place, leaf) {
            return self.builder.store(pointer, value);
        }
        let mut scalars = self.scalars_of(value);
        if self.builder.types.is_array(ty) {
            for (index, scalar) in (0..self.builder.part_count(ty).unwrap_or(0)).zip(scalars) {
                let index = self.builder.uint(index);
                self.write_component(place, leaf, index, scalar);
            }
            return;
        }
        if let Some(y) = scalars.get_mut(1).filter(|_| self.inverts_y(place, leaf)) {
            *y = self.builder.emit_like(Op::FNegate, &[*y]);
        }
        let whole = self.assemble(ty, &mut scalars.into_iter());
        self.builder.store(pointer, whole);
    }

    fn write_component(&mut self, place: &StagePlace<'a>, leaf: usize, component: Value, scalar: Value) {
        let pointer = self.component_pointer(place, leaf, component);
        let scalar = self.flipped(place, leaf, component, scalar);
        self.builder.store(pointer, scalar);
    }

    fn component_pointer(&mut self, place: &StagePlace<'a>, leaf: usize, component: Value) -> Value {
        let first =
            if let Placement::BuiltIn { first, .. } = place.variables.varyings[leaf].0.placement { first } else { 0 };
        let (whole, component) = (self.leaf_pointer(place, leaf), self.builder.convert(component, Type::UINT));
        if self.builder.types.is_scalar(self.builder.pointee(whole)) {
            return whole;
        }
        let first = self.builder.uint(first);
        let index = self.builder.emit_like(Op::IAdd, &[component, first]);
        self.builder.access(whole, index)
    }

    /// Whether this is the position that the rasterizer gets, and the options turn that upside down.
    fn inverts_y(&self, place: &StagePlace<'a>, leaf: usize) -> bool {
        self.options.invert_y
            && place.variables.stage != Stage::Hull
            && place.variables.varyings[leaf].0.is(BuiltIn::Position)
    }

    fn flipped(&mut self, place: &StagePlace<'a>, leaf: usize, component: Value, scalar: Value) -> Value {
        if !self.inverts_y(place, leaf) {
            return scalar;
        }
        let (component, y) = (self.builder.convert(component, Type::UINT), self.builder.uint(1));
        let (is_y, negated) =
            (self.builder.compare(Op::IEqual, component, y), self.builder.emit_like(Op::FNegate, &[scalar]));
        self.builder.emit(Op::Select, self.builder.type_of(scalar), &[is_y, negated, scalar])
    }

    /// Reads a fragment shader's input by another means than a load: `fetch` is given each variable in it.
    pub(in crate::lower) fn refetch_input(
        &mut self,
        place: &Place<'a>,
        fetch: &impl Fn(&mut Self, Value, Interpolation) -> Result<Value>,
    ) -> Result<Value> {
        match &place.kind {
            PlaceKind::Part(whole, selector) => {
                let value = self.refetch_input(whole, fetch)?;
                self.read(&Place::value(whole.ty, value).select(place.ty, *selector))
            }
            PlaceKind::Stage(stage) if stage.variables.stage == Stage::Fragment => {
                let ty = self.ty(place.ty)?;
                let &VaryingTree::Leaf(leaf) = &stage.tree else {
                    let parts: Result<Values> =
                        self.stage_parts(place).iter().map(|part| self.refetch_input(part, fetch)).collect();
                    return Ok(self.builder.construct(ty, &parts?));
                };
                let (varying, variable) = &stage.variables.varyings[leaf];
                let held = fetch(self, (*variable).into(), varying.interpolation)?;
                Ok(self.adapt_input(stage, leaf, held, ty))
            }
            _ => {
                Err(self
                    .error(codes::INTRINSIC, "this function takes an input of a fragment shader, and no copy of one"))
            }
        }
    }
}

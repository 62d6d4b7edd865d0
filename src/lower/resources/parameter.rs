//! Follows a path into a shader parameter, so that only the descriptors that it ends in are touched.

use crate::check::tree::Storage;
use crate::interface::{Count, DescriptorId, DescriptorKind, Source};
use crate::ir::{ConstantKind, Member, Operation, Struct, Type, TypeKind, Value, Values};
use crate::lower::place::PlaceKind;
use crate::lower::{Lowerer, Place, Result, codes};
use crate::types::{DeclRef, Ty, TyKind};
use spirv::{Op, StorageClass};
use std::rc::Rc;

/// A part of a shader parameter that holds resources.
pub(in crate::lower) struct ParameterPlace {
    source: Source,
    /// The pointer to its bytes, if it takes any.
    memory: Option<Value>,
    /// Which element of its descriptors the arrays on the way chose.
    element: Option<Value>,
}

impl<'a> Lowerer<'a, '_> {
    pub(in crate::lower) fn shader_parameter(&mut self, reference: DeclRef<'a>) -> Result<Place<'a>> {
        if self.checker.storage(reference.decl) == Storage::Specialization {
            return self.specialization_constant(reference);
        }
        let ty = self.checker.variable_type(reference);
        if let (TyKind::String, Some(initializer)) = (ty.kind(), self.checker.initializer(reference)) {
            return self.in_place(initializer, Vec::new());
        }
        let parameter = self.interface.parameter(reference.decl);
        let parameter = parameter
            .ok_or_else(|| self.unsupported(format_args!("`{}` as a shader parameter", reference.decl.name)))?;
        self.uniform_place(parameter.ty, &parameter.source, parameter.member)
    }

    /// A whole shader parameter, perhaps with bytes in a member of a block.
    pub(in crate::lower) fn uniform_place(
        &mut self,
        ty: Ty<'a>,
        source: &Source,
        member: Option<(DescriptorId, u32)>,
    ) -> Result<Place<'a>> {
        let memory = match member {
            Some((block, position)) => {
                let block = self.descriptor_variable(block)?;
                Some(self.builder.access_part(block.into(), position))
            }
            None => None,
        };
        let place = self.parameter_place(ty, source.clone(), memory, None);
        // Push constants may be declared as a plain struct.
        let is_implicit_group =
            matches!(source, Source::Group(..)) && !ty.builtin().is_some_and(|(it, _)| it.is_parameter_group());
        if is_implicit_group { self.contents(&place, ty) } else { Ok(place) }
    }

    pub(in crate::lower) fn group_contents(&mut self, group: Place<'a>) -> Result<Place<'a>> {
        match group.ty.builtin() {
            Some((builtin, &[contents, ..])) if builtin.is_parameter_group() => self.contents(&group, contents),
            _ => Err(self.internal(format_args!("`{}` has no contents", group.ty))),
        }
    }

    fn contents(&mut self, group: &Place<'a>, ty: Ty<'a>) -> Result<Place<'a>> {
        let PlaceKind::Parameter(parameter) = &group.kind else { return Ok(Place { ty, ..group.clone() }) };
        let Source::Group(block, source) = &parameter.source else {
            return Err(self.internal("a group without a block"));
        };
        let mut memory = block.map(|block| self.descriptor_pointer(block, parameter.element)).transpose()?;
        if block.is_some_and(
            |block| matches!(&self.interface.descriptor(block).kind, DescriptorKind::Block(it) if it.is_wrapper),
        ) {
            memory = memory.map(|block| self.builder.access_part(block, 0));
        }
        Ok(self.parameter_place(ty, Source::clone(source), memory, parameter.element))
    }

    fn parameter_place(
        &mut self,
        ty: Ty<'a>,
        source: Source,
        memory: Option<Value>,
        element: Option<Value>,
    ) -> Place<'a> {
        match (&source, memory) {
            (Source::Data, Some(pointer)) => Place::pointer(ty, pointer),
            _ => Place {
                ty,
                kind: PlaceKind::Parameter(Rc::new(ParameterPlace { source, memory, element })),
                is_precise: false,
            },
        }
    }

    /// A field or an element, unless it can only be found in the whole value.
    pub(in crate::lower) fn parameter_part(
        &mut self,
        whole: &ParameterPlace,
        whole_ty: Ty<'a>,
        ty: Ty<'a>,
        index: Value,
    ) -> Option<Place<'a>> {
        let known = self.builder.as_index(index).map(|index| index as usize);
        let (source, member, element) = match &whole.source {
            Source::Fields(fields) => {
                let (source, member) = fields.get(known?)?;
                (source, member.map(|member| self.builder.uint(member)), whole.element)
            }
            Source::Elements(elements) => (elements.get(known?)?, Some(index), whole.element),
            Source::Array(source) => (&**source, Some(index), Some(self.flat_index(whole.element, whole_ty, index))),
            _ => return None,
        };
        let memory = whole.memory.zip(member).map(|(memory, member)| self.builder.access(memory, member));
        Some(self.parameter_place(ty, source.clone(), memory, element))
    }

    fn flat_index(&mut self, outer: Option<Value>, array: Ty<'a>, index: Value) -> Value {
        let (Some(outer), TyKind::Array(_, Some(length))) = (outer, array.kind()) else { return index };
        let length = self.builder.uint(length.as_int().unwrap_or(1) as u32);
        let [outer, index] = [outer, index].map(|index| self.builder.convert(index, Type::UINT));
        let start = self.builder.emit_like(Op::IMul, &[outer, length]);
        self.builder.emit_like(Op::IAdd, &[start, index])
    }

    pub(in crate::lower) fn read_parameter(&mut self, place: &Place<'a>, parameter: &ParameterPlace) -> Result<Value> {
        let ty = self.ty(place.ty)?;
        let parts: Result<Values> = match (&parameter.source, place.ty.kind()) {
            (Source::Data, _) => return Ok(self.builder.zero(ty)),
            (&Source::Resource(id), _) => return self.resource_value(id, ty, parameter.element),
            (Source::Group(..), _) => {
                return self.group_contents(place.clone()).and_then(|contents| self.read(&contents));
            }
            (Source::Fields(fields), _) => {
                let read_field = |position| {
                    let field = self.field(place, position);
                    self.read(&field)
                };
                (0..fields.len() as u32).map(read_field).collect()
            }
            (source, TyKind::Array(element, length)) => {
                let length = length.and_then(Ty::as_int);
                if let Some(whole) =
                    self.whole_array(source, ty).filter(|_| parameter.element.is_none() && length != Some(0))
                {
                    return whole;
                }
                let length =
                    length.ok_or_else(|| self.unsupported(format_args!("the whole of `{}` as a value", place.ty)))?;
                let read_element = |index| {
                    let index = self.builder.uint(index);
                    let part = self.element(place, element, index);
                    self.read(&part)
                };
                (0..length as u32).map(read_element).collect()
            }
            _ => Err(self.internal("a parameter's type differs from its source")),
        };
        Ok(self.builder.construct(ty, &parts?))
    }

    /// The value of an array that is exactly one descriptor.
    fn whole_array(&mut self, source: &Source, ty: Type) -> Option<Result<Value>> {
        let Source::Array(element) = source else { return None };
        match &**element {
            &Source::Resource(id) if !self.interface.descriptor(id).is_combined => {
                Some(self.resource_value(id, ty, None))
            }
            Source::Group(Some(block), contents) if matches!(**contents, Source::Data) => {
                let is_wrapper =
                    matches!(&self.interface.descriptor(*block).kind, DescriptorKind::Block(it) if it.is_wrapper);
                (!is_wrapper)
                    .then(|| self.descriptor_variable(*block).map(|array| self.builder.load_as(array.into(), ty)))
            }
            _ => None,
        }
    }

    fn descriptor_pointer(&mut self, id: DescriptorId, element: Option<Value>) -> Result<Value> {
        let variable = self.descriptor_variable(id)?.into();
        let element = element.filter(|_| self.interface.descriptor(id).count != Count::One);
        Ok(element.map_or(variable, |element| self.builder.access(variable, element)))
    }

    fn resource_value(&mut self, id: DescriptorId, ty: Type, element: Option<Value>) -> Result<Value> {
        let pointer = self.descriptor_pointer(id, element)?;
        let counter = self
            .interface
            .descriptor(id)
            .counter
            .map(|counter| self.descriptor_pointer(counter, element))
            .transpose()?;
        Ok(self.resource_at(pointer, counter, ty))
    }

    /// The value of type `ty` for the resource, or the array of them, that `pointer` points to.
    pub(super) fn resource_at(&mut self, pointer: Value, counter: Option<Value>, ty: Type) -> Value {
        if self.builder.storage_of(pointer) == Some(StorageClass::UniformConstant) {
            let loaded = self.builder.load(pointer);
            return match (&self.builder.types[self.builder.type_of(loaded)], &self.builder.types[ty]) {
                (&TypeKind::SampledImage(image), TypeKind::Image(_)) => self.builder.emit(Op::Image, image, &[loaded]),
                _ => self.builder.relayout(loaded, ty),
            };
        }
        let (element, length) = match self.builder.types[ty] {
            TypeKind::Array { element, length, .. } => (element, Some(length)),
            _ => (ty, None),
        };
        let spread = |this: &mut Self, pointer: Option<Value>, part: Type| {
            let whole = length.map_or(part, |length| this.builder.types.array(part, length, None));
            match (pointer, length) {
                (Some(pointer), Some(_)) => this.builder.emit(Operation::Elements, whole, &[pointer]),
                (pointer, _) => pointer.unwrap_or_else(|| this.builder.undefined(whole)),
            }
        };
        if self.builder.types.as_struct(element).is_none() {
            return spread(self, Some(pointer), element);
        }
        if length.is_none() && self.builder.type_of(pointer) != self.builder.part_type(ty, 0) {
            // The declaration gave its matrices an order of their own, so it is no value of its type.
            let parts = [pointer, spread(self, counter, self.builder.part_type(ty, 1))];
            let members = parts.map(|part| Member::new(None, self.builder.type_of(part))).into();
            let pair = self.builder.types.add_struct(Struct { name: None, members, decorations: Vec::new() });
            return self.builder.construct(pair, &parts);
        }
        let parts = [(Some(pointer), 0), (counter, 1)]
            .map(|(pointer, part)| spread(self, pointer, self.builder.part_type(element, part)));
        if length.is_some() {
            self.builder.emit(Operation::Zip, ty, &parts)
        } else {
            self.builder.construct(ty, &parts)
        }
    }

    fn specialization_constant(&mut self, reference: DeclRef<'a>) -> Result<Place<'a>> {
        let (decl, ty) = (reference.decl, self.checker.variable_type(reference));
        let id =
            self.interface.specializations.iter().find(|constant| constant.decl == decl).map(|constant| constant.id);
        let id = id.ok_or_else(|| self.internal("a specialization constant has no id"))?;
        let default = match self.checker.initializer(reference) {
            Some(initializer) => {
                let trial = self.begin_function("", decl.span());
                let value = self.in_place(initializer, Vec::new()).and_then(|place| self.read(&place))?;
                self.builder.finish_function(trial);
                value
            }
            None => self.zero(ty)?,
        };
        if self.builder.as_bits(default).is_none() {
            let message = "the default of a specialization constant must be a constant";
            return Err(crate::diagnostics::Diagnostic::new(codes::NOT_CONSTANT, decl.span(), message));
        }
        let name = Some(self.builder.add_text(decl.name.as_str()));
        let decorations = [self.builder.decoration(spirv::Decoration::SpecId, id)].into();
        let lowered = self.ty(ty)?;
        let place = Place::value(
            ty,
            self.builder.add_constant(lowered, ConstantKind::Specialization { default, name, decorations }),
        );
        self.globals.insert(reference, place.clone());
        Ok(place)
    }
}

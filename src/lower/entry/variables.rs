//! Makes the input and output variables of an entry point.

use crate::interface::{EntryInterface, Flow, Form, Interpolation, Placement, Rate, Varying};
use crate::ir::{Decoration, GlobalId, Type, TypeKind};
use crate::lower::{Lowerer, Place, Result};
use crate::options::Stage;
use crate::types::{Shape, Ty};
use spirv::{BuiltIn, Decoration as Kind, StorageClass};

/// The variable of each varying. Those that share a built-in share its variable.
pub(super) struct StageVariables<'a> {
    pub stage: Stage,
    pub varyings: Vec<(Varying<'a>, GlobalId)>,
}

impl StageVariables<'_> {
    pub fn input(&self, built_in: BuiltIn) -> Option<GlobalId> {
        self.built_in(built_in, Flow::Input)
    }

    fn built_in(&self, built_in: BuiltIn, flow: Flow) -> Option<GlobalId> {
        self.varyings
            .iter()
            .find(|(varying, _)| varying.flow == flow && varying.is(built_in))
            .map(|&(_, variable)| variable)
    }

    pub fn all(&self) -> Vec<GlobalId> {
        self.distinct(|_| true)
    }

    /// The next stage may read an output that nothing writes.
    pub fn outputs(&self) -> Vec<GlobalId> {
        self.distinct(|varying| varying.flow == Flow::Output)
    }

    fn distinct(&self, is_wanted: impl Fn(&Varying<'_>) -> bool) -> Vec<GlobalId> {
        let mut variables: Vec<_> =
            self.varyings.iter().filter(|(it, _)| is_wanted(it)).map(|&(_, variable)| variable).collect();
        variables.sort_unstable();
        variables.dedup();
        variables
    }
}

impl<'a> Lowerer<'a, '_> {
    pub(super) fn stage_variables(&mut self, entry: &EntryInterface<'a>) -> Result<StageVariables<'a>> {
        let mut variables = StageVariables { stage: entry.stage, varyings: Vec::new() };
        for varying in &entry.varyings {
            let shared = varying.system_value().and_then(|value| variables.built_in(value.built_in, varying.flow));
            let variable = shared.map_or_else(|| self.stage_variable(entry.stage, varying), Ok)?;
            variables.varyings.push((varying.clone(), variable));
        }
        Ok(variables)
    }

    fn stage_variable(&mut self, stage: Stage, varying: &Varying<'a>) -> Result<GlobalId> {
        let mut ty = match varying.system_value() {
            Some(value) => {
                let scalar = self.scalar_type(value.scalar);
                match value.form {
                    Form::Vector(length) => self.builder.types.vector(scalar, length),
                    Form::Array(length) => self.builder.array_type(scalar, length),
                }
            }
            None => self.located_type(varying)?,
        };
        if let Some(count) = varying.element_count() {
            ty = self.builder.array_type(ty, count);
        }
        let (storage, prefix) =
            if varying.flow == Flow::Input { (StorageClass::Input, "in") } else { (StorageClass::Output, "out") };
        let name = match varying.system_value() {
            Some(value) => format!("gl_{:?}", value.built_in),
            None if self.interface.rules.has_prefixed_names => format!("{prefix}.var.{}", varying.semantic),
            None => varying.name.clone(),
        };
        self.require_in_module(varying.decl)?;
        let variable = self.builder.add_global(&name, ty, storage, varying.span);
        self.builder.globals[variable].decorations = self.stage_decorations(stage, varying)?;
        Ok(variable)
    }

    /// The type that crosses a location: no `bool`, no pointer, and perhaps a matrix's columns.
    fn located_type(&mut self, varying: &Varying<'a>) -> Result<Type> {
        let scalar = varying.carrier;
        if let (true, Some((_, Shape::Matrix(rows, columns)))) = (varying.is_transposed, varying.ty.as_numeric()) {
            let (element, length) = (self.numeric_type(scalar, Shape::Vector(rows)), Some(self.builder.uint(columns)));
            return Ok(self.builder.types.intern(TypeKind::Array {
                element,
                length,
                stride: None,
                is_transposed: true,
            }));
        }
        let (ty, scalar) = (self.ty(varying.ty)?, self.scalar_type(scalar));
        Ok(if self.builder.types.scalar(ty) == scalar { ty } else { self.with_elements(ty, scalar) })
    }

    fn with_elements(&mut self, ty: Type, scalar: Type) -> Type {
        let TypeKind::Array { element, length, .. } = self.builder.types[ty] else {
            return self.builder.types.with_scalar(ty, scalar);
        };
        let element = self.with_elements(element, scalar);
        self.builder.types.array(element, length, None)
    }

    fn stage_decorations(&mut self, stage: Stage, varying: &Varying<'a>) -> Result<Vec<Decoration>> {
        let numbered = match varying.placement {
            Placement::BuiltIn { value, .. } => vec![(Kind::BuiltIn, Some(value.built_in as u32))],
            Placement::Location { location, component, index } => {
                vec![
                    (Kind::Location, Some(location)),
                    (Kind::Component, Some(component).filter(|&it| it > 0)),
                    (Kind::Index, index),
                ]
            }
            Placement::Automatic => return Err(self.internal("a stage variable has no location")),
        };
        let numbered = numbered.into_iter().chain([(Kind::Stream, Some(varying.stream).filter(|&stream| stream > 0))]);
        let mut decorations: Vec<_> =
            numbered.filter_map(|(kind, number)| Some(self.builder.decoration(kind, number?))).collect();
        let interpolation = effective_interpolation(stage, varying);
        let flags = [
            (Kind::Flat, interpolation.contains(Interpolation::FLAT)),
            (Kind::NoPerspective, interpolation.contains(Interpolation::NO_PERSPECTIVE)),
            (Kind::Centroid, interpolation.contains(Interpolation::CENTROID)),
            (Kind::Sample, interpolation.contains(Interpolation::SAMPLE)),
            (Kind::PerVertexKHR, interpolation.contains(Interpolation::PER_VERTEX)),
            (Kind::Invariant, varying.is_invariant && varying.flow == Flow::Output),
            (Kind::Patch, varying.rate == Rate::Patch),
            (
                Kind::PerPrimitiveEXT,
                matches!(varying.rate, Rate::Primitive(_)) || varying.decl.modifiers().has("perprimitive"),
            ),
            (Kind::RelaxedPrecision, varying.scalar().is_relaxed()),
        ];
        decorations.extend(flags.into_iter().filter(|&(_, is_set)| is_set).map(|(kind, _)| Decoration::flag(kind)));
        if self.options.reflection_decorations && !varying.semantic.is_empty() {
            decorations.push(Decoration::new(Kind::UserSemantic, &[self.builder.add_text(&varying.semantic).into()]));
        }
        for requested in self.requested_decorations(varying.decl, varying.decl.modifiers())? {
            decorations.retain(|decoration| decoration.kind != requested.kind);
            decorations.push(requested);
        }
        Ok(decorations)
    }

    pub(super) fn mesh_indices(&mut self, ty: Ty<'a>, built_in: BuiltIn) -> Result<Place<'a>> {
        let (lowered, span) = (self.ty(ty)?, self.span());
        let variable = self.builder.add_global(&format!("gl_{built_in:?}"), lowered, StorageClass::Output, span);
        self.builder.globals[variable].decorations = vec![self.builder.decoration(Kind::BuiltIn, built_in as u32)];
        Ok(Place::pointer(ty, variable.into()))
    }
}

/// Vulkan forbids interpolation marks on what enters a vertex shader or leaves a fragment shader.
fn effective_interpolation(stage: Stage, varying: &Varying<'_>) -> Interpolation {
    match (stage, varying.flow, varying.system_value()) {
        (Stage::Vertex, Flow::Input, _) | (Stage::Fragment, Flow::Output, _) => Interpolation::empty(),
        (Stage::Fragment, _, Some(value)) => match value.built_in {
            BuiltIn::BaryCoordKHR | BuiltIn::BaryCoordNoPerspKHR => {
                varying.interpolation & (Interpolation::CENTROID | Interpolation::SAMPLE)
            }
            BuiltIn::FragCoord => varying.interpolation & Interpolation::SAMPLE,
            _ if value.scalar.is_integer() => Interpolation::FLAT,
            _ => Interpolation::empty(),
        },
        (_, _, Some(_)) => Interpolation::empty(),
        (Stage::Fragment, ..) => varying.interpolation,
        _ => varying.interpolation - Interpolation::PER_VERTEX,
    }
}

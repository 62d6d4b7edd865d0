//! Takes an entry point's parameters and result apart into stage variables.

use super::attributes::{any_attribute, integer_argument, integer_attribute, semantic, split_number, string_argument};
use super::system_values::{Meaning, first_shader_model, meaning, meaning_of_built_in};
use super::{Builder, SystemValue, codes, holds_resource};
use crate::diagnostics::LIMIT;
use crate::library::BuiltinType;
use crate::options::{MatrixOrder, Stage};
use crate::source::Span;
use crate::syntax::ast;
use crate::types::{Decl, Scalar, Shape, Ty, TyKind};
use spirv::BuiltIn;

/// Far beyond any device, and low enough to refuse a huge array of structs quickly.
const MOST_VARYINGS: usize = 4096;

/// A scalar, a vector, a matrix or an array of them that enters or leaves a stage.
#[derive(Clone)]
pub(crate) struct Varying<'a> {
    /// With the path from the parameter, as in `input.normal`.
    pub name: String,
    /// As written, with its index; empty where there is none.
    pub semantic: String,
    pub ty: Ty<'a>,
    /// What its scalars cross a location as, since a `bool` or a pointer cannot.
    pub carrier: Scalar,
    pub flow: Flow,
    pub rate: Rate,
    pub placement: Placement,
    /// The first variable of its parameter, if their locations still count from that parameter's.
    pub(super) moves_with: Option<usize>,
    pub interpolation: Interpolation,
    pub is_invariant: bool,
    /// A matrix that takes a location for each column.
    pub is_transposed: bool,
    /// Which of a geometry shader's streams it leaves by.
    pub stream: u32,
    /// The parameter or field that declares it.
    pub decl: &'a Decl<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    Input,
    Output,
}

/// What has one value of a varying.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rate {
    Invocation,
    /// Each of so many vertices; the variable is an array.
    Vertex(u32),
    /// Each of so many primitives of a mesh; the variable is an array.
    Primitive(u32),
    Patch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placement {
    Location {
        location: u32,
        component: u32,
        index: Option<u32>,
    },
    /// Components of a built-in, from `first` on.
    BuiltIn {
        value: SystemValue,
        first: u32,
    },
    /// Waits for a location; never leaves `interface`.
    Automatic,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Interpolation: u8 {
        const FLAT = 1;
        const NO_PERSPECTIVE = 2;
        const CENTROID = 4;
        const SAMPLE = 8;
        /// A fragment shader reads the values at the three vertices.
        const PER_VERTEX = 16;
    }
}

/// The stage variables of a value, in the shape of its type. A leaf is a position among the entry point's varyings.
#[derive(Clone, Debug)]
pub(crate) enum VaryingTree {
    Leaf(usize),
    Parts(std::rc::Rc<[VaryingTree]>),
}

impl Rate {
    pub fn count(self) -> Option<u32> {
        if let Rate::Vertex(count) | Rate::Primitive(count) = self { Some(count) } else { None }
    }
}

impl Varying<'_> {
    pub fn system_value(&self) -> Option<SystemValue> {
        if let Placement::BuiltIn { value, .. } = self.placement { Some(value) } else { None }
    }

    pub fn is(&self, built_in: BuiltIn) -> bool {
        self.system_value().is_some_and(|value| value.built_in == built_in)
    }

    /// The length of the array that holds a value for each vertex or primitive.
    pub fn element_count(&self) -> Option<u32> {
        let is_per_vertex = self.flow == Flow::Input && self.interpolation.contains(Interpolation::PER_VERTEX);
        self.rate.count().or(is_per_vertex.then_some(3))
    }

    pub fn scalar(&self) -> Scalar {
        leaf_shape(self.ty).map_or(Scalar::U32, |(scalar, ..)| scalar)
    }

    pub fn component_count(&self) -> u32 {
        leaf_shape(self.ty).map_or(0, |(_, width, rows)| width.saturating_mul(rows))
    }

    /// The 32-bit components that it takes in each of its locations, and the number of those.
    pub fn footprint(&self) -> (u32, u32) {
        let (scalar, width, rows) = leaf_shape(self.ty).unwrap_or((Scalar::U32, 1, 1));
        let (width, rows) = if self.is_transposed { (rows, width) } else { (width, rows) };
        let components = width * scalar.bits().div_ceil(32);
        (components.min(4), rows.saturating_mul(components.div_ceil(4)))
    }
}

fn location_attribute<'a>(syntax: &'a ast::Decl<'a>) -> Option<&'a ast::Attribute<'a>> {
    any_attribute(syntax, &["vk_location", "layout_location"])
}

/// A leaf as so many vectors of one width.
fn leaf_shape(ty: Ty<'_>) -> Option<(Scalar, u32, u32)> {
    match (ty.kind(), ty.as_numeric()) {
        (TyKind::Enum(_, scalar), _) => Some((scalar, 1, 1)),
        (TyKind::Pointer(..), _) => Some((Scalar::U64, 1, 1)),
        _ if matches!(ty.builtin(), Some((BuiltinType::BufferPointer, _))) => Some((Scalar::U64, 1, 1)),
        _ if matches!(ty.builtin(), Some((BuiltinType::DescriptorHandle, _))) => Some((Scalar::U32, 2, 1)),
        (TyKind::Array(element, length), _) => {
            let (scalar, width, rows) = leaf_shape(element)?;
            Some((scalar, width, rows.saturating_mul(length?.as_int()?.try_into().ok()?)))
        }
        (_, Some((scalar, Shape::Matrix(rows @ 2.., columns @ 2..)))) => Some((scalar, columns, rows)),
        (_, numeric) => numeric.map(|(scalar, shape)| (scalar, shape.count(), 1)),
    }
}

/// What the parts of a parameter inherit on the way down.
#[derive(Clone)]
pub(super) struct Origin<'a> {
    pub stage: Stage,
    pub flow: Flow,
    pub rate: Rate,
    pub stream: u32,
    pub decl: &'a Decl<'a>,
    pub name: String,
    pub interpolation: Interpolation,
    pub is_invariant: bool,
}

impl<'a> Origin<'a> {
    pub fn output(stage: Stage, rate: Rate, decl: &'a Decl<'a>) -> Self {
        let (name, interpolation) = (decl.name.as_str().to_owned(), Interpolation::empty());
        Origin { stage, flow: Flow::Output, rate, stream: 0, decl, name, interpolation, is_invariant: false }
    }
}

/// A semantic or a location on a struct, which numbers the fields in turn.
struct Numbering<'a> {
    semantic: Option<(&'a str, Option<u32>, Span)>,
    location: Option<u32>,
    /// Where the struct at hand starts, if its fields' locations count from there.
    struct_start: Option<u32>,
}

impl<'a> Builder<'_, 'a> {
    pub(super) fn flatten(&mut self, varyings: &mut Vec<Varying<'a>>, ty: Ty<'a>, origin: Origin<'a>) -> VaryingTree {
        let is_relative = self.rules.relative_locations
            && (origin.stage, origin.flow) != (Stage::Fragment, Flow::Output)
            && !self.options.pack_locations
            && !self.options.alphabetical_locations;
        let (first, start) = (varyings.len(), is_relative.then_some(0));
        let is_movable = is_relative && location_attribute(origin.decl.syntax).is_none();
        let mut numbering = Numbering { semantic: None, location: start, struct_start: start };
        let tree = self.flatten_declaration(varyings, ty, origin, &mut numbering);
        varyings[first..].iter_mut().for_each(|varying| varying.moves_with = is_movable.then_some(first));
        tree
    }

    fn flatten_declaration(
        &mut self,
        varyings: &mut Vec<Varying<'a>>,
        ty: Ty<'a>,
        mut origin: Origin<'a>,
        outer: &mut Numbering<'a>,
    ) -> VaryingTree {
        let syntax = origin.decl.syntax;
        origin.interpolation |= interpolation(syntax);
        origin.is_invariant |= syntax.modifiers.has("precise") || syntax.modifiers.has("invariant");
        let written = location_attribute(syntax).and_then(|it| integer_argument(self.checker, origin.decl, it, 0));
        let location = written.map(|written| written.saturating_add(outer.struct_start.unwrap_or(0)));
        let own_semantic = semantic(syntax).map(|(text, span)| (split_number(text).0, split_number(text).1, span));
        let mut inner =
            Numbering { semantic: outer.semantic.or(own_semantic), location: location.or(outer.location), ..*outer };
        let tree = self.flatten_type(varyings, ty, &origin, &mut inner);
        outer.semantic = outer.semantic.and(inner.semantic);
        outer.location = match outer.struct_start {
            Some(_) => outer.location.max(inner.location),
            None => outer.location.and(inner.location),
        };
        tree
    }

    fn flatten_type(
        &mut self,
        varyings: &mut Vec<Varying<'a>>,
        ty: Ty<'a>,
        origin: &Origin<'a>,
        numbering: &mut Numbering<'a>,
    ) -> VaryingTree {
        let span = origin.decl.span();
        let is_struct = matches!(ty.without_arrays().kind(), TyKind::Struct(_) | TyKind::Tuple(_));
        let length = if let TyKind::Array(_, length) = ty.kind() { length.and_then(Ty::as_int) } else { None };
        let parts = match (ty.kind(), length) {
            (TyKind::Void, _) | (_, Some(0)) => Vec::new(),
            _ if leaf_shape(ty).is_some() => {
                let varying = self.describe_leaf(ty, origin, numbering);
                varyings.push(varying);
                return VaryingTree::Leaf(varyings.len() - 1);
            }
            (_, Some(length)) if varyings.len() + length as usize > MOST_VARYINGS => {
                self.report(LIMIT, span, format!("a stage cannot have more than {MOST_VARYINGS} inputs and outputs"));
                Vec::new()
            }
            (TyKind::Array(element, _), Some(length)) if is_struct => {
                let named = |index| Origin { name: format!("{}[{index}]", origin.name), ..origin.clone() };
                (0..length).map(|index| self.flatten_type(varyings, element, &named(index), numbering)).collect()
            }
            (TyKind::Struct(_) | TyKind::Tuple(_), _) if ty.builtin().is_none() => {
                self.flatten_fields(varyings, ty, origin, numbering)
            }
            _ => {
                let hint = if holds_resource(self.checker, ty) { "; make it a global variable" } else { "" };
                self.report(
                    codes::ENTRY_SIGNATURE,
                    span,
                    format!("a value of type `{ty}` cannot pass between stages{hint}"),
                );
                Vec::new()
            }
        };
        VaryingTree::Parts(parts.into())
    }

    fn flatten_fields(
        &mut self,
        varyings: &mut Vec<Varying<'a>>,
        ty: Ty<'a>,
        origin: &Origin<'a>,
        numbering: &mut Numbering<'a>,
    ) -> Vec<VaryingTree> {
        let (fields, start) = (self.checker.fields(ty), numbering.struct_start.and(numbering.location));
        let flatten_field = |field: &crate::check::Field<'a>| {
            numbering.struct_start = start;
            let named = Origin { name: format!("{}.{}", origin.name, field.name), ..origin.clone() };
            match field.decl.filter(|decl| !decl.is_library()) {
                Some(decl) => self.flatten_declaration(varyings, field.ty, Origin { decl, ..named }, numbering),
                None => self.flatten_type(varyings, field.ty, &named, numbering),
            }
        };
        fields.iter().map(flatten_field).collect()
    }

    fn describe_leaf(&mut self, ty: Ty<'a>, origin: &Origin<'a>, numbering: &mut Numbering<'a>) -> Varying<'a> {
        let Origin { flow, rate, stream, decl, interpolation, is_invariant, .. } = *origin;
        let syntax = decl.syntax;
        let (base, index, span) = numbering.semantic.unwrap_or(("", None, syntax.name.span));
        let semantic = index.map_or(base.to_owned(), |index| format!("{base}{index}"));
        let (name, placement) = (origin.name.clone(), Placement::Automatic);
        let order = self.checker.matrix_order(decl);
        let is_transposed = self.rules.orders_stage_matrices
            && matches!(ty.as_numeric(), Some((_, Shape::Matrix(2.., 2..))))
            && order.unwrap_or(self.options.matrix_order) == MatrixOrder::Column;
        let carrier = match leaf_shape(ty).map_or(Scalar::U32, |(scalar, ..)| scalar) {
            Scalar::Bool if self.rules.prefers_signed_carriers => Scalar::I32,
            Scalar::U32 if self.rules.prefers_signed_carriers && base.eq_ignore_ascii_case("SV_InstanceID") => {
                Scalar::I32
            }
            Scalar::Bool => Scalar::U32,
            scalar => scalar,
        };
        let mut varying = Varying {
            is_transposed,
            name,
            semantic,
            ty,
            flow,
            rate,
            placement,
            moves_with: None,
            interpolation,
            is_invariant,
            stream,
            carrier,
            decl,
            span,
        };
        let named = syntax.modifiers.attribute("vk_builtin").and_then(|it| string_argument(self.checker, decl, it));
        let meaning = named.map_or_else(
            || meaning(base, origin.stage, flow, self.rules),
            |name| meaning_of_built_in(name, origin.stage, flow),
        );
        let shown = named.unwrap_or(base);
        let direction = if flow == Flow::Input { "input" } else { "output" };
        if let Some(needed) = first_shader_model(base).filter(|&needed| self.lacks_shader_model(needed)) {
            self.report(codes::SEMANTIC, span, format!("`{base}` needs shader model {}.{}", needed.0, needed.1));
        }
        match meaning {
            Meaning::BuiltIn(value) => self.place_built_in(&mut varying, value, named.is_some()),
            Meaning::Misplaced => {
                self.report(
                    codes::SEMANTIC,
                    span,
                    format!("`{shown}` is no {direction} of a {} shader", origin.stage.name()),
                );
            }
            Meaning::Unknown if named.is_some() || self.rules.rejects_unknown_system_values => {
                self.report(codes::SEMANTIC, span, format!("`{shown}` is no known system value"));
            }
            Meaning::Target => {
                self.place_at_location(&mut varying, origin.stage, numbering.location.or(index).or(Some(0)))
            }
            Meaning::Ordinary | Meaning::Unknown => {
                self.check_ordinary(&varying, origin.stage, direction);
                self.place_at_location(&mut varying, origin.stage, numbering.location);
            }
        }
        let (_, locations) = varying.footprint();
        numbering.semantic =
            numbering.semantic.map(|_| (base, Some(index.unwrap_or(0).saturating_add(locations)), span));
        if varying.system_value().is_none() {
            numbering.location = numbering.location.map(|location| location.saturating_add(locations));
        }
        varying
    }

    fn check_ordinary(&mut self, varying: &Varying<'a>, stage: Stage, direction: &str) {
        let has_locations = match stage {
            Stage::Vertex | Stage::Hull | Stage::Domain | Stage::Geometry | Stage::Fragment => true,
            _ => stage == Stage::Mesh && varying.rate.count().is_some(),
        };
        let name = &varying.name;
        if varying.semantic.is_empty() && self.rules.requires_semantics {
            self.report(codes::SEMANTIC, varying.span, format!("the stage {direction} `{name}` needs a semantic"));
        } else if !has_locations {
            let message =
                format!("each {direction} of a {} shader must be a system value, and `{name}` is none", stage.name());
            self.report(codes::SEMANTIC, varying.span, message);
        }
    }

    fn place_at_location(&mut self, varying: &mut Varying<'a>, stage: Stage, location: Option<u32>) {
        let index = integer_attribute(self.checker, varying.decl, "vk_index");
        let component = integer_attribute(self.checker, varying.decl, "vk_component").unwrap_or(0);
        if index.is_some_and(|index| {
            index > 1 || (stage, varying.flow, location) != (Stage::Fragment, Flow::Output, Some(0))
        }) {
            self.report(
                codes::LOCATION,
                varying.span,
                "`vk::index` is 0 or 1, and suits only a fragment shader's output at location 0",
            );
        }
        if component > 3 || location.is_some_and(|location| location as usize >= MOST_VARYINGS) {
            let message = format!("a location must be below {MOST_VARYINGS}, and a component below 4");
            self.report(codes::LOCATION, varying.span, message);
        }
        if let Some(location) = location {
            varying.placement = Placement::Location { location, component, index };
        }
        let scalar = varying.scalar();
        if (stage, varying.flow) == (Stage::Fragment, Flow::Input) && (!scalar.is_float() || scalar == Scalar::F64) {
            if self.rules.requires_semantics && !(varying.interpolation - Interpolation::FLAT).is_empty() {
                self.report(
                    codes::SEMANTIC,
                    varying.span,
                    format!("an input of `{}` cannot be interpolated", scalar.name()),
                );
            }
            varying.interpolation = Interpolation::FLAT | (varying.interpolation & Interpolation::PER_VERTEX);
        }
    }

    fn place_built_in(&mut self, varying: &mut Varying<'a>, mut value: SystemValue, is_named_by_attribute: bool) {
        let (scalar, count) = (varying.scalar(), varying.component_count());
        let is_same_kind = scalar.is_float() == value.scalar.is_float();
        let suits = match value.built_in {
            _ if is_named_by_attribute => {
                is_same_kind
                    && (scalar == Scalar::Bool) == (value.scalar == Scalar::Bool)
                    && count == value.form.length()
            }
            BuiltIn::ClipDistance | BuiltIn::CullDistance => is_same_kind,
            BuiltIn::Position if self.rules.requires_semantics => {
                is_same_kind && count == 4 && scalar.bits() == 32 && varying.ty == varying.ty.without_arrays()
            }
            BuiltIn::FullyCoveredEXT => !scalar.is_float() && count == 1,
            _ if self.rules.checks_system_value_types => is_same_kind && value.takes_shape(count),
            _ => count <= value.form.length().max(4),
        };
        if !suits {
            let length = Some(value.form.length())
                .filter(|&length| length > 1)
                .map_or(String::new(), |length| length.to_string());
            let message = format!("this system value holds `{}{length}`, not `{}`", value.scalar.name(), varying.ty);
            self.report(codes::SEMANTIC, varying.span, message);
        }
        if is_named_by_attribute && varying.decl.attribute("vk_location").is_some() {
            self.report(codes::LOCATION, varying.span, "a built-in variable has no location");
        }
        if value.built_in == BuiltIn::BaryCoordKHR && varying.interpolation.contains(Interpolation::NO_PERSPECTIVE) {
            value.built_in = BuiltIn::BaryCoordNoPerspKHR;
        }
        value.base = value.base.filter(|&base| match base {
            BuiltIn::BaseVertex => self.rules.subtracts_base_vertex,
            _ => self.rules.subtracts_base_instance,
        });
        if varying.flow == Flow::Input && !value.is_per_vertex() && varying.rate != Rate::Patch {
            varying.rate = Rate::Invocation;
        }
        if varying.rate == Rate::Patch && !matches!(value.built_in, BuiltIn::TessLevelOuter | BuiltIn::TessLevelInner) {
            varying.rate = Rate::Invocation;
        }
        varying.placement = Placement::BuiltIn { value, first: 0 };
    }
}

pub(super) fn interpolation(syntax: &ast::Decl<'_>) -> Interpolation {
    let of_word = |word: &ast::Ident<'_>| match word.name.as_str() {
        "nointerpolation" | "flat" => Interpolation::FLAT,
        "noperspective" => Interpolation::NO_PERSPECTIVE,
        "centroid" => Interpolation::CENTROID,
        "sample" => Interpolation::SAMPLE,
        "pervertex" => Interpolation::PER_VERTEX,
        _ => Interpolation::empty(),
    };
    syntax.modifiers.words.iter().map(of_word).collect()
}

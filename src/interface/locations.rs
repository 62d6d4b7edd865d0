//! Numbers the locations of one entry point's inputs, or of its outputs, and finds those that conflict.

use super::attributes::split_number;
use super::{Builder, Flow, Form, Placement, Varying, codes};
use crate::diagnostics::Diagnostic;
use crate::options::Stage;
use crate::types::TyKind;
use spirv::BuiltIn;
use std::ops::Range;

impl<'a> Builder<'_, 'a> {
    pub(super) fn assign_locations(&mut self, varyings: &mut [Varying<'a>], stage: Stage, flow: Flow) {
        let mut side: Vec<_> = varyings.iter_mut().filter(|varying| varying.flow == flow).collect();
        if self.rules.requires_semantics {
            self.check_semantics_differ(&side);
            self.check_all_or_none_explicit(&side);
        }
        if let [first, second, ..] =
            side.iter().filter(|varying| varying.is(BuiltIn::FragDepth)).collect::<Vec<_>>()[..]
        {
            let error = Diagnostic::new(codes::SEMANTIC, second.span, "a fragment shader writes only one depth");
            self.checker.diagnostics.push(error.label(first.span, "the first is here"));
        }
        for built_in in [BuiltIn::ClipDistance, BuiltIn::CullDistance] {
            join_distances(
                side.iter_mut().filter(|varying| varying.is(built_in)).map(|varying| &mut **varying).collect(),
            );
        }
        let is_between_patches = matches!((stage, flow), (Stage::Hull, Flow::Output) | (Stage::Domain, Flow::Input));
        if self.options.alphabetical_locations || self.rules.sorts_patch_locations && is_between_patches {
            side.sort_by(|left, right| left.semantic.cmp(&right.semantic));
        }
        place_parameters(&mut side);
        self.check_locations_differ(&side);
        let is_packed = self.options.pack_locations
            && !matches!((stage, flow), (Stage::Vertex, Flow::Input) | (Stage::Fragment, Flow::Output));
        if is_packed { pack(&mut side) } else { number_in_order(&mut side) }
    }

    fn check_semantics_differ(&mut self, side: &[&mut Varying<'a>]) {
        let key = |varying: &Varying<'a>| {
            let (name, index) = split_number(&varying.semantic);
            (name.to_ascii_uppercase(), index.unwrap_or(0), varying.stream, varying.rate == super::Rate::Patch)
        };
        let mut seen = rustc_hash::FxHashMap::default();
        let is_named = |varying: &&&mut Varying<'a>| {
            !varying.semantic.is_empty() && varying.decl.attribute("vk_builtin").is_none()
        };
        for varying in side.iter().filter(is_named) {
            // A patch constant function may ask again for what its hull shader has.
            let may_repeat = varying.is(BuiltIn::PrimitiveId) || varying.is(BuiltIn::ViewIndex);
            if let Some(first) = seen.insert(key(varying), varying.span).filter(|_| !may_repeat) {
                let error = Diagnostic::new(
                    codes::SEMANTIC,
                    varying.span,
                    format!("the semantic `{}` is used twice", varying.semantic),
                );
                self.checker.diagnostics.push(error.label(first, "first used here"));
            }
        }
    }

    fn check_all_or_none_explicit(&mut self, side: &[&mut Varying<'a>]) {
        let explicit = side.iter().find(|varying| varying.decl.attribute("vk_location").is_some());
        let automatic = side.iter().find(|varying| varying.placement == Placement::Automatic);
        if let (Some(explicit), Some(automatic)) = (explicit, automatic) {
            let message =
                format!("`{}` needs a `vk::location`, since another on its side of the stage has one", automatic.name);
            self.checker
                .diagnostics
                .push(Diagnostic::new(codes::LOCATION, automatic.span, message).label(explicit.span, "this has one"));
        }
    }

    fn check_locations_differ(&mut self, side: &[&mut Varying<'a>]) {
        for (position, varying) in side.iter().enumerate() {
            let Placement::Location { location, .. } = varying.placement else { continue };
            if let Some(other) = side[..position].iter().find(|other| overlap(varying, other)) {
                let message = format!("`{}`, at location {location}, overlaps `{}`", varying.name, other.name);
                self.checker
                    .diagnostics
                    .push(Diagnostic::new(codes::LOCATION, varying.span, message).label(other.span, "placed here"));
            }
        }
    }
}

fn overlap(one: &Varying<'_>, other: &Varying<'_>) -> bool {
    let extent = |varying: &Varying<'_>| {
        let Placement::Location { location, component, index } = varying.placement else { return None };
        let (components, locations) = varying.footprint();
        Some((
            location..location.saturating_add(locations),
            component..component.saturating_add(components),
            index.unwrap_or(0),
        ))
    };
    let meet = |one: Range<u32>, other: Range<u32>| one.start < other.end && other.start < one.end;
    extent(one)
        .zip(extent(other))
        .is_some_and(|(one, other)| meet(one.0, other.0) && meet(one.1, other.1) && one.2 == other.2)
}

/// Lays the variables of one built-in array end to end, by the indices of their semantics.
fn join_distances(mut parts: Vec<&mut Varying<'_>>) {
    parts.sort_by_key(|part| split_number(&part.semantic).1.unwrap_or(0));
    let length = parts.iter().map(|part| part.component_count()).fold(0, u32::saturating_add);
    let mut next = 0u32;
    for part in parts {
        let count = part.component_count();
        if let Placement::BuiltIn { value, first } = &mut part.placement {
            (value.form, *first) = (Form::Array(length), next);
        }
        next = next.saturating_add(count);
    }
}

fn end_of_explicit(side: &[&mut Varying<'_>]) -> u32 {
    let end = |varying: &&mut Varying<'_>| match varying.placement {
        Placement::Location { location, .. } => location.saturating_add(varying.footprint().1),
        _ => 0,
    };
    side.iter().map(end).max().unwrap_or(0)
}

/// Moves the variables of each parameter without a location into the first gap that has room for all of them.
fn place_parameters(side: &mut [&mut Varying<'_>]) {
    let range = |varying: &&mut Varying<'_>| match varying.placement {
        Placement::Location { location, .. } => Some(location..location.saturating_add(varying.footprint().1)),
        _ => None,
    };
    let mut taken: Vec<_> = side.iter().filter(|varying| varying.moves_with.is_none()).filter_map(range).collect();
    for parameter in side.chunk_by_mut(|one, next| one.moves_with == next.moves_with) {
        if parameter[0].moves_with.is_none() {
            continue;
        }
        let length = end_of_explicit(parameter);
        taken.sort_by_key(|range| range.start);
        let pass = |start: u32, range: &Range<u32>| {
            if range.start < start.saturating_add(length) { start.max(range.end) } else { start }
        };
        let start = taken.iter().fold(0, pass);
        taken.push(start..start.saturating_add(length));
        for varying in parameter {
            if let Placement::Location { location, .. } = &mut varying.placement {
                *location = location.saturating_add(start);
            }
        }
    }
}

/// Gives each variable the first locations, after those of the variables before it, that no other has.
fn number_in_order(side: &mut [&mut Varying<'_>]) {
    for position in 0..side.len() {
        if side[position].placement != Placement::Automatic {
            continue;
        }
        let mut location = end_of_explicit(&side[..position]);
        loop {
            side[position].placement = Placement::Location { location, component: 0, index: None };
            match side[position + 1..].iter().position(|other| overlap(side[position], other)) {
                Some(other) => location = end_of_explicit(&side[position + 1 + other..][..1]),
                None => break,
            }
        }
    }
}

/// Lets variables share a location where they agree in all that Vulkan asks them to.
fn pack(side: &mut [&mut Varying<'_>]) {
    let first = end_of_explicit(side);
    let mut rows = Vec::new();
    for varying in side.iter_mut().filter(|varying| varying.placement == Placement::Automatic) {
        // Vulkan lets no matrix name a component.
        let is_matrix = matches!(varying.ty.without_arrays().kind(), TyKind::Matrix(..));
        let (components, locations) = if is_matrix { (4, varying.footprint().1) } else { varying.footprint() };
        let kind = (varying.scalar().representation(), varying.interpolation, varying.rate);
        let fits = |start: &usize| {
            let mut shared = rows.iter().skip(*start).take(locations as usize);
            shared.all(|&(taken, other)| other == kind && taken + components <= 4)
        };
        let start = (0..rows.len()).find(fits).unwrap_or(rows.len());
        rows.resize(rows.len().max(start + locations as usize), (0, kind));
        let own = &mut rows[start..][..locations as usize];
        let component = own.iter().map(|&(taken, _)| taken).max().unwrap_or(0);
        own.fill((component + components, kind));
        varying.placement = Placement::Location { location: first + start as u32, component, index: None };
    }
}

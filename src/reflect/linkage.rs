//! Compares what a fragment shader reads with what the vertex shader before it writes.

use super::{EntryPoint, Scalar, StageVariable, Type};
use crate::options::Stage;

/// The vertex and the fragment shader, if these are one of each with no stage between them.
pub(crate) fn neighbours<'e>(stages: impl Iterator<Item = &'e EntryPoint>) -> Option<[&'e EntryPoint; 2]> {
    let mut graphics: Vec<_> = stages.filter(|entry| entry.stage <= Stage::Fragment).collect();
    graphics.sort_by_key(|entry| entry.stage);
    <[_; 2]>::try_from(graphics).ok().filter(|pair| pair.map(|entry| entry.stage) == [Stage::Vertex, Stage::Fragment])
}

#[cfg(feature = "cli")]
pub(crate) fn stands_between(stage: Stage) -> bool {
    Stage::Vertex < stage && stage < Stage::Fragment
}

/// For each input at fault, its position and what is wrong with it.
pub(crate) fn mismatches([vertex, fragment]: [&EntryPoint; 2]) -> Vec<(usize, String)> {
    let mismatch = |(index, input): (usize, &StageVariable)| {
        let location = input.location.filter(|_| input.is_used)?;
        let written = vertex
            .outputs
            .iter()
            .find(|output| (output.location, output.component) == (input.location, input.component));
        let there = match written {
            None => "nothing".to_owned(),
            Some(output) if !supplies(&output.ty, &input.ty) => format!("a `{}`", output.ty.describe(&[])),
            Some(output) => format!("`{}`", other_semantic(output, input)?),
        };
        let reads = format!("`{}` reads the `{}` `{}`", fragment.name, input.ty.describe(&[]), input.name);
        Some((index, format!("{reads} at location {location}, where `{}` writes {there}", vertex.name)))
    };
    fragment.inputs.iter().enumerate().filter_map(mismatch).collect()
}

/// Vulkan lets a vector have more components than are read.
fn supplies(written: &Type, read: &Type) -> bool {
    let as_vector = |ty: &Type| -> Option<(Scalar, u32)> {
        match *ty {
            Type::Scalar { scalar } => Some((scalar, 1)),
            Type::Vector { scalar, count } => Some((scalar, count)),
            _ => None,
        }
    };
    written == read
        || as_vector(written)
            .zip(as_vector(read))
            .is_some_and(|(written, read)| written.0 == read.0 && written.1 >= read.1)
}

/// Direct3D pairs variables by semantic, and Vulkan by location, so a reordered struct silently crosses them.
fn other_semantic<'v>(output: &'v StageVariable, input: &StageVariable) -> Option<&'v str> {
    let key = |semantic: &str| {
        let name = semantic.trim_end_matches(|character: char| character.is_ascii_digit());
        (name.to_ascii_uppercase(), semantic[name.len()..].parse().unwrap_or(0u32))
    };
    let (written, read) = output.semantic.as_deref().zip(input.semantic.as_deref())?;
    (!input.has_explicit_location && key(written) != key(read)).then_some(written)
}

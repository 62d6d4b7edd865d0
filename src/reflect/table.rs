//! Reflection as tables for people.

use super::{Binding, EntryPoint, Reflection, StageVariable, Struct};

pub(crate) fn render(reflection: &Reflection) -> String {
    let structs = &reflection.structs;
    let mut sections: Vec<_> = reflection.entry_points.iter().map(entry_point).collect();
    sections.push(table(
        "Bindings",
        ["set", "binding", "name", "descriptor", "count", "type", "used by"],
        reflection.bindings.iter().map(binding),
    ));
    for (title, blocks) in
        [("Push constants", &reflection.push_constants), ("Shader records", &reflection.shader_records)]
    {
        let rows =
            blocks.iter().map(|block| [block.name.clone(), block.contents.describe(structs), block.used_by.join(", ")]);
        sections.push(table(title, ["name", "type", "used by"], rows));
    }
    let constants = reflection.specialization_constants.iter().map(|constant| {
        let default = constant.default.as_ref().and_then(|default| serde_json::to_string(default).ok());
        [constant.id.to_string(), constant.name.clone(), json_name(&constant.scalar), default.unwrap_or_default()]
    });
    sections.push(table("Specialization constants", ["id", "name", "type", "default"], constants));
    sections.extend(structs.iter().map(|described| layout(described, structs)));
    let conformances =
        reflection.conformances.iter().map(|found| [found.interface.clone(), found.id.to_string(), found.ty.clone()]);
    sections.push(table("Conformances", ["interface", "id", "type"], conformances));
    sections
        .push(format!("Needs {}\n", [&reflection.capabilities[..], &reflection.extensions[..]].concat().join(", ")));
    sections.retain(|section| !section.is_empty());
    sections.join("\n")
}

fn entry_point(entry: &EntryPoint) -> String {
    let size = entry.workgroup_size.map(|[x, y, z]| format!(", workgroups of {x} x {y} x {z}")).unwrap_or_default();
    let title = format!("Entry point {} ({}{size})", entry.name, entry.stage);
    let row = |direction: &str, variable: &StageVariable| {
        let place =
            variable.location.map(|location| location.to_string()).or(variable.built_in.clone()).unwrap_or_default();
        [
            direction.to_owned(),
            place,
            variable.name.clone(),
            variable.ty.describe(&[]),
            variable.semantic.clone().unwrap_or_default(),
        ]
    };
    let rows =
        entry.inputs.iter().map(|input| row("in", input)).chain(entry.outputs.iter().map(|output| row("out", output)));
    Some(table(&title, ["", "location", "name", "type", "semantic"], rows))
        .filter(|text| !text.is_empty())
        .unwrap_or(title + "\n")
}

fn binding(binding: &Binding) -> [String; 7] {
    [
        binding.set.to_string(),
        binding.binding.to_string(),
        binding.name.clone(),
        json_name(&binding.descriptor_type).replace('_', " "),
        binding.count.map_or("any".to_owned(), |count| count.to_string()),
        binding.source_type.clone(),
        binding.used_by.join(", "),
    ]
}

fn layout(described: &Struct, structs: &[Struct]) -> String {
    let members = described.members.iter();
    let rows = members.map(|member| {
        [member.offset.to_string(), member.size.to_string(), member.name.clone(), member.ty.describe(structs)]
    });
    table(&format!("Struct {} ({} bytes)", described.name, described.size), ["offset", "size", "name", "type"], rows)
}

pub(super) fn json_name(variant: &impl serde::Serialize) -> String {
    serde_json::to_string(variant).unwrap_or_default().replace('"', "")
}

/// Empty where there are no rows.
fn table<const N: usize>(title: &str, headings: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let lines: Vec<_> = std::iter::once(headings.map(str::to_owned)).chain(rows).collect();
    let widths: [usize; N] =
        std::array::from_fn(|column| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0));
    let line = |cells: &[String; N]| {
        let padded: String = cells.iter().zip(widths).map(|(cell, width)| format!("  {cell:width$}")).collect();
        format!("{}\n", padded.trim_end())
    };
    if lines.len() == 1 { String::new() } else { format!("{title}\n{}", lines.iter().map(line).collect::<String>()) }
}

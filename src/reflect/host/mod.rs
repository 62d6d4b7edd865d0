//! A module as source for its host: the words, the binding numbers, and structs with the shader's layouts.

#[cfg(feature = "cli")]
pub(crate) mod c;
pub(crate) mod rust;

use super::{Reflection, Scalar, Struct, Type};
use rustc_hash::FxHashSet;

/// A type that C and Rust lay out alike.
enum HostType {
    Scalar(Scalar),
    Array(Box<HostType>, u32),
    /// An element of an array, and the bytes after it.
    Padded(Box<HostType>, u32),
    Struct(usize),
}

struct HostStruct {
    name: String,
    size: u32,
    alignment: u32,
    /// With fields for the gaps, so that the compiler adds no padding.
    fields: Vec<Field>,
}

struct Field {
    name: String,
    offset: u32,
    ty: HostType,
}

/// All that a generated file declares but the words, under names that are valid and distinct.
struct Declarations {
    constants: Vec<(String, u32)>,
    structs: Vec<HostStruct>,
}

impl Declarations {
    fn new(reflection: &Reflection, reserved: &'static str) -> Self {
        let mut names = Namer::new(reserved);
        let mut constant =
            |owner: &str, role: &str, value| (names.fresh(&format!("{}_{role}", upper_snake_case(owner))), value);
        let mut constants = Vec::new();
        for binding in &reflection.bindings {
            constants.extend([
                constant(&binding.name, "SET", binding.set),
                constant(&binding.name, "BINDING", binding.binding),
            ]);
            if let Some(Type::Array { length: None, stride, .. }) = binding.contents {
                constants.push(constant(&binding.name, "STRIDE", stride));
            }
        }
        constants.extend(
            reflection.specialization_constants.iter().map(|value| constant(&value.name, "CONSTANT_ID", value.id)),
        );
        for entry in &reflection.entry_points {
            let lengths = ["WORKGROUP_X", "WORKGROUP_Y", "WORKGROUP_Z"]
                .into_iter()
                .zip(entry.workgroup_size.into_iter().flatten());
            constants.extend(lengths.map(|(role, length)| constant(&entry.name, role, length)));
        }
        let mut declarations = Declarations { constants, structs: Vec::new() };
        for shader_struct in &reflection.structs {
            let host_struct = declarations.host_struct(names.fresh(&shader_struct.name), shader_struct, reserved);
            declarations.structs.push(host_struct);
        }
        declarations
    }

    fn host_struct(&self, name: String, shader_struct: &Struct, reserved: &'static str) -> HostStruct {
        let mut members: Vec<_> = shader_struct.members.iter().filter(|member| member.size > 0).collect();
        members.sort_by_key(|member| member.offset);
        let (mut names, mut fields, mut end, mut alignment) = (Namer::new(reserved), Vec::new(), 0, 1);
        let member_names: Vec<_> = members.iter().map(|member| names.fresh(&member.name)).collect();
        let mut pad = |fields: &mut Vec<Field>, offset: u32, until: u32| {
            fields.extend((offset < until).then(|| Field {
                name: names.fresh("padding"),
                offset,
                ty: bytes(until - offset),
            }));
        };
        for (index, (member, name)) in members.iter().zip(member_names).enumerate() {
            // Direct3D's rules let the next member stand in the padding after an array's last element.
            let room = members.get(index + 1).map_or(u32::MAX, |next| next.offset) - member.offset;
            let fits = |ty: &HostType| self.size(ty) <= room && member.offset.is_multiple_of(self.alignment(ty));
            let ty = self.host_type(&member.ty).filter(fits).unwrap_or_else(|| bytes(member.size));
            pad(&mut fields, end, member.offset);
            (end, alignment) = (member.offset + self.size(&ty), alignment.max(self.alignment(&ty)));
            fields.push(Field { name, offset: member.offset, ty });
        }
        let size = shader_struct.size.max(end).max(1).next_multiple_of(alignment);
        pad(&mut fields, end, size);
        HostStruct { name, size, alignment, fields }
    }

    /// `None` where no host type has this layout.
    fn host_type(&self, ty: &Type) -> Option<HostType> {
        let run = |scalar, count| HostType::Array(Box::new(HostType::Scalar(scalar)), count);
        Some(match *ty {
            Type::Scalar { scalar } => HostType::Scalar(scalar),
            Type::Pointer { .. } => HostType::Scalar(Scalar::Uint64),
            Type::Vector { scalar, count } => run(scalar, count),
            Type::Matrix { scalar, rows, columns, stride: None, .. } => run(scalar, rows * columns),
            Type::Matrix { scalar, rows, columns, is_row_major, stride: Some(stride) } => HostType::Array(
                Box::new(run(scalar, stride / scalar.size())),
                if is_row_major { rows } else { columns },
            ),
            Type::Struct { index } => HostType::Struct(index),
            Type::Array { ref element, length, stride } => {
                let element =
                    self.host_type(element).filter(|element| stride.is_multiple_of(self.alignment(element)))?;
                let element = match stride.checked_sub(self.size(&element))? {
                    0 => element,
                    padding => HostType::Padded(Box::new(element), padding),
                };
                HostType::Array(Box::new(element), length?)
            }
        })
    }

    fn size(&self, ty: &HostType) -> u32 {
        match ty {
            HostType::Scalar(scalar) => scalar.size(),
            HostType::Array(element, length) => self.size(element).saturating_mul(*length),
            HostType::Padded(value, padding) => self.size(value) + padding,
            HostType::Struct(index) => self.structs[*index].size,
        }
    }

    fn alignment(&self, ty: &HostType) -> u32 {
        match ty {
            HostType::Scalar(scalar) => scalar.size(),
            HostType::Array(inner, _) | HostType::Padded(inner, _) => self.alignment(inner),
            HostType::Struct(index) => self.structs[*index].alignment,
        }
    }
}

fn bytes(count: u32) -> HostType {
    HostType::Array(Box::new(HostType::Scalar(Scalar::Uint8)), count)
}

fn word_lines(words: &[u32]) -> String {
    let line = |line: &[u32]| format!("   {}\n", line.iter().map(|word| format!(" {word:#010x},")).collect::<String>());
    words.chunks(8).map(line).collect()
}

/// Makes identifiers out of users' names.
struct Namer {
    /// Separated by spaces.
    reserved: &'static str,
    taken: FxHashSet<String>,
}

impl Namer {
    fn new(reserved: &'static str) -> Self {
        Namer { reserved, taken: FxHashSet::default() }
    }

    fn fresh(&mut self, wanted: &str) -> String {
        let mut base = identifier(wanted);
        if self.reserved.split(' ').any(|word| word == base) {
            base.push('_');
        }
        let mut name = base.clone();
        for number in 2.. {
            if self.taken.insert(name.clone()) {
                break;
            }
            name = format!("{base}_{number}");
        }
        name
    }
}

/// The ASCII letters and digits of a name, with one `_` for each run of anything else.
pub(crate) fn identifier(name: &str) -> String {
    let parts = name.split(|character: char| !character.is_ascii_alphanumeric()).filter(|part| !part.is_empty());
    let joined = parts.collect::<Vec<_>>().join("_");
    if joined.starts_with(|first: char| first.is_ascii_alphabetic()) { joined } else { format!("unnamed{joined}") }
}

fn upper_snake_case(name: &str) -> String {
    let mut result = String::new();
    for (index, character) in name.char_indices() {
        if character.is_uppercase() && name[..index].ends_with(char::is_lowercase) {
            result.push('_');
        }
        result.push(character.to_ascii_uppercase());
    }
    result
}

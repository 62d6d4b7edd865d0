//! What the finished module uses, out of all that the source declares.

use super::DescriptorType;
use crate::ir::grammar::Kind;
use crate::ir::{self, Global, Module, TypeKind};
use spirv::{Dim, Op, StorageClass};

/// The variables that an entry point's code names.
pub(super) fn globals_of<'m>(module: &'m Module, entry: &ir::EntryPoint) -> Vec<&'m Global> {
    let mut used = Vec::new();
    for function in module.call_tree(entry.function).into_iter().map(|id| &module.functions[id]) {
        let operands = function.reachable_instructions().into_iter().flat_map(|local| function.operands(local));
        used.extend(operands.filter_map(|operand| operand.as_global()));
    }
    used.sort_unstable();
    used.dedup();
    used.into_iter().map(|id| &module.globals[id]).collect()
}

/// The operand of a decoration such as `Location`.
pub(super) fn decorated(module: &Module, global: &Global, kind: spirv::Decoration) -> Option<u32> {
    module.as_word(*global.decorations.iter().find(|decoration| decoration.is(kind))?.operands.first()?)
}

/// The capabilities and the extensions that a module starts with.
pub(super) fn requirements(words: &[u32]) -> (Vec<String>, Vec<String>) {
    const HEADER_WORDS: usize = 5;
    let (mut capabilities, mut extensions) = (Vec::new(), Vec::new());
    let mut rest = words.get(HEADER_WORDS..).unwrap_or_default();
    while let Some([first, operands @ ..]) = rest.first().and_then(|&first| rest.split_off(..first as usize >> 16)) {
        match (Op::from_u32(first & 0xffff), operands) {
            (Some(Op::Capability), &[number]) => {
                capabilities
                    .push(Kind::Capability.entry(number).map_or(number.to_string(), |entry| entry.name().to_owned()));
            }
            (Some(Op::Extension), _) => {
                let bytes: Vec<_> =
                    operands.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0).collect();
                extensions.push(String::from_utf8_lossy(&bytes).into_owned());
            }
            _ => break,
        }
    }
    (capabilities, extensions)
}

/// What kind of descriptor a variable, or each element of it, is.
pub(super) fn descriptor_type(module: &Module, global: &Global) -> DescriptorType {
    let Some((mut element, storage)) = module.types.as_pointer(global.ty) else { return DescriptorType::StorageBuffer };
    while let TypeKind::Array { element: inner, .. } = module.types[element] {
        element = inner;
    }
    match module.types[element] {
        TypeKind::Sampler => DescriptorType::Sampler,
        TypeKind::SampledImage(_) => DescriptorType::CombinedImageSampler,
        TypeKind::Image(image) => match (image.dim == Dim::DimBuffer, image.is_storage) {
            (false, false) => DescriptorType::SampledImage,
            (false, true) => DescriptorType::StorageImage,
            (true, false) => DescriptorType::UniformTexelBuffer,
            (true, true) => DescriptorType::StorageTexelBuffer,
        },
        TypeKind::Other { .. } => DescriptorType::AccelerationStructure,
        _ if storage == StorageClass::Uniform => DescriptorType::UniformBuffer,
        _ => DescriptorType::StorageBuffer,
    }
}

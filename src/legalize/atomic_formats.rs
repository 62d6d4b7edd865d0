//! Checks that an image with atomic operations has a format in which Vulkan has them.

use super::codes;
use crate::diagnostics::Diagnostic;
use crate::ir::{Module, Operation};
use spirv::{ImageFormat::*, Op};

pub fn check_atomic_formats(module: &Module) -> Result<(), Diagnostic> {
    for function in module.functions.values() {
        let is_texel_pointer = |&local: &_| function[local].operation == Operation::Core(Op::ImageTexelPointer);
        for local in function.reachable_instructions().into_iter().filter(is_texel_pointer) {
            let variable = module.types.as_pointer(module.type_of(function, function.operands(local)[0]));
            let format = variable.and_then(|(image, _)| module.types.as_image(image)).map(|image| image.format);
            if let Some(format) = format.filter(|format| !matches!(format, R32f | R32i | R32ui | R64i | R64ui)) {
                let message = format!("an image of format `{format:?}` has no atomic operations");
                return Err(Diagnostic::new(codes::TARGET, module.span(function[local].location), message)
                    .note("Vulkan needs one channel of 32 or 64 bits, as in `[[vk::image_format(\"r32ui\")]]`"));
            }
        }
    }
    Ok(())
}

//! Textures: their shapes, and the formats that their texel types and attributes give them.

use super::attributes::{any_attribute, element_modifiers, string_argument};
use super::{Builder, Descriptor, codes};
use crate::library::{Access, BuiltinType, TextureShape};
use crate::options::Options;
use crate::options::dialect::InterfaceRules;
use crate::syntax::ast;
use crate::types::{Decl, Scalar, ScalarClass, Ty};
use spirv::ImageFormat::{self, *};

/// The last generic argument of a Slang texture numbers the formats in another order than SPIR-V does.
#[rustfmt::skip]
const FORMATS_BY_ARGUMENT: [ImageFormat; 42] = [
    Unknown, Rgba32f, Rgba16f, Rg32f, Rg16f, R11fG11fB10f, R32f, R16f,
    Rgba16, Rgb10A2, Rgba8, Rg16, Rg8, R16, R8,
    Rgba16Snorm, Rgba8Snorm, Rg16Snorm, Rg8Snorm, R16Snorm, R8Snorm,
    Rgba32i, Rgba16i, Rgba8i, Rg32i, Rg16i, Rg8i, R32i, R16i, R8i,
    Rgba32ui, Rgba16ui, Rgb10a2ui, Rgba8ui, Rg32ui, Rg16ui, Rg8ui, R32ui, R16ui, R8ui,
    R64ui, R64i,
];

/// The texel type and the shape of a texture, a typed buffer or a subpass input.
pub(crate) fn texture_shape(ty: Ty<'_>) -> Option<(Ty<'_>, TextureShape)> {
    let (BuiltinType::Texture, &[texel, ref arguments @ ..]) = ty.builtin()? else { return None };
    let values: [Ty<'_>; 6] = arguments.try_into().ok()?;
    Some((texel, TextureShape::from_arguments(values.map(|value| value.as_int().unwrap_or(0) as u32))?))
}

/// The format of a texture whose declaration names none.
pub(crate) fn image_format(
    texel: Ty<'_>,
    shape: TextureShape,
    options: &Options,
    rules: InterfaceRules,
) -> ImageFormat {
    if shape.format != 0 || shape.access == Access::Read || options.unknown_image_format {
        return FORMATS_BY_ARGUMENT.get(shape.format as usize).copied().unwrap_or(Unknown);
    }
    let Some((scalar, size)) = texel.as_numeric() else { return Unknown };
    let bits = if scalar.is_relaxed() || scalar == Scalar::WideHalf { 16 } else { scalar.bits() };
    let by_count = match (scalar.class(), bits) {
        (ScalarClass::Signed, 64) => [R64i, Unknown, Unknown],
        (ScalarClass::Unsigned, 64) => [R64ui, Unknown, Unknown],
        (ScalarClass::Float, 64) => [Unknown; 3],
        (ScalarClass::Float, 16) => [R16f, Rg16f, Rgba16f],
        (ScalarClass::Signed, 16) => [R16i, Rg16i, Rgba16i],
        (ScalarClass::Unsigned, 16) => [R16ui, Rg16ui, Rgba16ui],
        (ScalarClass::Signed, 8) => [R8i, Rg8i, Rgba8i],
        (ScalarClass::Unsigned, 8) => [R8ui, Rg8ui, Rgba8ui],
        (ScalarClass::Float, _) if rules.infers_float_formats => [R32f, Rg32f, Rgba32f],
        (ScalarClass::Float, _) => [Unknown; 3],
        (ScalarClass::Signed, _) => [R32i, Rg32i, Rgba32i],
        (ScalarClass::Unsigned | ScalarClass::Bool, _) => [R32ui, Rg32ui, Rgba32ui],
    };
    for_count(by_count, size.count())
}

fn for_count([one, two, four]: [ImageFormat; 3], count: u32) -> ImageFormat {
    match count {
        1 => one,
        2 => two,
        4 => four,
        _ => Unknown,
    }
}

impl<'a> Builder<'_, 'a> {
    /// Applies what a texture's declaration says beyond its type.
    pub(super) fn describe_texture(&mut self, descriptor: &mut Descriptor<'a>, texel: Ty<'a>, shape: TextureShape) {
        let Some((scalar, size)) = texel.as_numeric().filter(|(_, size)| size.count() <= 4) else {
            let message = format!("a texel must be a scalar or a vector of up to four, but `{texel}` is not");
            return self.report(codes::PARAMETER, descriptor.span, message);
        };
        let Some(decl) = descriptor.decl else { return };
        descriptor.format = self.named_format(decl, scalar, shape.access);
        if self.rules.infers_narrow_formats && shape.access != Access::Read && descriptor.format.is_none() {
            descriptor.format = normalized_formats(decl.syntax).map(|formats| for_count(formats, size.count()));
        }
        if let Some(attribute) =
            any_attribute(decl.syntax, &["vk_input_attachment_index", "layout_input_attachment_index"])
        {
            descriptor.attachment = super::integer_argument(self.checker, decl, attribute, 0);
            if !shape.is_subpass() {
                self.report(codes::ATTRIBUTE, attribute.name.span, "only a subpass input has an attachment index");
            }
        }
    }

    fn named_format(&mut self, decl: &'a Decl<'a>, texel: Scalar, access: Access) -> Option<ImageFormat> {
        let in_layout =
            |attribute: &ast::Attribute<'_>| format_named(attribute.name.name.as_str().strip_prefix("layout_")?);
        let Some(attribute) = any_attribute(decl.syntax, &["vk_image_format", "format"]) else {
            return decl.modifiers().attributes.iter().find_map(in_layout);
        };
        let name = string_argument(self.checker, decl, attribute)?;
        let Some(format) = format_named(name) else {
            self.report(codes::ATTRIBUTE, attribute.name.span, format!("`{name}` is no image format"));
            return None;
        };
        if format != Unknown && !holds(format, texel) {
            // An image that is only sampled needs no format.
            if access == Access::Read {
                return None;
            }
            let message = format!("an image of format `{name}` cannot hold texels of `{}`", texel.name());
            self.report(codes::PARAMETER, decl.span(), message);
        }
        Some(format)
    }
}

/// Reads SPIR-V's name for a format, in any letter case, or GLSL's.
fn format_named(name: &str) -> Option<ImageFormat> {
    let name = match name.replace('_', "").to_ascii_lowercase().as_str() {
        "r11g11b10f" => "r11fg11fb10f".to_owned(),
        "bgra8" => "unknown".to_owned(),
        other => other.to_owned(),
    };
    (0..=R64i as u32).filter_map(ImageFormat::from_u32).find(|format| format!("{format:?}").eq_ignore_ascii_case(&name))
}

fn holds(format: ImageFormat, texel: Scalar) -> bool {
    let class = match format as u32 {
        number if (Rgba32i as u32..=R8i as u32).contains(&number) || format == R64i => ScalarClass::Signed,
        number if number >= Rgba32ui as u32 => ScalarClass::Unsigned,
        _ => ScalarClass::Float,
    };
    class == texel.class() && matches!(format, R64i | R64ui) == (texel.bits() == 64)
}

/// The formats that `unorm` or `snorm` on the texel type implies.
fn normalized_formats(syntax: &ast::Decl<'_>) -> Option<[ImageFormat; 3]> {
    element_modifiers(syntax).find_map(|word| match word {
        "unorm" => Some([R8, Rg8, Rgba8]),
        "snorm" => Some([R8Snorm, Rg8Snorm, Rgba8Snorm]),
        _ => None,
    })
}

//! Types as users write them.

use super::{DeclRef, Shape, Ty, TyKind};
use crate::library::{BuiltinType, TextureShape};
use std::fmt::{self, Debug, Display, Formatter};

impl Display for Ty<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        if let Some((scalar, shape)) = self.as_numeric() {
            return match shape {
                Shape::Scalar => out.write_str(scalar.name()),
                Shape::Vector(count) => write!(out, "{}{count}", scalar.name()),
                Shape::Matrix(rows, columns) => write!(out, "{}{rows}x{columns}", scalar.name()),
            };
        }
        match self.kind() {
            TyKind::Void => out.write_str("void"),
            TyKind::Scalar(scalar) => out.write_str(scalar.name()),
            TyKind::Vector(element, count) => write!(out, "vector<{element}, {count}>"),
            TyKind::Matrix(element, rows, columns) => write!(out, "matrix<{element}, {rows}, {columns}>"),
            TyKind::Array(..) => write_array(out, *self),
            TyKind::Pointer(target, ..) => write!(out, "{target}*"),
            TyKind::String => out.write_str("string"),
            TyKind::Struct(_) if let Some((texel, shape)) = as_texture(*self) => write!(out, "{shape}<{texel}>"),
            TyKind::Struct(named) | TyKind::Enum(named, _) | TyKind::Interface(named) => write!(out, "{named}"),
            TyKind::Tuple(parts) => write!(out, "Tuple<{}>", List(parts, ", ")),
            TyKind::Conjunction(parts) => write!(out, "{}", List(parts, " & ")),
            TyKind::Pack(parts) => write!(out, "{}", List(parts, ", ")),
            TyKind::Int(value) => write!(out, "{value}"),
            TyKind::Arithmetic(op, left, right) => write!(out, "({left} {} {right})", op.symbol()),
            TyKind::Constant(named) | TyKind::Template(named) => write!(out, "{}", named.decl.name),
            TyKind::Error => out.write_str("{unknown}"),
            TyKind::Null => out.write_str("none"),
            TyKind::Parameter(decl, _) => write!(out, "{}", decl.name),
            TyKind::Associated(named) => match named.arguments.last() {
                Some(owner) => write!(out, "{owner}.{}", named.decl.name),
                None => write!(out, "{}", named.decl.name),
            },
            TyKind::Element(ty) => write!(out, "{ty}.Element"),
            TyKind::Rebind(ty, element) => write!(out, "{ty} of {element}"),
            TyKind::Count(ty) => write!(out, "countof({ty})"),
            TyKind::Size(ty) => write!(out, "sizeof({ty})"),
            TyKind::Alignment(ty) => write!(out, "alignof({ty})"),
            TyKind::Portion(portion, pack) => write!(out, "{}({pack})", portion.name()),
            TyKind::Repeat(ty, _) => write!(out, "{ty}"),
            TyKind::Each(pack) => write!(out, "each {pack}"),
            TyKind::Expand(pattern) => write!(out, "expand {pattern}"),
        }
    }
}

impl Debug for Ty<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, out)
    }
}

impl Display for DeclRef<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match (self.decl.name.as_str(), self.arguments) {
            ("", _) => out.write_str("{unnamed}"),
            (name, [contents, layout])
                if self.decl.is_library()
                    && layout.declaration().is_some_and(|layout| layout.decl.name.as_str() == "DefaultDataLayout") =>
            {
                write!(out, "{name}<{contents}>")
            }
            (name, []) => out.write_str(name),
            (name, arguments) => write!(out, "{name}<{}>", List(arguments, ", ")),
        }
    }
}

fn as_texture(ty: Ty<'_>) -> Option<(Ty<'_>, TextureShape)> {
    let (BuiltinType::Texture, [texel, values @ ..]) = ty.builtin()? else { return None };
    let values: Vec<_> = values.iter().map(|value| value.as_int().map(|value| value as u32)).collect::<Option<_>>()?;
    Some((*texel, TextureShape::from_arguments(values.try_into().ok()?)?))
}

fn write_array(out: &mut Formatter<'_>, mut ty: Ty<'_>) -> fmt::Result {
    write!(out, "{}", ty.without_arrays())?;
    while let TyKind::Array(element, length) = ty.kind() {
        match length {
            Some(length) => write!(out, "[{length}]")?,
            None => out.write_str("[]")?,
        }
        ty = element;
    }
    Ok(())
}

/// Types with a separator between them.
pub struct List<'t, 'a>(pub &'t [Ty<'a>], pub &'static str);

impl Display for List<'_, '_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for (position, ty) in self.0.iter().enumerate() {
            write!(out, "{}{ty}", if position == 0 { "" } else { self.1 })?;
        }
        Ok(())
    }
}

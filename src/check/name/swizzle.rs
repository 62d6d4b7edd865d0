//! Swizzles of scalars, vectors, matrices and tuples.

use crate::check::node::{Exprs, Prelude};
use crate::check::tree::{Components, Expr, ExprKind, Facts};
use crate::check::{Checker, codes};
use crate::syntax::ast;
use crate::types::{Family, Shape, Ty, TyKind};
use smallvec::SmallVec;

type Indices = SmallVec<[u8; 4]>;

impl<'a> Checker<'a> {
    /// Gives nothing if the name does not look like a swizzle of this type.
    pub(super) fn swizzle(&mut self, value: &'a Expr<'a>, ident: ast::Ident<'a>) -> Option<&'a Expr<'a>> {
        let text = ident.name.as_str();
        let within = |count: Ty<'a>, index: u8| count.as_int().is_none_or(|count| i64::from(index) < count);
        let (element, indices, fits) = match value.ty.kind() {
            TyKind::Struct(_) => return None,
            TyKind::Tuple(parts) | TyKind::Pack(parts) => return self.tuple_swizzle(value, parts, ident),
            TyKind::Vector(element, count) => {
                let indices = vector_indices(text)?;
                let fits = indices.iter().all(|&index| within(count, index));
                (element, indices, fits)
            }
            TyKind::Matrix(element, rows, columns) => {
                let indices = matrix_indices(text)?;
                let fits = indices.iter().all(|&index| within(rows, index / 4) && within(columns, index % 4));
                (element, indices, fits)
            }
            _ => {
                let indices = vector_indices(text)?;
                let shapes = self.family_of(value.ty)?.shapes();
                let fits = shapes != Family::SCALAR || indices.iter().all(|&index| index == 0);
                (self.element_type(value.ty), indices, fits)
            }
        };
        let span = value.span.to(ident.span);
        if !fits || indices.len() > 4 {
            let fault = if fits {
                "has more than four components".to_owned()
            } else {
                format!("names a component that `{}` lacks", value.ty)
            };
            return Some(self.bad_expr(codes::NO_MEMBER, ident.span, format!("the swizzle `{text}` {fault}")));
        }
        let ty =
            if indices.len() == 1 { element } else { self.types.shaped(element, Shape::Vector(indices.len() as u32)) };
        if value.ty == ty && element == ty {
            return Some(value);
        }
        if value.is_literal() {
            let scalar = if let ExprKind::Convert(scalar) = value.kind { scalar } else { value };
            return Some(if ty == element {
                scalar
            } else {
                self.node_with(ExprKind::Convert(scalar), ty, span, Facts::LITERAL)
            });
        }
        let mut components = Components { indices: [0; 4], count: indices.len() as u8 };
        components.indices[..indices.len()].copy_from_slice(&indices);
        let is_matrix = matches!(value.ty.kind(), TyKind::Matrix(..));
        let kind =
            if is_matrix { ExprKind::MatrixSwizzle(value, components) } else { ExprKind::Swizzle(value, components) };
        let repeats = (1..indices.len()).any(|position| indices[..position].contains(&indices[position]));
        Some(if repeats { self.node(kind, ty, span) } else { self.part(kind, value, ty, span) })
    }

    /// `_0`, or `_2_0` for a tuple of those members.
    fn tuple_swizzle(
        &mut self,
        value: &'a Expr<'a>,
        parts: &'a [Ty<'a>],
        ident: ast::Ident<'a>,
    ) -> Option<&'a Expr<'a>> {
        let positions: Vec<usize> = ident
            .name
            .as_str()
            .strip_prefix('_')?
            .split('_')
            .map(|digits| digits.parse().ok())
            .collect::<Option<_>>()?;
        if positions.iter().any(|&position| position >= parts.len()) {
            return None;
        }
        if let [only] = positions[..] {
            return Some(self.field(value, only, parts[only]));
        }
        let mut prelude = Prelude::new();
        let whole = self.reusable(value, &mut prelude);
        let members: Exprs<'a> =
            positions.iter().map(|&position| self.field(whole, position, parts[position])).collect();
        let tuple = self.tuple_of(&members, ident.span);
        Some(self.after(&prelude, tuple))
    }
}

fn vector_indices(text: &str) -> Option<Indices> {
    let from = |letters: &[u8; 4]| {
        text.bytes()
            .map(|letter| letters.iter().position(|&known| known == letter).map(|index| index as u8))
            .collect::<Option<Indices>>()
    };
    from(b"xyzw").or_else(|| from(b"rgba"))
}

/// `_m00_m12` counts from zero, and `_11_23` from one.
fn matrix_indices(text: &str) -> Option<Indices> {
    let index = |part: &str| match *part.as_bytes() {
        [b'm', row @ b'0'..=b'3', column @ b'0'..=b'3'] => Some((row - b'0') * 4 + (column - b'0')),
        [row @ b'1'..=b'4', column @ b'1'..=b'4'] => Some((row - b'1') * 4 + (column - b'1')),
        _ => None,
    };
    text.strip_prefix('_')?.split('_').map(index).collect()
}

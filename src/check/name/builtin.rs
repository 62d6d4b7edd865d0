//! The names that are built into the checker, not declared in the library.

use super::Item;
use crate::check::tree::ExprKind;
use crate::check::{Checker, codes};
use crate::syntax::ast;
use crate::types::{DeclKind, Portion, Scalar, Shape, Ty, TyKind};

/// A built-in generic type.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(usize)]
pub(in crate::check) enum Former {
    Vector,
    Matrix,
    Array,
    Pointer,
    ReadOnlyPointer,
    /// The result of a function that gives a place.
    Reference,
    Tuple,
    Element,
    Rebind,
    Count,
}

/// A built-in function that no signature could describe.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::check) enum Special {
    SizeOf,
    AlignOf,
    CountOf,
    TypeOf,
    StaticAssert,
    MakeTuple,
    Concatenate,
    CreateDynamicObject,
    Reinterpret,
    BitCast,
    StaticCast,
    Select,
    AddressOf,
    Differentiate,
    Portion(Portion),
}

impl<'a> Checker<'a> {
    pub(super) fn builtin_item(&mut self, ident: ast::Ident<'a>) -> Option<Item<'a>> {
        let special = |special| Item::Special(self.alloc((special, &[][..])));
        Some(match ident.name.as_str() {
            "void" => Item::Type(self.types.void()),
            "string" => Item::Type(self.types.intern(TyKind::String)),
            "vector" => Item::Former(Former::Vector),
            "matrix" => Item::Former(Former::Matrix),
            "sizeof" => special(Special::SizeOf),
            "static_assert" | "_Static_assert" => special(Special::StaticAssert),
            "decltype" | "__decltype" => special(Special::TypeOf),
            "select" => special(Special::Select),
            "static_cast" => special(Special::StaticCast),
            name if self.rules().generics => {
                return self.generic_library_item(name, ident).or_else(|| self.numeric_type(ident).map(Item::Type));
            }
            _ => Item::Type(self.numeric_type(ident)?),
        })
    }

    fn generic_library_item(&mut self, name: &str, ident: ast::Ident<'a>) -> Option<Item<'a>> {
        let special = |special| Item::Special(self.alloc((special, &[][..])));
        Some(match name {
            "String" | "NativeString" => Item::Type(self.types.intern(TyKind::String)),
            "none" | "nullptr" => Item::Value(self.node(ExprKind::Zero, self.types.intern(TyKind::Null), ident.span)),
            "Array" => Item::Former(Former::Array),
            "Ptr" => Item::Former(Former::Pointer),
            "ImmutablePtr" => Item::Former(Former::ReadOnlyPointer),
            "Ref" if self.context.decl.kind == DeclKind::Function && self.context.body.result.is_none() => {
                Item::Former(Former::Reference)
            }
            "Tuple" => Item::Former(Former::Tuple),
            "__Element" => Item::Former(Former::Element),
            "__Rebind" => Item::Former(Former::Rebind),
            "__Count" => Item::Former(Former::Count),
            "alignof" => special(Special::AlignOf),
            "countof" => special(Special::CountOf),
            "__first" => special(Special::Portion(Portion::First)),
            "__last" => special(Special::Portion(Portion::Last)),
            "__trimFirst" => special(Special::Portion(Portion::AllButFirst)),
            "__trimLast" => special(Special::Portion(Portion::AllButLast)),
            "makeTuple" => special(Special::MakeTuple),
            "concat" => special(Special::Concatenate),
            "createDynamicObject" => special(Special::CreateDynamicObject),
            "reinterpret" => special(Special::Reinterpret),
            "bit_cast" => special(Special::BitCast),
            "__getAddress" => special(Special::AddressOf),
            "fwd_diff" | "bwd_diff" | "__fwd_diff" | "__bwd_diff" => special(Special::Differentiate),
            _ => return None,
        })
    }

    /// Reads a name such as `float`, `uint16_t2` or `half3x4`.
    pub(super) fn numeric_type(&mut self, ident: ast::Ident<'a>) -> Option<Ty<'a>> {
        if let Some((rules, known)) = self.declarations.by_name.global(ident.name).and_then(|global| global.numeric)
            && std::ptr::eq(rules, self.rules())
        {
            return known;
        }
        let ty = self.read_numeric_type(ident);
        if !ty.is_some_and(Ty::has_error) {
            self.declarations.by_name.global_mut(ident.name).numeric = Some((self.rules(), ty));
        }
        ty
    }

    fn read_numeric_type(&mut self, ident: ast::Ident<'a>) -> Option<Ty<'a>> {
        let text = ident.name.as_str();
        let size = |digit: u8| u32::from(digit - b'0');
        let (stem, shape) = match *text.as_bytes() {
            [.., rows @ b'1'..=b'4', b'x', columns @ b'1'..=b'4'] => {
                (&text[..text.len() - 3], Shape::Matrix(size(rows), size(columns)))
            }
            [.., count @ b'1'..=b'4'] => (&text[..text.len() - 1], Shape::Vector(size(count))),
            _ => (text, Shape::Scalar),
        };
        let scalar = self.scalar_named(stem)?;
        if scalar.bits() == 16 && !self.rules().has_16_bit_types {
            return Some(self.bad_type(
                codes::INVALID_TYPE,
                ident.span,
                format!("`{text}` needs `-enable-16bit-types`"),
            ));
        }
        Some(self.types.numeric(scalar, shape))
    }

    fn scalar_named(&self, name: &str) -> Option<Scalar> {
        let rules = self.rules();
        let minimum = |relaxed, exact| if rules.relaxed_minimum_types { relaxed } else { exact };
        Some(match name {
            "float" | "float32_t" => Scalar::F32,
            "int" | "int32_t" => Scalar::I32,
            "uint" | "uint32_t" | "dword" | "unsigned" => Scalar::U32,
            "bool" => Scalar::Bool,
            "half" if !rules.has_16_bit_types => Scalar::WideHalf,
            "half" | "float16_t" => Scalar::F16,
            "double" | "float64_t" => Scalar::F64,
            "min10float" => minimum(Scalar::MinF10, Scalar::NarrowMinF10),
            "min16float" => minimum(Scalar::MinF16, Scalar::NarrowMinF16),
            "min12int" => minimum(Scalar::MinI12, Scalar::NarrowMinI12),
            "min16int" => minimum(Scalar::MinI16, Scalar::NarrowMinI16),
            "min16uint" => minimum(Scalar::MinU16, Scalar::NarrowMinU16),
            "int16_t" => Scalar::I16,
            "uint16_t" => Scalar::U16,
            "int64_t" => Scalar::I64,
            "uint64_t" => Scalar::U64,
            "int8_t4_packed" | "uint8_t4_packed" => Scalar::U32,
            _ if !rules.pointers => return None,
            "int8_t" => Scalar::I8,
            "uint8_t" => Scalar::U8,
            "intptr_t" | "ssize_t" => Scalar::I64,
            "uintptr_t" | "size_t" | "usize_t" => Scalar::U64,
            _ => return None,
        })
    }
}

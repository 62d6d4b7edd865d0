//! Interned types. A generic's value arguments and an array's length are types too.

use super::{BinaryOp, Decl, DeclKind, DeclRef, Scalar};
use crate::library::BuiltinType;
use std::hash::{Hash, Hasher};

/// An interned type: two are equal only if they are the same pointer.
#[derive(Clone, Copy)]
pub struct Ty<'a>(pub(super) &'a Interned<'a>);

pub(super) struct Interned<'a> {
    pub kind: TyKind<'a>,
    pub is_generic: bool,
    pub has_error: bool,
    /// The order in which types were made.
    pub serial: u32,
}

/// The variants down to `Constant` are concrete; the rest never leave `check`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TyKind<'a> {
    Void,
    Scalar(Scalar),
    /// An element and a count, which may be 1.
    Vector(Ty<'a>, Ty<'a>),
    /// An element, rows and columns.
    Matrix(Ty<'a>, Ty<'a>, Ty<'a>),
    /// An element and, unless the array is unbounded, a length.
    Array(Ty<'a>, Option<Ty<'a>>),
    /// A target, values of the library's `Access` and `AddressSpace`, and a layout unless it is the default.
    Pointer(Ty<'a>, Ty<'a>, Ty<'a>, Option<Ty<'a>>),
    String,
    /// One of the library's opaque types too: see [`Ty::builtin`].
    Struct(DeclRef<'a>),
    /// Stored as its underlying scalar.
    Enum(DeclRef<'a>, Scalar),
    /// Stored as a struct: `Checker::fields` tells of which members.
    Tuple(&'a [Ty<'a>]),
    /// As a constraint, the interface; as the type of a value, a tagged union, stored as a struct.
    Interface(DeclRef<'a>),
    /// `A & B`, of interfaces. Stored like one.
    Conjunction(&'a [Ty<'a>]),
    /// The arguments that a variadic parameter stands for. A value of it is stored like a tuple.
    Pack(&'a [Ty<'a>]),
    /// An integer, a `bool` or an enum's case, as an argument.
    Int(i64),
    /// Arithmetic on values of which one is not known yet.
    Arithmetic(BinaryOp, Ty<'a>, Ty<'a>),
    /// The value of a specialization constant, or of a static constant that depends on generic parameters.
    Constant(DeclRef<'a>),

    Error,
    /// The type of `nullptr` and of `none`, until they are converted.
    Null,
    /// An HLSL template as the argument of another.
    Template(DeclRef<'a>),
    /// A generic parameter, and its position among the arguments of a [`DeclRef`].
    Parameter(&'a Decl<'a>, u32),
    /// An associated type, whose last argument is the conforming type.
    Associated(DeclRef<'a>),
    /// `__Element<T>`
    Element(Ty<'a>),
    /// `__Rebind<T, E>`
    Rebind(Ty<'a>, Ty<'a>),
    /// `__Count<T>` or `countof(T)`
    Count(Ty<'a>),
    /// `sizeof(T)`
    Size(Ty<'a>),
    /// `alignof(T)`
    Alignment(Ty<'a>),
    /// An end of a pack, or the rest of it.
    Portion(Portion, Ty<'a>),
    /// One member of a pack, inside an `Expand`.
    Each(Ty<'a>),
    /// The first type, once for each member of the pack that the second takes `each` of.
    Repeat(Ty<'a>, Ty<'a>),
    /// The pack that a pattern gives for each member of the packs in it.
    Expand(Ty<'a>),
}

/// What `__first`, `__last`, `__trimFirst` and `__trimLast` take from a pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Portion {
    First,
    Last,
    AllButFirst,
    AllButLast,
}

impl Portion {
    pub fn is_pack(self) -> bool {
        matches!(self, Portion::AllButFirst | Portion::AllButLast)
    }

    pub fn name(self) -> &'static str {
        ["__first", "__last", "__trimFirst", "__trimLast"][self as usize]
    }

    pub fn of<T>(self, members: &[T]) -> &[T] {
        let (one, rest) = (members.len().min(1), members.len().saturating_sub(1));
        match self {
            Portion::First => &members[..one],
            Portion::Last => &members[rest..],
            Portion::AllButFirst => &members[one..],
            Portion::AllButLast => &members[..rest],
        }
    }
}

/// How a numeric type arranges its elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Scalar,
    Vector(u32),
    Matrix(u32, u32),
}

impl Shape {
    pub fn count(self) -> u32 {
        match self {
            Shape::Scalar => 1,
            Shape::Vector(count) => count,
            Shape::Matrix(rows, columns) => rows * columns,
        }
    }
}

/// What a pointer points into. The numbers are those of the library's enum of this name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AddressSpace {
    Device = 0,
    GroupShared = 1,
    /// Wherever the variable is whose address was taken.
    Inferred = 2,
}

impl<'a> Ty<'a> {
    pub fn kind(self) -> TyKind<'a> {
        self.0.kind
    }

    /// Whether it mentions a generic parameter.
    pub fn is_generic(self) -> bool {
        self.0.is_generic
    }

    /// Whether it stems from a fault that has been reported.
    pub fn has_error(self) -> bool {
        self.0.has_error
    }

    pub fn is_void(self) -> bool {
        matches!(self.kind(), TyKind::Void)
    }

    /// Whether a value of this type is a tagged union of conforming types.
    pub fn is_dynamic(self) -> bool {
        matches!(self.kind(), TyKind::Interface(_) | TyKind::Conjunction(_))
    }

    /// Whether all that is known of it is what it conforms to.
    pub fn is_abstract(self) -> bool {
        use TyKind::*;
        matches!(self.kind(), Parameter(..) | Associated(_) | Each(_) | Element(_) | Rebind(..) | Portion(..))
            || self.is_dynamic()
    }

    /// Whether it is a generic's value argument, and no type.
    pub fn is_value(self) -> bool {
        match self.kind() {
            TyKind::Parameter(decl, _) => decl.kind == DeclKind::ValueParameter,
            TyKind::Each(inner) | TyKind::Expand(inner) | TyKind::Portion(_, inner) => inner.is_value(),
            TyKind::Int(_) | TyKind::Arithmetic(..) | TyKind::Constant(_) => true,
            TyKind::Count(_) | TyKind::Size(_) | TyKind::Alignment(_) => true,
            _ => false,
        }
    }

    /// Whether it stands for any number of types.
    pub fn is_pack(self) -> bool {
        match self.kind() {
            TyKind::Parameter(decl, _) => {
                let generics = decl.parent.and_then(|owner| owner.syntax.generics);
                generics.is_some_and(|generics| {
                    generics.parameters.iter().any(|own| own.is_pack && own.name.name == decl.name)
                })
            }
            TyKind::Portion(portion, _) => portion.is_pack(),
            kind => matches!(kind, TyKind::Pack(_) | TyKind::Expand(_)),
        }
    }

    /// Whether `part` is this type, or anywhere inside it.
    pub fn mentions(self, part: Ty<'a>) -> bool {
        let mut is_found = self == part;
        self.kind().for_each_part(|inner| is_found = is_found || inner.mentions(part));
        is_found
    }

    /// The first pack that a pattern takes `each` of.
    pub fn first_pack(self) -> Option<Ty<'a>> {
        let mut found = None;
        match self.kind() {
            TyKind::Each(pack) => found = Some(pack),
            TyKind::Expand(_) => {}
            kind => kind.for_each_part(|part| found = found.or_else(|| part.first_pack())),
        }
        found
    }

    pub fn as_scalar(self) -> Option<Scalar> {
        if let TyKind::Scalar(scalar) = self.kind() { Some(scalar) } else { None }
    }

    pub fn as_int(self) -> Option<i64> {
        if let TyKind::Int(value) = self.kind() { Some(value) } else { None }
    }

    /// A scalar, vector or matrix whose element and size are known.
    pub fn as_numeric(self) -> Option<(Scalar, Shape)> {
        match self.kind() {
            TyKind::Scalar(scalar) => Some((scalar, Shape::Scalar)),
            TyKind::Vector(element, count) => Some((element.as_scalar()?, Shape::Vector(count.as_int()? as u32))),
            TyKind::Matrix(element, rows, columns) => {
                Some((element.as_scalar()?, Shape::Matrix(rows.as_int()? as u32, columns.as_int()? as u32)))
            }
            _ => None,
        }
    }

    pub fn as_pointer(self) -> Option<(Ty<'a>, AddressSpace)> {
        let TyKind::Pointer(target, _, space, _) = self.kind() else { return None };
        let named = [AddressSpace::Device, AddressSpace::GroupShared];
        let space = named.into_iter().find(|&named| space.as_int() == Some(named as i64));
        Some((target, space.unwrap_or(AddressSpace::Inferred)))
    }

    /// One of the library's opaque types, with its generic arguments.
    pub fn builtin(self) -> Option<(BuiltinType, &'a [Ty<'a>])> {
        let TyKind::Struct(reference) = self.kind() else { return None };
        Some((reference.decl.builtin?, reference.arguments))
    }

    /// The declaration of a struct, an enum or an interface.
    pub fn declaration(self) -> Option<DeclRef<'a>> {
        match self.kind() {
            TyKind::Struct(reference) | TyKind::Enum(reference, _) | TyKind::Interface(reference) => Some(reference),
            _ => None,
        }
    }

    /// The element of an array of any depth; any other type itself.
    pub fn without_arrays(self) -> Ty<'a> {
        match self.kind() {
            TyKind::Array(element, _) => element.without_arrays(),
            _ => self,
        }
    }
}

impl<'a> TyKind<'a> {
    /// Calls `visit` on each type that this one is made from.
    pub fn for_each_part(self, mut visit: impl FnMut(Ty<'a>)) {
        use TyKind::*;
        match self {
            Void | Scalar(_) | String | Int(_) | Error | Null | Parameter(..) => {}
            Element(a) | Count(a) | Size(a) | Alignment(a) | Portion(_, a) | Each(a) | Expand(a) | Array(a, None) => {
                visit(a)
            }
            Vector(a, b) | Array(a, Some(b)) | Arithmetic(_, a, b) | Rebind(a, b) | Repeat(a, b) => {
                [a, b].into_iter().for_each(visit)
            }
            Matrix(a, b, c) => [a, b, c].into_iter().for_each(visit),
            Pointer(a, b, c, layout) => [a, b, c].into_iter().chain(layout).for_each(visit),
            Tuple(parts) | Conjunction(parts) | Pack(parts) => parts.iter().copied().for_each(visit),
            Struct(reference)
            | Enum(reference, _)
            | Interface(reference)
            | Constant(reference)
            | Template(reference)
            | Associated(reference) => {
                reference.arguments.iter().copied().for_each(visit);
            }
        }
    }
}

impl PartialEq for Ty<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Ty<'_> {}

impl Hash for Ty<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(std::ptr::from_ref(self.0).addr());
    }
}

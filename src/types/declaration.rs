//! Declarations, and references to them with generic arguments.

use super::Ty;
use crate::library::BuiltinType;
use crate::source::{Name, Span};
use crate::syntax::ast;
use std::fmt;
use std::hash::{Hash, Hasher};

/// A module's position in the program, or the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ModuleId(pub u32);

impl ModuleId {
    pub const LIBRARY: ModuleId = ModuleId(u32::MAX);

    pub fn is_library(self) -> bool {
        self == Self::LIBRARY
    }
}

/// The identity of a declared thing. What it means is worked out on demand, by `check`'s queries.
///
/// Each instantiation of an HLSL template is a declaration of its own over the same syntax, so only Slang's
/// generics ever have arguments in a [`DeclRef`].
#[derive(Clone, Copy)]
pub struct Decl<'a> {
    pub kind: DeclKind,
    pub name: Name<'a>,
    pub syntax: &'a ast::Decl<'a>,
    /// Absent only for the global namespace.
    pub parent: Option<&'a Decl<'a>>,
    pub module: ModuleId,
    /// A dense number, for side tables.
    pub index: u32,
    /// The position among the program's declarations; a type's members share the type's.
    pub order: u32,
    pub builtin: Option<BuiltinType>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeclKind {
    /// All blocks of one name, in all modules.
    Namespace,
    Struct,
    Interface,
    Extension,
    Enum,
    EnumCase,
    Alias,
    AssociatedType,
    TypeParameter,
    ValueParameter,
    /// A global, a field, a static member or a function's static.
    Variable,
    /// A `cbuffer` or `tbuffer`: a variable whose fields are visible beside it.
    Buffer,
    /// A method, a constructor or an accessor too.
    Function,
    /// A subscript too.
    Property,
    /// A function whose body `check` makes from its arguments.
    Synthetic(Synthetic),
}

impl DeclKind {
    pub fn is_type(self) -> bool {
        use DeclKind::*;
        matches!(self, Struct | Interface | Enum | Alias | AssociatedType | TypeParameter)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Synthetic {
    /// From the second argument to the first, which is an interface.
    Wrap,
    /// From the first argument, an interface, to the second, which the value must hold.
    Unwrap,
    /// Whether a value of the first argument, an interface, holds the second.
    Holds,
    /// From a type's id and data of the second argument to the first, an interface.
    Create,
}

impl<'a> Decl<'a> {
    /// Where the name stands.
    pub fn span(&self) -> Span {
        self.syntax.name.span
    }

    /// Where to report a fault: at the name, if there is one.
    pub fn place(&self) -> Span {
        if self.name.as_str().is_empty() { self.syntax.span } else { self.span() }
    }

    pub fn modifiers(&self) -> &'a ast::Modifiers<'a> {
        self.syntax.modifiers
    }

    pub fn attribute(&self, name: &str) -> Option<&'a ast::Attribute<'a>> {
        self.syntax.modifiers.attribute(name)
    }

    pub fn is_library(&self) -> bool {
        self.module == ModuleId::LIBRARY
    }

    /// This declaration, then those around it.
    pub fn ancestors(&'a self) -> impl Iterator<Item = &'a Decl<'a>> {
        std::iter::successors(Some(self), |decl| decl.parent)
    }

    /// The name with those of the enclosing namespaces and types.
    pub fn path(&'a self, separator: &str) -> String {
        let mut names: Vec<_> =
            self.ancestors().map(|decl| decl.name.as_str()).filter(|name| !name.is_empty()).collect();
        names.reverse();
        names.join(separator)
    }
}

impl PartialEq for Decl<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Eq for Decl<'_> {}

impl Hash for Decl<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.index);
    }
}

impl fmt::Debug for Decl<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name.as_str())
    }
}

/// A declaration with an argument for each generic parameter that it can see, outermost first.
///
/// The members of an interface see one more than the interface itself: `This`, after the interface's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DeclRef<'a> {
    pub decl: &'a Decl<'a>,
    pub arguments: &'a [Ty<'a>],
}

impl<'a> DeclRef<'a> {
    /// Refers to a declaration that sees no generic parameter.
    pub fn plain(decl: &'a Decl<'a>) -> Self {
        DeclRef { decl, arguments: &[] }
    }

    /// Another declaration that sees the same parameters.
    pub fn with_decl(self, decl: &'a Decl<'a>) -> Self {
        DeclRef { decl, arguments: self.arguments }
    }

    pub fn is_generic(self) -> bool {
        self.arguments.iter().any(|argument| argument.is_generic())
    }
}

impl<'a> From<&'a Decl<'a>> for DeclRef<'a> {
    fn from(decl: &'a Decl<'a>) -> Self {
        DeclRef::plain(decl)
    }
}

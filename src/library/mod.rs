//! The standard library of both dialects: Slang text in `slang/`, and an index into it.
//!
//! A declaration is parsed and checked only when a shader names it. What Slang cannot say is marked
//! `[__builtin(..)]` on a type or `[__intrinsic(..)]` on a function, and has a variant here.

/// Declares an enum whose variants the library's text names.
macro_rules! named_in_library {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum $name { $($(#[$variant_doc])* $variant,)* }

        impl $name {
            pub(crate) fn from_name(name: &str) -> Option<Self> {
                match name {
                    $(stringify!($variant) => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

mod builtin_type;
mod index;
mod intrinsic;

pub(crate) use builtin_type::{Access, BuiltinType, TextureKind, TextureShape};
pub(crate) use index::{
    Entry, EntryKind, TEXT, View, all_globals, all_members, extensions_with_bases, extensions_with_member, globals,
    is_generic, members,
};
pub(crate) use intrinsic::Intrinsic;

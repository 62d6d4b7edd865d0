//! Each way in which HLSL and Slang differ, as a named field. A phase tests the field, never the language.

mod check;
mod interface;
mod lowering;
mod syntax;

pub(crate) use check::CheckRules;
pub(crate) use interface::{BindingScheme, InterfaceRules, LayoutRule};
pub(crate) use lowering::LoweringRules;
pub(crate) use syntax::SyntaxRules;

use super::{Language, Options};

/// The rules that hold for a whole compile. [`CheckRules`] belong to a file, because the library's are always Slang's.
#[derive(Clone, Debug)]
pub(crate) struct Dialect {
    pub syntax: SyntaxRules,

    pub interface: InterfaceRules,
    pub lowering: LoweringRules,
}

impl Dialect {
    pub fn new(options: &Options) -> Self {
        match options.language {
            Language::Hlsl => Dialect {
                syntax: SyntaxRules::hlsl(options),

                interface: InterfaceRules::hlsl(options),
                lowering: LoweringRules::hlsl(options),
            },
            Language::Slang => Dialect {
                syntax: SyntaxRules::slang(options),

                interface: InterfaceRules::slang(options),
                lowering: LoweringRules::slang(options),
            },
        }
    }
}

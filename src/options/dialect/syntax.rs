//! How the dialects differ in preprocessing and parsing.

use crate::options::Options;

#[derive(Clone, Copy, Debug)]
pub(crate) struct SyntaxRules {
    /// `import`, `let`, `func`, `extension`, `where` and the rest are keywords where they fit.
    pub slang_keywords: bool,
    /// `template` is a keyword, and `<…>` after a declared name specialises it, where in Slang it declares parameters.
    pub templates: bool,
    /// `T * name;` declares a pointer.
    pub pointers: bool,
    /// A parameter may be written `name : Type`.
    pub types_after_colons: bool,
    /// The `;` after a struct or an enum may be left out.
    pub optional_semicolons: bool,
    /// A list of arguments or parameters may end in a comma.
    pub trailing_commas: bool,
    /// `true` is 1 in `#if`, not an undefined name.
    pub booleans_in_conditions: bool,
    /// `#language` chooses the version of the language.
    pub language_directive: bool,
}

impl SyntaxRules {
    pub const SLANG: Self = SyntaxRules {
        slang_keywords: true,
        templates: false,
        pointers: true,
        types_after_colons: true,
        optional_semicolons: true,
        trailing_commas: true,
        booleans_in_conditions: false,
        language_directive: true,
    };

    pub fn hlsl(_options: &Options) -> Self {
        SyntaxRules {
            slang_keywords: false,
            templates: true,
            pointers: false,
            types_after_colons: false,
            optional_semicolons: false,
            trailing_commas: false,
            booleans_in_conditions: true,
            language_directive: false,
        }
    }

    pub fn slang(_options: &Options) -> Self {
        Self::SLANG
    }
}

//! How the dialects differ in preprocessing and parsing.

use crate::options::Options;

#[derive(Clone, Copy, Debug)]
pub(crate) struct SyntaxRules {}

impl SyntaxRules {
    pub fn hlsl(_options: &Options) -> Self {
        SyntaxRules {}
    }

    pub fn slang(_options: &Options) -> Self {
        SyntaxRules {}
    }
}

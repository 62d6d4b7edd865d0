//! How the dialects differ in checking.

use crate::options::Options;

#[derive(Clone, Copy, Debug)]
pub(crate) struct CheckRules {}

impl CheckRules {
    pub fn hlsl(_options: &Options) -> Self {
        CheckRules {}
    }

    pub fn slang(_options: &Options) -> Self {
        CheckRules {}
    }
}

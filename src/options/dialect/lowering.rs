//! How the dialects differ in lowering.

use crate::options::Options;

#[derive(Clone, Copy, Debug)]
pub(crate) struct LoweringRules {}

impl LoweringRules {
    pub fn hlsl(_options: &Options) -> Self {
        LoweringRules {}
    }

    pub fn slang(_options: &Options) -> Self {
        LoweringRules {}
    }
}

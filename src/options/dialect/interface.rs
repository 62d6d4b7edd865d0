//! How the dialects differ in bindings, locations and layout.

use crate::options::Options;

#[derive(Clone, Copy, Debug)]
pub(crate) struct InterfaceRules {}

impl InterfaceRules {
    pub fn hlsl(_options: &Options) -> Self {
        InterfaceRules {}
    }

    pub fn slang(_options: &Options) -> Self {
        InterfaceRules {}
    }
}

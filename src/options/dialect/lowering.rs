//! How the dialects differ in lowering.

use crate::options::{Options, SpirvVersion};

const DEMOTE_EXTENSION: &str = "SPV_EXT_demote_to_helper_invocation";

#[derive(Clone, Copy, Debug)]
pub(crate) struct LoweringRules {
    /// An `out` or `inout` argument that is a local or a static is copied in and out, even where it could be passed.
    pub copies_arguments: bool,
    /// `discard` makes the invocation a helper instead of ending it.
    pub discard_demotes: bool,
    /// `[unroll]` unrolls here. Otherwise it is a hint to the driver, and only `[ForceUnroll]` unrolls.
    pub unrolls_on_request: bool,
    /// A choice between two buffers at run time asks for `VariablePointers`, instead of being an error.
    pub chooses_buffers: bool,
}

impl LoweringRules {
    pub fn hlsl(options: &Options) -> Self {
        let is_named = options.allowed_extensions.iter().any(|extension| extension == DEMOTE_EXTENSION);
        let discard_demotes = is_named || options.spirv_version >= SpirvVersion::V1_6;
        LoweringRules { copies_arguments: true, discard_demotes, unrolls_on_request: true, chooses_buffers: false }
    }

    pub fn slang(options: &Options) -> Self {
        let is_named =
            options.has_capability(DEMOTE_EXTENSION) || options.has_capability("spvDemoteToHelperInvocation");
        let discard_demotes = is_named || options.spirv_version >= SpirvVersion::V1_6;
        LoweringRules {
            copies_arguments: false,
            discard_demotes,
            unrolls_on_request: false,
            chooses_buffers: options.spirv_version >= SpirvVersion::V1_3,
        }
    }
}

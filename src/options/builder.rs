//! The library's way to set the common options. Command lines reach all the others.

use super::{BufferLayout, EntryRequest, MatrixOrder, Options, SpirvVersion, Stage, TargetEnv};
use std::path::PathBuf;

impl Options {
    /// Defines a macro, in imported modules too.
    #[must_use]
    pub fn define(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.defines.push((name.into(), value.into()));
        self
    }

    /// Adds a folder in which to look for includes and imports.
    #[must_use]
    pub fn include_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.include_folders.push(folder.into());
        self
    }

    /// Adds an entry point. Without any, the module has every function that the source marks as one.
    #[must_use]
    pub fn entry_point(mut self, name: impl Into<String>, stage: Stage) -> Self {
        self.entries.push(EntryRequest { name: name.into(), stage: Some(stage), generic_arguments: Vec::new() });
        self
    }

    /// Chooses the environment, and the newest version of SPIR-V that it takes.
    #[must_use]
    pub fn target_env(mut self, environment: TargetEnv) -> Self {
        self.target_env = Some(environment);
        self.spirv(environment.spirv_version())
    }

    /// Chooses the version of SPIR-V.
    #[must_use]
    pub fn spirv(mut self, version: SpirvVersion) -> Self {
        self.target_env = self.target_env.filter(|environment| environment.spirv_version() >= version);
        self.spirv_version = version;
        self
    }

    /// Packs buffers as `VK_EXT_scalar_block_layout` allows.
    #[must_use]
    pub fn with_scalar_layout(mut self) -> Self {
        self.layout = BufferLayout::Scalar;
        self
    }

    /// Stores matrices row by row, unless the source says otherwise.
    #[must_use]
    pub fn with_row_major_matrices(mut self) -> Self {
        self.matrix_order = MatrixOrder::Row;
        self
    }

    /// Sets the level of optimisation, from 0 to 3.
    #[must_use]
    pub fn optimization_level(mut self, level: u8) -> Self {
        self.optimization = level.min(3);
        self
    }

    /// Adds the source and the debug information that a shader debugger needs.
    #[must_use]
    pub fn with_debug_information(mut self) -> Self {
        let debug = &mut self.debug;
        [debug.file, debug.source, debug.line, debug.tool, debug.rich] = [true; 5];
        self
    }
}

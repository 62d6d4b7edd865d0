//! What a compile was asked for. All three command lines, the manifest and the library fill in one [`Options`].

mod binding;
mod builder;
pub(crate) mod dialect;
mod target;

pub(crate) use binding::{BindingOptions, BindingShift, RegisterBinding, RegisterClass, Slot};
pub(crate) use dialect::Dialect;
pub use target::{SpirvVersion, Stage, TargetEnv};

use std::path::{Path, PathBuf};

/// A source language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// HLSL, as DXC's SPIR-V back end means it.
    #[default]
    Hlsl,
    /// Slang, as `slangc` means it.
    Slang,
}

impl Language {
    /// The language that a file's extension stands for: `.slang`, or `.hlsl` and its kin.
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        match path.as_ref().extension()?.to_ascii_lowercase().to_str()? {
            "slang" | "slangh" => Some(Language::Slang),
            "hlsl" | "hlsli" | "fx" | "fxh" => Some(Language::Hlsl),
            _ => None,
        }
    }
}

/// How a matrix lies in a buffer, in the source language's terms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum MatrixOrder {
    #[default]
    Column,
    Row,
}

/// The family of layout rules for buffers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum BufferLayout {
    /// No flag: the dialect's own default.
    #[default]
    Dialect,
    /// `-fvk-use-gl-layout`: strict std140 and std430.
    Std,
    Scalar,
    DirectX,
    /// `-fvk-use-c-layout`: scalar, with a struct's size rounded up to its alignment.
    C,
}

/// An entry point that was asked for by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct EntryRequest {
    pub name: String,
    /// Absent where the source's attributes decide.
    pub stage: Option<Stage>,
    /// Its generic arguments, each the source text of a type or a value (`-specialize`).
    pub generic_arguments: Vec<String>,
}

/// What an entry point is called in the module.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum EntryNaming {
    #[default]
    Source,
    /// slangc's default: `main` if the module has one entry point, else the source's names.
    MainIfAlone,
    Fixed(String),
}

/// `-conformance Type:Interface=id`. Both types are source text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Conformance {
    pub ty: String,
    pub interface: String,
    pub id: Option<u32>,
}

impl Conformance {
    pub fn parse(text: &str) -> Option<Self> {
        let (pair, id) = match text.rsplit_once('=') {
            Some((pair, id)) => (pair, Some(id.trim().parse().ok()?)),
            None => (text, None),
        };
        let is_lone_colon = |&at: &usize| !pair[..at].ends_with(':') && !pair[at + 1..].starts_with(':');
        let colon = pair.match_indices(':').map(|(at, _)| at).find(is_lone_colon)?;
        Some(Conformance { ty: pair[..colon].to_owned(), interface: pair[colon + 1..].to_owned(), id })
    }
}

/// What becomes of denormal floating-point numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Denormals {
    #[default]
    Any,
    Preserve,
    FlushToZero,
}

impl Denormals {
    pub fn from_name(name: &str) -> Option<Self> {
        match name {
            "any" => Some(Self::Any),
            "preserve" => Some(Self::Preserve),
            "ftz" => Some(Self::FlushToZero),
            _ => None,
        }
    }
}

/// Which debug information to emit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct DebugOptions {
    /// File names in `OpSource`.
    pub file: bool,
    /// The source text.
    pub source: bool,
    /// `OpLine`.
    pub line: bool,
    /// `OpModuleProcessed`.
    pub tool: bool,
    /// `NonSemantic.Shader.DebugInfo.100`: types, scopes and variables.
    pub rich: bool,
    /// Prefixes of paths, and what to write in their place. The last match wins.
    pub path_remappings: Vec<(String, String)>,
}

/// Which warnings show, and which are errors. A warning is named by its code, or by DXC's or slangc's name for it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct WarningOptions {
    pub silence_all: bool,
    pub all_as_errors: bool,
    pub silenced: Vec<String>,
    pub as_errors: Vec<String>,
    /// Exceptions to `all_as_errors`.
    pub never_errors: Vec<String>,
    /// A warning that this compiler lacks is spared by `all_as_errors`.
    pub stands_in_for: Option<OtherCompiler>,
}

/// A compiler whose command line this one takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum OtherCompiler {
    Dxc,
    Slangc,
}

/// Everything that decides the result of a compile, but its source.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Options {
    pub(crate) language: Language,
    /// `-HV`: 2016, 2017, 2018, 2021, or 2029 for `202x`.
    pub(crate) hlsl_version: u16,
    /// `-std`: 2018 for `legacy`, 2025 or 2026. A file's `#language` overrides it.
    pub(crate) slang_version: u16,
    pub(crate) include_folders: Vec<PathBuf>,
    /// Macro names, perhaps with parameters, and their replacements.
    pub(crate) defines: Vec<(String, String)>,
    /// Expands the operands of `##` before pasting them, as FXC did.
    pub(crate) legacy_macro_expansion: bool,

    /// Empty for every function that the source marks as an entry point.
    pub(crate) entries: Vec<EntryRequest>,
    pub(crate) entry_naming: EntryNaming,
    /// `-T lib_6_x`: `export` functions are kept, and `[numthreads]` alone marks no entry point.
    pub(crate) library: bool,
    /// Major and minor, where a profile names one.
    pub(crate) shader_model: Option<(u8, u8)>,
    pub(crate) conformances: Vec<Conformance>,

    /// The environment, where one was named. See [`Options::spirv_version`].
    pub(crate) target_env: Option<TargetEnv>,
    /// The version to write, unless it is only a minimum.
    pub(crate) spirv_version: SpirvVersion,
    /// As under slangc: what the shader uses may raise the version.
    pub(crate) spirv_version_is_minimum: bool,
    /// `-fspv-extension`, with `KHR` for all of Khronos's. Empty allows every extension.
    pub(crate) allowed_extensions: Vec<String>,
    /// Slang's capability atoms, from `-capability` and `-profile`, as written.
    pub(crate) capabilities: Vec<String>,
    /// Whether `-profile` was given, which makes Slang compare what is used with what is offered.
    pub(crate) has_profile: bool,
    pub(crate) restrictive_capability_check: bool,
    pub(crate) ignore_capabilities: bool,
    pub(crate) vulkan_memory_model: bool,
    pub(crate) maximal_reconvergence: bool,

    pub(crate) enable_16bit_types: bool,
    pub(crate) disable_short_circuit: bool,
    pub(crate) unscoped_enums: bool,
    pub(crate) zero_initialize: bool,
    pub(crate) msvc_bit_fields: bool,
    pub(crate) experimental_features: bool,

    pub(crate) layout: BufferLayout,
    pub(crate) matrix_order: MatrixOrder,
    /// `-fspv-use-legacy-buffer-matrix-order`: matrices in raw buffers are row-major.
    pub(crate) legacy_raw_buffer_matrix_order: bool,
    pub(crate) bindings: BindingOptions,
    /// Storage images with no format attribute get `Unknown`, not a guess from their texel type.
    pub(crate) unknown_image_format: bool,
    /// `-fvk-stage-io-order=alpha`.
    pub(crate) alphabetical_locations: bool,
    /// `-pack-optimized`: stage variables share locations.
    pub(crate) pack_locations: bool,
    pub(crate) invert_y: bool,
    pub(crate) dx_position_w: bool,
    pub(crate) nonzero_base_vertex: bool,
    pub(crate) nonzero_base_instance: bool,
    /// A fragment shader must read only what the one vertex shader of its module writes.
    pub(crate) compares_stages: bool,
    /// Keeps unused resources.
    pub(crate) preserve_bindings: bool,
    /// Keeps unused stage variables.
    pub(crate) preserve_interface: bool,
    /// `-fspv-reflect`: semantics, user types and counters as decorations.
    pub(crate) reflection_decorations: bool,

    /// 0 to 3.
    pub(crate) optimization: u8,
    /// `-Gis`, `-fp-mode precise`: every floating-point operation is `precise`.
    pub(crate) precise_math: bool,
    /// `-ffinite-math-only`: `min`, `max` and `clamp` need not handle NaN.
    pub(crate) finite_math: bool,
    /// For 16, 32 and 64 bits.
    pub(crate) denormals: [Denormals; 3],

    pub(crate) debug: DebugOptions,
    /// Leaves out every name.
    pub(crate) strip: bool,
    pub(crate) warnings: WarningOptions,
}

impl Options {
    /// The defaults of `shaderc-rs compile`: Vulkan 1.2, optimised, with the layouts and bindings of the language's
    /// own compiler.
    pub fn new(language: Language) -> Self {
        Options {
            language,
            hlsl_version: 2021,
            slang_version: 2018,
            target_env: Some(TargetEnv::Vulkan1_2),
            spirv_version: TargetEnv::Vulkan1_2.spirv_version(),
            optimization: 3,
            compares_stages: true,
            ..Options::default()
        }
    }

    /// Sets the options that capability atoms stand for.
    pub(crate) fn apply_capabilities(&mut self) {
        let versions = self.capabilities.iter().filter_map(|atom| SpirvVersion::of_atom(atom));
        self.spirv_version = versions.fold(self.spirv_version, SpirvVersion::max);
        self.vulkan_memory_model |=
            self.has_capability("vk_mem_model") || self.has_capability("spvVulkanMemoryModelKHR");
        self.bindings.native_heaps |= self.has_capability("spvDescriptorHeapEXT");
    }

    pub(crate) fn has_capability(&self, atom: &str) -> bool {
        self.capabilities.iter().any(|capability| capability == atom)
    }

    pub(crate) fn allows_extension(&self, extension: &str) -> bool {
        let matches = |allowed: &String| allowed == extension || allowed == "KHR" && extension.starts_with("SPV_KHR_");
        self.allowed_extensions.is_empty() || self.allowed_extensions.iter().any(matches)
    }
}

/// Reads the operand of `-std` or `#language`.
pub(crate) fn slang_version(name: &str) -> Option<u16> {
    match name {
        "legacy" | "default" | "2018" => Some(2018),
        "2025" | "202a" => Some(2025),
        "2026" | "202b" | "latest" => Some(2026),
        "202c" | "next" => Some(2027),
        _ => None,
    }
}

/// Reads the operand of `-HV`.
pub(crate) fn hlsl_version(name: &str) -> Option<u16> {
    match name {
        "2016" | "2017" | "2018" | "2021" => name.parse().ok(),
        "202x" => Some(2029),
        _ => None,
    }
}

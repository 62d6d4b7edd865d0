//! The options of `compile`, `check` and `reflect`, which a manifest has too: all of DXC's and slangc's, by plain names.

use super::arguments::{self, Result};
use crate::options::{
    self, BindingOptions, BindingShift, BufferLayout, Conformance, Denormals, EntryNaming, EntryRequest, Language,
    MatrixOrder, Options, RegisterBinding, RegisterClass, Slot, SpirvVersion, Stage, TargetEnv, WarningOptions,
};
use clap::{Args, FromArgMatches};
use std::path::{Path, PathBuf};

/// A parser for clap from a function that gives `None` for a faulty value.
pub(super) fn reading<T>(expected: &'static str, read: fn(&str) -> Option<T>) -> impl Fn(&str) -> Result<T> + Clone {
    move |text| read(text).ok_or_else(|| format!("expected {expected}"))
}

/// Reads flags that stand alone, as a manifest's do.
pub(crate) fn read_flags(words: &[String], input: &Path) -> Result<Options> {
    let command = Flags::augment_args(
        clap::Command::new("options").no_binary_name(true).args_override_self(true).disable_help_flag(true),
    );
    let flags =
        command.try_get_matches_from(words).and_then(|matches| Flags::from_arg_matches(&matches)).map_err(|error| {
            let text = error.to_string();
            let lines = text.lines().take_while(|line| !line.starts_with("Usage")).filter(|line| !line.is_empty());
            lines
                .map(str::trim)
                .collect::<Vec<_>>()
                .join("; ")
                .trim_start_matches("error: ")
                .replace("'--", "'")
                .replace("argument", "option")
        })?;
    flags.to_options(input)
}

#[derive(Args, Clone)]
pub(super) struct Flags {
    #[command(flatten)]
    source: SourceFlags,
    #[command(flatten)]
    target: TargetFlags,
    #[command(flatten)]
    code: CodeFlags,
    #[command(flatten)]
    interface: InterfaceFlags,
    #[command(flatten)]
    bindings: BindingFlags,
    #[command(flatten)]
    warnings: WarningFlags,
}

impl Flags {
    pub fn to_options(&self, first_input: &Path) -> Result<Options> {
        let language = self.source.language.or_else(|| Language::of_path(first_input)).ok_or_else(|| {
            format!(
                "the extension of `{}` names no language: add `--language hlsl` or `--language slang`",
                first_input.display()
            )
        })?;
        let Flags { source, target, code, interface, bindings, warnings } = self.clone();
        let mut options = Options { bindings: bindings.into(), warnings: warnings.into(), ..Options::new(language) };
        source.apply(&mut options);
        code.apply(&mut options);
        interface.apply(&mut options);
        target.apply(options)
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Source")]
struct SourceFlags {
    /// hlsl or slang [default: by the file's extension]
    #[arg(long, value_parser = reading("hlsl or slang", language))]
    language: Option<Language>,
    /// An entry point [default: all that [shader("…")] or [numthreads] marks]
    #[arg(short = 'e', long, value_name = "NAME[:STAGE]", value_parser = reading("a name, or NAME:STAGE", entry))]
    entry: Vec<EntryRequest>,
    /// The stage of the entry points that name none: vertex, fragment, compute, mesh, miss…
    #[arg(short = 's', long, value_parser = reading("a stage, such as vertex, fragment or compute", Stage::from_name))]
    stage: Option<Stage>,
    /// Look for includes and imports here
    #[arg(short = 'I', long, value_name = "FOLDER")]
    include: Vec<PathBuf>,
    /// Define a macro
    #[arg(short = 'D', long, value_name = "NAME[=VALUE]")]
    define: Vec<String>,
    /// 2016, 2017, 2018, 2021 or 202x
    #[arg(long, value_name = "YEAR", default_value = "2021", hide_short_help = true, value_parser = reading("2016, 2017, 2018, 2021 or 202x", options::hlsl_version))]
    hlsl_version: u16,
    /// legacy, 2025, 2026 or latest
    #[arg(long, value_name = "YEAR", default_value = "legacy", hide_short_help = true, value_parser = reading("legacy, 2025, 2026 or latest", options::slang_version))]
    slang_version: u16,
    /// The shader model that HLSL's predefined macros report, such as 6.6
    #[arg(long, value_name = "MODEL", hide_short_help = true, value_parser = reading("a model such as 6.6", shader_model))]
    shader_model: Option<(u8, u8)>,
    /// Make HLSL's half a 16-bit type, and add int16_t and its kin
    #[arg(long = "16bit-types")]
    enable_16bit_types: bool,
    /// Keep HLSL's export functions
    #[arg(long, hide_short_help = true)]
    library: bool,
    /// A generic argument of the entry points
    #[arg(long, value_name = "TYPE", hide_short_help = true)]
    specialize: Vec<String>,
    /// A type that values of an interface may have
    #[arg(long, value_name = "TYPE:INTERFACE[=ID]", hide_short_help = true, value_parser = reading("TYPE:INTERFACE[=ID]", Conformance::parse))]
    conformance: Vec<Conformance>,
    /// Evaluate both operands of Slang's && and ||
    #[arg(long, hide_short_help = true)]
    no_short_circuit: bool,
    /// Put the cases of Slang's enums in the enclosing scope
    #[arg(long, hide_short_help = true)]
    unscoped_enums: bool,
    /// Start every variable at zero
    #[arg(long, hide_short_help = true)]
    zero_initialize: bool,
    /// Pack bit-fields as MSVC does
    #[arg(long, hide_short_help = true)]
    msvc_bit_fields: bool,
    /// Expand the operands of ## first, as FXC did
    #[arg(long, hide_short_help = true)]
    legacy_macro_expansion: bool,
    /// Allow Slang's experimental features
    #[arg(long, hide_short_help = true)]
    experimental_features: bool,
}

impl SourceFlags {
    fn apply(self, options: &mut Options) {
        options.entries = self.entry;
        if options.entries.is_empty() && self.stage.is_some() {
            options.entries.push(EntryRequest { name: "main".to_owned(), ..EntryRequest::default() });
        }
        for entry in &mut options.entries {
            (entry.stage, entry.generic_arguments) = (entry.stage.or(self.stage), self.specialize.clone());
        }
        options.include_folders = self.include;
        options.defines = self.define.iter().map(|text| arguments::definition(text, "1")).collect();
        options.hlsl_version = self.hlsl_version;
        options.slang_version = self.slang_version;
        options.shader_model = self.shader_model;
        options.enable_16bit_types = self.enable_16bit_types;
        options.library = self.library;
        options.conformances = self.conformance;
        options.disable_short_circuit = self.no_short_circuit;
        options.unscoped_enums = self.unscoped_enums;
        options.zero_initialize = self.zero_initialize;
        options.msvc_bit_fields = self.msvc_bit_fields;
        options.legacy_macro_expansion = self.legacy_macro_expansion;
        options.experimental_features = self.experimental_features;
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Target")]
struct TargetFlags {
    /// vulkan1.0 to vulkan1.4, vulkan1.1spirv1.4 or universal1.5 [default: vulkan1.2]
    #[arg(long, value_name = "ENVIRONMENT", value_parser = reading("vulkan1.0 to vulkan1.4, vulkan1.1spirv1.4 or universal1.5", TargetEnv::from_name))]
    target_env: Option<TargetEnv>,
    /// 1.0 to 1.6 [default: the environment's newest]
    #[arg(long, value_name = "VERSION", value_parser = reading("1.0 to 1.6", spirv_version))]
    spirv: Option<SpirvVersion>,
    /// Allow only the extensions that are named; KHR stands for all of Khronos's
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    extension: Vec<String>,
    /// Assume one of Slang's capabilities
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    capability: Vec<String>,
    /// Make it an error to use a capability that was not named
    #[arg(long, hide_short_help = true)]
    strict_capabilities: bool,
    /// Do not compare what is used with what [require] promises
    #[arg(long, hide_short_help = true)]
    ignore_capabilities: bool,
    /// Use the Vulkan memory model
    #[arg(long, hide_short_help = true)]
    vulkan_memory_model: bool,
    /// Ask for maximal reconvergence
    #[arg(long, hide_short_help = true)]
    maximal_reconvergence: bool,
}

impl TargetFlags {
    fn apply(self, mut options: Options) -> Result<Options> {
        if let Some(environment) = self.target_env {
            if let Some(version) = self.spirv.filter(|&version| version > environment.spirv_version()) {
                return Err(format!("{} does not take SPIR-V {version}", environment.name()));
            }
            options = options.target_env(environment);
        } else if let Some(version) = self.spirv {
            options = options.target_env(TargetEnv::first_with(version));
        }
        options.spirv_version = self.spirv.unwrap_or(options.spirv_version);
        options.allowed_extensions = self.extension;
        options.capabilities = self.capability;
        options.restrictive_capability_check = self.strict_capabilities;
        options.has_profile = self.strict_capabilities;
        options.ignore_capabilities = self.ignore_capabilities;
        options.vulkan_memory_model = self.vulkan_memory_model;
        options.maximal_reconvergence = self.maximal_reconvergence;
        options.apply_capabilities();
        Ok(options)
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Code")]
struct CodeFlags {
    /// The level of optimisation, 0 to 3
    #[arg(short = 'O', long, value_name = "LEVEL", default_value_t = 3, value_parser = clap::value_parser!(u8).range(..=3))]
    optimize: u8,
    /// Add the source and debug information
    #[arg(short = 'g', long)]
    debug: bool,
    /// Add only some debug information
    #[arg(long, value_name = "PART", value_delimiter = ',', hide_short_help = true, value_parser = ["file", "source", "line", "tool", "variables"])]
    debug_only: Vec<String>,
    /// Change the start of the paths in debug information
    #[arg(long, value_name = "FROM=TO", hide_short_help = true, value_parser = reading("FROM=TO", remapping))]
    remap_path_prefix: Vec<(String, String)>,
    /// Leave out all names
    #[arg(long)]
    strip: bool,
    /// Treat all floating-point arithmetic as precise
    #[arg(long, hide_short_help = true)]
    precise: bool,
    /// Assume that min, max and clamp never see NaN
    #[arg(long, hide_short_help = true)]
    finite_math: bool,
    /// What becomes of denormal numbers of 16, 32 or 64 bits: any, preserve or ftz
    #[arg(long, value_name = "BITS=MODE", hide_short_help = true, value_parser = reading("a width and a mode, such as 32=ftz", denormals))]
    denormals: Vec<(usize, Denormals)>,
}

impl CodeFlags {
    fn apply(self, options: &mut Options) {
        let has = |part: &str| self.debug_only.iter().any(|asked| asked == part);
        options.debug.file = self.debug || !self.debug_only.is_empty();
        options.debug.source = self.debug || has("source");
        options.debug.rich = self.debug || has("variables");
        options.debug.line = options.debug.rich || has("line");
        options.debug.tool = self.debug || has("tool");
        options.debug.path_remappings = self.remap_path_prefix;
        options.optimization = self.optimize;
        options.strip = self.strip;
        options.precise_math = self.precise;
        options.finite_math = self.finite_math;
        self.denormals.into_iter().for_each(|(width, mode)| options.denormals[width] = mode);
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Interface")]
struct InterfaceFlags {
    /// The layout of buffers: std, scalar, dx or c [default: the language's]
    #[arg(long, value_parser = reading("std, scalar, dx or c", layout))]
    layout: Option<BufferLayout>,
    /// column or row
    #[arg(long, value_name = "ORDER", default_value = "column", value_parser = reading("column or row", matrix_order))]
    matrix_order: MatrixOrder,
    /// Read matrices from byte-address buffers row by row
    #[arg(long, hide_short_help = true)]
    row_major_raw_buffers: bool,
    /// Call the entry point this in the module
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    rename_entry: Option<String>,
    /// Negate the y of the position that is written
    #[arg(long, hide_short_help = true)]
    invert_y: bool,
    /// Give a fragment's position the w that Direct3D gives it
    #[arg(long, hide_short_help = true)]
    dx_position_w: bool,
    /// Count SV_VertexID from the draw's first vertex
    #[arg(long, hide_short_help = true)]
    subtract_base_vertex: bool,
    /// Count SV_InstanceID from the draw's first instance
    #[arg(long, hide_short_help = true)]
    subtract_base_instance: bool,
    /// Number locations in the alphabetical order of their semantics
    #[arg(long, hide_short_help = true)]
    alphabetical_locations: bool,
    /// Let small stage variables share locations
    #[arg(long, hide_short_help = true)]
    pack_locations: bool,
    /// Give storage images no format, unless they name one
    #[arg(long, hide_short_help = true)]
    unknown_image_format: bool,
    /// Keep unused resources
    #[arg(long, hide_short_help = true)]
    preserve_bindings: bool,
    /// Keep unused stage variables
    #[arg(long, hide_short_help = true)]
    preserve_interface: bool,
    /// Add semantics and HLSL's types as decorations
    #[arg(long, hide_short_help = true)]
    reflection_decorations: bool,
}

impl InterfaceFlags {
    fn apply(self, options: &mut Options) {
        options.layout = self.layout.unwrap_or_default();
        options.matrix_order = self.matrix_order;
        options.legacy_raw_buffer_matrix_order = self.row_major_raw_buffers;
        options.entry_naming = self.rename_entry.map_or(EntryNaming::Source, EntryNaming::Fixed);
        options.invert_y = self.invert_y;
        options.dx_position_w = self.dx_position_w;
        options.nonzero_base_vertex = self.subtract_base_vertex;
        options.nonzero_base_instance = self.subtract_base_instance;
        options.alphabetical_locations = self.alphabetical_locations;
        options.pack_locations = self.pack_locations;
        options.unknown_image_format = self.unknown_image_format;
        options.preserve_bindings = self.preserve_bindings;
        options.preserve_interface = self.preserve_interface;
        options.reflection_decorations = self.reflection_decorations;
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Bindings")]
struct BindingFlags {
    /// Add to the bindings of b, s, t or u registers, in one space or in all: t=100, u:1=200
    #[arg(long, value_name = "CLASS[:SPACE]=AMOUNT", value_parser = reading("a shift such as t=100 or u:1=200", shift))]
    shift: Vec<BindingShift>,
    /// Shift resources that have no register too
    #[arg(long, hide_short_help = true)]
    shift_automatic: bool,
    /// Bind one register: t5:0=2:1
    #[arg(long, value_name = "REGISTER:SPACE=SET:BINDING", hide_short_help = true, value_parser = reading("a binding such as t5:0=2:1", register_binding))]
    bind_register: Vec<RegisterBinding>,
    /// The set of resources that name none
    #[arg(long, value_name = "SET", hide_short_help = true)]
    default_set: Option<u32>,
    /// Bind the buffer of global uniforms
    #[arg(long, value_name = "SET:BINDING", hide_short_help = true, value_parser = reading("SET:BINDING", slot))]
    bind_globals: Option<Slot>,
    /// Bind ResourceDescriptorHeap
    #[arg(long, value_name = "SET:BINDING", hide_short_help = true, value_parser = reading("SET:BINDING", slot))]
    bind_resource_heap: Option<Slot>,
    /// Bind SamplerDescriptorHeap
    #[arg(long, value_name = "SET:BINDING", hide_short_help = true, value_parser = reading("SET:BINDING", slot))]
    bind_sampler_heap: Option<Slot>,
    /// Bind the counters of the heap's buffers
    #[arg(long, value_name = "SET:BINDING", hide_short_help = true, value_parser = reading("SET:BINDING", slot))]
    bind_counter_heap: Option<Slot>,
    /// The set of the arrays behind DescriptorHandle
    #[arg(long, value_name = "SET", hide_short_help = true)]
    bindless_set: Option<u32>,
    /// Use the heaps of SPV_EXT_descriptor_heap
    #[arg(long, hide_short_help = true)]
    native_heaps: bool,
    /// The stride of the native resource heap
    #[arg(long, value_name = "BYTES", hide_short_help = true)]
    resource_heap_stride: Option<u32>,
    /// The stride of the native sampler heap
    #[arg(long, value_name = "BYTES", hide_short_help = true)]
    sampler_heap_stride: Option<u32>,
    /// Give every kind of descriptor in the native resource heap one stride
    #[arg(long, hide_short_help = true)]
    unified_heap_stride: bool,
    /// Give each element of an array of resources a binding of its own
    #[arg(long, hide_short_help = true)]
    flatten_resource_arrays: bool,
}

impl From<BindingFlags> for BindingOptions {
    fn from(flags: BindingFlags) -> Self {
        BindingOptions {
            shifts: flags.shift,
            shift_automatic: flags.shift_automatic,
            registers: flags.bind_register,
            default_set: flags.default_set,
            globals: flags.bind_globals,
            resource_heap: flags.bind_resource_heap,
            sampler_heap: flags.bind_sampler_heap,
            counter_heap: flags.bind_counter_heap,
            bindless_set: flags.bindless_set,
            native_heaps: flags.native_heaps,
            resource_heap_stride: flags.resource_heap_stride,
            sampler_heap_stride: flags.sampler_heap_stride,
            unified_heap_stride: flags.unified_heap_stride,
            flatten_resource_arrays: flags.flatten_resource_arrays,
        }
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Warnings")]
struct WarningFlags {
    /// Silence a warning by its code, or all
    #[arg(short = 'A', long, value_name = "CODE", value_delimiter = ',')]
    allow: Vec<String>,
    /// Make a warning an error by its code, or all
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    deny: Vec<String>,
}

impl From<WarningFlags> for WarningOptions {
    fn from(WarningFlags { allow, deny }: WarningFlags) -> Self {
        let has_all = |names: &[String]| names.iter().any(|name| name == "all");
        let (silence_all, all_as_errors) = (has_all(&allow), has_all(&deny));
        WarningOptions { silence_all, all_as_errors, silenced: allow, as_errors: deny, ..WarningOptions::default() }
    }
}

fn language(name: &str) -> Option<Language> {
    match name {
        "hlsl" => Some(Language::Hlsl),
        "slang" => Some(Language::Slang),
        _ => None,
    }
}

fn entry(text: &str) -> Option<EntryRequest> {
    let (name, stage) = match text.rsplit_once(':').filter(|(name, _)| !name.ends_with(':')) {
        Some((name, stage)) => (name, Some(Stage::from_name(stage)?)),
        None => (text, None),
    };
    Some(EntryRequest { name: name.to_owned(), stage, generic_arguments: Vec::new() })
}

fn shader_model(text: &str) -> Option<(u8, u8)> {
    text.split_once('.').and_then(|(major, minor)| major.parse().ok().zip(minor.parse().ok()))
}

fn spirv_version(text: &str) -> Option<SpirvVersion> {
    SpirvVersion::from_minor(text.strip_prefix("1.")?.parse().ok()?)
}

fn remapping(text: &str) -> Option<(String, String)> {
    text.rsplit_once('=').map(|(from, to)| (from.to_owned(), to.to_owned()))
}

fn denormals(text: &str) -> Option<(usize, Denormals)> {
    let (bits, mode) = text.split_once('=')?;
    ["16", "32", "64"].iter().position(|&known| known == bits).zip(Denormals::from_name(mode))
}

fn layout(name: &str) -> Option<BufferLayout> {
    match name {
        "std" => Some(BufferLayout::Std),
        "scalar" => Some(BufferLayout::Scalar),
        "dx" => Some(BufferLayout::DirectX),
        "c" => Some(BufferLayout::C),
        _ => None,
    }
}

fn matrix_order(name: &str) -> Option<MatrixOrder> {
    match name {
        "column" => Some(MatrixOrder::Column),
        "row" => Some(MatrixOrder::Row),
        _ => None,
    }
}

fn slot(text: &str) -> Option<Slot> {
    let (set, binding) = text.split_once(':')?;
    Some(Slot { set: set.parse().ok()?, binding: binding.parse().ok()? })
}

fn shift(text: &str) -> Option<BindingShift> {
    let (registers, amount) = text.split_once('=')?;
    let (class, space) = registers.split_once(':').unwrap_or((registers, "all"));
    let class = RegisterClass::from_letter(class.parse().ok()?)?;
    Some(BindingShift { class, amount: amount.parse().ok()?, space: arguments::space(space)? })
}

fn register_binding(text: &str) -> Option<RegisterBinding> {
    let (source, target) = text.split_once('=')?;
    let (register, space) = source.split_once(':')?;
    let (class, register) = arguments::register(register)?;
    Some(RegisterBinding { class, register, space: space.parse().ok()?, slot: slot(target)? })
}

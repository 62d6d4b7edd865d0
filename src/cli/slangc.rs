//! slangc's command line.

use super::Action;
use super::arguments::{self, Arguments, Result};
use crate::driver::Goal;
use crate::options::{
    self, BufferLayout, Conformance, Denormals, EntryNaming, EntryRequest, Language, MatrixOrder, Options,
    OtherCompiler, SpirvVersion, Stage,
};
use crate::project::embed::Embedding;
use crate::project::{Format, Job};
use std::path::{Path, PathBuf};

const HELP: &str = "\
Usage: shaderc-rs slangc [OPTIONS] FILE...

Compiles Slang to SPIR-V with slangc's options and defaults.

  -target spirv|spirv-asm    The form of the output
  -entry NAME, -stage STAGE  An entry point [default: all that the source marks]
  -profile PROFILE           Such as spirv_1_5 or sm_6_6
  -capability NAME[+NAME]    Assume that the device has these
  -D NAME[=VALUE]            Define a macro
  -I FOLDER                  Look for includes and imports here
  -o FILE                    Write the module
  -depfile FILE              Write a depfile too
  -reflection-json FILE      Write the parameters and entry points too
  -E                         Only preprocess
  -O0 … -O3, -g0 … -g3, -conformance, -specialize, -matrix-layout-…, -fvk-…

docs/command-line.md lists every option.
";

/// Flags that change nothing in a module, or that ask for what this compiler always does.
const WITHOUT_EFFECT: &str = "emit-spirv-directly emit-spirv-via-glsl skip-spirv-validation minimum-slang-optimization \
    disable-non-essential-validations disable-source-map enable-experimental-passes enable-experimental-dynamic-dispatch \
    enable-experimental-rich-diagnostics validate-ir validate-ir-detailed verbose-paths no-mangle gdwarf Wall Wextra Wpedantic";

/// Response files are sought in `folder`.
pub(super) fn parse(words: &[String], folder: &Path) -> Result<Action> {
    let mut options = Options::new(Language::Slang).optimization_level(1);
    (options.target_env, options.spirv_version_is_minimum, options.compares_stages) = (None, true, false);
    (options.entry_naming, options.warnings.stands_in_for) = (EntryNaming::MainIfAlone, Some(OtherCompiler::Slangc));
    let mut parser =
        Parser { arguments: Arguments::new(words, folder)?, job: Job::new(options), asked: Asked::default() };
    let mut only_files = false;
    while let Some(word) = parser.arguments.next_flag() {
        match word.strip_prefix('-').filter(|name| !name.is_empty() && !only_files) {
            None => parser.input(&word)?,
            Some("-") => only_files = true,
            Some("h" | "help" | "-help") => return Ok(Action::Print(HELP.to_owned())),
            Some("v" | "version" | "-version") => return Ok(Action::Print(super::version())),
            Some(name) => parser.flag(name)?,
        }
    }
    Ok(Action::Compile(parser.finish()?, Default::default()))
}

struct Parser {
    arguments: Arguments,
    job: Job,
    asked: Asked,
}

/// What takes effect only once the whole line has been read.
#[derive(Default)]
struct Asked {
    /// Each with the number of entry points before it.
    outputs: Vec<(PathBuf, usize)>,
    /// A stage that came before any entry point, or from a profile.
    loose_stage: Option<Stage>,
    is_assembly: Option<bool>,
    is_hlsl: bool,
    preprocess: bool,
    no_code: bool,
    depfile: Option<PathBuf>,
    reflection: Option<PathBuf>,
    embedded_element_size: Option<usize>,
    embedded_name: Option<String>,
}

impl Parser {
    fn input(&mut self, path: &str) -> Result {
        match Path::new(path).extension().and_then(|extension| extension.to_str()) {
            Some("glsl" | "vert" | "frag" | "comp" | "geom" | "tesc" | "tese") => return Err(not_read("GLSL")),
            Some("slang-module" | "slang-lib") => return Err(not_read("slangc's precompiled modules")),
            extension => self.asked.is_hlsl |= extension == Some("hlsl"),
        }
        self.job.inputs.push(super::input_path(path));
        Ok(())
    }

    fn flag(&mut self, name: &str) -> Result {
        let is_read = self.switch(name)
            || self.arguments.shared_flag(name, &mut self.job.options)?
            || self.program_flag(name)?
            || self.code_flag(name)?
            || self.output_flag(name)?
            || self.warning_flag(name)?;
        if is_read { Ok(()) } else { Err(self.arguments.unknown()) }
    }

    fn switch(&mut self, name: &str) -> bool {
        let options = &mut self.job.options;
        let debug = &mut options.debug;
        match name {
            "E" | "output-preprocessor" => self.asked.preprocess = true,
            "no-codegen" | "skip-codegen" => self.asked.no_code = true,
            "O0" | "Onone" => options.optimization = 0,
            "O" | "O1" | "Odefault" => options.optimization = 1,
            "O2" | "Ohigh" => options.optimization = 2,
            "O3" | "Omaximal" => options.optimization = 3,
            "g0" | "gnone" => *debug = Default::default(),
            "g1" | "gminimal" => [debug.file, debug.line] = [true; 2],
            "g" | "g2" | "g3" | "gstandard" | "gmaximal" => {
                [debug.file, debug.source, debug.line, debug.rich] = [true; 4]
            }
            "debug-info-include-source" => [debug.file, debug.source] = [true; 2],
            "obfuscate" => options.strip = true,
            "matrix-layout-row-major" => options.matrix_order = MatrixOrder::Row,
            "matrix-layout-column-major" => options.matrix_order = MatrixOrder::Column,
            "force-glsl-scalar-layout" => options.layout = BufferLayout::Scalar,
            "fvk-use-c-layout" => options.layout = BufferLayout::C,
            "fvk-use-entrypoint-name" => options.entry_naming = EntryNaming::Source,
            "restrictive-capability-check" => options.restrictive_capability_check = true,
            "ignore-capabilities" => options.ignore_capabilities = true,
            "disable-short-circuit" => options.disable_short_circuit = true,
            "unscoped-enum" => options.unscoped_enums = true,
            "zero-initialize" => options.zero_initialize = true,
            "msvc-style-bitfield-packing" => options.msvc_bit_fields = true,
            "experimental-feature" => options.experimental_features = true,
            "preserve-params" => options.preserve_bindings = true,
            "default-image-format-unknown" => options.unknown_image_format = true,
            "spirv-unified-descriptor-heap-stride" => options.bindings.unified_heap_stride = true,
            _ => return arguments::is_listed(name, WITHOUT_EFFECT),
        }
        true
    }

    /// The flags that say what the program is.
    fn program_flag(&mut self, name: &str) -> Result<bool> {
        let (arguments, options) = (&mut self.arguments, &mut self.job.options);
        match name {
            "entry" => options.entries.push(EntryRequest { name: arguments.value()?, ..EntryRequest::default() }),
            "stage" => {
                let stage = options.entries.last_mut().map_or(&mut self.asked.loose_stage, |entry| &mut entry.stage);
                *stage = Some(arguments.parsed(Stage::from_name)?);
            }
            "specialize" => {
                let entry = options.entries.last_mut().ok_or("`-specialize` must follow an `-entry`")?;
                entry.generic_arguments.push(arguments.value()?);
            }
            "conformance" => options.conformances.push(arguments.parsed(Conformance::parse)?),
            "std" => options.slang_version = arguments.parsed(options::slang_version)?,
            "lang" => match arguments.value()?.as_str() {
                language @ ("slang" | "hlsl") => self.asked.is_hlsl = language == "hlsl",
                other => return Err(not_read(other)),
            },
            "allow-glsl" => return Err(not_read("GLSL")),
            "module-name" | "line-directive-mode" | "diagnostic-color" => _ = arguments.value()?,
            _ if let Some(joined) = name.strip_prefix('D') => {
                options.defines.push(arguments::definition(&arguments.joined_or_next(joined)?, ""));
            }
            _ if let Some(joined) = name.strip_prefix('I') => {
                options.include_folders.push(arguments.joined_or_next(joined)?.into());
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The flags with a value that shape the code.
    fn code_flag(&mut self, name: &str) -> Result<bool> {
        let (arguments, options) = (&mut self.arguments, &mut self.job.options);
        match name {
            "profile" => {
                let value = arguments.value()?;
                self.profile(&value)?;
            }
            "capability" => options.capabilities.extend(arguments.value()?.split('+').map(str::to_owned)),
            "bindless-space-index" => options.bindings.bindless_set = Some(arguments.number()?),
            "spirv-resource-heap-stride" => options.bindings.resource_heap_stride = Some(arguments.number()?),
            "spirv-sampler-heap-stride" => options.bindings.sampler_heap_stride = Some(arguments.number()?),
            "denorm-mode-fp16" => options.denormals[0] = arguments.parsed(Denormals::from_name)?,
            "denorm-mode-fp32" => options.denormals[1] = arguments.parsed(Denormals::from_name)?,
            "denorm-mode-fp64" => options.denormals[2] = arguments.parsed(Denormals::from_name)?,
            "fp-mode" | "floating-point-mode" => {
                let is_precise =
                    |mode: &str| matches!(mode, "precise" | "fast" | "default").then_some(mode == "precise");
                options.precise_math = arguments.parsed(is_precise)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn profile(&mut self, value: &str) -> Result {
        let options = &mut self.job.options;
        let profile = value.split('+').next().unwrap_or_default();
        options.spirv_version = if let Some((prefix, model)) = arguments::shader_profile(profile) {
            options.shader_model = Some(model);
            let stage = options.entries.last_mut().map_or(&mut self.asked.loose_stage, |entry| &mut entry.stage);
            *stage = stage.or(arguments::profile_stage(prefix));
            match model {
                (..6, _) => SpirvVersion::V1_0,
                (6, ..3) => SpirvVersion::V1_3,
                (6, ..8) => SpirvVersion::V1_4,
                _ => SpirvVersion::V1_5,
            }
        } else if let Some(version) = profile.strip_prefix("glsl_").and_then(|version| version.parse::<u32>().ok()) {
            if version < 450 { SpirvVersion::V1_0 } else { SpirvVersion::V1_3 }
        } else {
            SpirvVersion::of_atom(profile).ok_or_else(|| self.arguments.invalid(value))?
        };
        options.has_profile = true;
        options.capabilities.extend(value.split('+').map(str::to_owned));
        Ok(())
    }

    fn output_flag(&mut self, name: &str) -> Result<bool> {
        let (arguments, asked) = (&mut self.arguments, &mut self.asked);
        match name {
            "o" => asked.outputs.push((arguments.value()?.into(), self.job.options.entries.len())),
            "depfile" => asked.depfile = Some(arguments.value()?.into()),
            "reflection-json" => asked.reflection = Some(arguments.value()?.into()),
            "target" => match arguments.value()?.as_str() {
                "spirv" | "spv" => asked.is_assembly = Some(false),
                "spirv-asm" | "spirv-assembly" => asked.is_assembly = Some(true),
                other => return Err(format!("this compiler writes only SPIR-V, not `{other}`")),
            },
            "source-embed-name" => asked.embedded_name = Some(arguments.value()?),
            "source-embed-language" => arguments.parsed(|name| matches!(name, "c" | "cpp" | "c++").then_some(()))?,
            "source-embed-style" => {
                asked.embedded_element_size = arguments.parsed(|style| match style {
                    "none" => Some(None),
                    "u8" | "binary-text" => Some(Some(1)),
                    "u16" => Some(Some(2)),
                    "u32" | "default" | "text" => Some(Some(4)),
                    "u64" => Some(Some(8)),
                    _ => None,
                })?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn warning_flag(&mut self, name: &str) -> Result<bool> {
        let warnings = &mut self.job.options.warnings;
        match name {
            "warnings-disable" => warnings.silenced.extend(self.arguments.value()?.split(',').map(str::to_owned)),
            "warnings-as-errors" => match self.arguments.value()?.as_str() {
                "all" => warnings.all_as_errors = true,
                list => warnings.as_errors.extend(list.split(',').map(str::to_owned)),
            },
            _ if let Some(warning) = name.strip_prefix("Wno-") => warnings.silenced.push(warning.to_owned()),
            _ if let Some(warning) = name.strip_prefix('W') => warnings.silenced.retain(|silenced| silenced != warning),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// One job, unless each of several entry points has an `-o` of its own.
    fn finish(mut self) -> Result<Vec<Job>> {
        if self.job.inputs.is_empty() {
            return Err("no input file".to_owned());
        }
        let options = &mut self.job.options;
        options.apply_capabilities();
        if self.asked.is_hlsl {
            options.defines.splice(0..0, ["__HLSL__=1", "__SLANG__=0"].map(|text| arguments::definition(text, "")));
        }
        match (&mut options.entries[..], self.asked.loose_stage) {
            ([], stage @ Some(_)) => {
                options.entries.push(EntryRequest { name: "main".to_owned(), stage, ..Default::default() })
            }
            ([only], stage) => only.stage = only.stage.or(stage),
            _ => {}
        }
        match &self.asked.outputs[..] {
            [] => Ok(vec![self.job_writing(self.job.clone(), Path::new("-"))?]),
            [(path, _)] => Ok(vec![self.job_writing(self.job.clone(), path)?]),
            outputs => {
                outputs.iter().map(|(path, entries)| self.job_for_entry(entries.wrapping_sub(1), path)).collect()
            }
        }
    }

    fn job_for_entry(&self, index: usize, path: &Path) -> Result<Job> {
        let mut job = self.job.clone();
        let entry = job.options.entries.get(index).ok_or("with several outputs, each `-o` must follow an `-entry`")?;
        job.options.entries = vec![entry.clone()];
        self.job_writing(job, path)
    }

    fn job_writing(&self, mut job: Job, path: &Path) -> Result<Job> {
        let (asked, is_printed) = (&self.asked, path == Path::new("-"));
        let extension = path.extension().and_then(|extension| extension.to_str()).unwrap_or_default();
        if asked.preprocess {
            job.add(Format::Preprocessed, path);
        } else if asked.no_code || asked.is_assembly.is_none() && asked.outputs.is_empty() {
            job.goal = Goal::Check;
        } else if let Some(element_size) = asked.embedded_element_size {
            let name = asked.embedded_name.clone().unwrap_or_else(|| "data".to_owned());
            let is_header = is_printed || matches!(extension, "h" | "hpp" | "c" | "cpp" | "cxx" | "inc");
            let header = if is_header { path.to_owned() } else { path.with_added_extension("h") };
            job.add(Format::Embedded(Embedding { name, element_size, with_size: true }), header);
        } else {
            match (asked.is_assembly, extension) {
                (Some(true), _) | (None, "spv-asm") => job.add(Format::Assembly, path),
                (Some(false), _) if asked.outputs.is_empty() => job.add(Format::Assembly, path),
                (Some(false), _) | (None, "spv") => job.add(Format::Spirv, path),
                (None, _) => return Err("this compiler writes only SPIR-V: add `-target spirv`".to_owned()),
            }
        }
        asked.reflection.iter().for_each(|path| job.add(Format::SlangcReflection, path));
        asked.depfile.iter().for_each(|depfile| job.add_depfile(depfile));
        Ok(job)
    }
}

fn not_read(what: &str) -> String {
    format!("this compiler reads Slang and HLSL source, not {what}")
}

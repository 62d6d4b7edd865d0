//! DXC's command line.

use super::Action;
use super::arguments::{self, Arguments, Result};
use crate::driver::Goal;
use crate::options::{
    self, Denormals, EntryNaming, EntryRequest, Language, MatrixOrder, Options, OtherCompiler, TargetEnv,
};
use crate::project::embed::Embedding;
use crate::project::{Format, Job};
use std::path::{Path, PathBuf};

const HELP: &str = "\
Usage: shaderc-rs dxc -spirv -T PROFILE [OPTIONS] FILE

Compiles HLSL to SPIR-V with DXC's options and defaults.

  -T PROFILE             The stage and shader model, such as ps_6_0 or lib_6_6
  -E NAME                The entry point [default: main]
  -D NAME[=VALUE]        Define a macro
  -I FOLDER              Look for includes here
  -Fo FILE               Write the module
  -Fc FILE               Write its assembly
  -Fh FILE, -Vn NAME     Write it as a C array
  -MD, -MF FILE          Write a depfile too
  -P, -Fi FILE           Only preprocess
  -HV VERSION            2016, 2017, 2018, 2021 or 202x
  -O0 … -O3, -Zi, -WX, -Zpr, -enable-16bit-types, -fvk-…, -fspv-…

docs/command-line.md lists every option.
";

/// Flags whose value may be joined to them. One that starts another comes after it.
const JOINABLE: [&str; 13] = ["Fo", "Fc", "Fh", "Fe", "Fi", "Fd", "Vn", "MF", "HV", "T", "E", "D", "I"];

/// Flags that change nothing in a module for Vulkan, or that ask for what this compiler always does.
const WITHOUT_EFFECT: &str = "nologo Vd Vi Cc Ni No Lx Ges Gfa Gfp Gec Zss Zsb Qembed_debug Qstrip_reflect Qstrip_priv \
    Qstrip_rootsignature all-resources-bound all_resources_bound res-may-alias res_may_alias enable-payload-qualifiers \
    disable-payload-qualifiers enable-lifetime-markers disable-lifetime-markers fno-finite-math-only pack-prefix-stable \
    pack_prefix_stable flegacy-resource-reservation fspv-reduce-load-size fspv-fix-func-call-arguments \
    fdiagnostics-show-option fno-diagnostics-show-option verbose";

/// Response files are sought in `folder`.
pub(super) fn parse(words: &[String], folder: &Path) -> Result<Action> {
    let mut options = Options::new(Language::Hlsl).target_env(TargetEnv::Vulkan1_0);
    (options.warnings.stands_in_for, options.compares_stages) = (Some(OtherCompiler::Dxc), false);
    let mut parser =
        Parser { arguments: Arguments::new(words, folder)?, job: Job::new(options), asked: Asked::default() };
    while let Some(word) = parser.arguments.next_flag() {
        let is_flag = word.starts_with('-') && word != "-" || word.starts_with('/') && !Path::new(&word).is_file();
        match word[usize::from(is_flag)..].trim_start_matches('-') {
            _ if !is_flag => parser.asked.files.push(word),
            "help" | "?" => return Ok(Action::Print(HELP.to_owned())),
            "version" => return Ok(Action::Print(super::version())),
            name => parser.flag(name)?,
        }
    }
    Ok(Action::Compile(vec![parser.finish()?], Default::default()))
}

struct Parser {
    arguments: Arguments,
    job: Job,
    asked: Asked,
}

/// What takes effect only once the whole line has been read.
#[derive(Default)]
struct Asked {
    files: Vec<String>,
    spirv: bool,
    profile: Option<String>,
    entry: Option<String>,
    module: Option<String>,
    assembly: Option<String>,
    header: Option<String>,
    variable: Option<String>,
    /// How many files came before `-P`.
    preprocess: Option<usize>,
    preprocessed: Option<String>,
    only_dependencies: bool,
    depfile_beside_input: bool,
    depfile: Option<String>,
    strip_debug: bool,
}

impl Parser {
    fn flag(&mut self, name: &str) -> Result {
        let is_read = self.switch(name)
            || self.arguments.shared_flag(name, &mut self.job.options)?
            || self.arguments.binding_flag(name, &mut self.job.options)?
            || self.valued_flag(name)?
            || self.warning_flag(name);
        if is_read { Ok(()) } else { self.joinable_flag(name) }
    }

    fn switch(&mut self, name: &str) -> bool {
        let (options, asked) = (&mut self.job.options, &mut self.asked);
        match name {
            "spirv" => asked.spirv = true,
            "P" => asked.preprocess = Some(asked.files.len()),
            "M" => asked.only_dependencies = true,
            "MD" => asked.depfile_beside_input = true,
            "Qstrip_debug" => asked.strip_debug = true,
            "O0" | "Od" | "fcgl" => options.optimization = 0,
            "O1" => options.optimization = 1,
            "O2" => options.optimization = 2,
            "O3" | "O4" => options.optimization = 3,
            "Zi" | "Zs" => {
                [options.debug.file, options.debug.source, options.debug.line, options.debug.tool] = [true; 4]
            }
            "Zpr" => options.matrix_order = MatrixOrder::Row,
            "Zpc" => options.matrix_order = MatrixOrder::Column,
            "Gis" => options.precise_math = true,
            "ffinite-math-only" => options.finite_math = true,
            "enable-16bit-types" => options.enable_16bit_types = true,
            "flegacy-macro-expansion" => options.legacy_macro_expansion = true,
            "pack-optimized" | "pack_optimized" => options.pack_locations = true,
            "fvk-support-nonzero-base-instance" => options.nonzero_base_instance = true,
            "fvk-support-nonzero-base-vertex" => options.nonzero_base_vertex = true,
            "fspv-preserve-bindings" => options.preserve_bindings = true,
            "fspv-preserve-interface" => options.preserve_interface = true,
            "fspv-enable-maximal-reconvergence" => options.maximal_reconvergence = true,
            "fspv-use-vulkan-memory-model" => options.vulkan_memory_model = true,
            "fspv-use-unknown-image-format" => options.unknown_image_format = true,
            "fspv-use-legacy-buffer-matrix-order" => options.legacy_raw_buffer_matrix_order = true,
            _ => return arguments::is_listed(name, WITHOUT_EFFECT),
        }
        true
    }

    /// `-name=value` or `-name value`.
    fn valued_flag(&mut self, word: &str) -> Result<bool> {
        let (name, joined) = word.split_once('=').unwrap_or((word, ""));
        let options = &mut self.job.options;
        let mut value = || self.arguments.joined_or_next(joined);
        let rejected = match name {
            "fspv-extension" => {
                let extension = value()?;
                let is_valid = extension == "KHR" || extension.starts_with("SPV_");
                options.allowed_extensions.push(extension.clone());
                (!is_valid).then_some(extension)
            }
            "fspv-entrypoint-name" => {
                options.entry_naming = EntryNaming::Fixed(value()?);
                None
            }
            "fspv-target-env" | "fspv-debug" | "fvk-stage-io-order" | "denorm" => {
                let value = value()?;
                choose(name, &value, options).is_none().then_some(value)
            }
            "encoding"
            | "validator-version"
            | "rootsig-define"
            | "force-rootsig-ver"
            | "fspv-max-id"
            | "ftemplate-depth"
            | "fbracket-depth"
            | "fdiagnostics-format" => value().map(|_| None)?,
            _ => return Ok(false),
        };
        rejected.map_or(Ok(true), |value| Err(self.arguments.invalid(&value)))
    }

    fn warning_flag(&mut self, name: &str) -> bool {
        let warnings = &mut self.job.options.warnings;
        match name {
            "no-warnings" | "w" => warnings.silence_all = true,
            "WX" | "Werror" => warnings.all_as_errors = true,
            "WX-" | "Wno-error" => warnings.all_as_errors = false,
            _ if let Some(warning) = name.strip_prefix("Werror=") => warnings.as_errors.push(warning.to_owned()),
            _ if let Some(warning) = name.strip_prefix("Wno-error=") => warnings.never_errors.push(warning.to_owned()),
            _ if let Some(warning) = name.strip_prefix("Wno-") => warnings.silenced.push(warning.to_owned()),
            _ if let Some(warning) = name.strip_prefix('W') => warnings.silenced.retain(|silenced| silenced != warning),
            _ => return false,
        }
        true
    }

    fn joinable_flag(&mut self, word: &str) -> Result {
        let name = JOINABLE.into_iter().find(|name| word.starts_with(name)).ok_or_else(|| self.arguments.unknown())?;
        let value = self.arguments.joined_or_next(&word[name.len()..])?;
        let (options, asked) = (&mut self.job.options, &mut self.asked);
        match name {
            "T" => asked.profile = Some(value),
            "E" => asked.entry = Some(value),
            "Fo" => asked.module = Some(value),
            "Fc" => asked.assembly = Some(value),
            "Fh" => asked.header = Some(value),
            "Vn" => asked.variable = Some(value),
            "Fi" => asked.preprocessed = Some(value),
            "MF" => asked.depfile = Some(value),
            "Fe" => self.job.log = Some(value.into()),
            "D" => options.defines.push(arguments::definition(&value, "1")),
            "I" => options.include_folders.push(value.into()),
            "HV" => {
                options.hlsl_version = options::hlsl_version(&value).ok_or_else(|| self.arguments.invalid(&value))?
            }
            _ => return Err("`-Fd` has no meaning for SPIR-V, which keeps debug information in the module".to_owned()),
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Job> {
        let asked = &mut self.asked;
        // Older releases took the output's name straight after `-P`.
        if let Some(index) = asked.preprocess.filter(|&index| index < 2 && asked.files.len() == 2) {
            asked.preprocessed = Some(asked.files.remove(index));
        }
        // As in DXC, the last one counts.
        let input = asked.files.last().ok_or("no input file")?;
        self.job.inputs.push(super::input_path(input));
        let only_preprocesses = asked.preprocess.is_some() || asked.only_dependencies;
        if !asked.spirv && !only_preprocesses {
            return Err("this compiler writes only SPIR-V, so `-spirv` is needed".to_owned());
        }
        match asked.profile.take() {
            Some(profile) => self.apply_profile(&profile)?,
            None if only_preprocesses => {}
            None => return Err("a profile is needed, such as `-T ps_6_0`".to_owned()),
        }
        if self.asked.strip_debug {
            (self.job.options.debug, self.job.options.strip) = (Default::default(), true);
        }
        self.add_artifacts();
        Ok(self.job)
    }

    fn apply_profile(&mut self, profile: &str) -> Result {
        let (prefix, model) = arguments::shader_profile(profile)
            .filter(|&(prefix, _)| prefix != "sm")
            .ok_or_else(|| format!("`{profile}` is no profile; one looks like `ps_6_0`"))?;
        let options = &mut self.job.options;
        if options.enable_16bit_types && (model < (6, 2) || options.hlsl_version < 2018) {
            return Err("`-enable-16bit-types` needs shader model 6.2 and HLSL 2018, or later ones".to_owned());
        }
        options.shader_model = Some(model.max((6, 0)));
        match arguments::profile_stage(prefix) {
            None => options.library = true,
            stage => {
                let name = self.asked.entry.clone().unwrap_or_else(|| "main".to_owned());
                options.entries.push(EntryRequest { name, stage, generic_arguments: Vec::new() });
            }
        }
        Ok(())
    }

    fn add_artifacts(&mut self) {
        let (job, asked) = (&mut self.job, &mut self.asked);
        let path_of = |path: &Option<String>| path.as_ref().map(PathBuf::from);
        let beside_input = |extension| job.inputs[0].with_extension(extension);
        let depfile = path_of(&asked.depfile).or_else(|| asked.depfile_beside_input.then(|| beside_input("d")));
        if asked.preprocess.is_some() {
            job.add(Format::Preprocessed, path_of(&asked.preprocessed).unwrap_or_else(|| beside_input("i")));
        } else if asked.only_dependencies {
            let targets = vec![path_of(&asked.module).unwrap_or_else(|| job.inputs[0].clone())];
            return job.add(Format::Depfile(targets), depfile.unwrap_or_else(|| PathBuf::from("-")));
        } else {
            job.goal = Goal::Module;
            let name =
                asked.variable.take().unwrap_or_else(|| format!("g_{}", asked.entry.as_deref().unwrap_or("main")));
            let header = Format::Embedded(Embedding { name, element_size: 1, with_size: false });
            for (format, path) in
                [(Format::Spirv, &asked.module), (header, &asked.header), (Format::Assembly, &asked.assembly)]
            {
                path_of(path).into_iter().for_each(|path| job.add(format.clone(), path));
            }
            if job.artifacts.is_empty() {
                job.add(Format::Assembly, "-");
            }
        }
        depfile.into_iter().for_each(|path| job.add_depfile(path));
    }
}

/// Applies a flag that takes one of a few words.
fn choose(name: &str, value: &str, options: &mut Options) -> Option<()> {
    let debug = &mut options.debug;
    match (name, value) {
        ("fspv-target-env", _) => *options = options.clone().target_env(TargetEnv::from_name(value)?),
        ("fvk-stage-io-order", "alpha" | "decl") => options.alphabetical_locations = value == "alpha",
        ("denorm", _) => options.denormals[1] = Denormals::from_name(value)?,
        ("fspv-debug", "file") => debug.file = true,
        ("fspv-debug", "tool") => debug.tool = true,
        ("fspv-debug", "source") => [debug.file, debug.source] = [true; 2],
        ("fspv-debug", "line") => [debug.file, debug.source, debug.line] = [true; 3],
        ("fspv-debug", "rich" | "vulkan") => [debug.file, debug.line, debug.rich] = [true; 3],
        ("fspv-debug", "rich-with-source" | "vulkan-with-source" | "vulkan-with-source-test") => {
            [debug.file, debug.source, debug.line, debug.rich] = [true; 4];
        }
        _ => return None,
    }
    Some(())
}

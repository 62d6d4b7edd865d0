//! The program's own command line.

use super::arguments::Result;
use super::build::Build;
use super::flags::{Flags, reading};
use super::progress::MessageFormat;
use super::{Action, explain};
use crate::driver::Goal;
use crate::project::permute::{Axis, permute};
use crate::project::{Format, Job};
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  shaderc-rs compile lighting.slang -o lighting.spv
  shaderc-rs compile blur.hlsl --entry main --stage fragment -D RADIUS=4 -o blur.spv
  shaderc-rs compile blur.hlsl --permute RADIUS=2,4,8 --reflect blur.json
  shaderc-rs build shaders.toml --watch
  shaderc-rs dxc -spirv -T ps_6_6 -E main blur.hlsl -Fo blur.spv
  shaderc-rs slangc lighting.slang -target spirv -o lighting.spv";

/// Compiles HLSL and Slang to SPIR-V
#[derive(Parser)]
#[command(name = "shaderc-rs", version, after_help = EXAMPLES, args_override_self = true, arg_required_else_help = false)]
pub(super) struct CommandLine {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Compile a shader
    #[command(after_help = EXAMPLES)]
    Compile(Box<Compile>),
    /// Report a shader's errors, and write nothing
    Check(Box<Shader>),
    /// Print a shader's entry points, bindings and layouts
    Reflect(Box<Shader>),
    /// Compile all the shaders of a manifest that are out of date
    Build(Build),
    /// Take DXC's command line
    Dxc,
    /// Take slangc's command line
    Slangc,
    /// Describe the code of an error or a warning, or list them all
    Explain {
        /// Such as E0201
        code: Option<String>,
    },
    /// Print a script of completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page, in roff
    Manual,
}

#[derive(Args)]
struct Shader {
    /// The source, or - for standard input. Several files make one Slang module
    #[arg(required = true, value_name = "FILE")]
    inputs: Vec<String>,
    /// How to report messages
    #[arg(long, value_name = "FORMAT", default_value = "human", hide_short_help = true)]
    message_format: MessageFormat,
    /// Show where the time went
    #[arg(long)]
    time_passes: bool,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Args)]
struct Compile {
    /// Where to write, or - for standard output [default: NAME.spv for a module, else standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<String>,
    /// What to write
    #[arg(long, value_name = "KIND", default_value = "spirv")]
    emit: Emit,
    /// Write the entry points, bindings and layouts too, as JSON
    #[arg(long, value_name = "FILE")]
    reflect: Option<PathBuf>,
    /// Write the files that were read too, as a makefile's rule
    #[arg(long, value_name = "FILE")]
    depfile: Option<PathBuf>,
    /// Compile once for each value of a macro. {NAME} in an output's path stands for the value
    #[arg(long, value_name = "NAME=VALUE,…", value_parser = reading("a macro and its values, such as QUALITY=0,1,2", axis))]
    permute: Vec<Axis>,
    #[command(flatten)]
    shader: Shader,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Emit {
    Spirv,
    Asm,
    Ir,
    Preprocessed,
    Rust,
    C,
}

impl CommandLine {
    pub fn into_action(self) -> Result<Action> {
        Ok(match self.command {
            Command::Compile(compile) => compile.into_action()?,
            Command::Check(shader) => {
                Action::Compile(vec![Job { goal: Goal::Check, ..shader.to_job()? }], shader.message_format)
            }
            Command::Reflect(shader) => {
                let mut job = shader.to_job()?;
                job.add(Format::ReflectionTable, "-");
                Action::Compile(vec![job], shader.message_format)
            }
            Command::Build(build) => Action::Build(build),
            Command::Dxc => super::dxc::parse(&[], Path::new(""))?,
            Command::Slangc => super::slangc::parse(&[], Path::new(""))?,
            Command::Explain { code } => {
                Action::Print(code.map_or_else(|| Ok(explain::list()), |code| explain::explain(&code))?)
            }
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "shaderc-rs", &mut script);
                Action::Print(String::from_utf8_lossy(&script).into_owned())
            }
            Command::Manual => Action::Print(manual().map_err(|error| error.to_string())?),
        })
    }
}

impl Shader {
    fn to_job(&self) -> Result<Job> {
        let inputs: Vec<_> = self.inputs.iter().map(|input| super::input_path(input)).collect();
        Ok(Job {
            shows_timings: self.time_passes,
            inputs: inputs.clone(),
            ..Job::new(self.flags.to_options(&inputs[0])?)
        })
    }
}

impl Compile {
    fn into_action(self) -> Result<Action> {
        let mut job = self.shader.to_job()?;
        let output = match (self.output, Path::new(&self.shader.inputs[0]).file_stem()) {
            (Some(output), _) => output.into(),
            (None, Some(stem)) if self.emit == Emit::Spirv && stem != "-" => {
                Path::new(stem).with_added_extension("spv")
            }
            (None, _) => PathBuf::from("-"),
        };
        if output == Path::new("-") && !self.permute.is_empty() {
            return Err("permutations cannot all go to standard output: add `-o FILE`".to_owned());
        }
        let format = match self.emit {
            Emit::Spirv => Format::Spirv,
            Emit::Asm => Format::Assembly,
            Emit::Ir => Format::Ir,
            Emit::Preprocessed => Format::Preprocessed,
            Emit::Rust => Format::Rust,
            Emit::C => Format::C,
        };
        job.add(format, output);
        self.reflect.into_iter().for_each(|path| job.add(Format::Reflection, path));
        self.depfile.into_iter().for_each(|path| job.add_depfile(path));
        let format = self.shader.message_format;
        Ok(if self.permute.is_empty() {
            Action::Compile(vec![job], format)
        } else {
            Action::Permute(permute(&job, &self.permute)?, format)
        })
    }
}

fn axis(text: &str) -> Option<Axis> {
    text.split_once('=').map(|(name, values)| (name.to_owned(), values.split(',').map(str::to_owned).collect()))
}

/// One page, with the options of the two main commands.
fn manual() -> std::io::Result<String> {
    let (command, mut page) = (CommandLine::command(), Vec::new());
    clap_mangen::Man::new(command.clone()).render(&mut page)?;
    for subcommand in ["compile", "build"].into_iter().filter_map(|name| command.find_subcommand(name)) {
        let mut options = Vec::new();
        clap_mangen::Man::new(subcommand.clone()).render_options_section(&mut options)?;
        page.extend(format!(".SH {}\n", subcommand.get_name().to_uppercase()).bytes());
        page.extend(String::from_utf8_lossy(&options).replace(".SH ", ".SS ").bytes());
    }
    Ok(String::from_utf8_lossy(&page).into_owned())
}

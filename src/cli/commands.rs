//! The program's own command line.

use super::Action;
use super::arguments::Result;
use super::flags::Flags;
use crate::driver::Goal;
use crate::project::{Format, Job};
use clap::{Args, Parser, Subcommand, ValueEnum};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  shaderc-rs compile lighting.slang -o lighting.spv
  shaderc-rs compile blur.hlsl --entry main --stage fragment -D RADIUS=4 -o blur.spv
  shaderc-rs dxc -spirv -T ps_6_6 -E main blur.hlsl -Fo blur.spv
  shaderc-rs slangc lighting.slang -target spirv -o lighting.spv";

/// Compiles HLSL and Slang to SPIR-V
#[derive(Parser)]
#[command(name = "shaderc-rs", version, after_help = EXAMPLES, args_override_self = true)]
pub(super) struct CommandLine {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Compile a shader
    #[command(after_help = EXAMPLES)]
    Compile(Compile),
    /// Report a shader's errors, and write nothing
    Check(Shader),
    /// Take DXC's command line
    Dxc,
    /// Take slangc's command line
    Slangc,
}

#[derive(Args)]
pub(super) struct Shader {
    /// The source, or - for standard input. Several files make one Slang module
    #[arg(required = true, value_name = "FILE")]
    inputs: Vec<String>,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Args)]
pub(super) struct Compile {
    /// Where to write, or - for standard output [default: NAME.spv for a module, else standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<String>,
    /// What to write
    #[arg(long, value_name = "KIND", default_value = "spirv")]
    emit: Emit,
    /// Write the files that were read as a makefile's rule
    #[arg(long, value_name = "FILE")]
    depfile: Option<PathBuf>,
    /// Show where the time went
    #[arg(long)]
    time_passes: bool,
    #[command(flatten)]
    shader: Shader,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Emit {
    Spirv,
    Asm,
    Ir,
    Preprocessed,
}

impl CommandLine {
    /// Relative paths stand in `folder`.
    pub fn into_action(self, folder: &Path) -> Result<Action> {
        match self.command {
            Command::Compile(compile) => Ok(Action::Compile(vec![compile.to_job(folder)?])),
            Command::Check(shader) => Ok(Action::Compile(vec![Job { goal: Goal::Check, ..shader.to_job(folder)? }])),
            Command::Dxc => super::dxc::parse(&[], folder),
            Command::Slangc => super::slangc::parse(&[], folder),
        }
    }
}

impl Shader {
    fn to_job(&self, folder: &Path) -> Result<Job> {
        let inputs: Vec<_> = self.inputs.iter().map(|input| super::input_path(folder, input)).collect();
        Ok(Job { inputs: inputs.clone(), ..Job::new(self.flags.to_options(&inputs[0], folder)?) })
    }
}

impl Compile {
    fn to_job(&self, folder: &Path) -> Result<Job> {
        let mut job = self.shader.to_job(folder)?;
        let output = match (&self.output, Path::new(&self.shader.inputs[0]).file_stem()) {
            (Some(output), _) => super::output_path(folder, output),
            (None, Some(stem)) if self.emit == Emit::Spirv && stem != "-" => {
                folder.join(stem).with_added_extension("spv")
            }
            (None, _) => PathBuf::from("-"),
        };
        let format = match self.emit {
            Emit::Spirv => Format::Spirv,
            Emit::Asm => Format::Assembly,
            Emit::Ir => Format::Ir,
            Emit::Preprocessed => Format::Preprocessed,
        };
        job.add(format, output);
        self.depfile.iter().for_each(|depfile| job.add_depfile(folder.join(depfile)));
        job.shows_timings = self.time_passes;
        Ok(job)
    }
}

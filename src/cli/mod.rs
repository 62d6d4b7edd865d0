//! Three command lines over one [`Options`](crate::Options): the program's own, DXC's and slangc's.

mod arguments;
mod build;
mod commands;
mod dxc;
mod explain;
mod flags;
mod process;
mod progress;
mod slangc;

pub(crate) use flags::read_flags;
#[doc(hidden)]
pub use process::Pool;

use crate::diagnostics::{self, Message};
use crate::driver::{self, placeless_error};
use crate::preprocess;
use crate::project::Job;
use crate::project::build::{Settings, Shard};
use crate::project::plan::{Plan, Task};
use crate::source::{DiskFiles, FileCache, STANDARD_INPUT, SourceText};
use crate::{Compiler, Error, Output};
use clap::Parser;
use process::Size;
use progress::{MessageFormat, Progress};
use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What a command line asks for.
enum Action {
    Print(String),
    Compile(Vec<Job>, MessageFormat),
    Permute(Vec<Task>, MessageFormat),
    Build(build::Build),
}

/// Runs the program, and returns its exit status. The first argument is its own name, which may be `dxc` or `slangc`.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    // The driver reports a panic as an internal error.
    if !cfg!(debug_assertions) {
        std::panic::set_hook(Box::new(|_| {}));
    }
    let words: Result<Vec<_>, _> = arguments.into_iter().map(OsString::into_string).collect();
    let action = words
        .map_err(|word| format!("the argument {word:?} is not Unicode"))
        .and_then(|words| parse(&words, Path::new("")))
        .map_err(|text| placeless_error(diagnostics::COMMAND_LINE, text));
    let has_succeeded = action.and_then(perform).inspect_err(|message| MessageFormat::Human.print(message));
    u8::from(has_succeeded != Ok(true))
}

/// Compiles what a command line asks for, but returns the module and writes no file.
///
/// The first argument is `compile`, `dxc` or `slangc`.
pub fn compile(compiler: &Compiler, arguments: &[impl AsRef<str>]) -> Result<Output, Error> {
    let words: Vec<_> =
        ["shaderc-rs"].into_iter().chain(arguments.iter().map(AsRef::as_ref)).map(str::to_owned).collect();
    let fault = |text| placeless_error(diagnostics::COMMAND_LINE, text);
    match &parse(&words, Path::new("")).map_err(fault)? {
        Action::Compile(jobs, _) if let [job] = &jobs[..] => compiler.compile_unit(&job.inputs, &job.options),
        _ => Err(fault("these arguments do not ask for one module".to_owned()).into()),
    }
}

/// Reads a whole command line, with its response files in `folder`. The two foreign ones never build clap's parser.
fn parse(words: &[String], folder: &Path) -> arguments::Result<Action> {
    let program =
        words.first().and_then(|path| path.rsplit(['/', '\\']).next()).unwrap_or_default().to_ascii_lowercase();
    match (program.trim_end_matches(".exe"), words.get(1).map(String::as_str)) {
        ("dxc", _) => dxc::parse(&words[1..], folder),
        ("slangc", _) => slangc::parse(&words[1..], folder),
        (_, Some("dxc")) => dxc::parse(&words[2..], folder),
        (_, Some("slangc")) => slangc::parse(&words[2..], folder),
        _ => match commands::CommandLine::try_parse_from(words) {
            Ok(line) => line.into_action(),
            Err(error) if error.use_stderr() => {
                Err(error.to_string().trim_start_matches("error: ").trim_end().to_owned())
            }
            Err(help) => Ok(Action::Print(help.to_string())),
        },
    }
}

/// Whether it succeeded. A failure that is not returned has been reported.
fn perform(action: Action) -> Result<bool, Message> {
    process::keep_freed_memory();
    match action {
        Action::Print(text) => Ok(io::stdout().write_all(text.as_bytes()).is_ok()),
        Action::Compile(jobs, format) => {
            let files = Arc::new(FileCache::new(Box::new(DiskFiles)));
            if jobs.iter().flat_map(|job| &job.inputs).any(|input| input == Path::new(STANDARD_INPUT)) {
                files.insert(Path::new(STANDARD_INPUT), read_standard_input()?);
            }
            process::run_one_compile(guess_size(&jobs, &files), || jobs.iter().all(|job| run_job(job, &files, format)))
        }
        Action::Permute(tasks, format) => {
            let (plan, mut progress) = (Plan { tasks, ..Plan::default() }, Progress::new(format));
            crate::project::build::build(&plan, Settings { threads: None, shard: Shard::WHOLE }, &mut progress);
            Ok(progress.finish())
        }
        Action::Build(build) => Ok(build.run()),
    }
}

/// It is headers and modules that make a shader large.
fn guess_size(jobs: &[Job], files: &Arc<FileCache>) -> Size {
    let Some(job) = jobs.iter().find(|job| !job.options.include_folders.is_empty()) else { return Size::Small };
    let (files, inputs, folders) = (files.clone(), job.inputs.clone(), job.options.include_folders.clone());
    Size::Large { errand: Box::new(move || preprocess::read_ahead(&files, &inputs, &folders)) }
}

fn run_job(job: &Job, files: &FileCache, format: MessageFormat) -> bool {
    let (outcome, _) = driver::alone(files, |session| job.run(session));
    let log = || outcome.messages.iter().map(Message::to_string).collect::<String>();
    if job.log.as_ref().is_none_or(|path| std::fs::write(path, log()).is_err()) {
        outcome.messages.iter().for_each(|message| format.print(message));
    }
    if job.shows_timings {
        _ = write!(io::stderr(), "{}", outcome.timings);
    }
    !outcome.has_failed()
}

fn read_standard_input() -> Result<SourceText, Message> {
    let mut bytes = Vec::new();
    match io::stdin().read_to_end(&mut bytes) {
        Ok(_) => Ok(SourceText::decode(&bytes)),
        Err(error) => Err(placeless_error(diagnostics::FILE, format!("cannot read standard input: {error}"))),
    }
}

fn version() -> String {
    format!("shaderc-rs {}\n", env!("CARGO_PKG_VERSION"))
}

fn input_path(path: &str) -> PathBuf {
    if path == "-" { STANDARD_INPUT } else { path }.into()
}

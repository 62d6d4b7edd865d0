//! The library's way in.

use super::{Goal, Outcome, Products, Request, alone, in_sessions, on_large_stack};
use crate::diagnostics::Message;
use crate::options::Options;
use crate::reflect::{Reflection, host};
use crate::source::{DiskFiles, FileCache, FileProvider, SourceText};
use std::path::{Path, PathBuf};

/// Compiles a file on disk.
pub fn compile_file(path: impl AsRef<Path>, options: &Options) -> Result<Output, Error> {
    Compiler::new(DiskFiles).compile(path, options)
}

/// Compiles text in memory. `path` names it in messages, and its includes and imports are sought on disk beside it.
pub fn compile_source(path: impl AsRef<Path>, source: &str, options: &Options) -> Result<Output, Error> {
    let compiler = Compiler::new(DiskFiles);
    compiler.files.insert(path.as_ref(), SourceText::decode(source.as_bytes()));
    compiler.compile(path, options)
}

/// Compiles a file from a Cargo build script: tells Cargo which files to watch, and passes warnings on.
///
/// ```no_run
/// # use shaderc_rs::{Language, Options};
/// let output = shaderc_rs::compile_for_cargo("shaders/blur.slang", &Options::new(Language::Slang))?;
/// std::fs::write(std::env::var("OUT_DIR")? + "/blur.rs", output.to_rust())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn compile_for_cargo(path: impl AsRef<Path>, options: &Options) -> Result<Output, Error> {
    let result = compile_file(path, options);
    let (dependencies, warnings) = match &result {
        Ok(output) => (&output.dependencies, &output.warnings[..]),
        Err(error) => (&error.dependencies, &[][..]),
    };
    dependencies.iter().for_each(|path| println!("cargo:rerun-if-changed={}", path.display()));
    warnings.iter().flat_map(|warning| warning.rendered.lines()).for_each(|line| println!("cargo:warning={line}"));
    result
}

/// Compiles any number of shaders, on any number of threads, reading each file only once.
///
/// It never reads a file again, so make a new one when files have changed.
pub struct Compiler {
    pub(crate) files: FileCache,
}

impl Compiler {
    /// A compiler that takes its files from this provider.
    pub fn new(provider: impl FileProvider + 'static) -> Self {
        Compiler { files: FileCache::new(Box::new(provider)) }
    }

    /// Compiles a file to one module.
    pub fn compile(&self, path: impl AsRef<Path>, options: &Options) -> Result<Output, Error> {
        self.compile_unit(&[path.as_ref().to_owned()], options)
    }

    /// Compiles several shaders on this thread, sooner than one by one: each header is lexed once, and each
    /// imported module is parsed and checked once for each way that macros make it read.
    pub fn compile_each<'o, P: AsRef<Path>>(
        &self,
        shaders: impl IntoIterator<Item = (P, &'o Options)>,
    ) -> Vec<Result<Output, Error>> {
        let shaders: Vec<_> =
            shaders.into_iter().map(|(path, options)| ([path.as_ref().to_owned()], options)).collect();
        let mut results = Vec::with_capacity(shaders.len());
        let items = shaders.iter().map(|shader| (shader, Path::new("")));
        let work = || {
            in_sessions(&self.files, items, |session, (inputs, options)| {
                results.push(session.run(request(inputs, options)).into())
            })
        };
        on_large_stack(work).map_or_else(|message| vec![Err(message.into()); shaders.len()], |()| results)
    }

    pub(crate) fn compile_unit(&self, inputs: &[PathBuf], options: &Options) -> Result<Output, Error> {
        on_large_stack(|| alone(&self.files, |session| session.run(request(inputs, options))))?.into()
    }
}

fn request<'r>(inputs: &'r [PathBuf], options: &'r Options) -> Request<'r> {
    Request { inputs, options, goal: Goal::Module, wants_ir: false, wants_reflection: true }
}

impl From<Outcome> for Result<Output, Error> {
    fn from(outcome: Outcome) -> Self {
        let has_failed = outcome.has_failed();
        let (messages, dependencies) = (outcome.messages, outcome.dependencies.read);
        let Products { words, reflection, .. } = outcome.products;
        if has_failed {
            Err(Error { messages, dependencies })
        } else {
            Ok(Output { words, reflection, warnings: messages, dependencies })
        }
    }
}

/// A compiled module.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Output {
    /// The SPIR-V, as `vkCreateShaderModule` takes it.
    pub words: Vec<u32>,
    /// Its entry points, bindings and layouts.
    pub reflection: Reflection,
    /// What deserves a look, though it compiled.
    pub warnings: Vec<Message>,
    /// Every file that was read.
    pub dependencies: Vec<PathBuf>,
}

impl Output {
    /// The module as the bytes of a `.spv` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.words.iter().flat_map(|word| word.to_le_bytes()).collect()
    }

    /// The module as Rust source: `WORDS`, constants for its bindings, and structs with its buffers' layouts.
    pub fn to_rust(&self) -> String {
        host::rust::render(&self.words, &self.reflection)
    }
}

/// Why there is no module. It displays as the command line prints it.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", messages.iter().map(Message::to_string).collect::<String>().trim_end())]
#[non_exhaustive]
pub struct Error {
    /// At least one error, and any warnings.
    pub messages: Vec<Message>,
    /// Every file that was read: a change to one of them may mend the fault.
    pub dependencies: Vec<PathBuf>,
}

impl From<Message> for Error {
    fn from(message: Message) -> Self {
        Error { messages: vec![message], dependencies: Vec::new() }
    }
}

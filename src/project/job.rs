//! One compile and the files that it writes: what any of the three command lines asks for.

use super::embed::Embedding;
use super::{depfile, output};
use crate::diagnostics;
use crate::driver::{self, Goal, Outcome, Products, Request, Session};
use crate::options::Options;
use crate::reflect::{self, host};
use crate::source::{DiskFiles, FileProvider, with_slashes};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, Hash)]
pub(crate) struct Job {
    /// Where its relative paths start. No output depends on it.
    pub folder: PathBuf,
    pub inputs: Vec<PathBuf>,
    pub options: Options,
    /// The least far that the compile goes, whatever its artifacts need.
    pub goal: Goal,
    pub artifacts: Vec<Artifact>,
    /// Takes the messages in place of standard error.
    pub log: Option<PathBuf>,
    pub shows_timings: bool,
    /// Reflection is wanted though no artifact holds it.
    pub wants_reflection: bool,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Artifact {
    pub format: Format,
    pub destination: Destination,
}

#[derive(Clone, Debug, Hash)]
pub(crate) enum Format {
    Spirv,
    Assembly,
    Ir,
    Preprocessed,
    /// The module alone, as a C array.
    Embedded(Embedding),
    /// The module with its bindings and structs, as source for the host.
    Rust,
    C,
    Reflection,
    ReflectionTable,
    SlangcReflection,
    /// A makefile's rule for these targets.
    Depfile(Vec<PathBuf>),
}

#[derive(Clone, Debug, Hash)]
pub(crate) enum Destination {
    StandardOutput,
    File(PathBuf),
}

impl Destination {
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let path = with_slashes(path.into());
        if path == Path::new("-") { Destination::StandardOutput } else { Destination::File(path) }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Destination::StandardOutput => None,
            Destination::File(path) => Some(path),
        }
    }
}

impl Job {
    pub fn new(options: Options) -> Self {
        Job {
            folder: PathBuf::new(),
            wants_reflection: false,
            inputs: Vec::new(),
            options,
            goal: Goal::Preprocess,
            artifacts: Vec::new(),
            log: None,
            shows_timings: false,
        }
    }

    pub fn add(&mut self, format: Format, destination: impl Into<PathBuf>) {
        self.artifacts.push(Artifact { format, destination: Destination::new(destination) });
    }

    /// Adds a depfile whose targets are the files that the job writes so far.
    pub fn add_depfile(&mut self, destination: impl Into<PathBuf>) {
        let mut targets: Vec<_> = self.output_paths().map(Path::to_owned).collect();
        if targets.is_empty() {
            targets.extend(self.inputs.first().cloned());
        }
        self.add(Format::Depfile(targets), destination);
    }

    pub fn output_paths(&self) -> impl Iterator<Item = &Path> {
        self.artifacts.iter().filter_map(|artifact| artifact.destination.path())
    }

    /// Compiles, and writes either every artifact or none. Returns their contents too. The stack must be large.
    pub fn run(&self, session: &mut Session<'_>) -> (Outcome, Vec<Vec<u8>>) {
        let mut outcome = session.run(self.request());
        if outcome.has_failed() {
            return (outcome, Vec::new());
        }
        let contents: Vec<_> = self.artifacts.iter().map(|artifact| self.render(artifact, &outcome)).collect();
        let paths =
            self.artifacts.iter().map(|artifact| artifact.destination.path().map(|path| self.folder.join(path)));
        let write = |()| output::write_all(paths.zip(contents.iter().map(Vec::as_slice)));
        if let Err(text) = self.spare_sources(&outcome.dependencies.read).and_then(write) {
            outcome.messages.push(driver::placeless_error(diagnostics::FILE, text));
        }
        (outcome, contents)
    }

    fn spare_sources(&self, sources: &[PathBuf]) -> Result<(), String> {
        let is_source = |output: &&Path| {
            let mut namesakes = sources.iter().filter(|source| source.file_name() == output.file_name());
            namesakes.any(|source| DiskFiles.same_file(&self.folder.join(source), &self.folder.join(output)))
        };
        let overwritten = self.output_paths().find(is_source);
        overwritten.map_or(Ok(()), |path| Err(format!("the output `{}` would replace a source", path.display())))
    }

    fn request(&self) -> Request<'_> {
        use Format::*;
        let has = |is_sought: fn(&Format) -> bool| self.artifacts.iter().any(|artifact| is_sought(&artifact.format));
        Request {
            inputs: &self.inputs,
            options: &self.options,
            goal: if has(|format| !matches!(format, Preprocessed | Depfile(_))) { Goal::Module } else { self.goal },
            wants_ir: has(|format| matches!(format, Ir)),
            wants_reflection: self.wants_reflection
                || has(|format| matches!(format, Rust | C | Reflection | ReflectionTable | SlangcReflection)),
        }
    }

    fn render(&self, artifact: &Artifact, outcome: &Outcome) -> Vec<u8> {
        let Products { words, reflection, ir, preprocessed } = &outcome.products;
        let text = match &artifact.format {
            Format::Spirv => return words.iter().flat_map(|word| word.to_le_bytes()).collect(),
            Format::Assembly => crate::emit::disassemble(words),
            Format::Ir => ir.clone(),
            Format::Preprocessed => preprocessed.clone(),
            Format::Embedded(embedding) => embedding.render(words),
            Format::Rust => host::rust::render(words, reflection),
            Format::C => {
                let stem =
                    artifact.destination.path().or(self.inputs.first().map(PathBuf::as_path)).and_then(Path::file_stem);
                host::c::render(words, reflection, &stem.unwrap_or_default().to_string_lossy())
            }
            Format::Reflection => reflection.to_json(),
            Format::ReflectionTable => reflect::table::render(reflection),
            Format::SlangcReflection => format!("{:#}\n", reflect::slangc::render(reflection)),
            Format::Depfile(targets) => depfile::render(targets, &outcome.dependencies.read),
        };
        text.into_bytes()
    }
}

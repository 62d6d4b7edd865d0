//! One compile and the files that it writes: what any of the three command lines asks for.

use super::embed::Embedding;
use super::{depfile, output};
use crate::diagnostics;
use crate::driver::{self, Goal, Outcome, Request};
use crate::options::Options;
use crate::source::FileCache;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, Hash)]
pub(crate) struct Job {
    pub inputs: Vec<PathBuf>,
    pub options: Options,
    /// The least far that the compile goes, whatever its artifacts need.
    pub goal: Goal,
    pub artifacts: Vec<Artifact>,
    /// Takes the messages in place of standard error.
    pub log: Option<PathBuf>,
    pub shows_timings: bool,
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
        let path = path.into();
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

    /// Compiles, and writes either every artifact or none. The stack must be the driver's size.
    pub fn run(&self, files: &FileCache) -> Outcome {
        let mut outcome = driver::run(files, self.request());
        if !outcome.has_failed() {
            let contents: Vec<_> = self.artifacts.iter().map(|artifact| artifact.format.render(&outcome)).collect();
            let destinations = self.artifacts.iter().map(|artifact| &artifact.destination);
            if let Err(text) = output::write_all(destinations.zip(contents.iter().map(Vec::as_slice))) {
                outcome.messages.push(driver::placeless_error(diagnostics::FILE, text));
            }
        }
        outcome
    }

    fn request(&self) -> Request<'_> {
        let formats = || self.artifacts.iter().map(|artifact| &artifact.format);
        Request {
            inputs: &self.inputs,
            options: &self.options,
            goal: formats().map(Format::goal).fold(self.goal, Goal::max),
            wants_ir: formats().any(|format| matches!(format, Format::Ir)),
        }
    }
}

impl Format {
    fn goal(&self) -> Goal {
        match self {
            Format::Preprocessed | Format::Depfile(_) => Goal::Preprocess,
            _ => Goal::Module,
        }
    }

    fn render(&self, outcome: &Outcome) -> Vec<u8> {
        let products = &outcome.products;
        let text = match self {
            Format::Spirv => return products.words.iter().flat_map(|word| word.to_le_bytes()).collect(),
            Format::Assembly => String::new(),
            Format::Ir => products.ir.clone(),
            Format::Preprocessed => products.preprocessed.clone(),
            Format::Embedded(embedding) => embedding.render(&products.words),
            Format::Depfile(targets) => depfile::render(targets, &outcome.dependencies.read),
        };
        text.into_bytes()
    }
}

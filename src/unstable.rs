//! The phases, for this project's benchmarks and fuzz targets. Nothing here is promised to stay.

use crate::driver::{self, Goal, Outcome, Request};
use crate::project::{manifest, plan::Document};
use crate::source::SourceText;
use crate::{Compiler, Message, Options};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// The time of each phase of one compile.
pub fn time_phases(compiler: &Compiler, path: &Path, options: &Options) -> Vec<(&'static str, Duration)> {
    run(compiler, path, options, Goal::Module).timings.phases
}

/// Only preprocesses.
pub fn preprocess(compiler: &Compiler, path: &Path, options: &Options) -> Vec<Message> {
    run(compiler, path, options, Goal::Preprocess).messages
}

/// Only preprocesses and parses.
pub fn parse(compiler: &Compiler, path: &Path, options: &Options) -> Vec<Message> {
    run(compiler, path, options, Goal::Parse).messages
}

/// The number of compiles that a manifest at this path would ask for.
pub fn read_manifest(path: &Path, bytes: &[u8]) -> Result<usize, Message> {
    let document = Document { path: path.to_owned(), text: Arc::new(SourceText::decode(bytes)) };
    manifest::read(&document, &crate::cli::read_flags).map(|plan| plan.tasks.len())
}

fn run(compiler: &Compiler, path: &Path, options: &Options, goal: Goal) -> Outcome {
    let inputs = &[path.to_owned()];
    let request = Request { inputs, options, goal, wants_ir: false, wants_reflection: false };
    driver::on_large_stack(|| driver::alone(&compiler.files, |session| session.run(request)))
        .unwrap_or_else(|message| Outcome { messages: vec![message], ..Outcome::default() })
}

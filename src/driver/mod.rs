//! One compile, from paths to products. [`pipeline`] is the list of phases, and [`helper`] its second thread.

pub(crate) mod api;
#[cfg(feature = "cli")]
mod codes;
pub(crate) mod cores;
mod helper;
mod pipeline;
mod session;
pub(crate) mod stack;
mod timings;

#[cfg(feature = "cli")]
pub(crate) use codes::{all_codes, find_code};
#[cfg(feature = "cli")]
pub(crate) use session::Session;
pub(crate) use session::{alone, in_sessions};
pub(crate) use stack::on_large_stack;
#[cfg(feature = "cli")]
pub(crate) use stack::spawn_on_large_stack;
pub(crate) use timings::Timings;

use crate::diagnostics::{self, Code, Diagnostic, Message, Severity};
use crate::options::Options;
use crate::reflect::Reflection;
use crate::source::{Dependencies, SourceMap, Span};
use std::path::{Path, PathBuf};

/// How far a compile goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Goal {
    Preprocess,
    Parse,
    Check,
    Module,
}

#[derive(Clone, Copy)]
pub(crate) struct Request<'r> {
    /// The files of the root module.
    pub inputs: &'r [PathBuf],
    pub options: &'r Options,
    pub goal: Goal,
    pub wants_ir: bool,
    pub wants_reflection: bool,
}

/// What was not asked for is empty.
#[derive(Default)]
pub(crate) struct Products {
    pub preprocessed: String,
    pub ir: String,
    pub words: Vec<u32>,
    pub reflection: Reflection,
}

#[derive(Default)]
pub(crate) struct Outcome {
    pub products: Products,
    pub messages: Vec<Message>,
    pub dependencies: Dependencies,
    pub timings: Timings,
}

impl Outcome {
    pub fn has_failed(&self) -> bool {
        self.messages.iter().any(|message| message.severity == Severity::Error)
    }
}

/// An error that has no place in any source.
pub(crate) fn placeless_error(code: Code, text: impl Into<String>) -> Message {
    diagnostics::render(&Diagnostic::new(code, Span::NONE, text), Severity::Error, &SourceMap::new(Path::new(""), ""))
}

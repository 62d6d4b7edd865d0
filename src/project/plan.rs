//! What a build is to do, whether a manifest, a list of commands or `--permute` asked for it.

use super::permute::Permutation;
use super::{Job, codes};
use crate::diagnostics::{self, Code, Diagnostic, Message, Severity};
use crate::driver::placeless_error;
use crate::source::{SourceMap, SourceText, Span};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Default)]
pub(crate) struct Plan {
    pub tasks: Vec<Task>,
    pub pipelines: Vec<Pipeline>,
    /// Without one, everything is compiled.
    pub cache: Option<PathBuf>,
    /// Outputs that an earlier build wrote and no task writes now are removed.
    pub removes_old_outputs: bool,
    /// Those in which a new file could add a task.
    pub searched_folders: Vec<PathBuf>,
    pub warnings: Vec<Message>,
}

pub(crate) struct Task {
    pub job: Job,
    pub permutation: Permutation,
}

/// Shaders whose stages are used together.
pub(crate) struct Pipeline {
    pub tasks: Vec<usize>,
    pub document: Document,
    pub place: Range<usize>,
}

impl Task {
    /// For people: its first output.
    pub fn label(&self) -> String {
        let path = self.job.output_paths().chain(self.job.inputs.iter().map(PathBuf::as_path)).next();
        path.map(|path| self.job.folder.join(path).display().to_string()).unwrap_or_default()
    }
}

/// A file that describes a build.
#[derive(Clone)]
pub(crate) struct Document {
    pub path: PathBuf,
    pub text: Arc<SourceText>,
}

impl Document {
    pub fn read(path: &Path) -> Result<Self, Message> {
        match std::fs::read(path) {
            Ok(bytes) => Ok(Document { path: path.to_owned(), text: Arc::new(SourceText::decode(&bytes)) }),
            Err(error) => Err(placeless_error(diagnostics::FILE, format!("cannot read `{}`: {error}", path.display()))),
        }
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// An error at a range of its bytes.
    pub fn fault(&self, place: Range<usize>, text: impl Into<String>) -> Message {
        self.message(codes::MANIFEST, place, text)
    }

    pub fn message(&self, code: Code, place: Range<usize>, text: impl Into<String>) -> Message {
        let sources = SourceMap::new(Path::new(""), "");
        let span = sources.add_file(&self.path, self.text.clone()).map_or(Span::NONE, |file| {
            let position = |offset| sources.start(file) + self.text.as_str().floor_char_boundary(offset) as u32;
            Span { start: position(place.start), end: position(place.end) }
        });
        let diagnostic = Diagnostic::new(code, span, text);
        diagnostics::render(
            &diagnostic,
            if diagnostic.is_error() { Severity::Error } else { Severity::Warning },
            &sources,
        )
    }
}

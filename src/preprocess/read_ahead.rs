//! Fills the cache of files on disk with the headers that a compile will probably ask for, on an idle thread.
//!
//! It follows each plain `#include`, whatever conditions surround it. A wrong guess only costs memory.

use super::include::header_folders;
use crate::lex;
use crate::source::{FileCache, SourceText, with_slashes};
use memchr::memmem;
use std::path::PathBuf;
use std::sync::Arc;

/// Bounds what wrong guesses cost.
const MOST_BYTES: usize = 1 << 20;
const DEEPEST_INCLUDE: usize = 16;

pub(crate) fn read_ahead(files: &FileCache, inputs: &[PathBuf], include_folders: &[PathBuf]) {
    let mut reader = Reader { files, include_folders, open: Vec::new(), seen: Vec::new(), bytes: 0 };
    inputs.iter().for_each(|input| _ = reader.read(with_slashes(input)));
}

struct Reader<'r> {
    files: &'r FileCache,
    include_folders: &'r [PathBuf],
    /// The innermost is last.
    open: Vec<PathBuf>,
    seen: Vec<Arc<SourceText>>,
    bytes: usize,
}

impl Reader<'_> {
    /// Whether there is such a file.
    fn read(&mut self, path: PathBuf) -> bool {
        // Two readers of a pipe would each get a part.
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return false;
        }
        let Ok(text) = self.files.read(&path) else { return false };
        if self.open.len() < DEEPEST_INCLUDE && !self.seen.iter().any(|seen| seen.as_str() == text.as_str()) {
            self.seen.push(text.clone());
            self.bytes += text.as_str().len();
            self.open.push(path);
            headers(text.as_str()).for_each(|header| self.include(header));
            self.open.pop();
        }
        true
    }

    fn include(&mut self, header: &str) {
        if self.bytes < MOST_BYTES {
            let folders = header_folders(header, self.open.iter(), self.include_folders);
            _ = folders.iter().any(|folder| self.read(with_slashes(folder.join(&header[1..header.len() - 1]))));
        }
    }
}

/// With their quotation marks or angle brackets.
fn headers(text: &str) -> impl Iterator<Item = &str> {
    const DIRECTIVE: &str = "#include ";
    memmem::find_iter(text.as_bytes(), DIRECTIVE).filter_map(|at| lex::header_name(&text[at + DIRECTIVE.len()..]))
}

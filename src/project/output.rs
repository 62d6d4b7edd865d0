//! Writes files so that a reader sees the old contents or the new, never a part.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::{fs, process};

/// Stages every file before it replaces any. No path means standard output. The error is a message.
pub(super) fn write_all<'c>(outputs: impl Iterator<Item = (Option<PathBuf>, &'c [u8])>) -> Result<(), String> {
    let failure = |path: &Path, error: io::Error| format!("cannot write `{}`: {error}", path.display());
    let outputs: Vec<_> = outputs.collect();
    let (mut staged, mut streamed) = (Vec::new(), Vec::new());
    for (path, contents) in &outputs {
        match path.as_deref() {
            Some(path) if !is_special(path) => {
                staged.push(Staged::new(path, contents).map_err(|error| failure(path, error))?)
            }
            path => streamed.push((path, contents)),
        }
    }
    for (path, contents) in streamed {
        let written = path.map_or_else(|| write_standard_output(contents), |path| fs::write(path, contents));
        written.map_err(|error| failure(path.unwrap_or(Path::new("-")), error))?;
    }
    staged.into_iter().try_for_each(|mut file| file.commit().map_err(|error| failure(file.path, error)))
}

/// A device, a pipe or a link, which must be written through and not replaced.
fn is_special(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok_and(|metadata| !metadata.is_file())
}

fn write_standard_output(contents: &[u8]) -> io::Result<()> {
    let mut stream = io::stdout().lock();
    stream.write_all(contents).and_then(|()| stream.flush())
}

/// New contents under a temporary name, which are removed unless they are committed.
struct Staged<'p> {
    path: &'p Path,
    temporary: Option<PathBuf>,
}

impl<'p> Staged<'p> {
    fn new(path: &'p Path, contents: &[u8]) -> io::Result<Self> {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        let name = format!(".shaderc-rs-{}-{}.tmp", process::id(), NEXT.fetch_add(1, Ordering::Relaxed));
        let temporary = path.with_file_name(name);
        let staged = Staged { path, temporary: Some(temporary.clone()) };
        fs::write(temporary, contents).map(|()| staged)
    }

    fn commit(&mut self) -> io::Result<()> {
        self.temporary.iter().try_for_each(|temporary| fs::rename(temporary, self.path))?;
        self.temporary = None;
        Ok(())
    }
}

impl Drop for Staged<'_> {
    fn drop(&mut self) {
        if let Some(temporary) = &self.temporary {
            _ = fs::remove_file(temporary);
        }
    }
}

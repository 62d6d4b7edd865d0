//! Writes files so that a reader sees the old contents or the new, never a part.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;
use std::{fs, process};

const TEMPORARY_PREFIX: &str = ".shaderc-rs-staged-";
/// No running compile keeps a file staged for this long.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);

/// Stages every file before it replaces any. No path means standard output. The error is a message.
pub(super) fn write_all<'c>(outputs: impl Iterator<Item = (Option<PathBuf>, &'c [u8])>) -> Result<(), String> {
    let failure = |path: &Path, error: io::Error| format!("cannot write `{}`: {error}", path.display());
    let outputs: Vec<_> = outputs.collect();
    let (mut staged, mut streamed) = (Vec::new(), Vec::new());
    for (path, contents) in &outputs {
        let existing = path.as_ref().and_then(|path| fs::symlink_metadata(path).ok());
        // A device, a pipe or a link is written through, not replaced.
        match path.as_deref().filter(|_| existing.as_ref().is_none_or(fs::Metadata::is_file)) {
            Some(path) => {
                staged.push(Staged::new(path, contents, existing.is_some()).map_err(|error| failure(path, error))?)
            }
            None => streamed.push((path.as_deref(), contents)),
        }
    }
    for (path, contents) in streamed {
        let written = path.map_or_else(|| write_standard_output(contents), |path| fs::write(path, contents));
        written.map_err(|error| failure(path.unwrap_or(Path::new("-")), error))?;
    }
    staged.into_iter().try_for_each(|mut file| file.commit().map_err(|error| failure(file.path, error)))
}

/// Removes what a killed process had staged in a folder.
pub(super) fn remove_abandoned_files(folder: &Path) {
    let age = |entry: &fs::DirEntry| entry.metadata().ok()?.modified().ok()?.elapsed().ok();
    for entry in fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(TEMPORARY_PREFIX) && age(&entry) > Some(ABANDONED_AFTER) {
            _ = fs::remove_file(entry.path());
        }
    }
}

/// Swaps two files atomically. A rename over a file makes ext4 write it out first, which doubles a small compile.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn exchange(first: &Path, second: &Path) -> bool {
    let [Ok(first), Ok(second)] =
        [first, second].map(|path| std::ffi::CString::new(path.as_os_str().as_encoded_bytes()))
    else {
        return false;
    };
    // SAFETY: Both pointers are to C strings that outlive the call.
    unsafe {
        libc::renameat2(libc::AT_FDCWD, first.as_ptr(), libc::AT_FDCWD, second.as_ptr(), libc::RENAME_EXCHANGE) == 0
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn exchange(_first: &Path, _second: &Path) -> bool {
    false
}

fn write_standard_output(contents: &[u8]) -> io::Result<()> {
    let mut stream = io::stdout().lock();
    stream.write_all(contents).and_then(|()| stream.flush())
}

/// New contents under a temporary name, which are removed unless they are committed.
struct Staged<'p> {
    path: &'p Path,
    temporary: Option<PathBuf>,
    replaces_file: bool,
}

impl<'p> Staged<'p> {
    fn new(path: &'p Path, contents: &[u8], replaces_file: bool) -> io::Result<Self> {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        let name = format!("{TEMPORARY_PREFIX}{}-{}", process::id(), NEXT.fetch_add(1, Ordering::Relaxed));
        let temporary = path.with_file_name(name);
        let staged = Staged { path, temporary: Some(temporary.clone()), replaces_file };
        fs::write(temporary, contents).map(|()| staged)
    }

    fn commit(&mut self) -> io::Result<()> {
        let Some(temporary) = &self.temporary else { return Ok(()) };
        // After an exchange the temporary name has the old contents, and is still to be removed.
        if !(self.replaces_file && exchange(temporary, self.path)) {
            fs::rename(temporary, self.path)?;
            self.temporary = None;
        }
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

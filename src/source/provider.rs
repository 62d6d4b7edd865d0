//! Where the bytes of files come from, and the text that they decode to.

use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// Supplies source files to the compiler.
pub trait FileProvider: Send + Sync {
    /// The bytes of a file. On [`io::ErrorKind::NotFound`] the search goes on in the next folder.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// The names in a folder, which find a file whose name was written in the wrong letter case.
    fn list(&self, _folder: &Path) -> Vec<OsString> {
        Vec::new()
    }

    /// Whether two different paths lead to one file.
    fn same_file(&self, _first: &Path, _second: &Path) -> bool {
        false
    }
}

/// The file system.
#[derive(Clone, Copy, Debug, Default)]
pub struct DiskFiles;

impl FileProvider for DiskFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        std::fs::read(path)
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        let entries = std::fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
        entries.map(|entry| entry.file_name()).collect()
    }

    fn same_file(&self, first: &Path, second: &Path) -> bool {
        matches!((first.canonicalize(), second.canonicalize()), (Ok(first), Ok(second)) if first == second)
    }
}

/// Files held in memory.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(FxHashMap<PathBuf, Vec<u8>>);

impl MemoryFiles {
    /// Adds a file, or replaces it.
    #[must_use]
    pub fn with(mut self, path: impl AsRef<Path>, contents: impl Into<Vec<u8>>) -> Self {
        self.0.insert(super::loader::without_dots(path.as_ref()), contents.into());
        self
    }
}

impl FileProvider for MemoryFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.get(&super::loader::without_dots(path)).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn same_file(&self, first: &Path, second: &Path) -> bool {
        super::loader::without_dots(first) == super::loader::without_dots(second)
    }
}

/// Text whose lines all end in `\n`.
#[derive(Debug)]
pub(crate) struct SourceText {
    text: Cow<'static, str>,
    line_starts: OnceLock<Vec<u32>>,
}

impl SourceText {
    /// For text that has no carriage returns.
    pub fn new(text: impl Into<Cow<'static, str>>) -> Self {
        SourceText { text: text.into(), line_starts: OnceLock::new() }
    }

    pub fn decode(bytes: &[u8]) -> Self {
        let text = encoding_rs::UTF_8.decode(bytes).0;
        let (mut plain, mut line_start) = (String::with_capacity(text.len()), 0);
        for carriage_return in memchr::memchr_iter(b'\r', text.as_bytes()) {
            plain.push_str(&text[line_start..carriage_return]);
            line_start = carriage_return + 1;
            if !text[line_start..].starts_with('\n') {
                plain.push('\n');
            }
        }
        Self::new(plain + &text[line_start..])
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn line_starts(&self) -> &[u32] {
        let after_newlines = || memchr::memchr_iter(b'\n', self.text.as_bytes()).map(|newline| newline as u32 + 1);
        self.line_starts.get_or_init(|| std::iter::once(0).chain(after_newlines()).collect())
    }

    /// Counted from zero.
    pub fn line_index(&self, offset: u32) -> usize {
        self.line_starts().partition_point(|&start| start <= offset) - 1
    }
}

type ReadResult = Result<Arc<SourceText>, Arc<io::Error>>;

/// Reads and decodes each file once, for any number of compiles.
pub(crate) struct FileCache {
    pub provider: Box<dyn FileProvider>,
    files: Mutex<FxHashMap<OsString, ReadResult>>,
}

impl FileCache {
    pub fn new(provider: Box<dyn FileProvider>) -> Self {
        FileCache { provider, files: Mutex::default() }
    }

    pub fn read(&self, path: &Path) -> ReadResult {
        let files = || self.files.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = files().get(path.as_os_str()) {
            return known.clone();
        }
        let read = self.provider.read(path).map(|bytes| Arc::new(SourceText::decode(&bytes))).map_err(Arc::new);
        files().entry(path.into()).or_insert(read).clone()
    }

    /// Every path that was asked for, found or not.
    #[cfg(feature = "cli")]
    pub fn paths(&self) -> rustc_hash::FxHashSet<PathBuf> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner).keys().map(PathBuf::from).collect()
    }

    /// Makes `path` stand for this text, whatever the provider has.
    pub fn insert(&self, path: &Path, text: SourceText) {
        self.files.lock().unwrap_or_else(PoisonError::into_inner).insert(path.into(), Ok(Arc::new(text)));
    }
}

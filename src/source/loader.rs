//! Finds the files that a compile names, and remembers where it looked.

use super::{FileCache, FileId, SourceMap, SourceText};
use rustc_hash::FxHashMap;
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

/// The paths that a compile's result depends on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dependencies {
    pub read: Vec<PathBuf>,
    /// A file that appears at one of these would shadow one that was read.
    pub absent: Vec<PathBuf>,
}

pub(crate) enum Lookup {
    Found(FileId),
    /// Found, but only by ignoring letter case.
    OtherCase(FileId),
}

pub(crate) struct Loader<'c> {
    cache: &'c FileCache,
    sources: &'c SourceMap,
    by_path: FxHashMap<OsString, Option<FileId>>,
    by_length: FxHashMap<usize, Vec<FileId>>,
    pub dependencies: Dependencies,
}

impl<'c> Loader<'c> {
    pub fn new(cache: &'c FileCache, sources: &'c SourceMap) -> Self {
        let (by_path, by_length, dependencies) = Default::default();
        Loader { cache, sources, by_path, by_length, dependencies }
    }

    /// Finds a file that the command line names. One that is missing is an error.
    pub fn open_input(&mut self, path: &Path) -> Result<Lookup, Arc<io::Error>> {
        let path = with_slashes(path);
        self.open(&path).map(Lookup::Found).or_else(|error| {
            self.dependencies.absent.push(path.clone());
            let respelled = self.respell(&path).and_then(|respelled| self.open(&respelled).ok());
            respelled.map(Lookup::OtherCase).ok_or(error)
        })
    }

    /// All paths to one file give one id.
    fn open(&mut self, path: &Path) -> Result<FileId, Arc<io::Error>> {
        let text = self.cache.read(&self.sources.folder.join(path))?;
        self.dependencies.read.push(path.to_owned());
        let file = self.identify(path, text)?;
        self.by_path.insert(path.into(), Some(file));
        Ok(file)
    }

    /// Tries each of the names in each of the folders.
    pub fn search(&mut self, folders: &[PathBuf], names: &[String]) -> Result<Option<Lookup>, Arc<io::Error>> {
        let candidates = || folders.iter().flat_map(|folder| names.iter().map(|name| with_slashes(folder.join(name))));
        for path in candidates() {
            if let Some(file) = self.probe(&path)? {
                return Ok(Some(Lookup::Found(file)));
            }
        }
        for path in candidates() {
            if let Some(respelled) = self.respell(&path)
                && let Some(file) = self.probe(&respelled)?
            {
                return Ok(Some(Lookup::OtherCase(file)));
            }
        }
        Ok(None)
    }

    fn probe(&mut self, path: &Path) -> Result<Option<FileId>, Arc<io::Error>> {
        if let Some(&known) = self.by_path.get(path.as_os_str()) {
            return Ok(known);
        }
        match self.open(path) {
            Ok(file) => Ok(Some(file)),
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::IsADirectory) =>
            {
                self.by_path.insert(path.into(), None);
                self.dependencies.absent.push(path.to_owned());
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }

    fn identify(&mut self, path: &Path, text: Arc<SourceText>) -> io::Result<FileId> {
        let alike = self.by_length.entry(text.as_str().len()).or_default();
        let on_disk = |path: &Path| self.sources.folder.join(path);
        let is_same = |&&file: &&FileId| {
            let known = self.sources.path(file);
            self.sources.text(file).as_str() == text.as_str()
                && (*known == *path || self.cache.provider.same_file(&on_disk(&known), &on_disk(path)))
        };
        if let Some(&file) = alike.iter().find(is_same) {
            return Ok(file);
        }
        let file = self.sources.add_file(path, text).ok_or(ErrorKind::FileTooLarge)?;
        alike.push(file);
        Ok(file)
    }

    /// The path as the folders spell it.
    fn respell(&self, path: &Path) -> Option<PathBuf> {
        let mut respelled = PathBuf::new();
        for component in path.components() {
            let Component::Normal(wanted) = component else {
                respelled.push(component);
                continue;
            };
            let lower = |name: &std::ffi::OsStr| name.to_string_lossy().to_lowercase();
            let alike = self
                .cache
                .provider
                .list(&self.sources.folder.join(&respelled))
                .into_iter()
                .filter(|name| lower(name) == lower(wanted));
            respelled.push(alike.min_by_key(|name| (name != wanted, name.clone()))?);
        }
        Some(respelled)
    }
}

/// Paths that were written on Windows mean the same everywhere.
pub(crate) fn with_slashes(path: impl Into<PathBuf>) -> PathBuf {
    let path = path.into();
    // A verbatim path, `\\?\C:\…`, takes no other separator.
    match path.to_str().filter(|text| text.contains('\\') && !text.starts_with(r"\\?\")) {
        Some(text) => text.replace('\\', "/").into(),
        None => path,
    }
}

/// The path without `.`, and without each `..` that follows a name.
pub(super) fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            _ => plain.push(component),
        }
    }
    plain
}

//! Files, places in them, interned names, and the arenas that hold what is made of them.

mod arena;
mod loader;
mod map;
mod name;
mod provider;
mod span;

pub(crate) use arena::Arena;
pub(crate) use loader::{Dependencies, Loader, Lookup, with_slashes};
pub(crate) use map::{FileId, Location, SourceMap};
pub(crate) use name::{Name, NameTable, Names, Symbol};
pub use provider::{DiskFiles, FileProvider, MemoryFiles};
pub(crate) use provider::{FileCache, SourceText};
pub(crate) use span::Span;

/// The path that stands for text read from standard input.
#[cfg(feature = "cli")]
pub(crate) const STANDARD_INPUT: &str = "<stdin>";

//! A diagnostic as the library's users get it, with its place worked out.

use std::fmt;
use std::path::PathBuf;

/// Whether a message stops the compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The compile goes on.
    Warning,
    /// There is no output.
    Error,
}

/// A place in a source file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Place {
    /// The path, as the compiler was given it or found it.
    pub file: PathBuf,
    /// Counted from one.
    pub line: u32,
    /// Counted from one, in bytes.
    pub column: u32,
}

/// An error or a warning. It displays as the command line prints it, with the source lines.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Message {
    /// Whether it stops the compile.
    pub severity: Severity,
    /// A stable code such as `E0201`, which `shaderc-rs explain` describes.
    pub code: &'static str,
    /// What is wrong, in one line.
    pub text: String,
    /// Absent where no source is at fault.
    pub place: Option<Place>,
    pub(crate) rendered: Box<str>,
    pub(crate) rendered_in_color: Box<str>,
}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.rendered)
    }
}

//! Errors and warnings: their codes, their places and their rendering.

mod message;
mod render;
mod warnings;

pub use message::{Message, Place, Severity};
pub(crate) use render::render;
pub(crate) use warnings::{WarningLevel, WarningPragmas, severity};

use crate::source::Span;
use std::ops::{Deref, DerefMut};

/// A kind of fault. Each phase lists its own in a `codes!` table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code {
    /// Stable, as in `E0301`. A warning's starts with `W`.
    pub id: &'static str,
    pub summary: &'static str,
    /// What DXC (after `-W`) and slangc (a number) call the same warning, where they have it.
    pub other_names: &'static [&'static str],
}

/// Declares a phase's codes as constants, and the list of them as `ALL`.
macro_rules! codes {
    ($($id:ident $name:ident $summary:literal $([$($other_name:literal),*])?;)*) => {
        $(#[doc = $summary]
        pub const $name: $crate::diagnostics::Code =
            $crate::diagnostics::Code { id: stringify!($id), summary: $summary, other_names: &[$($($other_name),*)?] };)*
        pub const ALL: &[$crate::diagnostics::Code] = &[$($name),*];
    };
}
pub(crate) use codes;

codes! {
    E0001 UNSUPPORTED "a construct that is not built yet";
    E0002 INTERNAL "a broken invariant of the compiler";
    E0003 LIMIT "input beyond one of the compiler's limits";
    E0004 FILE "a file that cannot be read or written";
    E0005 COMMAND_LINE "a faulty command line";
}

/// One message. It is boxed because most of the later phases' functions may return one.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Report>);

#[derive(Clone, Debug)]
pub struct Report {
    pub code: Code,
    pub message: String,
    pub span: Span,
    pub labels: Vec<(Span, String)>,
    pub notes: Vec<String>,
}

impl Deref for Diagnostic {
    type Target = Report;

    fn deref(&self) -> &Report {
        &self.0
    }
}

impl DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut Report {
        &mut self.0
    }
}

impl Diagnostic {
    #[cold]
    #[inline(never)]
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        Diagnostic(Box::new(Report { code, message: message.into(), span, labels: Vec::new(), notes: Vec::new() }))
    }

    #[cold]
    #[inline(never)]
    pub fn unsupported(span: Span, what: impl std::fmt::Display) -> Self {
        Self::new(UNSUPPORTED, span, format!("{what}: not supported yet"))
    }

    #[cold]
    #[inline(never)]
    pub fn internal(span: Span, what: impl std::fmt::Display) -> Self {
        Self::new(INTERNAL, span, format!("internal compiler error: {what}"))
    }

    #[cold]
    #[inline(never)]
    pub fn label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push((span, text.into()));
        self
    }

    #[cold]
    #[inline(never)]
    pub fn note(mut self, text: impl Into<String>) -> Self {
        self.notes.push(text.into());
        self
    }

    pub fn is_error(&self) -> bool {
        self.code.id.starts_with('E')
    }
}

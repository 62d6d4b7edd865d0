//! Decides whether a warning is shown, and whether it is an error.

use super::{Code, Diagnostic, Severity};
use crate::options::{OtherCompiler, WarningOptions};
use crate::source::{SourceMap, Span};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WarningLevel {
    Ignored,
    Shown,
    Error,
}

/// Warnings by name and their levels, the latest last.
type Settings = Rc<Vec<(String, WarningLevel)>>;

/// What `#pragma warning` and `#pragma dxc diagnostic` have asked for, at each place.
#[derive(Default)]
pub(crate) struct WarningPragmas {
    current: Settings,
    pushed: Vec<Settings>,
    /// Each holds from its position to the next one in the same file.
    marks: Vec<(u32, Settings)>,
}

impl WarningPragmas {
    pub fn set(&mut self, name: &str, level: WarningLevel) {
        let settings = Rc::make_mut(&mut self.current);
        settings.retain(|(known, _)| known != name);
        settings.push((name.to_owned(), level));
    }

    pub fn push(&mut self) {
        self.pushed.push(self.current.clone());
    }

    pub fn pop(&mut self) {
        self.current = self.pushed.pop().unwrap_or_default();
    }

    pub fn reset(&mut self) {
        self.pushed.clear();
        self.pop();
    }

    /// Makes the current settings hold from this position on.
    pub fn mark(&mut self, position: u32) {
        if !self.current.is_empty() || !self.marks.is_empty() {
            self.marks.push((position, self.current.clone()));
        }
    }

    fn level(&self, code: Code, span: Span, sources: &SourceMap) -> Option<WarningLevel> {
        let (file, range) = sources.file_range(span)?;
        let before = sources.start(file)..=sources.start(file) + range.start as u32;
        let (_, settings) = self.marks.iter().filter(|mark| before.contains(&mark.0)).max_by_key(|mark| mark.0)?;
        settings.iter().rfind(|(name, _)| is_called(code, name)).map(|&(_, level)| level)
    }
}

/// `None` for a warning that is silenced.
pub(crate) fn severity(
    diagnostic: &Diagnostic,
    options: &WarningOptions,
    pragmas: &WarningPragmas,
    sources: &SourceMap,
) -> Option<Severity> {
    if diagnostic.is_error() {
        return Some(Severity::Error);
    }
    let code = diagnostic.code;
    let is_in = |names: &[String]| names.iter().any(|name| is_called(code, name));
    let is_familiar = options.stands_in_for.is_none_or(|compiler| is_known_to(compiler, code));
    let may_fail_build = is_familiar && !is_in(&options.never_errors);
    match pragmas.level(code, diagnostic.span, sources) {
        Some(WarningLevel::Error) => Some(Severity::Error),
        Some(WarningLevel::Ignored) => None,
        None if is_in(&options.silenced) => None,
        _ if is_in(&options.as_errors) => Some(Severity::Error),
        _ if options.silence_all => None,
        _ if options.all_as_errors && may_fail_build => Some(Severity::Error),
        _ => Some(Severity::Warning),
    }
}

fn is_called(code: Code, name: &str) -> bool {
    code.id == name || code.other_names.contains(&name)
}

/// slangc numbers its warnings, and DXC names them.
fn is_known_to(compiler: OtherCompiler, code: Code) -> bool {
    code.other_names.iter().any(|name| name.parse::<u32>().is_ok() == (compiler == OtherCompiler::Slangc))
}

//! Turns a diagnostic into text, with its source lines and the trail of macros and includes that led to them.

use super::{Diagnostic, Message, Place, Severity};
use crate::source::{FileId, Location, SourceMap, SourceText, Span};
use codespan_reporting::diagnostic::{self as codespan, Label, LabelStyle};
use codespan_reporting::files::{Error, Files};
use codespan_reporting::term::{self, Chars, Config, termcolor::Ansi};
use std::ops::Range;
use std::sync::Arc;

const LONGEST_MACRO_TRAIL: usize = 3;
const LONGEST_INCLUDE_TRAIL: usize = 6;
/// Generated code has lines too long to quote.
const LONGEST_QUOTED_LINE: usize = 1000;

pub(crate) fn render(diagnostic: &Diagnostic, severity: Severity, sources: &SourceMap) -> Message {
    let labels = labels(diagnostic, sources);
    let config = Config { chars: Chars::ascii(), ..Config::default() };
    let level = if severity == Severity::Error { codespan::Severity::Error } else { codespan::Severity::Warning };
    let mut report = codespan::Diagnostic::new(level).with_code(diagnostic.code.id).with_message(&diagnostic.message);
    let place = place(diagnostic.span, sources);
    if labels.iter().all(|label| is_quotable(label, sources)) {
        report.labels = labels;
    } else {
        report.notes.extend(place.as_ref().map(|place| format!("at {}", describe(place))));
    }
    report.notes.extend(diagnostic.notes.iter().cloned().chain(include_trail(diagnostic.span, sources)));

    let files = Quoter(sources);
    let bare = || format!("error[{}]: {}\n", diagnostic.code.id, diagnostic.message);
    let rendered = term::emit_into_string(&config, &files, &report).unwrap_or_else(|_| bare());
    let mut colored = Ansi::new(Vec::new());
    let rendered_in_color = match term::emit_to_write_style(&mut colored, &config, &files, &report) {
        Ok(()) => String::from_utf8_lossy(colored.get_ref()).into_owned(),
        Err(_) => bare(),
    };
    Message {
        severity,
        code: diagnostic.code.id,
        text: diagnostic.message.clone(),
        place,
        rendered: rendered.into(),
        rendered_in_color: rendered_in_color.into(),
    }
}

fn labels(diagnostic: &Diagnostic, sources: &SourceMap) -> Vec<Label<Quoted>> {
    let label = |style, span, text: &str| {
        let (file, range) = sources.file_range(span)?;
        Some(Label::new(style, Quoted::new(sources, file, range.start), range).with_message(text))
    };
    let (own, others): (Vec<_>, Vec<_>) = diagnostic.labels.iter().partition(|(span, _)| *span == diagnostic.span);
    let mut labels = Vec::from_iter(label(LabelStyle::Primary, diagnostic.span, own.first().map_or("", |own| &own.1)));
    labels.extend(others.iter().filter_map(|(span, text)| label(LabelStyle::Secondary, *span, text)));
    let trail = std::iter::successors(sources.macro_origin(diagnostic.span), |&(_, call)| sources.macro_origin(call));
    let trail = trail.take(LONGEST_MACRO_TRAIL);
    labels.extend(trail.filter_map(|(spelled, _)| label(LabelStyle::Secondary, spelled, "in this macro")));
    labels
}

fn is_quotable(label: &Label<Quoted>, sources: &SourceMap) -> bool {
    let text = sources.text(label.file_id.file);
    line_range(&text, text.line_index(label.range.start as u32)).len() <= LONGEST_QUOTED_LINE
}

fn place(span: Span, sources: &SourceMap) -> Option<Place> {
    let (file, range) = sources.file_range(span)?;
    let Location { line, column, .. } = sources.location(span)?;
    Some(Place { file: sources.shown_path(file, sources.text(file).line_index(range.start as u32)), line, column })
}

fn describe(place: &Place) -> String {
    format!("{}:{}:{}", place.file.display(), place.line, place.column)
}

fn include_trail(span: Span, sources: &SourceMap) -> impl Iterator<Item = String> {
    let includer = |&span: &Span| Some(sources.included_at(sources.file_range(span)?.0));
    let trail = std::iter::successors(includer(&span), includer).take(LONGEST_INCLUDE_TRAIL);
    trail.filter_map(|directive| Some(format!("reached from {}", describe(&place(directive, sources)?))))
}

fn line_range(text: &SourceText, index: usize) -> Range<usize> {
    let start = |index| text.line_starts().get(index).map_or(text.as_str().len(), |&start| start as usize);
    start(index)..start(index + 1)
}

/// A file, and a line of it whose `#line` name stands for the file.
#[derive(Clone, Copy, PartialEq)]
struct Quoted {
    file: FileId,
    name_from_line: Option<usize>,
}

impl Quoted {
    fn new(sources: &SourceMap, file: FileId, offset: usize) -> Self {
        let line = sources.text(file).line_index(offset as u32);
        Quoted { file, name_from_line: (sources.presumed_line(file, line).0 != sources.path(file)).then_some(line) }
    }
}

struct Quoter<'s>(&'s SourceMap);

struct SharedText(Arc<SourceText>);

impl AsRef<str> for SharedText {
    fn as_ref(&self) -> &str {
        self.0.as_str()
    }
}

impl Files<'_> for Quoter<'_> {
    type FileId = Quoted;
    type Name = String;
    type Source = SharedText;

    fn name(&self, quoted: Quoted) -> Result<String, Error> {
        Ok(self.0.shown_path(quoted.file, quoted.name_from_line.unwrap_or(0)).display().to_string())
    }

    fn source(&self, quoted: Quoted) -> Result<SharedText, Error> {
        Ok(SharedText(self.0.text(quoted.file)))
    }

    fn line_index(&self, quoted: Quoted, offset: usize) -> Result<usize, Error> {
        Ok(self.0.text(quoted.file).line_index(offset as u32))
    }

    fn line_number(&self, quoted: Quoted, index: usize) -> Result<usize, Error> {
        // `#line 0` is allowed, but the renderer counts from one.
        Ok(self.0.presumed_line(quoted.file, index).1.max(1) as usize)
    }

    fn line_range(&self, quoted: Quoted, index: usize) -> Result<Range<usize>, Error> {
        Ok(line_range(&self.0.text(quoted.file), index))
    }
}

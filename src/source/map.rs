//! The address space of a compile: which file or macro expansion each position belongs to.

use super::span::{FIRST_EXPANDED, FIRST_IN_LIBRARY};
use super::{SourceText, Span};
use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct FileId(u32);

impl FileId {
    pub const LIBRARY: FileId = FileId(0);
}

/// A place as people count it, from one, with `#line` applied to the line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Location {
    pub file: FileId,
    pub line: u32,
    pub column: u32,
}

struct File {
    path: Arc<Path>,
    text: Arc<SourceText>,
    start: u32,
    included_at: Span,
    line_directives: Vec<LineDirective>,
}

impl File {
    fn new(path: &Path, text: Arc<SourceText>, start: u32) -> Self {
        File { path: path.into(), text, start, included_at: Span::NONE, line_directives: Vec::new() }
    }
}

struct LineDirective {
    /// The index of the first line that it renumbers.
    line_index: usize,
    number: u32,
    path: Arc<Path>,
}

/// One use of a macro. Its positions mirror those of the macro's definition.
struct Expansion {
    start: u32,
    definition_start: u32,
    call: Span,
}

pub(crate) struct SourceMap {
    /// Where relative paths start. Only the disk and messages see it.
    pub folder: PathBuf,
    /// The library, then the user's files in the order of their positions.
    files: RefCell<Vec<File>>,
    by_path: RefCell<FxHashMap<Arc<Path>, FileId>>,
    /// Where the next of the user's files will start.
    next_start: Cell<u32>,
    expansions: RefCell<Vec<Expansion>>,
    next_expanded: Cell<u32>,
}

impl SourceMap {
    /// The library's text has the same positions in every map.
    pub fn new(folder: &Path, library: &'static str) -> Self {
        let library = File::new(Path::new("<library>"), Arc::new(SourceText::new(library)), FIRST_IN_LIBRARY);
        SourceMap {
            folder: folder.to_owned(),
            files: RefCell::new(vec![library]),
            by_path: RefCell::default(),
            next_start: Cell::new(1),
            expansions: RefCell::default(),
            next_expanded: Cell::new(FIRST_EXPANDED),
        }
    }

    /// The same text at the same path gives the same id. `None` once the files exceed 1 GiB.
    pub fn add_file(&self, path: &Path, text: Arc<SourceText>) -> Option<FileId> {
        if let Some(&known) = self.by_path.borrow().get(path).filter(|&&known| self.is_same(known, path, &text)) {
            return Some(known);
        }
        let start = self.next_start.get();
        if text.as_str().len() >= (FIRST_EXPANDED - start) as usize {
            return None;
        }
        self.next_start.set(start + text.as_str().len() as u32 + 1);
        let file = FileId(self.files.borrow().len() as u32);
        self.files.borrow_mut().push(File::new(path, text, start));
        self.by_path.borrow_mut().insert(self.path(file), file);
        Some(file)
    }

    /// Paths that are equal may still be spelled differently, which debug information would show.
    fn is_same(&self, file: FileId, path: &Path, text: &Arc<SourceText>) -> bool {
        Arc::ptr_eq(&self.text(file), text) && self.path(file).as_os_str() == path.as_os_str()
    }

    /// Undoes `set_included_at` and `add_line_directive`, for the next compile.
    pub fn forget_directives(&self) {
        for file in self.files.borrow_mut().iter_mut() {
            (file.included_at, file.line_directives) = (Span::NONE, Vec::new());
        }
    }

    /// Roughly, the bytes that it takes, or the positions that macros have used if those are scarcer.
    pub fn size(&self) -> usize {
        let tables = size_of_val(&self.files.borrow()[..]) + size_of_val(&self.expansions.borrow()[..]);
        tables.max((self.next_expanded.get() - FIRST_EXPANDED) as usize / 16)
    }

    /// Gives a use of a macro positions of its own, and returns what to add (wrapping) to those of its definition.
    pub fn add_expansion(&self, definition: Span, call: Span) -> Option<u32> {
        let start = self.next_expanded.get();
        let next = start.checked_add(definition.end - definition.start + 1).filter(|&next| next < FIRST_IN_LIBRARY)?;
        self.next_expanded.set(next);
        self.expansions.borrow_mut().push(Expansion { start, definition_start: definition.start, call });
        Some(start.wrapping_sub(definition.start))
    }

    /// Records the first `#include` or `import` of a file.
    pub fn set_included_at(&self, file: FileId, directive: Span) {
        let includer = |span: &Span| Some(self.included_at(self.file_range(*span)?.0));
        let is_inside = |span| self.file_range(span).is_some_and(|(holder, _)| holder == file);
        if self.included_at(file) == Span::NONE && !std::iter::successors(Some(directive), includer).any(is_inside) {
            self.files.borrow_mut()[file.0 as usize].included_at = directive;
        }
    }

    /// Renumbers the lines after the one that holds `directive`. Without a number they get their own again.
    pub fn add_line_directive(&self, directive: Span, number: Option<u32>, path: Option<&str>) {
        let Some((file, range)) = self.file_range(directive) else { return };
        let line_index = self.text(file).line_index(range.start as u32) + 1;
        let path = match (number, path) {
            (None, _) => self.path(file),
            (_, None) => self.presumed_line(file, line_index).0,
            (_, Some(path)) => Path::new(path).into(),
        };
        let number = number.unwrap_or(line_index as u32 + 1);
        let directives = &mut self.files.borrow_mut()[file.0 as usize].line_directives;
        if directives.last().is_none_or(|last| last.line_index < line_index) {
            directives.push(LineDirective { line_index, number, path });
        }
    }

    pub fn path(&self, file: FileId) -> Arc<Path> {
        self.files.borrow()[file.0 as usize].path.clone()
    }

    pub fn text(&self, file: FileId) -> Arc<SourceText> {
        self.files.borrow()[file.0 as usize].text.clone()
    }

    pub fn start(&self, file: FileId) -> u32 {
        self.files.borrow()[file.0 as usize].start
    }

    pub fn included_at(&self, file: FileId) -> Span {
        self.files.borrow()[file.0 as usize].included_at
    }

    /// The file name and line number that `#line` gives a line.
    pub fn presumed_line(&self, file: FileId, line_index: usize) -> (Arc<Path>, u32) {
        let file = &self.files.borrow()[file.0 as usize];
        let earlier = file.line_directives.partition_point(|directive| directive.line_index <= line_index);
        match file.line_directives[..earlier].last() {
            Some(last) => (last.path.clone(), last.number.saturating_add((line_index - last.line_index) as u32)),
            None => (file.path.clone(), line_index as u32 + 1),
        }
    }

    /// The path of a file, or of a part that `#line` renames, from the working folder.
    pub fn shown_path(&self, file: FileId, line_index: usize) -> PathBuf {
        let path = self.presumed_line(file, line_index).0;
        if path.to_string_lossy().starts_with('<') { path.to_path_buf() } else { self.folder.join(path) }
    }

    /// Where a span starts. What a macro made is at the macro's use.
    pub fn location(&self, span: Span) -> Option<Location> {
        let (file, range) = self.file_range(span)?;
        let text = self.text(file);
        let line_index = text.line_index(range.start as u32);
        let column = range.start as u32 - text.line_starts()[line_index] + 1;
        Some(Location { file, line: self.presumed_line(file, line_index).1, column })
    }

    /// The bytes that a span covers, with each macro's product standing for the macro's use.
    pub fn file_range(&self, span: Span) -> Option<(FileId, std::ops::Range<usize>)> {
        let Span { start, end } = self.outermost(span);
        let file = self.file_at(start)?;
        let end = if end >= start && self.file_at(end) == Some(file) { end } else { start };
        let file_start = self.start(file);
        Some((file, (start - file_start) as usize..(end - file_start) as usize))
    }

    /// For a span that starts in a macro's product: the same text in the definition, and the macro's use.
    pub fn macro_origin(&self, span: Span) -> Option<(Span, Span)> {
        let (start, call) = self.expansion_at(span.start)?;
        let end = self.expansion_at(span.end).filter(|&(end, other)| other == call && end >= start);
        Some((Span { start, end: end.map_or(start, |(end, _)| end) }, call))
    }

    pub fn outermost(&self, mut span: Span) -> Span {
        while let Some((_, call)) = self.expansion_at(span.start) {
            span.start = call.start;
        }
        while let Some((_, call)) = self.expansion_at(span.end) {
            span.end = call.end;
        }
        span
    }

    fn expansion_at(&self, position: u32) -> Option<(u32, Span)> {
        if !(FIRST_EXPANDED..FIRST_IN_LIBRARY).contains(&position) {
            return None;
        }
        let expansions = self.expansions.borrow();
        let expansion = expansions[..expansions.partition_point(|expansion| expansion.start <= position)].last()?;
        Some((expansion.definition_start + (position - expansion.start), expansion.call))
    }

    fn file_at(&self, position: u32) -> Option<FileId> {
        if position >= FIRST_IN_LIBRARY {
            return Some(FileId::LIBRARY);
        }
        let started = self.files.borrow()[1..].partition_point(|file| file.start <= position);
        (started > 0).then_some(FileId(started as u32))
    }
}

//! `#include`: the search for the file, and knowing when it need not be read again.

use super::{OpenFile, Preprocessor, Result, codes};
use crate::diagnostics::{Diagnostic, FILE, LIMIT};
use crate::lex::{Lexer, Stop, Token, TokenKind};
use crate::source::{FileId, Lookup, Span, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::{Path, PathBuf};

const DEEPEST_INCLUDE: usize = 200;

/// The headers that come with DXC. The library declares what they do, so including one adds nothing.
const BUILT_IN_HEADERS: [&str; 3] = ["vk/spirv.h", "vk/opcode_selector.h", "vk/khr/cooperative_matrix.h"];

/// Whether all of a file so far lies inside one `#ifndef`.
#[derive(Clone, Copy)]
pub(super) enum GuardSearch {
    AtStart,
    Candidate(Symbol),
    Failed,
}

#[derive(Default)]
pub(super) struct IncludeGuards {
    macros: FxHashMap<FileId, Symbol>,
    once: FxHashSet<FileId>,
    read_before: FxHashSet<FileId>,
}

impl IncludeGuards {
    pub fn forget_included(&mut self) {
        self.once.clear();
        self.read_before.clear();
    }

    pub fn mark_once(&mut self, file: FileId) {
        self.once.insert(file);
    }
}

impl Preprocessor<'_, '_> {
    pub(super) fn include(&mut self, keyword: Token, operands: &[Token]) -> Result {
        let span = keyword.span.to(operands.last().unwrap_or(&keyword).span);
        let header = self.header_name(span, operands)?;
        let Some(file) = self.find_header(&header, span)? else {
            if BUILT_IN_HEADERS.contains(&&header[1..header.len() - 1]) {
                return Ok(());
            }
            let quote =
                |folder: &PathBuf| format!("`{}`", Path::new(".").join(folder).components().as_path().display());
            let folders: Vec<_> = self.header_folders(&header).iter().map(quote).collect();
            let error = Diagnostic::new(codes::MISSING_INCLUDE, span, format!("cannot find the file {header}"));
            return Err(error.note(format!("it was sought in {}; -I adds a folder", folders.join(", "))));
        };
        let is_guarded = self.guards.macros.get(&file).is_some_and(|&guard| self.macros.get(guard).is_some());
        if is_guarded || self.guards.once.contains(&file) {
            return Ok(());
        }
        if self.files.len() > DEEPEST_INCLUDE {
            let mut open = FxHashSet::default();
            let closes_cycle = self.files.iter().find(|file| !open.insert(file.id)).map_or(span, |file| file.directive);
            let error = Diagnostic::new(LIMIT, closes_cycle, format!("includes nest over {DEEPEST_INCLUDE} deep"));
            return Err(error.note("a file that includes itself needs `#pragma once` or a guard"));
        }
        if !self.guards.read_before.insert(file) {
            const BYTES_A_TOKEN: usize = 4;
            self.charge(self.sources.text(file).as_str().len() / BYTES_A_TOKEN + 1, span)?;
        }
        self.sources.set_included_at(file, span);
        self.enter(file, span);
        Ok(())
    }

    pub(super) fn has_include(&mut self, span: Span, operands: &[Token]) -> Result<bool> {
        let header = self.header_name(span, operands)?;
        Ok(BUILT_IN_HEADERS.contains(&&header[1..header.len() - 1]) || self.find_header(&header, span)?.is_some())
    }

    pub(super) fn enter(&mut self, id: FileId, directive: Span) {
        let lexer = Lexer::new(self.sources.text(id), self.sources.start(id));
        self.warning_pragmas.mark(lexer.position());
        self.output.files.push(id);
        self.files.push(OpenFile {
            id,
            directive,
            lexer,
            stop: Stop::LineEnd,
            conditions: Vec::new(),
            guard: GuardSearch::AtStart,
        });
    }

    pub(super) fn leave(&mut self) {
        let Some(file) = self.files.pop() else { return };
        if let Some(condition) = file.conditions.last() {
            self.malformed(condition.span, "this condition has no `#endif`");
        } else if let GuardSearch::Candidate(guard) = file.guard {
            self.guards.macros.insert(file.id, guard);
        }
        if let Some(includer) = self.files.last() {
            self.warning_pragmas.mark(includer.lexer.position());
        }
    }

    /// With its quotation marks or angle brackets.
    fn header_name(&mut self, span: Span, operands: &[Token]) -> Result<String> {
        let written = operands.first().and_then(|first| self.files.last()?.lexer.header_name_at(first.span.start));
        if let Some(written) = written {
            return Ok(written.replace("\\\n", ""));
        }
        match &self.expand_line(operands)?[..] {
            [string] if string.kind == TokenKind::String => Ok(self.spelling(*string).to_owned()),
            all @ [first, .., last] if first.kind == TokenKind::Less && last.kind == TokenKind::Greater => {
                Ok(self.spell_out(all))
            }
            _ => Err(Diagnostic::new(codes::DIRECTIVE, span, "expected a file's name, as \"name\" or <name>")),
        }
    }

    fn find_header(&mut self, header: &str, span: Span) -> Result<Option<FileId>> {
        self.find_file(&self.header_folders(header), &[header[1..header.len() - 1].to_owned()], span)
    }

    fn header_folders(&self, header: &str) -> Vec<PathBuf> {
        header_folders(header, self.files.iter().map(|file| self.sources.path(file.id)), &self.options.include_folders)
    }

    /// Finds the first of the names, in the first of the folders that has one.
    pub fn find_file(&mut self, folders: &[PathBuf], names: &[String], span: Span) -> Result<Option<FileId>> {
        let unreadable =
            |error| Diagnostic::new(FILE, span, format!("cannot read `{}`: {error}", names.join("` or `")));
        let lookup = self.loader.search(folders, names).map_err(unreadable)?;
        Ok(lookup.map(|lookup| self.accept(lookup, span)))
    }

    /// Finds the files that the command line names, each once.
    pub fn find_inputs(&mut self, paths: &[PathBuf]) -> Vec<FileId> {
        let mut files = Vec::new();
        for path in paths {
            match self.loader.open_input(path).map(|lookup| self.accept(lookup, Span::NONE)) {
                Ok(file) if files.contains(&file) => {}
                Ok(file) => files.push(file),
                Err(error) => {
                    let message = format!("cannot read `{}`: {error}", path.display());
                    self.diagnostics.push(Diagnostic::new(FILE, Span::NONE, message));
                }
            }
        }
        files
    }

    fn accept(&mut self, lookup: Lookup, span: Span) -> FileId {
        let (Lookup::Found(file) | Lookup::OtherCase(file)) = lookup;
        if let Lookup::OtherCase(_) = lookup {
            let message = format!("the file is spelled `{}`", self.sources.path(file).display());
            self.diagnostics.push(Diagnostic::new(codes::LETTER_CASE, span, message));
        }
        file
    }
}

/// `"name"` is sought beside each open file, innermost first, then under `-I`; `<name>` the other way round.
pub(super) fn header_folders(
    header: &str,
    open_files: impl DoubleEndedIterator<Item = impl AsRef<Path>>,
    include_folders: &[PathBuf],
) -> Vec<PathBuf> {
    let mut folders: Vec<_> = open_files.rev().filter_map(|file| file.as_ref().parent().map(Path::to_owned)).collect();
    let position = if header.starts_with('<') { 0 } else { folders.len() };
    folders.splice(position..position, include_folders.iter().cloned());
    folders.push(PathBuf::new());
    folders.dedup();
    folders
}

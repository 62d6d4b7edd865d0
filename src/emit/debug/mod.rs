//! Writes debug information. This file has the source files and the lines; the others have what
//! `NonSemantic.Shader.DebugInfo.100` adds.

mod scopes;
mod types;

use super::function::FunctionEmitter;
use super::{Emitter, Id};
use crate::ir::debug::ScopeId;
use crate::ir::{InlinedCall, Location};
use crate::options::{Language, SpirvVersion};
use crate::source::{FileId, Span};
use rustc_hash::FxHashMap;
use spirv::{NonsemanticShaderDebuginfo100Op as DebugOp, Op, SourceLanguage};
use std::path::Path;
use std::sync::Arc;

pub(super) const DEBUG_INSTRUCTION_SET: &str = "NonSemantic.Shader.DebugInfo.100";
const SIGNATURE: &str = concat!("shaderc-rs ", env!("CARGO_PKG_VERSION"));
/// The longest string that every consumer of SPIR-V must take.
const MOST_BYTES_IN_STRING: usize = 65_535;

/// The debug information that has been written.
#[derive(Default)]
pub(super) struct Written {
    files: FxHashMap<Arc<Path>, Id>,
    strings: FxHashMap<String, Id>,
    /// The file that was named first, which stands in where there is no place.
    main_file: Id,
    scopes: scopes::Written,
    types: types::Written,
}

/// A place in the source. The file is an `OpString`, or a `DebugSource` where there are scopes.
#[derive(Clone, Copy)]
struct Place {
    file: Id,
    line: u32,
    column: u32,
}

/// What has been said of the instructions at the end of the current block.
#[derive(Default)]
pub(super) struct Cursor {
    location: Option<Location>,
    line: Option<(Id, u32)>,
    scope: Option<(ScopeId, InlinedCall)>,
}

impl Emitter<'_> {
    /// Names the language, and the files if they are asked for.
    pub(super) fn source_files(&mut self, files: &[FileId]) {
        let debug = &self.options.debug;
        for &file in files.iter().filter(|_| debug.file) {
            self.file(self.sources.path(file), file);
        }
        if self.debug.files.is_empty() {
            self.sections.sources.push(Op::Source, &self.language());
        }
        if debug.tool && self.version >= SpirvVersion::V1_1 {
            self.sections.processes.push_with_string(Op::ModuleProcessed, &[], SIGNATURE, &[]);
        }
    }

    /// The source language and its version.
    fn language(&self) -> [u32; 2] {
        match self.options.language {
            Language::Hlsl => {
                let (major, minor) = self.options.shader_model.unwrap_or((6, 0));
                [SourceLanguage::HLSL as u32, u32::from(major) * 100 + u32::from(minor) * 10]
            }
            Language::Slang => [SourceLanguage::Slang as u32, 1],
        }
    }

    fn file(&mut self, path: Arc<Path>, file: FileId) -> Id {
        if let Some(&id) = self.debug.files.get(&path) {
            return id;
        }
        let debug = &self.options.debug;
        let name = self.debug_string(&remapped(&path.to_string_lossy(), &debug.path_remappings));
        // A zero would end the string.
        let text = if debug.source { self.sources.text(file).as_str().replace('\0', " ") } else { String::new() };
        let (mut pieces, [language, version]) = (pieces(&text), self.language());
        match if debug.rich { None } else { pieces.next() } {
            Some(first) => self.sections.sources.push_with_string(Op::Source, &[language, version, name], first, &[]),
            None => self.sections.sources.push(Op::Source, &[language, version, name]),
        }
        let id = if debug.rich {
            let operands: Vec<Id> = [name].into_iter().chain(pieces.next().map(|it| self.new_string(it))).collect();
            self.debug_declaration(DebugOp::DebugSource, &operands)
        } else {
            name
        };
        for piece in pieces {
            if debug.rich {
                let piece = self.new_string(piece);
                self.debug_declaration(DebugOp::DebugSourceContinued, &[piece]);
            } else {
                self.sections.sources.push_with_string(Op::SourceContinued, &[], piece, &[]);
            }
        }
        if self.debug.files.is_empty() {
            self.debug.main_file = id;
        }
        *self.debug.files.entry(path).or_insert(id)
    }

    /// `#line` counts only where the module does not hold the text, since a debugger shows that text.
    fn place(&mut self, span: Span) -> Option<Place> {
        let (file, range) = self.sources.file_range(span).filter(|_| !span.is_library())?;
        let text = self.sources.text(file);
        let index = text.line_index(range.start as u32);
        let column = range.start as u32 - text.line_starts()[index] + 1;
        let (path, line) = if self.options.debug.source {
            (self.sources.path(file), index as u32 + 1)
        } else {
            self.sources.presumed_line(file, index)
        };
        Some(Place { file: self.file(path, file), line, column })
    }

    fn debug_string(&mut self, text: &str) -> Id {
        if let Some(&id) = self.debug.strings.get(text) {
            return id;
        }
        let id = self.new_string(text);
        *self.debug.strings.entry(text.into()).or_insert(id)
    }
}

impl FunctionEmitter<'_, '_> {
    /// Says where the next instruction comes from, if that is asked for.
    #[inline]
    pub(super) fn locate(&mut self, location: Location) {
        if self.emitter.options.debug.line && self.cursor.location.replace(location) != Some(location) {
            self.mark_scope(location);
            self.mark_line(self.emitter.module.span(location));
        }
    }

    fn mark_line(&mut self, span: Span) {
        let Some(Place { file, line, column }) = self.emitter.place(span) else { return };
        if self.cursor.line.replace((file, line)) == Some((file, line)) {
            return;
        }
        if self.emitter.options.debug.rich {
            let [line, column] = [line, column].map(|number| self.emitter.word_constant(number));
            self.debug_instruction(DebugOp::DebugLine, &[file, line, line, column, column]);
        } else {
            self.emitter.sections.functions.push(Op::Line, &[file, line, column]);
        }
    }
}

fn remapped(path: &str, remappings: &[(String, String)]) -> String {
    let apply = |(from, to): &(String, String)| Some(Path::new(to).join(Path::new(path).strip_prefix(from).ok()?));
    remappings.iter().rev().find_map(apply).map_or_else(|| path.into(), |path| path.to_string_lossy().into())
}

/// Cuts a text into strings that are short enough, at the ends of lines where it can.
fn pieces(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let most = &text[..text.floor_char_boundary(MOST_BYTES_IN_STRING)];
        let length = most.rfind('\n').filter(|_| most.len() < text.len()).map_or(most.len(), |newline| newline + 1);
        let piece;
        (piece, text) = text.split_at(length);
        Some(piece).filter(|piece| !piece.is_empty())
    })
}

//! The C preprocessor: a file's tokens into the tokens that the parser sees.
//!
//! Tokens come from the `pending` stack while it has any, and otherwise from the current run of the innermost open
//! file. Directives are carried out between runs. A macro's replacement goes onto `pending` above an `EndOfMacro`
//! marker, and the macro is disabled until the marker comes off.

pub(crate) mod codes;
mod condition;
mod directive;
mod expand;
mod include;
mod macros;
mod pragma;
mod predefined;
mod print;
#[cfg(feature = "cli")]
mod read_ahead;

pub(crate) use print::print;
#[cfg(feature = "cli")]
pub(crate) use read_ahead::read_ahead;

use crate::diagnostics::{Diagnostic, WarningPragmas};
use crate::lex::{Lexer, RunCache, Stop, Token};
use crate::options::dialect::SyntaxRules;
use crate::options::{MatrixOrder, Options};
use crate::source::{Arena, FileId, Loader, Names, SourceMap, Span};
use include::IncludeGuards;
use macros::MacroTable;

/// An `Err` ends preprocessing. Lesser faults go straight to the list of diagnostics.
type Result<T = ()> = std::result::Result<T, Diagnostic>;

/// The tokens of one module.
#[derive(Default)]
pub(crate) struct Preprocessed {
    pub tokens: Vec<Token>,
    /// Each `#pragma pack_matrix`, with the index of the first token that it holds for.
    pub matrix_orders: Vec<(usize, Option<MatrixOrder>)>,
    /// Those that the tokens came from.
    pub files: Vec<FileId>,
    /// From `#language`.
    pub version: Option<u16>,
}

pub(crate) struct Preprocessor<'c, 'a> {
    arena: &'a Arena,
    names: &'c Names<'a>,
    sources: &'c SourceMap,
    options: &'c Options,
    rules: SyntaxRules,
    pub loader: Loader<'c>,
    pub run_cache: Option<&'c mut RunCache>,
    pub diagnostics: Vec<Diagnostic>,
    pub warning_pragmas: WarningPragmas,

    macros: MacroTable<'a>,
    guards: IncludeGuards,
    files: Vec<OpenFile>,
    run: Vec<Token>,
    next_in_run: usize,
    pending: Vec<Token>,
    /// Its end is scratch space for macro arguments and directives.
    output: Preprocessed,
    line: Vec<Token>,

    in_condition: bool,
    argument_depth: usize,
    /// Tokens that macros have made and includes have read, which are limited.
    work: usize,
    counter: u32,
}

struct OpenFile {
    id: FileId,
    /// The `#include` that opened it.
    directive: Span,
    lexer: Lexer,
    /// What comes after the current run.
    stop: Stop,
    conditions: Vec<directive::Condition>,
    guard: include::GuardSearch,
}

impl<'c, 'a> Preprocessor<'c, 'a> {
    pub fn new(
        arena: &'a Arena,
        names: &'c Names<'a>,
        sources: &'c SourceMap,
        loader: Loader<'c>,
        options: &'c Options,
        rules: SyntaxRules,
    ) -> Self {
        let mut preprocessor = Preprocessor {
            arena,
            names,
            sources,
            options,
            rules,
            loader,
            run_cache: None,
            diagnostics: Vec::new(),
            warning_pragmas: WarningPragmas::default(),
            macros: MacroTable::new(),
            guards: IncludeGuards::default(),
            files: Vec::new(),
            run: Vec::new(),
            next_in_run: 0,
            pending: Vec::new(),
            output: Preprocessed::default(),
            line: Vec::new(),
            in_condition: false,
            argument_depth: 0,
            work: 0,
            counter: 0,
        };
        preprocessor.define_initial_macros();
        preprocessor
    }

    /// Appends a file's tokens to `output`. The file starts with the initial macros alone.
    pub fn preprocess(&mut self, file: FileId, output: &mut Preprocessed) {
        self.macros.restore_initial();
        self.guards.forget_included();
        self.warning_pragmas.reset();
        std::mem::swap(&mut self.output, output);
        self.output.matrix_orders.push((self.output.tokens.len(), None));
        self.read_file(file);
        std::mem::swap(&mut self.output, output);
    }

    fn read_file(&mut self, file: FileId) {
        self.enter(file, Span::NONE);
        if let Err(fatal) = self.expand() {
            self.diagnostics.push(fatal);
            self.files.clear();
            self.pending.clear();
            self.next_in_run = self.run.len();
            (self.in_condition, self.argument_depth) = (false, 0);
        }
    }

    /// The next token of the open files, after any directives before it.
    fn next_from_files(&mut self) -> Result<Option<Token>> {
        while self.next_in_run == self.run.len() {
            let Some(file) = self.files.last_mut() else { return Ok(None) };
            match std::mem::replace(&mut file.stop, Stop::LineEnd) {
                Stop::LineEnd => {
                    self.run.clear();
                    self.next_in_run = 0;
                    file.stop = file.lexer.read_run(self.names, self.run_cache.as_deref_mut(), &mut self.run);
                    if file.conditions.is_empty() && !self.run.is_empty() {
                        file.guard = include::GuardSearch::Failed;
                    }
                }
                Stop::Directive => self.directive()?,
                Stop::End => self.leave(),
            }
        }
        self.next_in_run += 1;
        Ok(Some(self.run[self.next_in_run - 1]))
    }

    fn spelling(&self, token: Token) -> &'a str {
        token.spelling(self.names)
    }

    fn malformed(&mut self, span: Span, message: impl Into<String>) {
        self.diagnostics.push(Diagnostic::new(codes::DIRECTIVE, span, message));
    }
}

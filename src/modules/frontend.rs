//! Parsing on demand, for the phases after the user's files have been read.

use crate::diagnostics::{self, Diagnostic};
use crate::lex::{self, Token, TokenKind};
use crate::options::dialect::SyntaxRules;
use crate::source::{Arena, FileId, Names, SourceMap, SourceText, Span, Symbol};
use crate::syntax::ast::{Decl, DeclKind, Expr, Function, Stmt, StmtKind, Variable};
use crate::syntax::{BodyParser, Order, Parser, UnparsedBodies};
use std::cell::RefCell;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// What all the syntax of one compile shares, on one thread.
pub(crate) struct Frontend<'a> {
    pub arena: &'a Arena,
    pub names: &'a Names<'a>,
    pub sources: &'a SourceMap,
    pub(super) is_library_generic: fn(&str) -> bool,
    body_parser: Option<RefCell<BodyParser<'a>>>,
    fragment_parser: RefCell<Parser<'a>>,
}

impl<'a> Frontend<'a> {
    pub fn new(
        arena: &'a Arena,
        names: &'a Names<'a>,
        sources: &'a SourceMap,
        is_library_generic: fn(&str) -> bool,
    ) -> Self {
        let fragment_parser = RefCell::new(Parser::new(arena, names, SyntaxRules::SLANG, is_library_generic));
        Frontend { arena, names, sources, is_library_generic, body_parser: None, fragment_parser }
    }

    /// For a program whose tree lacks these bodies.
    pub fn with_bodies(self, bodies: Option<&'a UnparsedBodies>) -> Self {
        let body_parser = bodies.map(|bodies| RefCell::new(BodyParser::new(self.arena, self.names, bodies)));
        Frontend { body_parser, ..self }
    }

    /// A function's body, parsed now if it was passed over.
    pub fn body(&self, body: &'a Stmt<'a>) -> Result<&'a Stmt<'a>, Diagnostic> {
        let StmtKind::Unparsed(number) = body.kind else { return Ok(body) };
        let parsed = match &self.body_parser {
            Some(parser) if !body.span.is_library() => parser.borrow_mut().parse(number),
            _ => self.library_body(body.span)?,
        };
        parsed.ok_or_else(|| Diagnostic::internal(body.span, "this body does not parse on its own"))
    }

    /// Says in which order most bodies will be asked for from now on.
    pub fn expect_bodies(&self, order: Order) {
        self.body_parser.iter().for_each(|parser| parser.borrow_mut().expect(order));
    }

    /// For a function whose body two threads might check: whether one has, and found nothing to say.
    pub fn soundness(&self, function: &Decl<'a>) -> Option<&'a AtomicBool> {
        let DeclKind::Function(Function { body: Some(body), .. }) = function.kind else { return None };
        let StmtKind::Unparsed(number) = body.kind else { return None };
        Some(self.body_parser.as_ref().filter(|_| !body.span.is_library())?.borrow().soundness(number))
    }

    /// Parses the bodies that no thread has asked for, and says whether they are well formed.
    pub fn parse_remaining_bodies(&self) -> bool {
        self.body_parser.as_ref().is_none_or(|parser| parser.borrow_mut().parse_remaining())
    }

    /// Parses a line of the library's text, but for the body that starts at `body_start`.
    pub fn parse_library_line(
        &self,
        line: Range<usize>,
        body_start: Option<usize>,
    ) -> Result<&'a [Decl<'a>], Diagnostic> {
        let Some(body_start) = body_start else { return self.parse_fragment(FileId::LIBRARY, line) };
        let mut tokens = self.tokens(FileId::LIBRARY, line.start..body_start + 1);
        let end = self.sources.start(FileId::LIBRARY) + line.end as u32;
        tokens.push(Token::new(TokenKind::CloseBrace, Symbol::default(), Span { start: end - 1, end }));
        self.fragment_parser.borrow_mut().parse_head_in_isolation(&mut tokens).map_err(first)
    }

    /// Parses the whole line again, because the head says which of the body's names are values.
    fn library_body(&self, body: Span) -> Result<Option<&'a Stmt<'a>>, Diagnostic> {
        let Some((file, range)) = self.sources.file_range(body) else { return Ok(None) };
        let line_start = self.sources.text(file).as_str()[..range.start].rfind('\n').map_or(0, |newline| newline + 1);
        Ok(match self.parse_fragment(file, line_start..range.end)? {
            [Decl { kind: DeclKind::Function(Function { body, .. }), .. }] => *body,
            _ => None,
        })
    }

    /// Parses a type or a value that was given on the command line.
    pub fn parse_argument(&self, text: &str) -> Result<&'a Expr<'a>, Diagnostic> {
        let wrapped = format!("let argument =\n{text}\n;");
        let whole = 0..wrapped.len();
        let file = self.sources.add_file(Path::new("<command line>"), Arc::new(SourceText::new(wrapped)));
        match file.map(|file| self.parse_fragment(file, whole)).transpose()? {
            Some([Decl { kind: DeclKind::Variable(Variable { initializer: Some(value), .. }), .. }]) => Ok(value),
            _ => Err(Diagnostic::new(
                diagnostics::COMMAND_LINE,
                Span::NONE,
                format!("`{text}` is not a type or a value"),
            )),
        }
    }

    /// Parses Slang text that needs no preprocessing.
    fn parse_fragment(&self, file: FileId, range: Range<usize>) -> Result<&'a [Decl<'a>], Diagnostic> {
        self.fragment_parser.borrow_mut().parse_in_isolation(&mut self.tokens(file, range)).map_err(first)
    }

    fn tokens(&self, file: FileId, range: Range<usize>) -> Vec<Token> {
        let start = self.sources.start(file) + range.start as u32;
        lex::read_all(&self.sources.text(file).as_str()[range], start, self.names)
    }
}

fn first(mut errors: Vec<Diagnostic>) -> Diagnostic {
    errors.swap_remove(0)
}

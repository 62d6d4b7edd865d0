//! Parsing on demand, for the phases after the user's files have been read.

use crate::diagnostics::{self, Diagnostic};
use crate::lex::Lexer;
use crate::options::dialect::SyntaxRules;
use crate::source::{FileId, Names, SourceMap, SourceText, Span};
use crate::syntax::ast::{Decl, DeclKind, Expr, Stmt, StmtKind, Variable};
use crate::syntax::{Bodies, Parser};
use bumpalo::Bump;
use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

/// What all the syntax of one compile shares.
pub(crate) struct Frontend<'a> {
    pub arena: &'a Bump,
    pub names: &'a Names<'a>,
    pub sources: &'a SourceMap,
    pub(super) is_library_generic: fn(&str) -> bool,
    pub bodies: Bodies<'a>,
    fragment_parser: RefCell<Parser<'a>>,
}

impl<'a> Frontend<'a> {
    pub fn new(
        arena: &'a Bump,
        names: &'a Names<'a>,
        sources: &'a SourceMap,
        is_library_generic: fn(&str) -> bool,
    ) -> Self {
        let fragment_parser = RefCell::new(Parser::new(arena, names, SyntaxRules::SLANG, is_library_generic));
        Frontend { arena, names, sources, is_library_generic, bodies: Bodies::default(), fragment_parser }
    }

    /// A function's body, waited for if another thread parses it. It stays `Unparsed` if that fails.
    pub fn body(&self, body: &'a Stmt<'a>) -> &'a Stmt<'a> {
        if let StmtKind::Unparsed(number) = body.kind { self.bodies.get(number).unwrap_or(body) } else { body }
    }

    /// Parses Slang text that needs no preprocessing.
    pub fn parse_library_fragment(&self, text: &'static str) -> Result<&'a [Decl<'a>], Diagnostic> {
        self.parse_fragment(self.sources.add_library_text(text))
    }

    /// Parses a type or a value that was given on the command line.
    pub fn parse_argument(&self, text: &str) -> Result<&'a Expr<'a>, Diagnostic> {
        let wrapped = Arc::new(SourceText::new(format!("let argument =\n{text}\n;")));
        let file = self.sources.add_file(Path::new("<command line>"), wrapped);
        match file.map(|file| self.parse_fragment(file)).transpose()? {
            Some([Decl { kind: DeclKind::Variable(Variable { initializer: Some(value), .. }), .. }]) => Ok(value),
            _ => Err(Diagnostic::new(
                diagnostics::COMMAND_LINE,
                Span::NONE,
                format!("`{text}` is not a type or a value"),
            )),
        }
    }

    fn parse_fragment(&self, file: FileId) -> Result<&'a [Decl<'a>], Diagnostic> {
        let text = self.sources.text(file);
        let mut tokens = Vec::with_capacity(text.as_str().len() / 2);
        Lexer::new(text, self.sources.start(file)).read_all(self.names, &mut tokens);
        self.fragment_parser.borrow_mut().parse_in_isolation(&mut tokens).map_err(|mut errors| errors.swap_remove(0))
    }
}

//! Turns syntax into a typed tree: names, overloads, conversions, constants, templates and conformances.
//!
//! Checking is no phase that ends. It is a set of memoised queries about declarations (a signature, a body, a
//! type's fields), each of which runs in the [`Context`] of its declaration and reports a cycle as an error. The
//! library's declarations come into being only when a look-up finds them.
//!
//! A body is checked once, perhaps in terms of generic parameters. `instance/` then copies it for each set of
//! arguments that an entry point reaches, so later phases meet concrete types only.

pub mod codes;
mod context;
mod conversion;
mod declaration;
mod expression;
mod generic;
mod instance;
mod name;
mod node;
mod overload;
mod rules;
mod statement;
pub mod tree;
pub mod walk;

pub use instance::EntryPoint;
pub use tree::*;

use crate::diagnostics::{Code, Diagnostic};
use crate::modules::{Frontend, Program};
use crate::options::{Options, dialect::CheckRules};
use crate::source::{Arena, Name, Names, Span};
use crate::types::{Decl, ModuleId, Ty, Types};
use context::{Context, Locals};
use declaration::Declarations;
use generic::Relations;
use instance::Instances;
use overload::Choices;

pub struct Checker<'a> {
    pub types: Types<'a>,
    pub diagnostics: Vec<Diagnostic>,
    arena: &'a Arena,
    names: &'a Names<'a>,
    program: &'a Program<'a>,
    frontend: &'a Frontend<'a>,
    options: &'a Options,
    /// The name `this`, under which a method binds its receiver.
    this: Name<'a>,
    declarations: Declarations<'a>,
    relations: Relations<'a>,
    choices: Choices<'a>,
    instances: Instances<'a>,
    context: Context<'a>,
    locals: Locals<'a>,
}

impl<'a> Checker<'a> {
    pub fn new(frontend: &'a Frontend<'a>, program: &'a Program<'a>, options: &'a Options) -> Self {
        let (arena, names) = (frontend.arena, frontend.names);
        let declarations = Declarations::new(arena, names, program, options);
        let context = Context::new(declarations.root, &CheckRules::LIBRARY, ModuleId::LIBRARY, 0);
        let mut checker = Checker {
            types: Types::new(arena),
            diagnostics: Vec::new(),
            arena,
            names,
            program,
            frontend,
            options,
            this: names.intern("this"),
            declarations,
            relations: Relations::default(),
            choices: Choices::default(),
            instances: Instances::default(),
            context,
            locals: Locals::default(),
        };
        checker.declare_program();
        checker
    }

    fn alloc<T>(&self, value: T) -> &'a T {
        self.arena.alloc(value)
    }

    fn slice<T: Copy>(&self, values: &[T]) -> &'a [T] {
        self.arena.alloc_slice_copy(values)
    }

    fn rules(&self) -> &'a CheckRules {
        self.context.rules
    }

    /// The version of Slang that the code at hand is written in.
    fn language_version(&self) -> u16 {
        self.program.modules.get(self.context.module.0 as usize).map_or(0, |module| module.version)
    }

    #[cold]
    #[inline(never)]
    fn report(&mut self, diagnostic: Diagnostic) {
        self.context.has_failed |= diagnostic.is_error();
        // An HLSL template is entered before it has arguments only to match patterns; its instances report its faults.
        if !self.context.is_quiet && !self.context.decl.ancestors().any(|scope| self.is_template(scope)) {
            let diagnostic = self.with_instantiation_trail(diagnostic);
            self.diagnostics.push(diagnostic);
        }
    }

    #[cold]
    #[inline(never)]
    fn error(&mut self, code: Code, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::new(code, span, message));
    }

    /// Reports an error, and gives the expression that stands for it.
    #[cold]
    #[inline(never)]
    fn bad_expr(&mut self, code: Code, span: Span, message: impl Into<String>) -> &'a Expr<'a> {
        self.error(code, span, message);
        self.error_expr(span)
    }

    /// Reports an error, and gives the type that stands for it.
    #[cold]
    #[inline(never)]
    fn bad_type(&mut self, code: Code, span: Span, message: impl Into<String>) -> Ty<'a> {
        self.error(code, span, message);
        self.types.error()
    }

    fn unsupported(&mut self, span: Span, what: impl std::fmt::Display) -> &'a Expr<'a> {
        self.report(Diagnostic::unsupported(span, what));
        self.error_expr(span)
    }

    /// Points at a declaration, unless it is the library's, whose text users never see.
    fn label_declaration(diagnostic: Diagnostic, decl: &Decl<'a>, text: impl Into<String>) -> Diagnostic {
        if decl.is_library() || decl.span() == Span::NONE { diagnostic } else { diagnostic.label(decl.span(), text) }
    }

    fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

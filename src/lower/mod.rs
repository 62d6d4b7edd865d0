//! Turns the typed tree into IR: only what an entry point or an export reaches.
//!
//! A user's function becomes one IR function for each way in which its arguments are passed, so pointers have their
//! storage class and layout from the start. The library's functions are lowered in place, at each call.

mod arithmetic;
mod assembly;
mod call;
pub mod codes;
mod debug;
mod entry;
mod expression;
mod function;
mod global;
mod inline_spirv;
mod intrinsics;
mod place;
mod resources;
mod statement;
mod types;

use crate::check::Checker;
use crate::diagnostics::{Code, Diagnostic};
use crate::interface::Interface;
use crate::ir::{Builder, FunctionId, Module, Type};
use crate::options::Options;
use crate::options::dialect::LoweringRules;
use crate::source::Span;
use crate::types::{DeclRef, Ty};
use function::{Frame, Instance};
use place::Place;
use rustc_hash::FxHashMap;
use std::rc::Rc;

type Result<T> = std::result::Result<T, Diagnostic>;

pub fn lower<'a>(
    checker: &mut Checker<'a>,
    interface: &Interface<'a>,
    options: &Options,
    rules: LoweringRules,
) -> Result<Module> {
    let mut lowerer = Lowerer {
        checker,
        interface,
        options,
        rules,
        builder: Builder::default(),
        types: FxHashMap::default(),
        globals: FxHashMap::default(),
        instances: FxHashMap::default(),
        changed_locals: FxHashMap::default(),
        callers: Vec::new(),
        frame: Frame::default(),
        resources: resources::State::new(options.matrix_order),
    };
    lowerer.entry_points()?;
    lowerer.exports()?;
    lowerer.builder.has_variable_buffers = rules.chooses_buffers;
    Ok(lowerer.builder.module)
}

struct Lowerer<'a, 'l> {
    checker: &'l mut Checker<'a>,
    interface: &'l Interface<'a>,
    options: &'l Options,
    rules: LoweringRules,
    builder: Builder,
    types: FxHashMap<Ty<'a>, Type>,
    /// Static, constant and groupshared variables.
    globals: FxHashMap<DeclRef<'a>, Place<'a>>,
    instances: FxHashMap<Instance<'a>, FunctionId>,
    /// For each function, which of its locals need a variable.
    changed_locals: FxHashMap<DeclRef<'a>, Rc<[bool]>>,
    /// The functions being lowered, outermost first.
    callers: Vec<DeclRef<'a>>,
    frame: Frame<'a>,
    resources: resources::State<'a>,
}

impl Lowerer<'_, '_> {
    /// Locates the instructions that follow. The library's code stays at the user's call.
    fn locate(&mut self, span: Span) {
        if !span.is_library() && span != Span::NONE {
            self.builder.set_span(span);
        }
    }

    /// The place in the user's code that is being lowered.
    fn span(&self) -> Span {
        self.builder.span(self.builder.location())
    }

    fn error(&self, code: Code, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(code, self.span(), message)
    }

    fn unsupported(&self, what: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::unsupported(self.span(), what)
    }

    fn internal(&self, what: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::internal(self.span(), what)
    }
}

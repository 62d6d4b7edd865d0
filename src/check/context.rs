//! Where checking stands: the declaration at hand, the state of its body, and the local names in scope.

use super::generic::Constraint;
use super::tree::{Expr, Label, Local, LocalId, Stmt};
use super::{Checker, codes};
use crate::diagnostics::{self, Diagnostic};
use crate::options::dialect::CheckRules;
use crate::source::{Name, Span};
use crate::syntax::ast;
use crate::types::{Decl, DeclKind, ModuleId, Ty};

/// How deeply expressions, statements and the queries that they start may nest.
const MAX_DEPTH: u32 = 10_000;

pub(super) struct Context<'a> {
    /// Names are looked up from here outwards.
    pub decl: &'a Decl<'a>,
    pub module: ModuleId,
    pub rules: &'a CheckRules,
    /// Trying something out: errors are noted in `has_failed` and not reported.
    pub is_quiet: bool,
    pub has_failed: bool,
    pub folded_calls: u32,
    /// Choosing an implicit constructor, whose argument may not need another.
    pub is_converting: bool,
    /// Code that the checker makes up is exempt from access control.
    pub sees_private: bool,
    /// Constraints that hold here beyond the declared ones, as under `if (T is IFoo)`.
    pub narrowings: Vec<Constraint<'a>>,
    /// Bindings below this belong to another function, whose checking waits for this one.
    pub floor: usize,
    pub body: BodyState<'a>,
}

#[derive(Default)]
pub(super) struct BodyState<'a> {
    pub locals: Vec<Local<'a>>,
    /// The initial values of `const` locals, for folding.
    pub constants: Vec<(LocalId, &'a Expr<'a>)>,
    /// The local whose initialiser is being checked, and whether that names it.
    pub declaring: Option<(LocalId, bool)>,
    pub label_count: u32,
    /// Absent while a lambda's first `return` is still to decide it.
    pub result: Option<Ty<'a>>,
    /// A lambda that does not name its result, so that each `return` must agree with the first.
    pub infers_result: bool,
    /// The type that this function throws.
    pub error: Option<Ty<'a>>,
    /// What a constructor returns.
    pub constructed: Option<&'a Expr<'a>>,
    pub returns_place: bool,
    pub targets: Vec<JumpTarget<'a>>,
    pub deferred: Vec<Stmt<'a>>,
    /// The call at hand stands under `try`.
    pub is_trying: bool,
    pub captures: Option<Captures<'a>>,
}

/// The locals of the enclosing function that a lambda uses. They become the fields of its receiver.
pub(super) struct Captures<'a> {
    /// The first binding that is the lambda's own.
    pub floor: usize,
    pub receiver: &'a Expr<'a>,
    pub values: Vec<(Name<'a>, Ty<'a>)>,
}

#[derive(Clone, Copy)]
pub(super) struct JumpTarget<'a> {
    pub kind: TargetKind<'a>,
    pub label: Label,
    /// How many deferred statements were waiting when it began.
    pub deferred: usize,
}

#[derive(Clone, Copy)]
pub(super) enum TargetKind<'a> {
    Loop,
    Switch,
    Named(Name<'a>),
    /// A `catch`, with the variable that receives the error unless it takes any.
    Handler(Option<&'a Expr<'a>>),
    /// The body of a `defer`, which no jump may leave.
    Deferred,
}

/// The local names of all functions being checked. Each name leads to its innermost binding at once.
#[derive(Default)]
pub(super) struct Locals<'a> {
    bindings: Vec<Binding<'a>>,
    /// By name: one more than the position of its innermost binding.
    innermost: Vec<u32>,
    /// The first binding of the innermost block.
    block_start: usize,
    depth: u32,
    /// A local type that is being resolved, which sees the locals from this floor up.
    pub lent_floor: Option<(&'a Decl<'a>, usize)>,
}

#[derive(Clone, Copy)]
struct Binding<'a> {
    ident: ast::Ident<'a>,
    meaning: Meaning<'a>,
    shadowed: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Meaning<'a> {
    Value(&'a Expr<'a>),
    /// A local type or a static variable.
    Declaration(&'a Decl<'a>),
}

impl<'a> Context<'a> {
    pub fn new(decl: &'a Decl<'a>, rules: &'a CheckRules, module: ModuleId, floor: usize) -> Self {
        Context {
            decl,
            module,
            rules,
            is_quiet: false,
            has_failed: false,
            folded_calls: 0,
            is_converting: false,
            sees_private: false,
            narrowings: Vec::new(),
            floor,
            body: BodyState::default(),
        }
    }
}

impl<'a> Locals<'a> {
    pub fn len(&self) -> usize {
        self.bindings.len()
    }

    /// The innermost binding of a name at or above `floor`, with its position.
    pub fn find(&self, name: Name<'a>, floor: usize) -> Option<(usize, Meaning<'a>)> {
        let position = (*self.innermost.get(name.index())? as usize).checked_sub(1)?;
        (position >= floor).then(|| (position, self.bindings[position].meaning))
    }

    pub fn names(&self, floor: usize) -> impl Iterator<Item = &'a str> {
        self.bindings[floor..].iter().map(|binding| binding.ident.name.as_str())
    }

    fn push(&mut self, ident: ast::Ident<'a>, meaning: Meaning<'a>) {
        let index = ident.name.index();
        if index >= self.innermost.len() {
            self.innermost.resize((index + 1).next_power_of_two(), 0);
        }
        self.bindings.push(Binding { ident, meaning, shadowed: self.innermost[index] });
        self.innermost[index] = self.bindings.len() as u32;
    }

    fn truncate(&mut self, length: usize) {
        for binding in self.bindings.drain(length..).rev() {
            self.innermost[binding.ident.name.index()] = binding.shadowed;
        }
    }
}

impl<'a> Checker<'a> {
    /// Runs `work` as if standing in `decl`, with no locals in sight.
    pub(super) fn within<T>(&mut self, decl: &'a Decl<'a>, work: impl FnOnce(&mut Self) -> T) -> T {
        self.within_module(decl, decl.module, work)
    }

    pub(super) fn within_module<T>(
        &mut self,
        decl: &'a Decl<'a>,
        module: ModuleId,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.enter(decl, module);
        let result = self.scoped(work);
        self.leave(outer);
        result
    }

    /// Gives the context that it replaces. Like `leave`, it is too large to be copied into every query.
    #[inline(never)]
    fn enter(&mut self, decl: &'a Decl<'a>, module: ModuleId) -> Context<'a> {
        let is_inside = |&(local, _): &(&'a Decl<'a>, usize)| {
            decl.ancestors().take_while(|scope| scope.kind != DeclKind::Function).any(|scope| scope == local)
        };
        let floor = self.locals.lent_floor.filter(is_inside).map_or(self.locals.len(), |(_, floor)| floor);
        std::mem::replace(&mut self.context, Context::new(decl, self.declarations.rules(module), module, floor))
    }

    #[inline(never)]
    fn leave(&mut self, outer: Context<'a>) {
        self.context = outer;
    }

    /// Runs `work` in a block, whose names end with it.
    pub(super) fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.locals.len();
        let outer_start = std::mem::replace(&mut self.locals.block_start, start);
        let result = work(self);
        self.locals.truncate(start);
        self.locals.block_start = outer_start;
        result
    }

    /// Tries `work` without reporting anything, and gives its result unless it failed.
    pub(super) fn quietly<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let outer = (self.context.is_quiet, self.context.has_failed);
        (self.context.is_quiet, self.context.has_failed) = (true, false);
        let result = work(self);
        let has_failed = self.context.has_failed;
        (self.context.is_quiet, self.context.has_failed) = outer;
        (!has_failed).then_some(result)
    }

    /// Runs `work` one level deeper, or reports that the source nests too deeply.
    #[inline]
    pub(super) fn nested<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.locals.depth >= MAX_DEPTH {
            self.error(diagnostics::LIMIT, span, format!("this nests more than {MAX_DEPTH} levels deep"));
            return None;
        }
        self.locals.depth += 1;
        let result = work(self);
        self.locals.depth -= 1;
        Some(result)
    }

    /// Binds a name that must be new to the innermost block.
    pub(super) fn bind(&mut self, ident: ast::Ident<'a>, meaning: Meaning<'a>) {
        if let Some((position, _)) = self.locals.find(ident.name, self.locals.block_start)
            && !ident.name.as_str().is_empty()
        {
            let message = format!("`{}` is already declared in this scope", ident.name);
            let first = self.locals.bindings[position].ident.span;
            self.report(Diagnostic::new(codes::REDECLARED, ident.span, message).label(first, "first declared here"));
        }
        self.rebind(ident, meaning);
    }

    pub(super) fn rebind(&mut self, ident: ast::Ident<'a>, meaning: Meaning<'a>) {
        self.locals.push(ident, meaning);
    }

    /// Makes the names bound so far in this block shadowable by later ones, without ending them.
    pub(super) fn allow_redeclaration(&mut self) {
        self.locals.block_start = self.locals.len();
    }

    pub(super) fn new_local(&mut self, ty: Ty<'a>, syntax: Option<&'a ast::Decl<'a>>) -> LocalId {
        self.context.body.locals.push(Local { ty, syntax });
        LocalId(self.context.body.locals.len() as u32 - 1)
    }

    pub(super) fn new_label(&mut self) -> Label {
        self.context.body.label_count += 1;
        Label(self.context.body.label_count - 1)
    }
}

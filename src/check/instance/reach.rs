//! Finds everything that the entry points use, making its instances on the way.

use super::Use;
use crate::check::tree::{ExprKind, Function, Storage};
use crate::check::{Checker, codes};
use crate::diagnostics::{self, Diagnostic};
use crate::source::Span;
use crate::types::{Decl, DeclKind, DeclRef, Ty};
use rustc_hash::{FxHashMap, FxHashSet};

/// How deeply generic arguments may nest, which ends a generic that instantiates ever larger versions of itself.
const MAX_ARGUMENT_DEPTH: usize = 128;
/// How many functions one module may use.
const MAX_INSTANCES: usize = 1 << 18;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    /// The walk is inside it.
    Open,
    Done,
}

/// One instance on the walk's path.
struct Frame<'a> {
    reference: DeclRef<'a>,
    rest: &'a [Use<'a>],
    user_span: Span,
}

impl<'a> Checker<'a> {
    pub fn reached_functions(&self) -> &[&'a Function<'a>] {
        &self.instances.reached_functions
    }

    /// In the order in which their initialisers run.
    pub fn reached_globals(&self) -> Vec<DeclRef<'a>> {
        self.instances.reached_globals.clone()
    }

    /// A switch on an interface's types can reach more of them, so those functions are made again until no type is
    /// added, and once more when the layouts are known.
    pub(super) fn reach(&mut self, roots: &[DeclRef<'a>]) {
        let mut uses: Vec<_> =
            roots.iter().map(|&target| Use { target, is_call: true, span: target.decl.span() }).collect();
        uses.extend(self.effectful_statics());
        let uses = self.slice(&uses);
        let mut cycles = Vec::new();
        loop {
            self.instances.dynamic.has_grown = false;
            let dispatchers = self.walk(uses, &mut cycles);
            if dispatchers.is_empty() || self.instances.dynamic.is_sealed || self.has_errors() {
                break;
            }
            if !self.instances.dynamic.has_grown && !self.seal_dynamic_types() {
                return;
            }
            for dispatcher in dispatchers {
                self.instances.made.remove(&dispatcher);
            }
        }
        self.seal_dynamic_types();
        cycles.into_iter().for_each(|(function, call)| self.report_recursion(function, call));
        // When something was declared on demand depends on what else has been checked.
        let on_demand = self.declarations.last_written_order + 1;
        self.instances.reached_globals.sort_by_key(|global| global.decl.order.min(on_demand));
    }

    /// A function and all that it calls, however indirectly, each with the place of one call.
    pub(in crate::check) fn calls_from(&mut self, root: DeclRef<'a>) -> Vec<(&'a Decl<'a>, Span)> {
        let (mut waiting, mut seen) = (vec![(root, root.decl.span())], FxHashSet::default());
        let mut calls = Vec::new();
        while let Some((function, span)) = waiting.pop() {
            calls.push((function.decl, span));
            let uses = self.instance(function).uses.iter().filter(|next| seen.insert(next.target));
            waiting.extend(uses.map(|next| (next.target, if next.span.is_library() { span } else { next.span })));
        }
        calls
    }

    /// Statics whose initialisers call the user's functions, which may do something even if nothing reads them.
    fn effectful_statics(&mut self) -> Vec<Use<'a>> {
        let mut statics = self.declarations.globals.clone();
        statics.retain(|&decl| {
            let is_static =
                decl.kind == DeclKind::Variable && !self.is_template(decl) && self.storage(decl) == Storage::Static;
            let mut acts = false;
            if let Some(initializer) = is_static.then(|| self.declared_initializer(decl)).flatten() {
                initializer.for_each_expr(&mut |part| {
                    acts |= matches!(part.kind, ExprKind::Assign(..))
                        || matches!(part.kind, ExprKind::Call(&callee, _) if !callee.decl.is_library())
                });
            }
            acts
        });
        statics
            .into_iter()
            .map(|decl| Use { target: DeclRef::plain(decl), is_call: false, span: decl.span() })
            .collect()
    }

    /// Visits each instance and all that it uses, and gives those that depend on the types of an interface.
    fn walk(&mut self, roots: &'a [Use<'a>], cycles: &mut Vec<(DeclRef<'a>, Span)>) -> Vec<DeclRef<'a>> {
        cycles.clear();
        self.instances.reached_functions.clear();
        self.instances.reached_globals.clear();
        let mut dispatchers = Vec::new();
        let mut marks = FxHashMap::default();
        let mut path =
            vec![Frame { reference: DeclRef::plain(self.declarations.root), rest: roots, user_span: Span::NONE }];
        while let Some(frame) = path.last_mut() {
            let Some((&next, rest)) = frame.rest.split_first() else {
                marks.insert(frame.reference, Mark::Done);
                path.pop();
                continue;
            };
            frame.rest = rest;
            let user_span = if next.span.is_library() || next.span == Span::NONE { frame.user_span } else { next.span };
            match marks.get(&next.target) {
                Some(Mark::Open) if next.is_call => cycles.push((next.target, user_span)),
                Some(_) => {}
                None if marks.len() >= MAX_INSTANCES
                    || next.target.arguments.iter().any(|&argument| nests_beyond(argument, MAX_ARGUMENT_DEPTH)) =>
                {
                    self.error(
                        diagnostics::LIMIT,
                        user_span,
                        format!("`{}` is instantiated without end", next.target.decl.name),
                    );
                    break;
                }
                None => {
                    marks.insert(next.target, Mark::Open);
                    self.instances.user_span = user_span;
                    let instance = self.instance(next.target);
                    self.instances.reached_functions.extend(instance.function);
                    self.instances.reached_globals.extend((!next.is_call).then_some(next.target));
                    if matches!(next.target.decl.kind, DeclKind::Synthetic(_)) || self.opening(next.target).is_some() {
                        dispatchers.push(next.target);
                    }
                    path.push(Frame { reference: next.target, rest: instance.uses, user_span });
                }
            }
        }
        dispatchers
    }

    fn report_recursion(&mut self, function: DeclRef<'a>, call: Span) {
        let message = format!("`{}` calls itself, and a shader cannot recurse", function.decl.name);
        let place =
            if function.decl.is_library() || function.decl.span() == Span::NONE { call } else { function.decl.span() };
        self.report(Diagnostic::new(codes::RECURSION, place, message).label(call, "called again here"));
    }
}

fn nests_beyond(ty: Ty<'_>, depth: usize) -> bool {
    let mut is_beyond = depth == 0;
    ty.kind().for_each_part(|part| is_beyond = is_beyond || nests_beyond(part, depth - 1));
    is_beyond
}

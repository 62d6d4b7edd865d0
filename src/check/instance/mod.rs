//! Concrete functions: an instance for each set of generic arguments that an entry point reaches.

mod bytes;
mod copy;
mod dispatch;
mod dynamic;
mod entry;
mod known;
mod pending;
mod reach;
mod row;

pub use entry::EntryPoint;

use super::declaration::has_body;
use super::tree::{Body, Expr, ExprKind, Function, Signature, Stmt, Storage};
use super::{Checker, codes};
use crate::diagnostics::Diagnostic;
use crate::source::Span;
use crate::types::{Decl, DeclKind, DeclRef, ModuleId};
use dynamic::DynamicTypes;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct Instances<'a> {
    made: FxHashMap<DeclRef<'a>, Instance<'a>>,
    pub dynamic: DynamicTypes<'a>,
    /// The place in the user's code that led to the instance being made. Faults in the library are reported there.
    user_span: Span,
    reached_functions: Vec<&'a Function<'a>>,
    reached_globals: Vec<DeclRef<'a>>,
}

#[derive(Clone, Copy)]
struct Instance<'a> {
    /// Absent for a variable without an initialiser, and while it is being made.
    function: Option<&'a Function<'a>>,
    uses: &'a [Use<'a>],
}

#[derive(Clone, Copy)]
struct Use<'a> {
    target: DeclRef<'a>,
    /// A call, as opposed to a global variable.
    is_call: bool,
    span: Span,
}

impl<'a> Checker<'a> {
    /// The concrete body of a function. One that cannot be made has been reported, and is empty.
    pub fn function(&mut self, function: DeclRef<'a>) -> &'a Function<'a> {
        self.instance(function).function.unwrap_or_else(|| self.synthesize(function, |_, _| Vec::new()))
    }

    /// The initialiser of a global variable, as a function that returns the value.
    pub fn initializer(&mut self, variable: DeclRef<'a>) -> Option<&'a Function<'a>> {
        self.instance(variable).function
    }

    fn instance(&mut self, reference: DeclRef<'a>) -> Instance<'a> {
        if let Some(&known) = self.instances.made.get(&reference) {
            return known;
        }
        self.instances.made.insert(reference, Instance { function: None, uses: &[] });
        let outer = self.relations.pack_position.take();
        let function = self.nested(self.instances.user_span, |checker| checker.make_instance(reference)).flatten();
        self.relations.pack_position = outer;
        let instance = Instance { function, uses: function.map_or(&[], |function| self.uses_of(function)) };
        self.instances.made.insert(reference, instance);
        instance
    }

    fn uses_of(&self, function: &Function<'a>) -> &'a [Use<'a>] {
        let mut uses = Vec::new();
        function.for_each_expr(&mut |&Expr { kind, span, .. }| match kind {
            ExprKind::Global(target) => uses.push(Use { target, is_call: false, span }),
            ExprKind::Call(&target, _) => uses.push(Use { target, is_call: true, span }),
            ExprKind::Accessor(accessor) => {
                uses.extend([accessor.get, accessor.set, accessor.reference].into_iter().flatten().map(|target| Use {
                    target,
                    is_call: true,
                    span,
                }))
            }
            _ => {}
        });
        self.slice(&uses)
    }

    fn make_instance(&mut self, reference: DeclRef<'a>) -> Option<&'a Function<'a>> {
        if let Some(made) = self.made_up_body(reference) {
            return Some(self.instantiate(made, reference, &[]));
        }
        let decl = reference.decl;
        let declared = match decl.kind {
            DeclKind::Buffer => return None,
            DeclKind::Variable => self.declared_initializer(decl),
            _ => {
                let definition = self.function_definition(decl);
                self.declared_body(definition)
            }
        };
        if declared.is_none() && (decl.kind != DeclKind::Variable || self.needs_value(decl)) {
            self.report_undefined(reference);
        }
        let function = self.instantiate(declared?, reference, reference.arguments);
        if let (Body::Statements(statements), false) = (function.body, decl.is_library()) {
            let Signature { parameters, result, .. } = *function.signature;
            if self.declarations.rules(decl.module).checks_when_used {
                self.within(decl, |checker| checker.check_returns(statements, parameters.len(), result, decl.span()));
            }
            self.check_reads(function);
        }
        Some(function)
    }

    /// A body that depends on what the arguments are, in terms of concrete types.
    fn made_up_body(&mut self, reference: DeclRef<'a>) -> Option<&'a Function<'a>> {
        let decl = reference.decl;
        if let DeclKind::Synthetic(synthetic) = decl.kind {
            return Some(self.synthesize(reference, |checker, parameters| {
                checker.synthetic_body(synthetic, reference.arguments, parameters)
            }));
        }
        if let Some(opening) = self.opening(reference) {
            return Some(
                self.synthesize(reference, |checker, parameters| checker.dispatch(reference, opening, parameters)),
            );
        }
        if Self::requiring_interface(decl).is_some() {
            return self.witness(reference, self.declarations.root);
        }
        self.row_body(reference)
    }

    fn synthesize(
        &mut self,
        reference: DeclRef<'a>,
        body: impl FnOnce(&mut Self, &[&'a Expr<'a>]) -> Vec<Stmt<'a>>,
    ) -> &'a Function<'a> {
        let signature = self.signature(reference);
        self.within_module(self.declarations.root, ModuleId::LIBRARY, |checker| {
            let parameters = checker.begin_body(signature);
            checker.context.body.result = Some(signature.result);
            let parameters: Vec<_> =
                parameters.iter().map(|parameter| checker.moved_to(parameter, checker.instances.user_span)).collect();
            let statements = body(checker, &parameters);
            checker.finish_function(reference, signature, Body::Statements(checker.slice(&statements)))
        })
    }

    fn needs_value(&self, variable: &Decl<'a>) -> bool {
        variable.modifiers().has("extern") && self.storage(variable) == Storage::Constant
    }

    fn report_undefined(&mut self, reference: DeclRef<'a>) {
        let decl = reference.decl;
        let message = match Self::requiring_interface(decl) {
            Some(interface) => format!(
                "`{}` has nothing that serves as `{}.{}`",
                reference.arguments[self.this_position(interface)],
                interface.name,
                decl.name
            ),
            None if decl.attribute("__target_intrinsic").is_some() => {
                format!("`{}` is a `__target_intrinsic`, which is for other targets; use `spirv_asm`", decl.name)
            }
            None if has_body(decl) => return,
            None => format!("`{}` is declared, but never defined", decl.name),
        };
        let diagnostic = Diagnostic::new(codes::UNDEFINED, self.instances.user_span, message);
        self.diagnostics.push(Self::label_declaration(diagnostic, decl, "declared here"));
    }

    /// Where to report a fault of an instance.
    fn blamed(&self, span: Span) -> Span {
        if span.is_library() || span == Span::NONE { self.instances.user_span } else { span }
    }
}

//! Lambdas, and functions as values. Each is a struct of what it captures, with an `operator()`.

use crate::check::context::{Captures, Meaning};
use crate::check::declaration::{Query, blank_syntax};
use crate::check::name::{Item, Overloads};
use crate::check::node::Exprs;
use crate::check::tree::{Body, Direction, Expr, Parameter, Signature, Stmt};
use crate::check::{Checker, codes};
use crate::source::{Name, Span};
use crate::syntax::ast;
use crate::types::{DeclKind, DeclRef, Ty, TyKind};

impl<'a> Checker<'a> {
    pub(super) fn lambda(&mut self, syntax: &'a ast::Function<'a>, span: Span) -> &'a Expr<'a> {
        let Some(body) = syntax.body else { return self.error_expr(span) };
        let parameters: Vec<_> = syntax.parameters.iter().map(|parameter| self.parameter(parameter)).collect();
        let result = syntax.result.map(|result| self.type_of(result));
        self.closure(syntax, &parameters, result, span, |checker, locals| {
            for (parameter, &local) in syntax.parameters.iter().zip(locals) {
                checker.bind(parameter.name, Meaning::Value(local));
            }
            checker.function_block(&[], body)
        })
    }

    /// A function's name, used as a value.
    pub(in crate::check) fn function_value(&mut self, overloads: &Overloads<'a>, span: Span) -> &'a Expr<'a> {
        let function = match (overloads.candidates, overloads.generic_arguments) {
            ([only], Some(arguments)) => self.applied_reference(only.reference, arguments, span),
            ([only], None) if self.memo(only.reference.decl).parameters.is_empty() => Some(only.reference),
            _ => None,
        };
        let Some((function, ast::DeclKind::Function(syntax))) = function
            .map(|function| (function, function.decl.syntax.kind))
            .filter(|(function, _)| !self.signature(*function).has_this)
        else {
            return self.bad_expr(
                codes::WRONG_KIND,
                span,
                format!("expected a value, found the function `{}`", overloads.name.name),
            );
        };
        let signature = self.signature(function);
        self.closure(syntax, signature.parameters, Some(signature.result), span, |checker, locals| {
            let call = checker.finish_call(function, None, locals, span);
            let statement = checker.return_statement(Some(call), span);
            checker.slice(&[statement])
        })
    }

    fn closure(
        &mut self,
        syntax: &'a ast::Function<'a>,
        written: &[Parameter<'a>],
        result: Option<Ty<'a>>,
        span: Span,
        check_body: impl FnOnce(&mut Self, &[&'a Expr<'a>]) -> &'a [Stmt<'a>],
    ) -> &'a Expr<'a> {
        let record = self.synthetic_decl(DeclKind::Struct, "lambda", self.context.decl, span);
        let ty = self.types.intern(TyKind::Struct(self.identity(record)));
        let name = ast::Ident { name: self.names.intern("operator()"), span };
        let method = self.bare_decl(
            DeclKind::Function,
            self.alloc(blank_syntax(name, ast::DeclKind::Function(syntax))),
            record,
            record.module,
        );
        self.file(record, method);
        let this = Parameter { name: self.this, ty, direction: Direction::ConstRef, syntax: None };
        let parameters = self.slice(&[&[this], written].concat());

        let outer = std::mem::take(&mut self.context.body);
        let mut signature = Signature { parameters, has_this: true, ..Signature::returning(self.types.void()) };
        let locals = self.begin_body(&signature);
        (self.context.body.result, self.context.body.infers_result) = (result, result.is_none());
        self.context.body.captures =
            Some(Captures { floor: self.locals.len(), receiver: self.read_only(locals[0]), values: Vec::new() });
        let statements = self.scoped(|checker| check_body(checker, &locals[1..]));
        signature.result = self.context.body.result.unwrap_or(signature.result);
        let function = self.finish_function(self.identity(method), self.alloc(signature), Body::Statements(statements));
        let captured =
            std::mem::replace(&mut self.context.body, outer).captures.map_or(Vec::new(), |captures| captures.values);

        let fields: Vec<_> = captured.iter().map(|&(name, ty)| self.plain_field(name.as_str(), ty)).collect();
        let types: Vec<_> =
            [signature.result].into_iter().chain(written.iter().map(|parameter| parameter.ty)).collect();
        let interface = self.callable_interface("IFunc", &types, span);
        (self.rare_memo_mut(record).fields, self.rare_memo_mut(record).bases) =
            (Query::Done(self.slice(&fields)), Query::Done(self.slice(&[interface])));
        (self.memo_mut(method).signature, self.memo_mut(method).body) =
            (Query::Done(function.signature), Query::Done(Some(function)));
        let value_named = |&(name, _): &(Name<'a>, Ty<'a>)| match self.lookup(ast::Ident { name, span }) {
            Item::Value(value) => value,
            _ => self.error_expr(span),
        };
        let values: Exprs<'a> = captured.iter().map(value_named).collect();
        self.construct(ty, &values, span)
    }

    /// A local as the code at hand sees it: in a lambda, one from outside is a field of the receiver.
    pub(in crate::check) fn captured(&mut self, name: Name<'a>, position: usize, value: &'a Expr<'a>) -> &'a Expr<'a> {
        let Some(captures) = self
            .context
            .body
            .captures
            .as_mut()
            .filter(|captures| position < captures.floor && value.as_constant().is_none())
        else {
            return value;
        };
        let field = captures.values.iter().position(|&(known, _)| known == name).unwrap_or_else(|| {
            captures.values.push((name, value.ty));
            captures.values.len() - 1
        });
        let receiver = captures.receiver;
        self.field(receiver, field, value.ty)
    }

    /// The library's interface of things that can be called, for a result and then the parameters.
    pub(in crate::check) fn callable_interface(&mut self, name: &str, types: &[Ty<'a>], span: Span) -> Ty<'a> {
        self.library_type(name)
            .map_or(self.types.error(), |interface| self.apply_type_arguments(DeclRef::plain(interface), types, span))
    }
}

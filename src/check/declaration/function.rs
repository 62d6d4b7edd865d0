//! Functions, constructors and accessors: their signatures and bodies.

use super::collect::word_argument;
use super::{Memo, Query};
use crate::check::context::Meaning;
use crate::check::node::Prelude;
use crate::check::tree::{Body, Direction, Expr, Function, Parameter, Signature, Stmt};
use crate::check::{Checker, codes};
use crate::diagnostics::Diagnostic;
use crate::library::Intrinsic;
use crate::syntax::ast;
use crate::types::{Decl, DeclKind, DeclRef, Ty, TyKind};
use smallvec::SmallVec;

impl<'a> Checker<'a> {
    pub fn signature(&mut self, function: DeclRef<'a>) -> &'a Signature<'a> {
        if let DeclKind::Synthetic(synthetic) = function.decl.kind {
            return self.synthetic_signature(synthetic, function.arguments);
        }
        let declared = self.declared_signature(function.decl);
        if function.arguments.is_empty() {
            return declared;
        }
        if let Some(&known) = self.relations.signatures.get(&function) {
            return known;
        }
        let arguments = function.arguments;
        let substituted = declared
            .parameters
            .iter()
            .map(|&parameter| Parameter { ty: self.substitute(parameter.ty, arguments), ..parameter });
        let parameters: SmallVec<[_; 8]> = substituted.collect();
        let result = self.substitute(declared.result, arguments);
        let error = declared.error.map(|error| self.substitute(error, arguments));
        let signature = self.alloc(Signature { parameters: self.slice(&parameters), result, error, ..*declared });
        if !function.is_generic() {
            self.relations.signatures.insert(function, signature);
        }
        signature
    }

    /// The signature of a function, of a property (as if it were its getter), or of a variable's initialiser.
    pub(in crate::check) fn declared_signature(&mut self, decl: &'a Decl<'a>) -> &'a Signature<'a> {
        let compute = |checker: &mut Self| {
            // A template's signature may be faulty for some arguments, which only takes it out of the running.
            checker.context.is_quiet = checker.is_template(decl) || checker.memo(decl).instantiation.is_some();
            let signature = match decl.syntax.kind {
                ast::DeclKind::Function(syntax) if syntax.kind == ast::FunctionKind::Accessor => {
                    checker.accessor_signature(decl, syntax)
                }
                ast::DeclKind::Function(syntax) => checker.function_signature(decl, syntax),
                _ => Signature::returning(checker.declared_type(decl)),
            };
            checker.alloc(signature)
        };
        self.query(decl, |it| &mut it.memo_mut(decl).signature, compute).unwrap_or_else(|| {
            let result = self.cycle(decl);
            self.alloc(Signature::returning(result))
        })
    }

    fn function_signature(&mut self, decl: &'a Decl<'a>, syntax: &'a ast::Function<'a>) -> Signature<'a> {
        let receiver = decl.parent.and_then(|owner| self.self_type(owner));
        let is_constructor = syntax.kind == ast::FunctionKind::Constructor;
        let this =
            receiver.filter(|_| !is_constructor && !self.is_static(decl)).map(|ty| self.this_parameter(decl, ty));
        let mut parameters: SmallVec<[_; 8]> = this.into_iter().collect();
        parameters.extend(syntax.parameters.iter().map(|parameter| self.parameter(parameter)));
        let mut result = match syntax.result {
            Some(result) => self.modified_type(result, decl.modifiers().words),
            None => receiver.filter(|_| is_constructor).unwrap_or(self.types.void()),
        };
        let is_reference = |ty: &ast::Type<'a>| matches!(ty.kind, ast::ExprKind::Generic(ast::Expr { kind: ast::ExprKind::Name(name), .. }, _) if name.as_str() == "Ref" && !self.declarations.by_name.is_declared(*name));
        let returns_place = decl.attribute("__returns_place").is_some() || syntax.result.is_some_and(is_reference);
        let error = syntax.throws.map(|error| self.type_of(error));
        if let Some(error) = error {
            result = self.outcome_type(result, error);
        }
        Signature { parameters: self.slice(&parameters), result, has_this: this.is_some(), returns_place, error }
    }

    /// An out-of-line definition is static if the member that it defines is.
    fn is_static(&mut self, decl: &Decl<'a>) -> bool {
        let Some(owner) = decl.parent.filter(|_| decl.syntax.qualifier.is_some()) else {
            return decl.modifiers().has("static");
        };
        let (statics, methods): (Vec<&Decl<'a>>, Vec<_>) =
            self.declarations.named(owner, decl.name).iter().partition(|member| member.modifiers().has("static"));
        let mut written = |decl: &Decl<'a>| match decl.syntax.kind {
            ast::DeclKind::Function(function) => self.quietly(|checker| {
                function.parameters.iter().map(|parameter| checker.parameter(parameter).ty).collect::<Vec<_>>()
            }),
            _ => None,
        };
        methods.is_empty() || statics.into_iter().any(|member| written(member) == written(decl))
    }

    fn accessor_signature(&mut self, decl: &'a Decl<'a>, syntax: &'a ast::Function<'a>) -> Signature<'a> {
        let Some(property) = decl.parent else { return Signature::returning(self.types.error()) };
        let getter = self.declared_signature(property);
        let mut parameters = getter.parameters.to_vec();
        if getter.has_this {
            parameters[0] = self.this_parameter(decl, parameters[0].ty);
        }
        let mut result = getter.result;
        if decl.name.as_str() == "set" {
            // The parameter of `set(name)` has no type, so the parser took its name for one.
            let written = syntax.parameters.first().map(|parameter| match parameter.kind {
                ast::DeclKind::Variable(ast::Variable {
                    ty: Some(ast::Expr { kind: ast::ExprKind::Name(name), .. }),
                    ..
                }) if parameter.name.name.as_str().is_empty() => *name,
                _ => parameter.name.name,
            });
            let name = written.unwrap_or_else(|| self.names.intern("newValue"));
            parameters.push(Parameter { name, ty: result, direction: Direction::In, syntax: None });
            result = self.types.void();
        }
        Signature { parameters: self.slice(&parameters), result, returns_place: decl.name.as_str() == "ref", ..*getter }
    }

    fn this_parameter(&self, decl: &Decl<'a>, ty: Ty<'a>) -> Parameter<'a> {
        let has = |name| decl.attribute(name).is_some();
        let is_accessor = decl.parent.is_some_and(|owner| owner.kind == DeclKind::Property);
        let is_small = match ty.kind() {
            TyKind::Struct(reference) => reference.decl.builtin.is_some_and(|builtin| builtin.is_resource()),
            TyKind::Parameter(..) | TyKind::Array(..) => false,
            _ => true,
        };
        let direction = if has("__ref") {
            Direction::Ref
        } else if has("mutating") || is_accessor && decl.name.as_str() == "set" && !has("nonmutating") {
            Direction::InOut
        } else if is_small && !has("constref") {
            Direction::In
        } else {
            Direction::ConstRef
        };
        Parameter { name: self.this, ty, direction, syntax: None }
    }

    pub(in crate::check) fn parameter(&mut self, syntax: &'a ast::Decl<'a>) -> Parameter<'a> {
        let written = match syntax.kind {
            ast::DeclKind::Variable(variable) => self.written_type(syntax, variable),
            _ => None,
        };
        if syntax.modifiers.has("each") && !syntax.modifiers.has("expand") {
            self.error(codes::OPERANDS, syntax.span, "`each` must stand inside an `expand`");
        }
        let mut ty = written
            .unwrap_or_else(|| self.bad_type(codes::INVALID_DECLARATION, syntax.name.span, "a parameter needs a type"));
        let (mut reads, mut writes, mut direction) = (false, false, None);
        for word in syntax.modifiers.words {
            match word.name.as_str() {
                "in" => reads = true,
                "out" => writes = true,
                "inout" => (reads, writes) = (true, true),
                "__ref" | "groupshared" => direction = Some(Direction::Ref),
                "__constref" => direction = Some(Direction::ConstRef),
                "expand" => ty = self.expansion(ty),
                _ => {}
            }
        }
        if syntax.modifiers.attribute("vk_ext_reference").is_some() {
            direction = Some(Direction::Ref);
        }
        let copied = if !writes {
            Direction::In
        } else if reads {
            Direction::InOut
        } else {
            Direction::Out
        };
        Parameter { name: syntax.name.name, ty, direction: direction.unwrap_or(copied), syntax: Some(syntax) }
    }

    /// A static requirement as a method, so that a value of interface type can choose its implementation.
    pub(in crate::check) fn with_receiver(&mut self, requirement: &'a Decl<'a>) -> &'a Decl<'a> {
        let original = self.declared_signature(requirement);
        let Some(interface) = requirement.parent.filter(|_| !original.has_this && !super::has_body(requirement)) else {
            return requirement;
        };
        let key = (requirement, Vec::new());
        if let Some(&known) = self.relations.open_parameters.get(&key) {
            return known;
        }
        let method = self.bare_decl(requirement.kind, requirement.syntax, interface, requirement.module);
        let ty = self.self_type(interface).unwrap_or(self.types.error());
        let parameters = self.slice(&[&[self.this_parameter(requirement, ty)], original.parameters].concat());
        let signature = Query::Done(self.alloc(Signature { parameters, has_this: true, ..*original }));
        *self.memo_mut(method) = Memo { signature, ..*self.memo(requirement) };
        self.relations.open_parameters.insert(key, method);
        method
    }

    /// A copy of a function with one more generic parameter for each marked parameter: the length of an array,
    /// the address space of a pointer, the value of a `constexpr`, else its whole type.
    pub(in crate::check) fn with_open_parameters(&mut self, function: &'a Decl<'a>, marks: Vec<bool>) -> &'a Decl<'a> {
        let key = (function, marks);
        if let Some(&known) = self.relations.open_parameters.get(&key) {
            return known;
        }
        // As a member of the original, the copy sees its generic parameters.
        let mut syntax = *function.syntax;
        syntax.generics = None;
        let copy = self.bare_decl(function.kind, self.alloc(syntax), function, function.module);
        let original = self.declared_signature(function);
        let mut parameters = original.parameters.to_vec();
        for (parameter, _) in parameters.iter_mut().zip(&key.1).filter(|(_, is_marked)| **is_marked) {
            parameter.ty = match parameter.ty.kind() {
                TyKind::Array(element, _) => {
                    let length = self.add_parameter(copy, DeclKind::ValueParameter);
                    self.types.intern(TyKind::Array(element, Some(length)))
                }
                TyKind::Pointer(target, access, _, layout) => {
                    let space = self.add_parameter(copy, DeclKind::ValueParameter);
                    self.types.intern(TyKind::Pointer(target, access, space, layout))
                }
                _ if parameter.is_constexpr() => {
                    self.add_parameter(copy, DeclKind::ValueParameter);
                    parameter.ty
                }
                _ => self.add_parameter(copy, DeclKind::TypeParameter),
            };
        }
        self.memo_mut(copy).signature =
            Query::Done(self.alloc(Signature { parameters: self.slice(&parameters), ..*original }));
        self.relations.open_parameters.insert(key, copy);
        copy
    }

    /// The checked body of a function that has one itself, in terms of its own generic parameters.
    pub(in crate::check) fn declared_body(&mut self, decl: &'a Decl<'a>) -> Option<&'a Function<'a>> {
        if decl.kind == DeclKind::Variable {
            return self.declared_initializer(decl);
        }
        let compute = |checker: &mut Self| {
            let ast::DeclKind::Function(syntax) = decl.syntax.kind else { return None };
            let signature = checker.declared_signature(decl);
            let body = match syntax.body {
                Some(body) => {
                    let body = checker.frontend.body(body).map_err(|fault| checker.diagnostics.push(fault)).ok()?;
                    Body::Statements(checker.check_body(decl, syntax, signature, body))
                }
                None => checker.body_from_attributes(decl, signature)?,
            };
            Some(checker.finish_function(checker.identity(decl), signature, body))
        };
        self.query(decl, |it| &mut it.memo_mut(decl).body, compute).flatten()
    }

    pub(in crate::check) fn finish_function(
        &self,
        reference: DeclRef<'a>,
        signature: &'a Signature<'a>,
        body: Body<'a>,
    ) -> &'a Function<'a> {
        self.alloc(Function { reference, signature, locals: self.slice(&self.context.body.locals), body })
    }

    fn body_from_attributes(&mut self, decl: &'a Decl<'a>, signature: &Signature<'a>) -> Option<Body<'a>> {
        let locals = self.begin_body(signature);
        if let (Some(op), &[left, right]) =
            (decl.attribute("__intrinsic_op").and_then(word_argument).and_then(operator_named), &locals[..])
        {
            let value = self.binary(op, left, right, decl.span());
            let statement = self.return_statement(Some(value), decl.span());
            return Some(Body::Statements(self.slice(&[statement])));
        }
        if let Some(attribute) = decl.attribute("__intrinsic").filter(|_| decl.is_library()) {
            let intrinsic = word_argument(attribute).and_then(Intrinsic::from_name);
            if intrinsic.is_none() {
                self.report(Diagnostic::internal(decl.span(), "the library names an unknown intrinsic"));
            }
            return intrinsic.map(Body::Intrinsic);
        }
        let is_external = |attribute: &ast::Attribute<'a>| {
            attribute.name.name.as_str().starts_with("vk_ext_")
                || attribute.name.name.as_str() == "vk_spirv_instruction"
        };
        decl.modifiers().attributes.iter().any(is_external).then_some(Body::External)
    }

    /// Makes a local of each parameter, and gives them in order.
    pub(in crate::check) fn begin_body(&mut self, signature: &Signature<'a>) -> SmallVec<[&'a Expr<'a>; 8]> {
        let span = self.context.decl.span();
        self.context.body.result = Some(signature.declared_result(self.types.void()));
        self.context.body.error = signature.error;
        self.context.body.returns_place = signature.returns_place;
        let local = |parameter: &Parameter<'a>| {
            let id = self.new_local(parameter.ty, parameter.syntax);
            self.local(id, span)
        };
        signature.parameters.iter().map(local).collect()
    }

    fn check_body(
        &mut self,
        decl: &'a Decl<'a>,
        syntax: &ast::Function<'a>,
        signature: &Signature<'a>,
        body: &'a ast::Stmt<'a>,
    ) -> &'a [Stmt<'a>] {
        let locals = self.begin_body(signature);
        for (parameter, local) in signature.parameters.iter().zip(locals) {
            let is_mutable = match parameter.syntax {
                Some(syntax) => {
                    parameter.direction != Direction::ConstRef
                        && !syntax.modifiers.has("const")
                        && !syntax.modifiers.has("let")
                        && !parameter.is_constexpr()
                }
                None if parameter.name != self.this => true,
                None if self.rules().mutable_this => {
                    !decl.modifiers().has("const")
                        || decl.syntax.modifiers.words.iter().all(|word| word.span.start < decl.span().start)
                }
                None => matches!(parameter.direction, Direction::InOut | Direction::Ref) || signature.returns_place,
            };
            let ident =
                parameter.syntax.map_or(ast::Ident { name: parameter.name, span: decl.span() }, |syntax| syntax.name);
            self.bind(ident, Meaning::Value(if is_mutable { local } else { self.read_only(local) }));
        }
        let mut prelude = Prelude::new();
        if syntax.kind == ast::FunctionKind::Constructor {
            let start = self.member_defaults(signature.declared_result(self.types.void()), decl.span());
            let this = self.temporary(start, &mut prelude);
            self.bind(ast::Ident { name: self.this, span: decl.span() }, Meaning::Value(this));
            self.context.body.constructed = Some(this);
        }
        self.function_block(&prelude, body)
    }
}

impl Parameter<'_> {
    /// Whether its argument can be made a generic one.
    pub(in crate::check) fn is_constexpr(&self) -> bool {
        let is_integral =
            matches!(self.ty.kind(), TyKind::Scalar(scalar) | TyKind::Enum(_, scalar) if !scalar.is_float());
        is_integral && self.syntax.is_some_and(|syntax| syntax.modifiers.has("constexpr"))
    }
}

impl<'a> Signature<'a> {
    pub(in crate::check) fn returning(result: Ty<'a>) -> Self {
        Signature { parameters: &[], result, has_this: false, returns_place: false, error: None }
    }

    /// The parameters that a call lists.
    pub(in crate::check) fn written_parameters(&self) -> &'a [Parameter<'a>] {
        &self.parameters[usize::from(self.has_this)..]
    }

    /// The result as the source has it, without what says whether the function threw.
    pub(in crate::check) fn declared_result(&self, void: Ty<'a>) -> Ty<'a> {
        match (self.error, self.result.kind()) {
            (Some(_), TyKind::Tuple(&[_, _, result])) => result,
            (Some(_), _) => void,
            _ => self.result,
        }
    }
}

/// The operator that `__intrinsic_op(name)` makes a function stand for.
fn operator_named(name: &str) -> Option<ast::BinaryOp> {
    use ast::BinaryOp::*;
    Some(match name {
        "add" => Add,
        "sub" => Subtract,
        "mul" => Multiply,
        "div" => Divide,
        "cmpLT" => Less,
        "cmpLE" => LessEqual,
        "cmpGT" => Greater,
        "cmpGE" => GreaterEqual,
        "cmpEQ" => Equal,
        "cmpNE" => NotEqual,
        _ => return None,
    })
}

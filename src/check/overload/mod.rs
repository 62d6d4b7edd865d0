//! Calls: choosing among overloads, and passing arguments to the one chosen.

mod arguments;
mod constructor;
mod memory;
mod rank;
mod report;
mod special;

pub(super) use memory::Choices;

use super::conversion::{Operand, cost, has_initializer};
use super::generic::{Constraint, Inference};
use super::name::{Found, Item, Overloads, Special};
use super::node::Prelude;
use super::tree::{Direction, Expr, Parameter};
use super::{Checker, codes};
use crate::source::Span;
use crate::syntax::ast;
use crate::types::{Decl, DeclKind, DeclRef, Ty, TyKind};
use smallvec::SmallVec;

/// An overload that takes the arguments.
#[derive(Clone, Copy)]
struct Viable<'a> {
    found: Found<'a>,
    /// With all its generic arguments.
    reference: DeclRef<'a>,
    cost: u32,
    defaults: usize,
}

/// Why an overload does not.
#[derive(Clone, Copy)]
enum Rejection<'a> {
    ArgumentCount,
    WrittenGenerics,
    NotInferred(&'a Decl<'a>),
    Constraint(Constraint<'a>),
    Substitution,
    Argument { position: usize, expected: Ty<'a>, found: Ty<'a> },
}

enum Choice<'a> {
    One(&'a Viable<'a>),
    Several(&'a Viable<'a>, &'a Viable<'a>),
    None,
}

impl<'a> Checker<'a> {
    /// `callee(arguments)`
    pub(super) fn call(
        &mut self,
        callee: &'a ast::Expr<'a>,
        written: &'a [ast::Expr<'a>],
        span: Span,
        is_trying: bool,
    ) -> Item<'a> {
        let item = match callee.kind {
            ast::ExprKind::Name(name) => self.callee_named(ast::Ident { name, span: callee.span }, written),
            _ => self.resolve(callee),
        };
        if let Item::Special(&(special, generic_arguments)) = item {
            return self.call_special(special, generic_arguments, written, span);
        }
        let arguments = self.arena.alloc_slice_fill_with(written.len(), |position| self.value_of(&written[position]));
        self.context.body.is_trying = is_trying;
        let result = match item {
            _ if item.is_error() || arguments.iter().any(|argument| argument.ty.has_error()) => self.error_expr(span),
            // The user's functions overload a built-in one, as they do the library's.
            Item::Functions(overloads)
                if overloads.name.name.as_str() == "select"
                    && overloads.receiver.is_none()
                    && arguments.len() == 3
                    && self.best_overload(overloads.candidates, arguments).is_none() =>
            {
                self.call_special_on(Special::Select, &[], arguments, span)
            }
            Item::Functions(overloads) => self.call_overloads(overloads, arguments, span),
            Item::Value(value) => self.call_method(value, "operator()", arguments, span),
            Item::Generic(&generic) if self.rules().generics => {
                self.generic_construction(generic, arguments, callee.span, span)
            }
            _ => {
                let ty = self.expect_type(item, callee.span);
                self.construction(ty, arguments, span)
            }
        };
        if std::mem::take(&mut self.context.body.is_trying) && !result.ty.has_error() {
            self.error(codes::ERROR_HANDLING, span, "`try` stands before a call that cannot throw");
        }
        Item::Value(result)
    }

    /// A name that is called. A variable that cannot be called does not hide a function.
    fn callee_named(&mut self, ident: ast::Ident<'a>, written: &'a [ast::Expr<'a>]) -> Item<'a> {
        match self.try_lookup(ident) {
            Some(Item::Value(value)) if value.ty.as_numeric().is_some() => {
                let root = self.declarations.root;
                let functions = self.namespace_members(root, ident.name);
                let is_function =
                    functions.first().is_some_and(|found| found.reference.decl.kind == DeclKind::Function);
                if is_function { self.item_from(self.slice(&functions), None, ident) } else { Item::Value(value) }
            }
            Some(item) => item,
            None => self.function_beside_arguments(ident, written).unwrap_or_else(|| self.lookup(ident)),
        }
    }

    /// Finds a function in the namespace of an argument's type.
    fn function_beside_arguments(&mut self, ident: ast::Ident<'a>, written: &'a [ast::Expr<'a>]) -> Option<Item<'a>> {
        let is_declared = self.declarations.by_name.is_declared(ident.name);
        written.iter().filter(|_| is_declared).find_map(|argument| {
            let ty = self.quietly(|checker| checker.value_of(argument).ty)?;
            let namespace = ty.declaration()?.decl.ancestors().find(|owner| owner.kind == DeclKind::Namespace)?;
            let found = self.namespace_members(namespace, ident.name);
            (!found.is_empty()).then(|| self.item_from(self.slice(&found), None, ident))
        })
    }

    pub(super) fn call_method(
        &mut self,
        receiver: &'a Expr<'a>,
        name: &str,
        arguments: &[&'a Expr<'a>],
        span: Span,
    ) -> &'a Expr<'a> {
        let ident = ast::Ident { name: self.names.intern(name), span };
        match self.try_value_member(receiver, ident) {
            Some(Item::Functions(overloads)) => self.call_overloads(overloads, arguments, span),
            _ => self.bad_expr(codes::WRONG_KIND, span, format!("a value of type `{}` cannot be called", receiver.ty)),
        }
    }

    pub(super) fn call_overloads(
        &mut self,
        overloads: &Overloads<'a>,
        arguments: &[&'a Expr<'a>],
        span: Span,
    ) -> &'a Expr<'a> {
        let mut prelude = Prelude::new();
        let arguments = self.spread_packs(arguments, &mut prelude);
        let Some(callee) = self.choose_or_report(overloads, arguments, span) else { return self.error_expr(span) };
        self.check_access(callee.decl, overloads.name.span);
        let call = self.finish_call(callee, overloads.receiver, arguments, span);
        self.after(&prelude, call)
    }

    pub(super) fn choose_or_report(
        &mut self,
        overloads: &Overloads<'a>,
        arguments: &[&'a Expr<'a>],
        span: Span,
    ) -> Option<DeclRef<'a>> {
        match self.choose(overloads, arguments) {
            Choice::One(viable) => return Some(viable.reference),
            Choice::Several(first, second) => self.report_ambiguity(overloads, *first, *second, span),
            // The library has one declaration for all shapes, where Slang's names the element: `dot<float>(a, b)`.
            Choice::None
                if overloads.generic_arguments.is_some()
                    && overloads.receiver.is_none()
                    && self.infers_named_element(overloads, arguments) =>
            {
                return self.choose_or_report(&Overloads { generic_arguments: None, ..*overloads }, arguments, span);
            }
            Choice::None => self.report_rejections(overloads, arguments, span),
        }
        None
    }

    fn infers_named_element(&mut self, overloads: &Overloads<'a>, arguments: &[&'a Expr<'a>]) -> bool {
        let inferred =
            self.best_overload(overloads.candidates, arguments).filter(|(callee, _)| callee.decl.is_library());
        let element = inferred.and_then(|(callee, _)| callee.arguments.first()).map(|&first| self.element_type(first));
        element.is_some() && element == overloads.generic_arguments.and_then(<[_]>::first).copied()
    }

    /// The overload that takes the arguments best, and what they cost, if there is exactly one.
    pub(super) fn best_overload(
        &mut self,
        candidates: &[Found<'a>],
        arguments: &[&'a Expr<'a>],
    ) -> Option<(DeclRef<'a>, u32)> {
        let name = candidates.first()?.reference.decl.syntax.name;
        match self.choose(
            &Overloads { name, candidates: self.slice(candidates), receiver: None, generic_arguments: None },
            arguments,
        ) {
            Choice::One(viable) => Some((viable.reference, viable.cost)),
            _ => None,
        }
    }

    #[inline]
    fn choose(&mut self, overloads: &Overloads<'a>, arguments: &[&'a Expr<'a>]) -> Choice<'a> {
        let question = self.question(overloads, arguments);
        match question.as_ref().and_then(|question| self.choices.recall(question)) {
            Some(known) => Choice::One(known),
            None => self.choose_anew(overloads, arguments, question),
        }
    }

    #[inline(never)]
    fn choose_anew(
        &mut self,
        overloads: &Overloads<'a>,
        arguments: &[&'a Expr<'a>],
        question: Option<memory::Question<'a, '_>>,
    ) -> Choice<'a> {
        let mut viable = SmallVec::<[_; 4]>::new();
        for &found in overloads.candidates {
            if let Ok(taker) = self.try_overload(found, overloads, arguments) {
                viable.push(self.alloc(taker));
            }
        }
        let choice = self.rank(&viable);
        if let (Some(question), Choice::One(answer)) = (question, &choice) {
            self.choices.remember(self.arena, &question, answer);
        }
        choice
    }

    fn try_overload(
        &mut self,
        found: Found<'a>,
        overloads: &Overloads<'a>,
        arguments: &[&'a Expr<'a>],
    ) -> Result<Viable<'a>, Rejection<'a>> {
        let decl = found.reference.decl;
        let ast::DeclKind::Function(syntax) = decl.syntax.kind else { return Err(Rejection::Substitution) };
        // Counting needs no signature, so most overloads are never resolved.
        let surplus = syntax.parameters.get(arguments.len()..);
        let count_fits = surplus.is_some_and(|surplus| surplus.iter().all(has_initializer));
        if !count_fits && !syntax.parameters.last().is_some_and(|last| self.may_be_pack(decl, last)) {
            return Err(Rejection::ArgumentCount);
        }
        let declared = self.declared_signature(decl).written_parameters();
        let arguments = self.grouped(declared, arguments).ok_or(Rejection::ArgumentCount)?;
        let reference = self.infer_call(found.reference, overloads.generic_arguments, declared, arguments)?;
        let signature = self.signature(reference);
        let parameters = signature.written_parameters();
        if reference.decl != decl
            && (signature.result.has_error() || parameters.iter().any(|parameter| parameter.ty.has_error()))
        {
            return Err(Rejection::Substitution);
        }
        let mut total = 0;
        for (position, (parameter, &argument)) in parameters.iter().zip(arguments).enumerate() {
            total += self.argument_cost(parameter, argument).ok_or(Rejection::Argument {
                position,
                expected: parameter.ty,
                found: argument.ty,
            })?;
        }
        let needs_mutable = signature.has_this && signature.parameters[0].direction.writes();
        if needs_mutable && overloads.receiver.is_some_and(|receiver| !receiver.is_mutable())
            || signature.has_this && overloads.receiver.is_none()
        {
            total += cost::RESHAPE;
        }
        if !self.is_accessible(decl) {
            total += cost::NOT_WRITABLE;
        }
        Ok(Viable { found, reference, cost: total, defaults: parameters.len().saturating_sub(arguments.len()) })
    }

    fn may_be_pack(&self, function: &'a Decl<'a>, parameter: &ast::Decl<'a>) -> bool {
        let has_packs = |scope: &Decl<'a>| {
            scope.syntax.generics.is_some_and(|generics| generics.parameters.iter().any(|own| own.is_pack))
        };
        matches!(parameter.kind, ast::DeclKind::Variable(_)) && function.ancestors().any(has_packs)
    }

    fn infer_call(
        &mut self,
        generic: DeclRef<'a>,
        written: Option<&[Ty<'a>]>,
        parameters: &[Parameter<'a>],
        arguments: &[&'a Expr<'a>],
    ) -> Result<DeclRef<'a>, Rejection<'a>> {
        let decl = generic.decl;
        if decl.syntax.generics.is_none() || self.memo(decl).instantiation.is_some() {
            return if written.is_none_or(<[_]>::is_empty) { Ok(generic) } else { Err(Rejection::WrittenGenerics) };
        }
        let mut inference = Inference::new(self, generic);
        if let Some(written) = written {
            inference.set_written(&self.distribute_arguments(decl, written).map_err(|_| Rejection::WrittenGenerics)?);
        }
        for (parameter, argument) in
            parameters.iter().zip(arguments).filter(|(_, argument)| argument.as_list().is_none())
        {
            match parameter.direction {
                Direction::Ref => self.unify_exactly(&mut inference, parameter.ty, argument.ty),
                Direction::Out if decl.is_library() => self.unify_output(&mut inference, parameter.ty, argument.ty),
                _ => self.unify_convertible(&mut inference, parameter.ty, Operand::of(argument)),
            }
        }
        let reference = self.finish_inference(&mut inference).map_err(Rejection::NotInferred)?;
        if self.is_template(decl) {
            let span = arguments.first().map_or(Span::NONE, |argument| argument.span);
            return self
                .instantiate_template(decl, reference.arguments, span)
                .map(DeclRef::plain)
                .ok_or(Rejection::Substitution);
        }
        self.broken_constraint(reference).map_or(Ok(reference), |broken| Err(Rejection::Constraint(broken)))
    }

    fn argument_cost(&mut self, parameter: &Parameter<'a>, argument: &'a Expr<'a>) -> Option<u32> {
        let penalty = if argument.is_mutable() { 0 } else { cost::NOT_WRITABLE };
        if let (TyKind::Array(element, None), TyKind::Array(actual, Some(_))) =
            (parameter.ty.kind(), argument.ty.kind())
        {
            return (element == actual).then_some(cost::RESHAPE);
        }
        match parameter.direction {
            Direction::In | Direction::ConstRef => self.conversion_cost(argument, parameter.ty),
            _ if parameter.ty == argument.ty || parameter.ty.has_error() => Some(penalty),
            Direction::Ref if parameter.ty.as_numeric().is_some() => None,
            Direction::Ref => self.supertypes(argument.ty).contains(&parameter.ty).then_some(cost::SUPERTYPE + penalty),
            _ if matches!(parameter.ty.kind(), TyKind::Struct(_))
                && self.supertypes(argument.ty).contains(&parameter.ty) =>
            {
                Some(cost::SUPERTYPE + penalty)
            }
            Direction::Out => Some(self.type_conversion_cost(parameter.ty, argument.ty)? + penalty),
            Direction::InOut => {
                self.type_conversion_cost(parameter.ty, argument.ty)?;
                Some(self.conversion_cost(argument, parameter.ty)? + penalty)
            }
        }
    }
}

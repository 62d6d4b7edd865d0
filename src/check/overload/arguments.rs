//! Passes arguments to a chosen overload: packs, defaults, conversions in and out, and errors thrown.

use crate::check::conversion::has_initializer;
use crate::check::node::{Exprs, Prelude};
use crate::check::tree::{Direction, Expr, ExprKind, Facts, Parameter, Signature, Stmt, StmtKind, Storage};
use crate::check::walk::Node;
use crate::check::{Checker, codes};
use crate::source::Span;
use crate::syntax::ast;
use crate::types::{AddressSpace, Decl, DeclKind, DeclRef, Ty, TyKind};

/// What must happen around a call.
#[derive(Default)]
struct Passing<'a> {
    before: Prelude<'a>,
    after: Prelude<'a>,
}

impl<'a> Checker<'a> {
    /// Replaces each value of a known pack by its members.
    pub(in crate::check) fn spread_packs<'s>(
        &mut self,
        arguments: &'s [&'a Expr<'a>],
        prelude: &mut Prelude<'a>,
    ) -> &'s [&'a Expr<'a>] {
        if !arguments.iter().any(|argument| matches!(argument.ty.kind(), TyKind::Pack(_))) {
            return arguments;
        }
        let mut spread = Exprs::new();
        for &argument in arguments {
            match argument.ty.kind() {
                TyKind::Pack(members) if !members.iter().any(|member| member.is_pack()) => {
                    spread.extend(self.parts_of(argument, prelude))
                }
                _ => spread.push(argument),
            }
        }
        self.slice(&spread)
    }

    /// One argument for each parameter that is given one: those for a pack become one value.
    pub(super) fn grouped<'s>(
        &mut self,
        parameters: &[Parameter<'a>],
        arguments: &'s [&'a Expr<'a>],
    ) -> Option<&'s [&'a Expr<'a>]> {
        let packs = parameters.iter().filter(|parameter| parameter.ty.is_pack()).count();
        if packs == 0 {
            let are_defaulted = parameters
                .get(arguments.len()..)?
                .iter()
                .all(|parameter| parameter.syntax.is_some_and(has_initializer));
            return are_defaulted.then_some(arguments);
        }
        let for_packs = arguments.len().checked_sub(parameters.len() - packs).filter(|count| count % packs == 0)?;
        let mut rest = arguments;
        let group = |parameter: &Parameter<'a>| {
            let (taken, after) = rest.split_at(if parameter.ty.is_pack() { for_packs / packs } else { 1 });
            rest = after;
            match *taken {
                [only] if only.ty.is_pack() || !parameter.ty.is_pack() => only,
                _ => self.pack_of(taken),
            }
        };
        Some(self.arena.alloc_slice_fill_iter(parameters.iter().map(group)))
    }

    fn pack_of(&self, members: &[&'a Expr<'a>]) -> &'a Expr<'a> {
        let members: Exprs<'a> = members.iter().map(|member| self.settled(member)).collect();
        let types: Vec<_> = members.iter().map(|member| member.ty).collect();
        let facts = if members.iter().all(|member| member.is_mutable()) { Facts::MUTABLE } else { Facts::empty() };
        self.node_with(
            ExprKind::Construct(self.slice(&members)),
            self.pack_type(&types),
            members.first().map_or(Span::NONE, |first| first.span),
            facts,
        )
    }

    /// Calls a function that is known to take the arguments.
    pub(in crate::check) fn finish_call(
        &mut self,
        callee: DeclRef<'a>,
        receiver: Option<&'a Expr<'a>>,
        arguments: &[&'a Expr<'a>],
        span: Span,
    ) -> &'a Expr<'a> {
        let is_trying = std::mem::take(&mut self.context.body.is_trying);
        let needs_dispatch = receiver.is_some_and(|receiver| receiver.ty.is_dynamic())
            && Self::requiring_interface(callee.decl).is_some();
        let callee = if needs_dispatch { callee.with_decl(self.with_receiver(callee.decl)) } else { callee };
        let signature = self.signature(callee);
        let this = match receiver.filter(|_| signature.has_this) {
            Some(receiver) => Some(self.pass_receiver(callee, &signature.parameters[0], receiver)),
            None if signature.has_this => {
                let message = format!("`{}` is not static, so it needs a value to be called on", callee.decl.name);
                return self.bad_expr(codes::WRONG_KIND, span, message);
            }
            None => None,
        };
        let (callee, signature) = match self.for_open_parameters(callee, signature, arguments) {
            Some(copy) => (copy, self.signature(copy)),
            None => (callee, signature),
        };
        let mut passing = Passing::default();
        let operands = self.pass_all(callee, signature, this, arguments, span, &mut passing);
        let facts = if signature.returns_place { Facts::MUTABLE } else { Facts::empty() };
        let call = self.node_with(ExprKind::Call(self.alloc(callee), operands), signature.result, span, facts);
        let mut result = self.with_write_backs(call, &mut passing);
        if signature.error.is_some() {
            result = self.propagate_error(result, signature, is_trying, span);
        } else {
            self.context.body.is_trying = is_trying;
        }
        result
    }

    /// The indices of a subscript, with its parameters' types.
    pub(in crate::check) fn pass_indices(
        &mut self,
        subscript: DeclRef<'a>,
        indices: &[&'a Expr<'a>],
        span: Span,
    ) -> &'a [&'a Expr<'a>] {
        let signature = self.signature(subscript);
        self.pass_all(subscript, signature, None, indices, span, &mut Passing::default())
    }

    /// The operands of a call, after `this` if that is given.
    fn pass_all(
        &mut self,
        callee: DeclRef<'a>,
        signature: &Signature<'a>,
        this: Option<&'a Expr<'a>>,
        arguments: &[&'a Expr<'a>],
        span: Span,
        passing: &mut Passing<'a>,
    ) -> &'a [&'a Expr<'a>] {
        let declared = self.declared_signature(callee.decl).written_parameters();
        let arguments = self.grouped(declared, arguments).unwrap_or_default();
        let (parameters, first) = (signature.written_parameters(), usize::from(this.is_some()));
        self.arena.alloc_slice_fill_with(first + parameters.len(), |position| match this {
            Some(this) if position == 0 => this,
            _ => match arguments.get(position - first) {
                Some(argument) => self.pass(&parameters[position - first], argument, passing),
                None => self.default_argument_value(callee, &parameters[position - first], span),
            },
        })
    }

    fn pass_receiver(&mut self, callee: DeclRef<'a>, this: &Parameter<'a>, receiver: &'a Expr<'a>) -> &'a Expr<'a> {
        if this.direction.writes()
            && !receiver.is_mutable()
            && (this.direction != Direction::Ref || !receiver.is_place())
        {
            let message =
                format!("`{}` changes the value that it is called on, which cannot be written here", callee.decl.name);
            return self.bad_expr(codes::IMMUTABLE, receiver.span, message);
        }
        match self.upcast(receiver, this.ty) {
            upcast if upcast.ty == this.ty => self.settled(upcast),
            other => self.coerce(other, this.ty),
        }
    }

    fn pass(&mut self, parameter: &Parameter<'a>, argument: &'a Expr<'a>, passing: &mut Passing<'a>) -> &'a Expr<'a> {
        if !parameter.direction.writes() {
            let value = self.coerce(argument, parameter.ty);
            if parameter.syntax.is_some_and(|syntax| syntax.modifiers.has("constexpr")) {
                self.require_constant_argument(value, parameter);
            }
            return value;
        }
        self.pass_place(parameter, argument, passing)
    }

    #[inline(never)]
    fn pass_place(
        &mut self,
        parameter: &Parameter<'a>,
        argument: &'a Expr<'a>,
        passing: &mut Passing<'a>,
    ) -> &'a Expr<'a> {
        let argument = self.assigned_place(argument);
        // What is written through a resource is no write to the variable that names it.
        if !argument.is_mutable()
            && parameter.ty.builtin().is_some_and(|(builtin, _)| builtin.is_resource())
            && argument.ty == parameter.ty
        {
            return self.temporary(argument, &mut passing.before);
        }
        let is_read_only = |syntax: &ast::Decl<'a>| {
            syntax.modifiers.has("const") || syntax.modifiers.attribute("vk_ext_reference").is_some()
        };
        let only_reads =
            parameter.direction == Direction::Ref && argument.is_place() && parameter.syntax.is_some_and(is_read_only);
        if !only_reads && !self.check_writable(argument) || parameter.ty.has_error() {
            return self.error_expr(argument.span);
        }
        if parameter.direction == Direction::Ref && matches!(argument.kind, ExprKind::Bits(..)) {
            return self.bad_expr(
                codes::IMMUTABLE,
                argument.span,
                "a bit-field has no address, so it cannot be passed by reference",
            );
        }
        let place = self.upcast(argument, parameter.ty);
        let members = if let (ExprKind::Construct(members), TyKind::Pack(_)) = (place.kind, place.ty.kind()) {
            Some(members)
        } else {
            None
        };
        if place.ty == parameter.ty && members.is_none() {
            return place;
        }
        let bits = |ty: Ty<'a>| {
            ty.as_numeric().filter(|(scalar, _)| scalar.is_integer()).map(|(scalar, shape)| (scalar.bits(), shape))
        };
        let is_numeric = place.ty.as_numeric().is_some() && parameter.ty.as_numeric().is_some();
        let is_users = parameter.syntax.is_some_and(|syntax| !syntax.span.is_library());
        if is_numeric
            && is_users
            && !self.rules().converts_outputs
            && bits(place.ty).is_none_or(|own| Some(own) != bits(parameter.ty))
        {
            let message = format!(
                "`{}` is written as `{}`, so its argument cannot be `{}`",
                parameter.name, parameter.ty, place.ty
            );
            return self.bad_expr(codes::MISMATCH, argument.span, message);
        }
        let places: Exprs<'a> =
            members.unwrap_or(&[place]).iter().map(|place| self.pinned(place, &mut passing.before)).collect();
        let whole = if members.is_some() { self.construct(place.ty, &places, place.span) } else { places[0] };
        let start = (parameter.direction != Direction::Out).then(|| self.coerce(whole, parameter.ty));
        let id = self.new_local(parameter.ty, None);
        passing.before.push(Stmt { kind: StmtKind::Declare(id, start), span: argument.span });
        let temporary = self.local(id, argument.span);
        let results = if members.is_some() {
            self.parts_of(temporary, &mut passing.after)
        } else {
            Exprs::from_slice(&[temporary])
        };
        for (place, result) in places.into_iter().zip(results) {
            let converted = self.coerce(result, place.ty);
            passing.after.push(self.assign(place, converted));
        }
        temporary
    }

    fn require_constant_argument(&mut self, value: &'a Expr<'a>, parameter: &Parameter<'a>) {
        let mut reads_memory = false;
        Node::Expr(value).for_each_expr(&mut |part| {
            reads_memory |=
                matches!(part.kind, ExprKind::Global(variable) if self.storage(variable.decl) == Storage::Uniform);
        });
        if reads_memory {
            self.error(
                codes::NOT_CONSTANT,
                value.span,
                format!("the argument for `{}` must be known when compiling", parameter.name),
            );
        }
    }

    fn with_write_backs(&mut self, call: &'a Expr<'a>, passing: &mut Passing<'a>) -> &'a Expr<'a> {
        if passing.after.is_empty() {
            return self.after(&passing.before, call);
        }
        let result = if call.ty.is_void() {
            passing.before.push(Self::evaluated(call));
            self.nothing(call.span)
        } else {
            self.temporary(call, &mut passing.before)
        };
        passing.before.append(&mut passing.after);
        self.read_only(self.after(&passing.before, result))
    }

    fn default_argument_value(&mut self, callee: DeclRef<'a>, parameter: &Parameter<'a>, span: Span) -> &'a Expr<'a> {
        let Some(syntax) = parameter.syntax else { return self.error_expr(span) };
        let variable = self.parameter_variable(callee.decl, syntax);
        self.initializer_use(callee.with_decl(variable), span)
    }

    /// A parameter as a variable of its function, whose initialiser is the default argument.
    pub fn parameter_variable(&mut self, function: &'a Decl<'a>, parameter: &'a ast::Decl<'a>) -> &'a Decl<'a> {
        let key = (function, std::ptr::from_ref(parameter).addr());
        self.relations.default_arguments.get(&key).copied().unwrap_or_else(|| {
            let variable = self.bare_decl(DeclKind::Variable, parameter, function, function.module);
            self.relations.default_arguments.insert(key, variable);
            variable
        })
    }

    /// A function is checked anew for each length that an unbounded array parameter is given, and for a pointer
    /// parameter that is given the address of a variable.
    fn for_open_parameters(
        &mut self,
        callee: DeclRef<'a>,
        signature: &Signature<'a>,
        arguments: &[&'a Expr<'a>],
    ) -> Option<DeclRef<'a>> {
        let parameters = signature.written_parameters();
        let length =
            |(parameter, argument): (&Parameter<'a>, &&Expr<'a>)| match (parameter.ty.kind(), argument.ty.kind()) {
                (TyKind::Array(_, None), TyKind::Array(_, length)) => length,
                (TyKind::Pointer(_, _, wanted, _), TyKind::Pointer(_, _, space, _))
                    if wanted != space
                        && wanted.as_int() == Some(AddressSpace::Device as i64)
                        && !callee.decl.is_library() =>
                {
                    Some(space)
                }
                _ => None,
            };
        if parameters.iter().zip(arguments).all(|pair| length(pair).is_none()) {
            return None;
        }
        let lengths: Vec<_> = parameters.iter().zip(arguments).map(length).collect();
        let definition = self.function_definition(callee.decl);
        let this = signature.has_this.then_some(false);
        let decl = self
            .with_open_parameters(definition, this.into_iter().chain(lengths.iter().map(Option::is_some)).collect());
        let lengths: Vec<_> = lengths.into_iter().flatten().collect();
        Some(DeclRef { decl, arguments: self.joined(callee.arguments, &lengths) })
    }
}

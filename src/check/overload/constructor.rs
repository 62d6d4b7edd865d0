//! `Type(arguments)`

use crate::check::conversion::{Operand, has_initializer};
use crate::check::declaration::has_body;
use crate::check::generic::Inference;
use crate::check::name::{Item, Overloads};
use crate::check::node::Exprs;
use crate::check::tree::{Expr, Pending};
use crate::check::{Checker, codes};
use crate::source::Span;
use crate::syntax::ast;
use crate::types::{Decl, DeclKind, DeclRef, Ty, TyKind};

impl<'a> Checker<'a> {
    pub(in crate::check) fn construction(
        &mut self,
        ty: Ty<'a>,
        arguments: &[&'a Expr<'a>],
        span: Span,
    ) -> &'a Expr<'a> {
        if ty.has_error() {
            return self.error_expr(span);
        }
        let is_numeric = self.numeric(ty).is_some();
        match (arguments, ty.kind()) {
            (_, TyKind::Interface(_) | TyKind::Conjunction(_)) if arguments.len() != 1 => {
                self.bad_expr(codes::INITIALIZER, span, format!("`{ty}` is an interface, so it cannot be constructed"))
            }
            (&[only], TyKind::Struct(_)) if only.ty != ty && self.rules().constructors => {
                self.construct_struct(ty, arguments, span)
            }
            (&[only], TyKind::Array(..) | TyKind::Tuple(_)) if only.ty != ty && self.rules().constructors => {
                self.initialize(ty, self.slice(arguments), span)
            }
            (&[only], _) if let Some(declared) = self.extension_constructor(ty, only) => {
                self.finish_call(declared, None, arguments, span)
            }
            (&[only], _) => self.cast(only, ty, span),
            ([], _) if is_numeric => self.zero(ty, span),
            (_, TyKind::Vector(..) | TyKind::Matrix(..)) => {
                let is_built_in = arguments.iter().all(|argument| !matches!(argument.ty.kind(), TyKind::Struct(_)));
                let declared =
                    (!is_built_in).then(|| self.quietly(|checker| checker.call_constructor(ty, arguments, span)));
                declared.flatten().flatten().unwrap_or_else(|| self.construct_numeric(ty, arguments, span))
            }
            (_, TyKind::Struct(reference)) if self.rules().constructors || reference.decl.is_library() => {
                self.construct_struct(ty, arguments, span)
            }
            (_, TyKind::Array(..) | TyKind::Tuple(_)) => self.initialize(ty, self.slice(arguments), span),
            _ => match self.call_constructor(ty, arguments, span) {
                Some(call) => call,
                None if arguments.is_empty() && self.rules().constructors => self.default_value(ty, span),
                None if is_numeric && ty.is_generic() => {
                    self.pending(Pending::Construct(self.slice(arguments)), ty, span)
                }
                None => self.bad_expr(
                    codes::INITIALIZER,
                    span,
                    format!("`{ty}` has no constructor that takes {} arguments", arguments.len()),
                ),
            },
        }
    }

    /// A constructor that the user added to a built-in type for just this argument's type.
    fn extension_constructor(&mut self, ty: Ty<'a>, argument: &'a Expr<'a>) -> Option<DeclRef<'a>> {
        self.declarations.extensions.first()?;
        let mut declared = self.find_members(ty, self.names.intern("__init")).to_vec();
        declared.retain(|found| {
            !found.reference.decl.is_library()
                && found.reference.decl != self.context.decl
                && has_body(found.reference.decl)
        });
        self.best_overload(&declared, &[argument]).filter(|&(_, cost)| cost == 0).map(|(constructor, _)| constructor)
    }

    /// Calls an `__init`. Gives nothing if the type has none.
    pub(in crate::check) fn call_constructor(
        &mut self,
        ty: Ty<'a>,
        arguments: &[&'a Expr<'a>],
        span: Span,
    ) -> Option<&'a Expr<'a>> {
        let name = ast::Ident { name: self.names.intern("__init"), span };
        let candidates = self.find_members(ty, name.name);
        (!candidates.is_empty()).then(|| {
            self.call_overloads(
                &Overloads { name, candidates, receiver: None, generic_arguments: None },
                arguments,
                span,
            )
        })
    }

    /// A struct that declares no constructor has one that takes its fields in order.
    fn construct_struct(&mut self, ty: Ty<'a>, arguments: &[&'a Expr<'a>], span: Span) -> &'a Expr<'a> {
        let constructors = self.find_members(ty, self.names.intern("__init"));
        let declares_own = constructors
            .iter()
            .any(|found| found.reference.decl.parent.is_some_and(|owner| owner.kind == DeclKind::Struct));
        if self.best_overload(constructors, arguments).is_none() {
            if !declares_own
                && let Some(built) = self.quietly(|checker| checker.construct_by_members(ty, arguments, span))
            {
                return built;
            }
            if let &[only] = arguments
                && let Some(cast) = self.builtin_cast(only, ty, span)
            {
                return cast;
            }
            if !declares_own && matches!(arguments, [only] if only.is_literal_zero()) {
                return self.default_value(ty, span);
            }
            if arguments.is_empty() && constructors.iter().all(|found| found.reference.decl.is_library()) {
                return self.member_defaults(ty, span);
            }
        }
        self.call_constructor(ty, arguments, span).unwrap_or_else(|| self.construct_by_members(ty, arguments, span))
    }

    fn construct_by_members(&mut self, ty: Ty<'a>, arguments: &[&'a Expr<'a>], span: Span) -> &'a Expr<'a> {
        let mut rest = arguments;
        let may_omit = arguments.is_empty() || !self.hides_members(ty) && !self.holds(ty, &Ty::is_dynamic);
        let built = self.take_members(ty, &mut rest, may_omit, span);
        match rest.first() {
            Some(extra) if !built.ty.has_error() => self.bad_expr(
                codes::INITIALIZER,
                extra.span,
                format!("there are too many arguments for the fields of `{ty}`"),
            ),
            _ => built,
        }
    }

    /// Whether a field is less visible than its struct, which keeps it out of the struct's implied constructor.
    fn is_hidden_member(&self, field: &'a Decl<'a>) -> bool {
        self.rules().access_control
            && field.parent.is_some_and(|owner| self.declared_visibility(field) < self.declared_visibility(owner))
    }

    pub(in crate::check) fn hides_members(&mut self, ty: Ty<'a>) -> bool {
        self.fields(ty).iter().filter_map(|field| field.decl).any(|field| self.is_hidden_member(field))
    }

    /// Builds a struct from the first of the arguments, and leaves the rest.
    pub(in crate::check) fn take_members(
        &mut self,
        ty: Ty<'a>,
        rest: &mut &[&'a Expr<'a>],
        may_omit: bool,
        span: Span,
    ) -> &'a Expr<'a> {
        let mut values = Exprs::new();

        for (declared, member) in self.logical_members(ty) {
            let has_default = declared.is_some_and(|field| has_initializer(field.decl.syntax));
            let is_hidden = declared.is_some_and(|field| self.is_hidden_member(field.decl));
            values.push(match rest.split_first().filter(|_| !is_hidden) {
                Some((first, _)) if declared.is_none() && first.ty != member && first.as_list().is_none() => {
                    self.take_members(member, rest, may_omit, span)
                }
                Some((&first, after)) => {
                    *rest = after;
                    declared.inspect(|field| self.check_access(field.decl, span));
                    self.coerce(first, member)
                }
                None if may_omit || has_default || is_hidden => self.member_default(declared, member, span),
                None => {
                    return self.bad_expr(
                        codes::INITIALIZER,
                        span,
                        format!("there are too few arguments for the fields of `{ty}`"),
                    );
                }
            });
        }
        self.struct_of(ty, &values, span)
    }

    /// Constructs a generic struct whose arguments are left to be inferred from those of the call.
    pub(super) fn generic_construction(
        &mut self,
        generic: DeclRef<'a>,
        arguments: &[&'a Expr<'a>],
        name_span: Span,
        span: Span,
    ) -> &'a Expr<'a> {
        let item = Item::Generic(self.alloc(generic));
        let defaulted = self.quietly(|checker| checker.expect_type(item, name_span));
        let ty = defaulted
            .or_else(|| self.infer_constructed(generic, arguments))
            .unwrap_or_else(|| self.expect_type(item, name_span));
        self.construction(ty, arguments, span)
    }

    fn infer_constructed(&mut self, generic: DeclRef<'a>, arguments: &[&'a Expr<'a>]) -> Option<Ty<'a>> {
        let constructors = self.own_members(generic.decl, self.names.intern("__init"));
        let mut lists: Vec<Vec<_>> = constructors
            .iter()
            .map(|init| self.declared_signature(init).parameters.iter().map(|parameter| parameter.ty).collect())
            .collect();
        lists.push(self.declared_fields(generic.decl).iter().map(|field| field.ty).collect());
        lists.into_iter().filter(|patterns| patterns.len() == arguments.len()).find_map(|patterns| {
            let mut inference = Inference::new(self, generic);
            for (pattern, argument) in patterns.into_iter().zip(arguments) {
                self.unify_convertible(&mut inference, pattern, Operand::of(argument));
            }
            let reference = self
                .finish_inference(&mut inference)
                .ok()
                .filter(|&reference| self.broken_constraint(reference).is_none())?;
            Some(self.named_type(reference))
        })
    }
}

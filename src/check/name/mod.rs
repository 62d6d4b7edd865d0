//! Finds what names mean: alone, after a dot, and with generic arguments.

mod access;
mod builtin;
mod lookup;
mod member;
mod suggest;
mod swizzle;
mod types;

pub(super) use access::Visibility;
pub(super) use builtin::{Former, Special};
pub(super) use suggest::nearest;

use super::tree::Expr;
use super::{Checker, codes};
use crate::diagnostics::Diagnostic;
use crate::source::Span;
use crate::syntax::ast;
use crate::types::{Decl, DeclKind, DeclRef, Ty, TyKind};

/// What a piece of syntax stands for. A fault is a `Value` of the error type.
///
/// Each variant holds one word, so that an item is passed in two registers.
#[derive(Clone, Copy)]
pub(super) enum Item<'a> {
    Value(&'a Expr<'a>),
    Type(Ty<'a>),
    Namespace(&'a Decl<'a>),
    /// A generic type or a template that waits for its own arguments.
    Generic(&'a DeclRef<'a>),
    /// The same for a built-in one.
    Former(Former),
    Functions(&'a Overloads<'a>),
    /// A function that is built into the checker, with the generic arguments given so far.
    Special(&'a (Special, &'a [Ty<'a>])),
}

#[derive(Clone, Copy)]
pub(super) struct Overloads<'a> {
    pub name: ast::Ident<'a>,
    pub candidates: &'a [Found<'a>],
    pub receiver: Option<&'a Expr<'a>>,
    pub generic_arguments: Option<&'a [Ty<'a>]>,
}

/// A declaration that a look-up found.
#[derive(Clone, Copy)]
pub(super) struct Found<'a> {
    /// With the arguments of what encloses it, but not yet its own.
    pub reference: DeclRef<'a>,
    /// The type that it is a member of.
    pub owner: Option<Ty<'a>>,
    /// How far from the type or scope asked it stands. The nearer wins a tie.
    pub distance: u32,
}

impl<'a> Checker<'a> {
    /// Resolves syntax that may be a type, a value or anything else that has a name.
    pub(super) fn resolve(&mut self, syntax: &'a ast::Expr<'a>) -> Item<'a> {
        let span = syntax.span;
        match syntax.kind {
            ast::ExprKind::Name(name) => self.lookup(ast::Ident { name, span }),
            _ => self
                .nested(span, |checker| checker.resolve_compound(syntax))
                .unwrap_or_else(|| Item::Value(self.error_expr(span))),
        }
    }

    fn resolve_compound(&mut self, syntax: &'a ast::Expr<'a>) -> Item<'a> {
        match syntax.kind {
            ast::ExprKind::Global(ident) => self.within_root(|checker| checker.lookup(ident)),
            ast::ExprKind::Paren(inner) => self.parenthesized(inner),
            ast::ExprKind::Member(
                &ast::Expr { kind: ast::ExprKind::Member(object, ast::Access::Dot, base), .. },
                ast::Access::Scope,
                ident,
            ) if let Some(part) = self.base_part(object, base) => self.value_member(part, ident),
            ast::ExprKind::Member(base, access, ident) => {
                let base_item = match (base.kind, access) {
                    (ast::ExprKind::Name(name), ast::Access::Scope) => {
                        self.lookup_scope(ast::Ident { name, span: base.span })
                    }
                    _ => self.resolve(base),
                };
                self.member(base_item, base.span, access, ident)
            }
            ast::ExprKind::Generic(head, arguments) => {
                let head = self.resolve(head);
                self.apply_generic(head, arguments, syntax.span)
            }
            ast::ExprKind::Index(base, indices) => self.index_or_array(base, indices, syntax.span),
            ast::ExprKind::Unary(op @ (ast::UnaryOp::Each | ast::UnaryOp::Expand), operand) => {
                self.pack_operator(op, operand, syntax.span)
            }
            ast::ExprKind::Unary(ast::UnaryOp::NoDiff, operand) => self.resolve(operand),
            ast::ExprKind::Chain(first, links) => self.chain(first, links),
            ast::ExprKind::Pointer(_)
            | ast::ExprKind::Reference
            | ast::ExprKind::Modified(..)
            | ast::ExprKind::Definition(_)
            | ast::ExprKind::TypeOf(_)
            | ast::ExprKind::FunctionType(..) => Item::Type(self.type_only_syntax(syntax)),
            _ => self.resolve_operation(syntax),
        }
    }

    /// The `object.Base` of `object.Base::member`.
    fn base_part(&mut self, object: &'a ast::Expr<'a>, base: ast::Ident<'a>) -> Option<&'a Expr<'a>> {
        let object = self.quietly(|checker| checker.value_of(object))?;
        let is_named = |ty: &Ty<'a>| matches!(ty.kind(), TyKind::Struct(named) if named.decl.name == base.name);
        let base = self.supertypes(object.ty).iter().copied().chain([object.ty]).find(is_named)?;
        Some(self.cast(object, base, object.span))
    }

    fn within_root(&mut self, work: impl FnOnce(&mut Self) -> Item<'a>) -> Item<'a> {
        let root = self.alloc(Decl { order: self.context.decl.order, ..*self.declarations.root });
        let outer = (self.context.decl, self.context.floor);
        (self.context.decl, self.context.floor) = (root, self.locals.len());
        let item = work(self);
        (self.context.decl, self.context.floor) = outer;
        item
    }

    /// Checks syntax that must be a value.
    pub(super) fn value_of(&mut self, syntax: &'a ast::Expr<'a>) -> &'a Expr<'a> {
        let item = self.resolve(syntax);
        self.expect_value(item, syntax.span)
    }

    pub(super) fn expect_value(&mut self, item: Item<'a>, span: Span) -> &'a Expr<'a> {
        match item {
            Item::Value(value) => value,
            Item::Type(ty) if ty.has_error() => self.error_expr(span),
            Item::Functions(overloads) if self.rules().function_values => self.function_value(overloads, span),
            _ => self.bad_expr(codes::WRONG_KIND, span, format!("expected a value, found {}", item.describe())),
        }
    }

    /// Turns the declarations that a look-up found into what the name stands for.
    pub(super) fn item_from(
        &mut self,
        found: &'a [Found<'a>],
        receiver: Option<&'a Expr<'a>>,
        ident: ast::Ident<'a>,
    ) -> Item<'a> {
        // As in C, a variable or a function hides the struct or enum that stands beside it.
        if let [Found { reference: DeclRef { decl: first, .. }, distance, .. }, rest @ ..] = found
            && matches!(first.kind, DeclKind::Struct | DeclKind::Enum)
            && let Some(next) = rest.iter().position(|other| !other.reference.decl.kind.is_type())
            && (rest[next].reference.decl.module, rest[next].distance) == (first.module, *distance)
        {
            return self.item_from(&rest[next..], receiver, ident);
        }
        if found[0].reference.decl.kind == DeclKind::Function {
            return Item::Functions(self.alloc(Overloads {
                name: ident,
                candidates: found,
                receiver,
                generic_arguments: None,
            }));
        }
        let chosen = self.only_meaning(found, ident);
        let Found { reference, .. } = chosen;
        let decl = reference.decl;
        self.check_access(decl, ident.span);
        match decl.kind {
            DeclKind::Namespace => Item::Namespace(decl),
            DeclKind::Alias if let ast::DeclKind::NamespaceAlias(path) = decl.syntax.kind => {
                match self.used_namespace(decl) {
                    Some((namespace, None)) => Item::Namespace(namespace),
                    Some(_) => Item::Value(self.bad_expr(codes::WRONG_KIND, path.span, "expected a namespace")),
                    None => Item::Value(self.error_expr(ident.span)),
                }
            }
            _ if decl.syntax.generics.is_some_and(|generics| !generics.parameters.is_empty())
                && self.memo(decl).instantiation.is_none() =>
            {
                Item::Generic(self.alloc(reference))
            }
            DeclKind::EnumCase => Item::Value(self.enum_case(reference, ident.span)),
            DeclKind::Variable => Item::Value(self.variable_use(chosen, receiver, ident)),
            DeclKind::Property => Item::Value(self.property_use(chosen, receiver, &[], ident.span)),
            _ => Item::Type(self.named_type(reference)),
        }
    }

    /// Chooses among declarations that cannot be overloaded.
    fn only_meaning(&mut self, found: &[Found<'a>], ident: ast::Ident<'a>) -> Found<'a> {
        if let [only] = found {
            return *only;
        }
        let rank = |other: &Found<'a>| {
            let decl = other.reference.decl;
            let is_forward = matches!(decl.syntax.kind, ast::DeclKind::Record(ast::Record { members: None, .. }));
            let is_hidden = !self.is_accessible(decl);
            (
                is_hidden,
                other.distance,
                decl.module != self.context.module,
                is_forward,
                decl.kind == DeclKind::Function,
                decl.modifiers().has("extern"),
            )
        };
        let best = found.iter().copied().min_by_key(rank).unwrap_or(found[0]);
        let is_rival = |other: &&Found<'a>| {
            let (ours, theirs) = (best.reference.decl, other.reference.decl);
            rank(other) == rank(&best)
                && ours != theirs
                && other.owner.is_none()
                && (ours.module != theirs.module || ours.parent != theirs.parent)
        };
        if let Some(rival) = found.iter().find(is_rival) {
            let diagnostic = Diagnostic::new(codes::AMBIGUOUS, ident.span, format!("`{}` is ambiguous", ident.name));
            let diagnostic = Self::label_declaration(diagnostic, best.reference.decl, "it could be this");
            self.report(Self::label_declaration(diagnostic, rival.reference.decl, "or this"));
        }
        best
    }
}

impl Item<'_> {
    pub fn describe(&self) -> String {
        match self {
            Item::Value(value) => format!("a value of type `{}`", value.ty),
            Item::Type(ty) => format!("the type `{ty}`"),
            Item::Namespace(namespace) => format!("the namespace `{}`", namespace.name),
            Item::Generic(generic) => format!("the generic type `{}`", generic.decl.name),
            Item::Former(_) => "a generic type".to_owned(),
            Item::Functions(overloads) => format!("the function `{}`", overloads.name.name),
            Item::Special(..) => "a built-in function".to_owned(),
        }
    }

    pub fn is_error(&self) -> bool {
        matches!(self, Item::Value(Expr { ty, .. }) | Item::Type(ty) if ty.has_error())
    }

    pub fn is_type(&self) -> bool {
        matches!(self, Item::Type(_) | Item::Generic(_) | Item::Former(_))
    }
}

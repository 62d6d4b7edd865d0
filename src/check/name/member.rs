//! Members of types and values: declared, inherited, or added by an extension.

use super::lookup::FoundList;
use super::{Found, Item};
use crate::check::node::{Exprs, Prelude};
use crate::check::tree::{Accessor, Expr, ExprKind, Facts, Pending, Storage};
use crate::check::{Checker, codes};
use crate::diagnostics::Diagnostic;
use crate::library::{self, BuiltinType};
use crate::source::{Name, Span};
use crate::syntax::ast;
use crate::types::{Decl, DeclKind, DeclRef, Ty, TyKind};

impl<'a> Checker<'a> {
    pub(in crate::check) fn member(
        &mut self,
        base: Item<'a>,
        base_span: Span,
        access: ast::Access,
        ident: ast::Ident<'a>,
    ) -> Item<'a> {
        match base {
            _ if base.is_error() => Item::Value(self.error_expr(ident.span)),
            Item::Value(value)
                if access == ast::Access::Arrow
                    && value.ty.as_pointer().is_none()
                    && Self::forwarded_type(value.ty).is_none() =>
            {
                Item::Value(self.bad_expr(
                    codes::OPERANDS,
                    ident.span,
                    format!("`->` needs a pointer, not `{}`", value.ty),
                ))
            }
            Item::Value(value) => self.value_member(value, ident),
            Item::Namespace(namespace) => match self.namespace_members(namespace, ident.name) {
                found if found.is_empty() => {
                    let message = format!("the namespace `{}` has no `{}`", namespace.name, ident.name);
                    Item::Value(self.bad_expr(codes::UNDECLARED, ident.span, message))
                }
                found => self.item_from(self.slice(&found), None, ident),
            },
            _ => {
                let ty = self.expect_type(base, base_span);
                self.type_member(ty, ident)
            }
        }
    }

    fn type_member(&mut self, ty: Ty<'a>, ident: ast::Ident<'a>) -> Item<'a> {
        let found = self.find_members(ty, ident.name);
        if found.is_empty() {
            return match self.builtin_type_member(ty, ident) {
                Some(item) => item,
                None => self.missing_member(ty, ident),
            };
        }
        // `Base::method()` inside a derived type's method has a receiver after all.
        let this = found
            .iter()
            .any(|found| self.is_instance_member(found.reference.decl))
            .then(|| self.this_value(ident.span))
            .flatten();
        let receiver = this.filter(|this| this.ty == ty || self.supertypes(this.ty).contains(&ty));
        self.item_from(found, receiver, ident)
    }

    fn builtin_type_member(&mut self, ty: Ty<'a>, ident: ast::Ident<'a>) -> Option<Item<'a>> {
        match (ident.name.as_str(), ty.kind()) {
            ("Differential", _) if self.rules().generics => Some(Item::Type(ty)),
            ("This", _) => Some(Item::Type(ty)),
            ("Element", TyKind::Vector(element, _)) => Some(Item::Type(element)),
            ("__Tag", TyKind::Enum(_, scalar)) => Some(Item::Type(self.types.scalar(scalar))),
            _ => None,
        }
    }

    pub(in crate::check) fn value_member(&mut self, value: &'a Expr<'a>, ident: ast::Ident<'a>) -> Item<'a> {
        self.try_value_member(value, ident).unwrap_or_else(|| {
            let ty = self.forwarded(value).map_or(value.ty, |inner| inner.ty);
            self.missing_member(ty, ident)
        })
    }

    pub(in crate::check) fn try_value_member(
        &mut self,
        value: &'a Expr<'a>,
        ident: ast::Ident<'a>,
    ) -> Option<Item<'a>> {
        if let Some(swizzle) = self.swizzle(value, ident) {
            return Some(Item::Value(swizzle));
        }
        let is_group = value.ty.builtin().is_some_and(|(builtin, _)| builtin.is_parameter_group())
            || value.ty.as_pointer().is_some();
        if is_group && let Some(item) = self.forwarded(value).and_then(|inner| self.try_value_member(inner, ident)) {
            return Some(item);
        }
        let found = self.find_members(value.ty, ident.name);
        if found.is_empty() {
            return self.forwarded(value).filter(|_| !is_group).and_then(|inner| self.try_value_member(inner, ident));
        }
        let span = value.span.to(ident.span);
        Some(match self.item_from(found, Some(value), ident) {
            Item::Value(member) if member.span != span => Item::Value(self.moved_to(member, span)),
            item => item,
        })
    }

    /// What a pointer, a constant buffer or a descriptor handle stands for.
    pub(in crate::check) fn forwarded(&mut self, value: &'a Expr<'a>) -> Option<&'a Expr<'a>> {
        if let TyKind::Pointer(target, access, ..) = value.ty.kind() {
            let facts = if access.as_int().is_none_or(|access| access == 0) { Facts::MUTABLE } else { Facts::empty() };
            return Some(self.node_with(ExprKind::Deref(value), target, value.span, facts));
        }
        match value.ty.builtin()? {
            (BuiltinType::StorageBlock, &[contents, ..]) => {
                Some(self.node_with(ExprKind::Deref(value), contents, value.span, Facts::MUTABLE))
            }
            (builtin, &[contents, ..]) if builtin.is_parameter_group() => {
                Some(self.node(ExprKind::Deref(value), contents, value.span))
            }
            (BuiltinType::DescriptorHandle, _) => Some(self.call_method(value, "get", &[], value.span)),
            _ => None,
        }
    }

    fn missing_member(&mut self, ty: Ty<'a>, ident: ast::Ident<'a>) -> Item<'a> {
        if !ty.has_error() {
            let diagnostic =
                Diagnostic::new(codes::NO_MEMBER, ident.span, format!("`{ty}` has no member `{}`", ident.name));
            let diagnostic =
                self.unbuilt_feature(ident).unwrap_or_else(|| self.suggest_member(diagnostic, ty, ident.name));
            self.report(diagnostic);
        }
        Item::Value(self.error_expr(ident.span))
    }

    /// The members of a name that a type has, nearest first.
    pub(in crate::check) fn find_members(&mut self, ty: Ty<'a>, name: Name<'a>) -> &'a [Found<'a>] {
        let key = (ty, name, self.rules().library_view);
        if let Some(&known) = self.relations.members.get(&key) {
            return known;
        }
        let mut found = FoundList::new();
        self.add_members(ty, name, 0, &mut found);
        let is_users = ty.declaration().is_some_and(|reference| !reference.decl.is_library());
        let are_overloadable = found.iter().all(|found| Self::is_overloadable(found.reference.decl));
        // In HLSL a member hides those of its bases. The library's types have no defaults worth a search.
        if found.is_empty() || are_overloadable && self.rules().overloads_cross_scopes && (is_users || ty.is_abstract())
        {
            for (&supertype, distance) in self.supertypes(ty).iter().zip(1..) {
                match supertype.kind() {
                    TyKind::Interface(interface) => self.add_requirements(ty, interface, name, distance, &mut found),
                    _ if name.as_str() == "__init" || !found.is_empty() && !self.rules().overloads_cross_scopes => {}
                    _ => self.add_members(supertype, name, distance, &mut found),
                }
            }
        }
        let found = self.slice(&found);
        if self.can_remember(ty) {
            self.relations.members.insert(key, found);
        }
        found
    }

    fn is_overloadable(decl: &Decl<'a>) -> bool {
        decl.kind == DeclKind::Function || decl.name.as_str() == "__subscript"
    }

    /// The members that the type's declaration and its extensions have, without inherited ones.
    pub(in crate::check) fn direct_members(&mut self, ty: Ty<'a>, name: Name<'a>) -> &'a [Found<'a>] {
        let mut found = FoundList::new();
        self.add_members(ty, name, 0, &mut found);
        self.slice(&found)
    }

    fn add_members(&mut self, ty: Ty<'a>, name: Name<'a>, distance: u32, found: &mut FoundList<'a>) {
        if let TyKind::Struct(owner) | TyKind::Enum(owner, _) = ty.kind() {
            self.add_members_of(owner, ty, name, distance, found);
        }
        for position in 0..self.declarations.extensions.len() {
            let extension = self.declarations.extensions[position];
            if !self.declarations.named(extension, name).is_empty()
                && let Some(applied) = self.apply_extension(extension, ty)
            {
                self.add_members_of(applied, ty, name, distance, found);
            }
        }
        for entry in library::extensions_with_member(name.as_str()) {
            if let Some(applied) = self.apply_library_extension(entry, ty) {
                self.add_members_of(applied, ty, name, distance, found);
            }
        }
    }

    fn add_members_of(
        &mut self,
        holder: DeclRef<'a>,
        owner: Ty<'a>,
        name: Name<'a>,
        distance: u32,
        found: &mut FoundList<'a>,
    ) {
        if self.is_in_library_view(holder.decl) {
            let members = self.own_members(holder.decl, name).iter().filter(|member| self.is_in_library_view(member));
            found.extend(members.map(|&member| Found {
                reference: holder.with_decl(member),
                owner: Some(owner),
                distance,
            }));
        }
    }

    /// An abstract type has all that its interfaces require; a concrete one takes only their defaults.
    fn add_requirements(
        &mut self,
        ty: Ty<'a>,
        interface: DeclRef<'a>,
        name: Name<'a>,
        distance: u32,
        found: &mut FoundList<'a>,
    ) {
        let members = self.own_members(interface.decl, name);
        if !members.is_empty() {
            let arguments = self.with_this(interface, ty);
            for &decl in members {
                if ty.is_abstract() || self.has_default(decl) {
                    found.push(Found { reference: DeclRef { decl, arguments }, owner: Some(ty), distance });
                }
            }
        }
    }

    pub(in crate::check) fn is_instance_member(&self, decl: &Decl<'a>) -> bool {
        matches!(decl.kind, DeclKind::Variable | DeclKind::Function | DeclKind::Property)
            && !decl.modifiers().has("static")
    }

    pub(super) fn variable_use(
        &mut self,
        found: Found<'a>,
        receiver: Option<&'a Expr<'a>>,
        ident: ast::Ident<'a>,
    ) -> &'a Expr<'a> {
        let decl = found.reference.decl;
        let Some(holder) = decl.parent.filter(|_| self.storage(decl) == Storage::Field) else {
            return self.global(found.reference, ident.span);
        };
        let buffer = holder
            .parent
            .filter(|outer| outer.kind == DeclKind::Buffer)
            .map(|buffer| self.global(DeclRef::plain(buffer), ident.span));
        let Some(whole) = buffer.and_then(|buffer| self.forwarded(buffer)).or(receiver) else {
            return self.bad_expr(
                codes::WRONG_KIND,
                ident.span,
                format!("`{}` is not static, so it needs a value to belong to", decl.name),
            );
        };
        if holder.kind != DeclKind::Struct {
            return self.error_expr(ident.span);
        }
        let whole = found.owner.map_or(whole, |owner| self.upcast(whole, owner));
        self.declared_field(whole, found.reference, ident.span)
    }

    /// Selects a field by its declaration, which may be a bit-field.
    pub(in crate::check) fn declared_field(
        &mut self,
        whole: &'a Expr<'a>,
        field: DeclRef<'a>,
        span: Span,
    ) -> &'a Expr<'a> {
        let fields = self.fields(whole.ty);
        let place = self.memo(field.decl).place;
        let Some(stored) = fields.get(place.position as usize) else {
            return self.bad_expr(
                codes::CYCLE,
                span,
                format!("`{}` is used before its type is complete", field.decl.name),
            );
        };
        let is_const = !field.decl.modifiers().words.is_empty()
            && field.decl.modifiers().has("const")
            && self.context.body.constructed.is_none();
        let facts = if is_const { Facts::empty() } else { whole.facts & Facts::MUTABLE };
        let word = self.node_with(ExprKind::Field(whole, place.position), stored.ty, span, facts);
        match place.bits {
            // It reads as zero, and what is written to it is lost.
            Some((_, 0)) => {
                let (ty, mut prelude) = (self.variable_type(field), Prelude::new());
                let nowhere = self.temporary(self.zero(ty, span), &mut prelude);
                self.after(&prelude, nowhere)
            }
            Some((offset, width)) => {
                let ty = self.variable_type(field);
                self.part(ExprKind::Bits(word, offset, width), word, ty, span)
            }
            None => word,
        }
    }

    /// The part of a struct that is one of its bases. Any other value itself.
    pub(in crate::check) fn upcast(&mut self, value: &'a Expr<'a>, base: Ty<'a>) -> &'a Expr<'a> {
        if value.ty == base {
            return value;
        }
        if value.ty.is_abstract() && matches!(base.kind(), TyKind::Struct(_)) {
            return self.pending(Pending::Cast(value), base, value.span);
        }
        for (position, field) in self.fields(value.ty).iter().enumerate().take_while(|(_, field)| field.is_base) {
            if field.ty == base || self.supertypes(field.ty).contains(&base) {
                return self.upcast(self.field(value, position, field.ty), base);
            }
        }
        value
    }

    /// A use of a property or a subscript, whose indices have their parameters' types.
    pub(in crate::check) fn property_use(
        &mut self,
        found: Found<'a>,
        receiver: Option<&'a Expr<'a>>,
        indices: &[&'a Expr<'a>],
        span: Span,
    ) -> &'a Expr<'a> {
        let property = found.reference;
        let signature = self.signature(property);
        let accessors = self.members(property.decl);
        let named = |name: &str| {
            accessors
                .iter()
                .find(|accessor| accessor.name.as_str() == name)
                .map(|&accessor| property.with_decl(accessor))
        };
        let (get, set, reference) =
            (named("get").or(accessors.is_empty().then_some(property)), named("set"), named("ref"));
        let mut arguments = Exprs::new();
        if signature.has_this {
            let Some(receiver) = receiver else {
                return self.bad_expr(
                    codes::WRONG_KIND,
                    span,
                    format!("`{}` is not static, so it needs a value to belong to", property.decl.name),
                );
            };
            arguments.push(self.upcast(receiver, signature.parameters[0].ty));
        }
        arguments.extend_from_slice(indices);
        let receiver_is_mutable = !signature.has_this || arguments[0].is_mutable();
        let can_write = |accessor: DeclRef<'a>| {
            let has = |name| accessor.decl.attribute(name).is_some();
            let leaves_receiver = has("nonmutating")
                || accessor.decl.is_library()
                    && accessor.decl.name.as_str() == "ref"
                    && !has("mutating")
                    && !has("__ref");
            !has("__readonly") && (receiver_is_mutable || leaves_receiver)
        };
        let facts = if set.or(reference).is_some_and(can_write) { Facts::MUTABLE } else { Facts::empty() };
        let accessor = self.alloc(Accessor { get, set, reference, arguments: self.slice(&arguments) });
        self.node_with(ExprKind::Accessor(accessor), signature.result, span, facts)
    }
}

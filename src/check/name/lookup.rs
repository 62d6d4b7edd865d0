//! Looks a bare name up: among the locals, then in each enclosing scope, then among the built-in names.

use super::{Found, Item};
use crate::check::context::Meaning;
use crate::check::tree::{Expr, Pending};
use crate::check::{Checker, codes};
use crate::diagnostics::Diagnostic;
use crate::library;
use crate::source::{Name, Span};
use crate::syntax::ast;
use crate::types::{Decl, DeclKind, DeclRef, Scalar, Ty, TyKind};
use smallvec::SmallVec;

pub(in crate::check) type FoundList<'a> = SmallVec<[Found<'a>; 8]>;

impl<'a> Checker<'a> {
    pub(in crate::check) fn lookup(&mut self, ident: ast::Ident<'a>) -> Item<'a> {
        self.try_lookup(ident).or_else(|| self.variable_being_declared(ident).map(Item::Value)).unwrap_or_else(|| {
            let message = match ident.name.as_str() {
                "this" => "`this` exists only in a method that is not static".to_owned(),
                name => format!("`{name}` is not declared"),
            };
            let diagnostic = Diagnostic::new(codes::UNDECLARED, ident.span, message);
            let diagnostic = self.unbuilt_feature(ident).unwrap_or_else(|| self.suggest_name(diagnostic, ident.name));
            self.report(diagnostic);
            Item::Value(self.error_expr(ident.span))
        })
    }

    pub(in crate::check) fn try_lookup(&mut self, ident: ast::Ident<'a>) -> Option<Item<'a>> {
        if let Some(item) = self.local_item(ident) {
            return Some(item);
        }
        // Type names are the commonest, and hardly ever hidden.
        let is_declared = self.declarations.by_name.is_declared(ident.name);
        match if is_declared { self.remembered_type(ident.name) } else { self.numeric_type(ident) } {
            Some(ty) => Some(Item::Type(ty)),
            None => self.lookup_in_scopes(ident),
        }
    }

    /// A global type that has been looked up before, where the code at hand is a global that cannot hide it.
    fn remembered_type(&self, name: Name<'a>) -> Option<Ty<'a>> {
        let (by_name, scope) = (&self.declarations.by_name, self.context.decl);
        let (decl, ty) = by_name.global(name)?.ty?;
        let is_plain_global = scope.parent == Some(self.declarations.root)
            && matches!(scope.kind, DeclKind::Function | DeclKind::Variable)
            && scope.syntax.generics.is_none();
        let is_in_sight = decl.module == self.context.module && decl.order < scope.order;
        (is_plain_global && is_in_sight && !by_name.is_member(name) && self.declarations.directives.is_empty())
            .then_some(ty)
    }

    fn remember_type(&mut self, found: &[Found<'a>], ty: Ty<'a>) {
        if let &[Found { reference: DeclRef { decl, .. }, .. }] = found
            && decl.module == self.context.module
            && self.declarations.named(self.declarations.root, decl.name).len() == 1
            // An attribute may ask for a warning at each use.
            && decl.modifiers().attributes.is_empty()
            && self.is_accessible(decl)
            && !ty.has_error()
        {
            self.declarations.by_name.global_mut(decl.name).ty = Some((decl, ty));
        }
    }

    #[inline(never)]
    fn lookup_in_scopes(&mut self, ident: ast::Ident<'a>) -> Option<Item<'a>> {
        self.context
            .decl
            .ancestors()
            .find_map(|scope| self.lookup_in(scope, ident))
            .or_else(|| self.builtin_item(ident))
    }

    /// A name where a type is expected, which a variable or a function of that name does not hide.
    pub(super) fn lookup_type(&mut self, ident: ast::Ident<'a>) -> Item<'a> {
        let is_contested = self.declarations.by_name.is_type_and_value(ident.name)
            && self.locals.find(ident.name, self.context.floor).is_none();
        is_contested.then(|| self.nearest_type(ident)).flatten().unwrap_or_else(|| self.lookup(ident))
    }

    /// The name before a `::`, which not even a local variable hides.
    pub(super) fn lookup_scope(&mut self, ident: ast::Ident<'a>) -> Item<'a> {
        let is_scope = |item: &Item<'a>| item.is_type() || matches!(item, Item::Namespace(_));
        let nearest = self.quietly(|checker| checker.lookup_type(ident)).filter(is_scope);
        nearest.or_else(|| self.nearest_type(ident)).unwrap_or_else(|| self.lookup(ident))
    }

    /// The innermost type or namespace of a name.
    fn nearest_type(&mut self, ident: ast::Ident<'a>) -> Option<Item<'a>> {
        self.context.decl.ancestors().find_map(|scope| {
            if self.memo(scope).parameters.iter().any(|parameter| parameter.name == ident.name) {
                return self.lookup_in(scope, ident);
            }
            let mut found = match scope.kind {
                DeclKind::Namespace => self.namespace_members(scope, ident.name),
                _ => self.own_members(scope, ident.name).iter().map(|decl| self.found_in_scope(decl, 0)).collect(),
            };
            found.retain(|it| it.reference.decl.kind.is_type() || it.reference.decl.kind == DeclKind::Namespace);
            (!found.is_empty()).then(|| self.item_from(self.slice(&found), None, ident))
        })
    }

    /// The `S` of `struct S`, which declares it in passing if its definition comes later.
    pub(super) fn later_struct(&mut self, name: Name<'a>) -> Option<Ty<'a>> {
        let mut named = self.context.decl.ancestors().flat_map(|scope| self.declarations.named(scope, name));
        let decl = *named.find(|decl| decl.kind == DeclKind::Struct && decl.syntax.generics.is_none())?;
        (decl.order > self.context.decl.order).then(|| self.named_type(self.identity(decl)))
    }

    #[inline]
    fn local_item(&mut self, ident: ast::Ident<'a>) -> Option<Item<'a>> {
        let (position, meaning) = self.locals.find(ident.name, self.context.floor)?;
        Some(self.bound_item(ident, position, meaning))
    }

    #[inline(never)]
    fn bound_item(&mut self, ident: ast::Ident<'a>, position: usize, meaning: Meaning<'a>) -> Item<'a> {
        match meaning {
            Meaning::Value(value) => {
                let value = self.captured(ident.name, position, value);
                Item::Value(self.moved_to(value, ident.span))
            }
            Meaning::Declaration(decl) => {
                let found = self.slice(&[self.found_in_scope(decl, 0)]);
                self.item_from(found, None, ident)
            }
        }
    }

    /// The receiver of the method at hand.
    pub(in crate::check) fn this_value(&mut self, span: Span) -> Option<&'a Expr<'a>> {
        match self.local_item(ast::Ident { name: self.this, span })? {
            Item::Value(this) => Some(this),
            _ => None,
        }
    }

    fn found_in_scope(&self, decl: &'a Decl<'a>, distance: u32) -> Found<'a> {
        let arguments = decl.parent.map_or(&[][..], |parent| self.memo(parent).inner_identity);
        Found { reference: DeclRef { decl, arguments }, owner: None, distance }
    }

    fn lookup_in(&mut self, scope: &'a Decl<'a>, ident: ast::Ident<'a>) -> Option<Item<'a>> {
        if let Some(position) = self.memo(scope).parameters.iter().position(|parameter| parameter.name == ident.name) {
            return Some(self.parameter_item(scope, position, ident.span));
        }
        let found = match scope.kind {
            DeclKind::Namespace if scope.parent.is_none() && self.declarations.directives.is_empty() => {
                let found = self.globals_named(scope, ident.name);
                let item = (!found.is_empty()).then(|| self.item_from(found, None, ident));
                if let Some(Item::Type(ty)) = item {
                    self.remember_type(found, ty);
                }
                return item;
            }
            DeclKind::Namespace => self.overloads_from(scope, ident.name),
            DeclKind::Struct | DeclKind::Interface | DeclKind::Extension | DeclKind::Enum => {
                return self.lookup_in_type(scope, ident);
            }
            DeclKind::Function => {
                let named = Some(self.declarations.named(scope, ident.name)).filter(|named| !named.is_empty())?;
                named.iter().map(|decl| self.found_in_scope(decl, 0)).collect()
            }
            _ => return None,
        };
        (!found.is_empty()).then(|| self.item_from(self.slice(&found), None, ident))
    }

    /// The members of the global namespace. Calls of a function share one list, by which choices are remembered.
    fn globals_named(&mut self, root: &'a Decl<'a>, name: Name<'a>) -> &'a [Found<'a>] {
        let named = self.declarations.named(root, name);
        let visible = named.iter().filter(|decl| self.is_visible(decl)).count();
        let sight = (self.context.module, visible as u32);
        if let Some((earlier, known)) = self.declarations.by_name.global(name).and_then(|global| global.meaning)
            && earlier == sight
        {
            return known;
        }
        let found = self.namespace_members(root, name);
        let found = self.slice(&found);
        // Among other kinds of namesake, their number does not say which are in sight.
        if named.len() <= 1 || named.iter().all(|decl| decl.kind == DeclKind::Function) {
            self.declarations.by_name.global_mut(name).meaning = Some((sight, found));
        }
        found
    }

    fn lookup_in_type(&mut self, scope: &'a Decl<'a>, ident: ast::Ident<'a>) -> Option<Item<'a>> {
        // The header of a type cannot depend on what it inherits.
        if scope == self.context.decl && ident.name.as_str() != "This" {
            let own = if scope.is_library() { &[] } else { self.declarations.named(scope, ident.name) };
            let found: FoundList<'a> = own.iter().map(|decl| self.found_in_scope(decl, 0)).collect();
            return (!found.is_empty()).then(|| self.item_from(self.slice(&found), None, ident));
        }
        let ty = self.self_type(scope)?;
        if ident.name.as_str() == "This" && self.rules().generics {
            return Some(Item::Type(ty));
        }
        let found = match ty.builtin().is_some() || !scope.is_library() || scope.kind != DeclKind::Extension {
            true => self.find_members(ty, ident.name),
            // The library's extensions of numbers call `min`, and mean the global one.
            false => self.direct_members(ty, ident.name),
        };
        let needs_receiver = found.iter().any(|found| self.is_instance_member(found.reference.decl));
        let receiver = if needs_receiver { self.this_value(ident.span) } else { None };
        let is_function = |found: &Found<'a>| found.reference.decl.kind == DeclKind::Function;
        if !self.rules().overloads_cross_scopes || !is_function(found.first()?) {
            return (!found.is_empty()).then(|| self.item_from(found, receiver, ident));
        }
        // In Slang a method does not hide the functions around its type.
        let further = match scope
            .ancestors()
            .skip(1)
            .find_map(|outer| self.quietly(|checker| checker.lookup_in(outer, ident)).flatten())
        {
            Some(Item::Functions(overloads)) => overloads.candidates,
            _ => &[],
        };
        let all: FoundList<'a> = found
            .iter()
            .copied()
            .chain(further.iter().map(|&outer| Found { distance: outer.distance + 100, ..outer }))
            .collect();
        Some(self.item_from(self.slice(&all), receiver, ident))
    }

    fn parameter_item(&mut self, owner: &'a Decl<'a>, position: usize, span: Span) -> Item<'a> {
        let memo = *self.memo(owner);
        let argument = match memo.instantiation {
            Some(instantiation) => instantiation.arguments.get(position).copied().unwrap_or(self.types.error()),
            None => memo.identity[memo.identity.len() - memo.parameters.len() + position],
        };
        if let TyKind::Template(template) = argument.kind() {
            return Item::Generic(self.alloc(template));
        }
        if memo.parameters[position].kind == DeclKind::TypeParameter {
            return Item::Type(if argument.is_pack() { argument } else { self.with_equalities(argument) });
        }
        let ty = self.value_parameter_type(owner, position);
        Item::Value(self.argument_value(argument, ty, span))
    }

    /// A generic's value argument as an expression.
    pub(in crate::check) fn argument_value(&mut self, argument: Ty<'a>, ty: Ty<'a>, span: Span) -> &'a Expr<'a> {
        match argument.as_int() {
            Some(value) => self.convert(self.integer(Scalar::I64, value.into(), span), ty),
            None => self.pending(Pending::Value(argument), ty, span),
        }
    }

    /// What a name means in a namespace. In Slang, functions of the namespaces around it overload those found.
    fn overloads_from(&mut self, namespace: &'a Decl<'a>, name: Name<'a>) -> FoundList<'a> {
        let mut found = self.namespace_members(namespace, name);
        let is_function = |found: &Found<'a>| found.reference.decl.kind == DeclKind::Function;
        if namespace.parent.is_some() && found.first().is_some_and(is_function) && self.rules().overloads_cross_scopes {
            for (outer, distance) in namespace.ancestors().zip(0..).skip(1) {
                let further = self.namespace_members(outer, name).into_iter().filter(is_function);
                found.extend(further.map(|further| Found { distance: further.distance + 2 * distance, ..further }));
            }
        }
        found
    }

    /// The declarations of a name that the code at hand can see in a namespace, its `using`s included.
    pub(in crate::check) fn namespace_members(&mut self, namespace: &'a Decl<'a>, name: Name<'a>) -> FoundList<'a> {
        let mut found = FoundList::new();
        self.add_namespace_members(namespace, name, &mut found);
        let mut opened: SmallVec<[_; 4]> = SmallVec::from_slice(&[namespace]);
        let mut next = 0;
        while let Some(&scope) = opened.get(next).filter(|_| !self.declarations.directives.is_empty()) {
            next += 1;
            let around = self
                .context
                .decl
                .ancestors()
                .filter(|around| around.kind != DeclKind::Namespace && next == 1 && namespace.parent.is_none());
            for owner in around.chain([scope]) {
                self.add_used_members(owner, name, &mut opened, &mut found);
            }
        }
        found
    }

    fn add_namespace_members(&mut self, namespace: &'a Decl<'a>, name: Name<'a>, found: &mut FoundList<'a>) {
        let start = found.len();
        let visible = self.declarations.named(namespace, name).iter().filter(|decl| self.is_visible(decl));
        found.extend(visible.map(|&decl| Found { reference: DeclRef::plain(decl), owner: None, distance: 0 }));
        if found[start..].iter().all(|found| found.reference.decl.kind == DeclKind::Function) {
            let has_functions = found.len() > start;
            for &decl in self.library_members_in_view(namespace, name) {
                if !has_functions || decl.kind == DeclKind::Function {
                    found.push(Found { reference: DeclRef::plain(decl), owner: None, distance: 1 });
                }
            }
        }
    }

    /// Adds what the `using` directives that stand in `owner` bring in.
    fn add_used_members(
        &mut self,
        owner: &'a Decl<'a>,
        name: Name<'a>,
        opened: &mut SmallVec<[&'a Decl<'a>; 4]>,
        found: &mut FoundList<'a>,
    ) {
        for position in 0..self.declarations.directives.len() {
            let directive = self.declarations.directives[position];
            if directive.parent != Some(owner)
                || directive.module != self.context.module && owner.parent.is_none()
                || !self.is_visible(directive)
            {
                continue;
            }
            match self.used_namespace(directive) {
                Some((namespace, None)) if !opened.contains(&namespace) => {
                    opened.push(namespace);
                    let start = found.len();
                    self.add_namespace_members(namespace, name, found);
                    // Of several that are opened, the outermost wins a tie.
                    let depth = namespace.ancestors().count() as u32 - 2;
                    found[start..].iter_mut().for_each(|found| found.distance += 2 * depth);
                }
                Some((namespace, Some(only))) if only == name => self.add_namespace_members(namespace, name, found),
                _ => {}
            }
        }
    }

    /// The namespace that a `using` opens, and the one name if it takes only one.
    pub(in crate::check) fn used_namespace(
        &mut self,
        directive: &'a Decl<'a>,
    ) -> Option<(&'a Decl<'a>, Option<Name<'a>>)> {
        let (ast::DeclKind::Using(path) | ast::DeclKind::NamespaceAlias(path)) = directive.syntax.kind else {
            return None;
        };
        let compute = |checker: &mut Self| match (checker.resolve(path), path.kind) {
            (Item::Namespace(namespace), _) => Some((namespace, None)),
            (item, _) if item.is_error() => None,
            (_, ast::ExprKind::Global(ident)) => Some((checker.declarations.root, Some(ident.name))),
            (item, kind) => {
                if let ast::ExprKind::Member(base, _, ident) = kind
                    && let Item::Namespace(namespace) = checker.resolve(base)
                {
                    return Some((namespace, Some(ident.name)));
                }
                checker.error(codes::WRONG_KIND, path.span, format!("expected a namespace, found {}", item.describe()));
                None
            }
        };
        self.query(directive, |it| &mut it.rare_memo_mut(directive).used, compute).flatten()
    }

    /// Whether a declaration of the user's is imported here and, where that matters, stands above.
    fn is_visible(&self, decl: &Decl<'a>) -> bool {
        if decl.kind == DeclKind::Namespace {
            return !self.context.module.is_library()
                && (self.rules().forward_references || decl.is_library() || decl.order <= self.written_order());
        }
        if decl.kind == DeclKind::Alias && decl == self.context.decl {
            return false;
        }
        let is_above = || {
            let instantiated = |scope: &'a Decl<'a>| self.memo(scope).instantiation.is_some();
            decl.order <= self.context.decl.order
                || self.context.decl.parent.is_none()
                || self.context.decl.ancestors().any(instantiated)
        };
        self.declarations.sees(self.context.module, decl.module) && (self.rules().forward_references || is_above())
    }

    /// Where the code at hand stands in the source, which for an instance is where its template does.
    fn written_order(&self) -> u32 {
        match self.enclosing_instantiation(self.context.decl) {
            Some(made) => made.template.order,
            None if self.context.decl.parent.is_none() => u32::MAX,
            None => self.context.decl.order,
        }
    }

    pub(in crate::check) fn is_in_library_view(&self, decl: &Decl<'a>) -> bool {
        self.memo(decl).library.is_none_or(|entry| self.library_view().includes(entry))
    }

    pub(in crate::check) fn library_view(&self) -> library::View {
        library::View::Of { language: self.rules().library_view, has_all_namespaces: self.context.module.is_library() }
    }
}

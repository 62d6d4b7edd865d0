//! Satisfies an interface's requirements.
//!
//! A requirement's body for a concrete type is made by checking the use that it stands for (`this.name(a, b)`)
//! against that type. So whatever can be called, read or written that way satisfies it, and the same code finds
//! the faults of a conformance where it is declared.

use super::Constraint;
use crate::check::declaration::has_body;
use crate::check::name::{Found, Item, Overloads};
use crate::check::node::Exprs;
use crate::check::tree::{Body, Direction, Expr, ExprKind, Function, Pending, Stmt, Storage};
use crate::check::{Checker, codes};
use crate::diagnostics::Diagnostic;
use crate::syntax::ast;
use crate::types::{Decl, DeclKind, DeclRef, Ty, TyKind};

impl<'a> Checker<'a> {
    /// The interface that requires this function, accessor or constant.
    pub(in crate::check) fn requiring_interface(decl: &'a Decl<'a>) -> Option<&'a Decl<'a>> {
        decl.ancestors()
            .skip(1)
            .find(|owner| owner.kind != DeclKind::Property)
            .filter(|owner| owner.kind == DeclKind::Interface)
    }

    /// The position of `This` among the arguments of an interface's members.
    pub(in crate::check) fn this_position(&self, interface: &Decl<'a>) -> usize {
        self.memo(interface).identity.len()
    }

    pub(in crate::check) fn has_default(&mut self, requirement: &'a Decl<'a>) -> bool {
        match requirement.syntax.kind {
            ast::DeclKind::Variable(variable) => variable.initializer.is_some(),
            ast::DeclKind::Function(_) => {
                has_body(requirement) || self.members(requirement).iter().any(|accessor| has_body(accessor))
            }
            ast::DeclKind::AssociatedType(_) => false,
            _ => true,
        }
    }

    /// A body for a requirement that uses the conforming type's own member. Its locals and calls are in terms of
    /// the generic parameters that the requirement's arguments mention.
    pub(in crate::check) fn witness(
        &mut self,
        requirement: DeclRef<'a>,
        scope: &'a Decl<'a>,
    ) -> Option<&'a Function<'a>> {
        let interface = Self::requiring_interface(requirement.decl)?;
        let this = requirement.arguments[self.this_position(interface)];
        let signature = self.signature(requirement);
        self.within(scope, |checker| {
            checker.context.sees_private = true;
            checker.assume_constraints_of(requirement);
            let parameters = checker.begin_body(signature);
            let statement =
                checker.quietly(|checker| checker.forward(requirement, this, &parameters, signature.has_this))??;
            Some(checker.finish_function(requirement, signature, Body::Statements(checker.slice(&[statement]))))
        })
    }

    /// A generic requirement's own parameters keep their bounds, with the interface's arguments in them.
    fn assume_constraints_of(&mut self, requirement: DeclRef<'a>) {
        for &constraint in self.constraints(requirement.decl) {
            let subject = self.substitute(constraint.subject, requirement.arguments);
            let bound = self.substitute(constraint.bound, requirement.arguments);
            self.context.narrowings.push(Constraint { subject, bound, ..constraint });
        }
    }

    fn forward(
        &mut self,
        requirement: DeclRef<'a>,
        this: Ty<'a>,
        parameters: &[&'a Expr<'a>],
        has_this: bool,
    ) -> Option<Stmt<'a>> {
        let decl = requirement.decl;
        let member = decl.parent.filter(|owner| owner.kind == DeclKind::Property).unwrap_or(decl);
        let ident = member.syntax.name;
        let directions = self.signature(requirement).parameters.iter().map(|parameter| parameter.direction);
        let guarded = |(&local, direction): (&&'a Expr<'a>, Direction)| {
            if direction.writes() { local } else { self.read_only(local) }
        };
        let parameters: Exprs<'a> = parameters.iter().zip(directions).map(guarded).collect();
        let (receiver, mut arguments) =
            if has_this { (Some(parameters[0]), &parameters[1..]) } else { (None, &parameters[..]) };
        let mut new_value = None;
        if member != decl && decl.name.as_str() == "set" {
            (new_value, arguments) = arguments.split_last().map(|(&last, rest)| (Some(last), rest))?;
        }
        let own = |found: &&Found<'a>| {
            Self::requiring_interface(found.reference.decl).is_none()
                || found.reference.decl.modifiers().has("override") && found.reference.decl != member
        };
        let candidates: Vec<_> = self.find_members(this, ident.name).iter().filter(own).copied().collect();
        self.context.body.is_trying = self.context.body.error.is_some();
        let value = match (ident.name.as_str(), member.kind) {
            ("__init", _) => self.construction(this, arguments, ident.span),
            ("__subscript", _) => self.subscript_with(receiver?, arguments, ident.span),
            _ if candidates.is_empty() => self.implied_witness(member, receiver, ident)?,
            (_, DeclKind::Function) => {
                let own_arguments =
                    &requirement.arguments[requirement.arguments.len() - self.memo(decl).parameters.len()..];
                let generic_arguments = Some(own_arguments).filter(|arguments| !arguments.is_empty());
                let overloads =
                    Overloads { name: ident, candidates: self.slice(&candidates), receiver, generic_arguments };
                self.call_overloads(&overloads, arguments, ident.span)
            }
            _ => {
                let item = self.item_from(self.slice(&candidates), receiver, ident);
                self.expect_value(item, ident.span)
            }
        };
        if let ExprKind::Accessor(accessor) = value.kind
            && [accessor.get, accessor.set].contains(&Some(requirement))
        {
            return None;
        }
        Some(match new_value {
            Some(new_value) => Self::evaluated(self.assignment(value, new_value, ident.span)),
            None => self.return_statement(Some(value), ident.span),
        })
    }

    /// Members that a type need not write out.
    fn implied_witness(
        &mut self,
        member: &'a Decl<'a>,
        receiver: Option<&'a Expr<'a>>,
        ident: ast::Ident<'a>,
    ) -> Option<&'a Expr<'a>> {
        match (member.kind, receiver) {
            (DeclKind::Property, Some(receiver))
                if matches!(receiver.ty.kind(), TyKind::Vector(..) | TyKind::Tuple(_)) =>
            {
                match self.try_value_member(receiver, ident)? {
                    Item::Value(value) => Some(value),
                    _ => None,
                }
            }
            _ if member.is_library() && member.name.as_str() == "dzero" => {
                Some(self.pending(Pending::Default, self.context.body.result?, ident.span))
            }
            _ => None,
        }
    }

    /// Reports each requirement that a struct, an enum or an extension fails to satisfy.
    pub(in crate::check) fn check_conformances(&mut self, decl: &'a Decl<'a>) {
        let this = self.named_type(self.identity(decl));
        let mut interfaces: Vec<Ty<'a>> = self.bases(decl).iter().copied().filter(|base| base.is_dynamic()).collect();
        let mut next = 0;
        while let Some(TyKind::Interface(interface)) =
            interfaces.get(next).map(|ty| ty.kind()).filter(|_| !this.has_error())
        {
            next += 1;
            let arguments = self.with_this(interface, this);
            for &base in self.bases(interface.decl) {
                let base = self.substitute(base, arguments);
                if base.is_dynamic() && !interfaces.contains(&base) {
                    interfaces.push(base);
                }
            }
            if !(interface.decl.is_library() && interface.decl.name.as_str().starts_with("IDifferentiable")) {
                for &member in self.members(interface.decl) {
                    self.check_requirement(decl, this, DeclRef { decl: member, arguments });
                }
            }
        }
    }

    fn check_requirement(&mut self, conformer: &'a Decl<'a>, this: Ty<'a>, requirement: DeclRef<'a>) {
        let member = requirement.decl;
        let fault = match member.kind {
            DeclKind::AssociatedType => self.associated_type_fault(requirement),
            DeclKind::Function | DeclKind::Property | DeclKind::Variable if !self.has_default(member) => {
                let arguments = self.fresh_arguments(requirement, conformer);
                let accessors = if member.kind == DeclKind::Property { self.members(member) } else { &[] };
                let parts = if accessors.is_empty() { &[member] } else { accessors };
                let is_met =
                    parts.iter().all(|&part| self.witness(DeclRef { decl: part, arguments }, conformer).is_some());
                (!is_met || self.differs_in_form(conformer, requirement))
                    .then(|| format!("has no `{}` that fits", member.name))
            }
            _ => return self.check_override(conformer, requirement),
        };
        if let (Some(fault), Some(interface)) = (fault, member.parent) {
            let message = format!("`{this}` does not conform to `{}`: it {fault}", interface.name);
            let near =
                self.declarations.named(conformer, member.name).first().filter(|near| near.kind != DeclKind::Property);
            let diagnostic = Diagnostic::new(codes::CONFORMANCE, conformer.place(), &message);
            self.report(Self::label_declaration(diagnostic, member, "required here"));
            if let Some(near) = near {
                self.error(
                    codes::CONFORMANCE,
                    near.span(),
                    format!("`{}` differs from what `{}` requires", near.name, interface.name),
                );
            }
        }
    }

    /// What could be used as a requirement is, and yet is not what it asks for: a variable for a constant, a constant
    /// of another type, or a method that only reads what it should write.
    fn differs_in_form(&mut self, conformer: &'a Decl<'a>, requirement: DeclRef<'a>) -> bool {
        let &[member] = self.declarations.named(conformer, requirement.decl.name) else { return false };
        match (requirement.decl.kind, member.kind) {
            (DeclKind::Variable, DeclKind::Variable) => {
                self.storage(member) != Storage::Constant
                    || self.declared_type(member) != self.variable_type(requirement)
            }
            (DeclKind::Function, DeclKind::Function) => {
                let required = self.declared_signature(requirement.decl).written_parameters();
                let pairs = required.iter().zip(self.declared_signature(member).written_parameters());
                pairs.into_iter().any(|(required, own)| required.direction == Direction::Out && !own.direction.writes())
            }
            _ => false,
        }
    }

    fn associated_type_fault(&mut self, requirement: DeclRef<'a>) -> Option<String> {
        let name = requirement.decl.name;
        let ty = self.associated_type(requirement);
        if ty.has_error() {
            return Some(format!("has no type `{name}`"));
        }
        self.bases(requirement.decl).iter().find_map(|&bound| {
            let bound = self.substitute(bound, requirement.arguments);
            (!self.conforms(ty, bound)).then(|| format!("has a `{name}` that does not conform to `{bound}`"))
        })
    }

    /// Completes the arguments of a generic requirement with its own parameters, numbered after the conformer's.
    fn fresh_arguments(&mut self, requirement: DeclRef<'a>, conformer: &'a Decl<'a>) -> &'a [Ty<'a>] {
        let first = self.memo(conformer).inner_identity.len().max(requirement.arguments.len()) as u32;
        let parameters = self.memo(requirement.decl).parameters.iter().zip(first..);
        let own: Vec<_> = parameters
            .map(|(&parameter, position)| self.types.intern(TyKind::Parameter(parameter, position)))
            .collect();
        self.joined(requirement.arguments, &own)
    }
}

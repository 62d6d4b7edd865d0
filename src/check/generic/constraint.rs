//! Constraints on generic parameters: reading them, assuming them inside the generic, and testing them outside.

use crate::check::{Checker, codes};
use crate::source::Span;
use crate::syntax::ast::{self, ConstraintKind};
use crate::types::{Decl, DeclRef, Family, Scalar, Ty, TyKind};

#[derive(Clone, Copy)]
pub(in crate::check) struct Constraint<'a> {
    pub kind: ConstraintKind,
    pub subject: Ty<'a>,
    pub bound: Ty<'a>,
}

impl<'a> Checker<'a> {
    /// Adds the interfaces of `A & B` to `bounds`.
    pub(in crate::check) fn add_bounds(&mut self, syntax: &'a ast::Type<'a>, bounds: &mut Vec<Ty<'a>>) {
        let ty = self.in_header(|checker| checker.type_of(syntax));
        match ty.kind() {
            TyKind::Conjunction(parts) => bounds.extend(parts),
            _ if ty.has_error() => {}
            _ => bounds.push(ty),
        }
    }

    /// The bounds that a generic's own declaration gives one of its type parameters.
    fn parameter_bounds(&mut self, parameter: &'a Decl<'a>) -> &'a [Ty<'a>] {
        let compute = |checker: &mut Self| {
            let Some(generics) = parameter.parent.and_then(|owner| owner.syntax.generics) else { return &[][..] };
            checker.context.decl = parameter.parent.unwrap_or(parameter);
            let inline = generics.parameters.iter().filter(|written| written.name.name == parameter.name).filter_map(
                |written| match written.kind {
                    ast::GenericParameterKind::Type(bound) => bound,
                    ast::GenericParameterKind::Value(_) => None,
                },
            );
            let clauses = generics
                .constraints
                .iter()
                .filter(|clause| is_about(clause, parameter))
                .flat_map(|clause| clause.bounds);
            let mut bounds = Vec::new();
            for bound in inline.chain(clauses) {
                checker.add_bounds(bound, &mut bounds);
                if let Some(&last) = bounds.last().filter(|last| !matches!(last.kind(), TyKind::Interface(_))) {
                    checker.error(
                        codes::INVALID_TYPE,
                        bound.span,
                        format!("`{last}` is no interface, so it cannot constrain `{}`", parameter.name),
                    );
                    bounds.pop();
                }
            }
            checker.slice(&bounds)
        };
        self.query(parameter, |it| &mut it.rare_memo_mut(parameter).bases, compute).unwrap_or_default()
    }

    /// The `where` clauses of a declaration that are not simply bounds of its own parameters.
    fn where_clauses(&mut self, decl: &'a Decl<'a>) -> &'a [Constraint<'a>] {
        let Some(generics) = decl.syntax.generics.filter(|generics| !generics.constraints.is_empty()) else {
            return &[];
        };
        let compute = |checker: &mut Self| {
            let parameters = checker.memo(decl).parameters;
            let mut constraints = Vec::new();
            for clause in generics
                .constraints
                .iter()
                .filter(|clause| !parameters.iter().any(|parameter| is_about(clause, parameter)))
            {
                let subject = checker.in_header(|checker| checker.generic_argument(&clause.subject));
                let mut bounds = Vec::new();
                for bound in clause.bounds {
                    match clause.kind {
                        ConstraintKind::Equals => {
                            bounds.push(checker.in_header(|checker| checker.generic_argument(bound)))
                        }
                        _ => checker.add_bounds(bound, &mut bounds),
                    }
                }
                constraints.extend(bounds.into_iter().map(|bound| Constraint { kind: clause.kind, subject, bound }));
            }
            checker.slice(&constraints)
        };
        self.query(decl, |it| &mut it.rare_memo_mut(decl).clauses, compute).unwrap_or_default()
    }

    /// All that a declaration asks of its generic arguments.
    pub(in crate::check) fn constraints(&mut self, decl: &'a Decl<'a>) -> &'a [Constraint<'a>] {
        if let Some(known) = self.rare_memo(decl).and_then(|memo| memo.constraints) {
            return known;
        }
        let memo = *self.memo(decl);
        let mut constraints = self.where_clauses(decl).to_vec();
        for (&parameter, &subject) in memo.parameters.iter().rev().zip(memo.identity.iter().rev()) {
            let bounds = self.parameter_bounds(parameter).iter();
            constraints.extend(bounds.map(|&bound| Constraint { kind: ConstraintKind::Conforms, subject, bound }));
        }
        let constraints = self.slice(&constraints);
        // Inside a header, some of them may still be on their way.
        if self.relations.open_headers == 0 {
            self.rare_memo_mut(decl).constraints = Some(constraints);
        }
        constraints
    }

    /// The `where` clauses that hold at the place being checked.
    pub(in crate::check) fn assumptions(&mut self, subject: Ty<'a>) -> Vec<Constraint<'a>> {
        let mut found: Vec<_> =
            self.context.narrowings.iter().copied().filter(|narrowing| narrowing.subject == subject).collect();
        for scope in self.context.decl.ancestors() {
            found.extend(self.where_clauses(scope).iter().filter(|clause| clause.subject == subject));
        }
        found
    }

    /// What a `where T == U` in force makes of a type.
    pub(in crate::check) fn with_equalities(&mut self, ty: Ty<'a>) -> Ty<'a> {
        if !ty.is_generic() {
            return ty;
        }
        self.assumptions(ty)
            .iter()
            .find(|clause| clause.kind == ConstraintKind::Equals)
            .map_or(ty, |clause| clause.bound)
    }

    /// The interfaces that an abstract type is declared or assumed to conform to, without their bases.
    pub(super) fn declared_bounds(&mut self, ty: Ty<'a>) -> Vec<Ty<'a>> {
        let mut bounds = match ty.kind() {
            TyKind::Parameter(parameter, _) => match parameter.parent {
                Some(owner) if !self.memo(owner).parameters.contains(&parameter) => {
                    vec![self.named_type(self.identity(owner))]
                }
                _ => self.parameter_bounds(parameter).to_vec(),
            },
            TyKind::Associated(reference) => {
                let mut bounds = self.bases(reference.decl).to_vec();
                // The clauses of an associated type are about that type, however they spell it.
                bounds.extend(
                    self.where_clauses(reference.decl)
                        .iter()
                        .filter(|clause| clause.kind == ConstraintKind::Conforms)
                        .map(|clause| clause.bound),
                );
                bounds.into_iter().map(|bound| self.substitute(bound, reference.arguments)).collect()
            }
            TyKind::Each(pack) | TyKind::Portion(_, pack) => self.declared_bounds(pack),
            _ => Vec::new(),
        };
        bounds.extend(
            self.assumptions(ty)
                .iter()
                .filter(|clause| clause.kind == ConstraintKind::Conforms)
                .map(|clause| clause.bound),
        );
        bounds
    }

    /// The numeric types that a type is, or may turn out to be.
    pub(in crate::check) fn family_of(&mut self, ty: Ty<'a>) -> Option<Family> {
        if let Some((scalar, shape)) = ty.as_numeric() {
            return Some(Family::of(scalar, shape));
        }
        let elements = |checker: &mut Self, element| checker.family_of(element).unwrap_or(Family::ALL);
        match ty.kind() {
            TyKind::Vector(element, _) => Some(elements(self, element).with_shapes(Family::VECTOR)),
            TyKind::Matrix(element, ..) => Some(elements(self, element).with_shapes(Family::MATRIX)),
            TyKind::Element(whole) => Some(elements(self, whole).with_shapes(Family::SCALAR)),
            TyKind::Rebind(shape, element) => Some(elements(self, element).with_shapes(elements(self, shape).shapes())),
            TyKind::Parameter(..) | TyKind::Associated(_) | TyKind::Each(_) | TyKind::Portion(..) => self
                .declared_bounds(ty)
                .into_iter()
                .filter_map(|bound| self.implied_family(bound))
                .reduce(Family::intersect),
            _ => None,
        }
    }

    /// The family that an interface, or one of its bases, confines its types to.
    pub(in crate::check) fn implied_family(&mut self, interface: Ty<'a>) -> Option<Family> {
        let decl = interface.declaration()?.decl;
        match self.declared_family(decl) {
            None if !decl.is_library() => {
                self.bases(decl).iter().filter_map(|&base| self.implied_family(base)).reduce(Family::intersect)
            }
            family => family,
        }
    }

    /// What `[__family]` says of one of the library's interfaces.
    pub(super) fn declared_family(&self, interface: &Decl<'a>) -> Option<Family> {
        self.rare_memo(interface)?.family
    }

    /// The first constraint that the arguments of a reference break, with those arguments in it.
    pub(in crate::check) fn broken_constraint(&mut self, reference: DeclRef<'a>) -> Option<Constraint<'a>> {
        reference.decl.syntax.generics?;
        self.constraints(reference.decl).iter().find_map(|&constraint| {
            let subject = self.substitute(constraint.subject, reference.arguments);
            let bound = self.substitute(constraint.bound, reference.arguments);
            let holds = subject.has_error()
                || match constraint.kind {
                    ConstraintKind::Conforms => self.conforms(subject, bound),
                    ConstraintKind::MayConform => true,
                    ConstraintKind::Equals => subject == bound || matches!(subject.kind(), TyKind::Pack(members) if members.iter().all(|&member| member == bound)),
                    ConstraintKind::Coerces => self.type_conversion_cost(bound, subject).is_some(),
ConstraintKind::Converts => {
                        self.type_conversion_cost(bound, subject).is_some() || self.can_cast(bound, subject)
                    }
                };
            (!holds).then_some(Constraint { subject, bound, ..constraint })
        })
    }

    pub(super) fn check_constraints(&mut self, reference: DeclRef<'a>, span: Span) -> bool {
        if self.relations.open_headers > 0 {
            if !self.context.module.is_library() {
                self.relations.postponed.push((self.context.decl, reference, span));
            }
            return true;
        }
        let is_trusted = self.context.module.is_library() || self.is_template(self.context.decl);
        let Some(broken) = (!is_trusted).then(|| self.broken_constraint(reference)).flatten() else { return true };
        self.error(
            codes::GENERIC_ARGUMENTS,
            span,
            format!("`{}` cannot take these arguments: {broken}", reference.decl.name),
        );
        false
    }

    pub fn check_postponed_constraints(&mut self) {
        while let Some((scope, reference, span)) = self.relations.postponed.pop() {
            self.within(scope, |checker| checker.check_constraints(reference, span));
        }
    }

    /// The type of a generic's value parameter.
    pub(in crate::check) fn value_parameter_type(&mut self, owner: &'a Decl<'a>, position: usize) -> Ty<'a> {
        let written = owner.syntax.generics.map(|generics| generics.parameters[position]);
        self.type_query(self.memo(owner).parameters[position], |checker| {
            let Some(ast::GenericParameterKind::Value(Some(syntax))) = written.map(|written| written.kind) else {
                return checker.types.scalar(Scalar::I32);
            };
            checker.context.decl = owner;
            match checker.type_of(syntax) {
                ty if ty.as_scalar().is_some_and(|scalar| !scalar.is_float())
                    || matches!(ty.kind(), TyKind::Enum(..))
                    || ty.is_abstract()
                    || ty.has_error() =>
                {
                    ty
                }
                ty => checker.bad_type(
                    codes::INVALID_TYPE,
                    syntax.span,
                    format!("a value parameter must be an integer, a `bool` or an enum, not `{ty}`"),
                ),
            }
        })
    }
}

/// Whether a clause is `where parameter : …`, or `where each parameter : …`.
fn is_about<'a>(clause: &ast::Constraint<'a>, parameter: &Decl<'a>) -> bool {
    let mut subject = &clause.subject;
    while let ast::ExprKind::Unary(_, inner) | ast::ExprKind::Modified(_, inner) = subject.kind {
        subject = inner;
    }
    clause.kind == ConstraintKind::Conforms
        && matches!(subject.kind, ast::ExprKind::Name(name) if name == parameter.name)
}

/// Says that the constraint does not hold.
impl std::fmt::Display for Constraint<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Constraint { subject, bound, .. } = self;
        let family = bound.declaration().filter(|bound| {
            bound.decl.name.as_str().starts_with("__") && !bound.decl.name.as_str().starts_with("__Builtin")
        });
        match self.kind {
            ConstraintKind::Equals => write!(out, "`{subject}` is not `{bound}`"),
            ConstraintKind::Converts | ConstraintKind::Coerces => {
                write!(out, "`{bound}` does not convert to `{subject}`")
            }
            _ if family.is_some() => write!(out, "`{subject}` is not among the types that it takes"),
            _ => write!(out, "`{subject}` does not conform to `{bound}`"),
        }
    }
}

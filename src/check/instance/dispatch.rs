//! Calls on values of interface type: a switch that opens the value and calls the instance for its type.
//!
//! A requirement is opened on `This`. A generic function is opened the same way on a parameter for which it was
//! given an interface, so that its body sees one concrete type with all its static members.

use super::dynamic::Conformer;
use super::known::held;
use crate::check::node::{Exprs, Prelude};
use crate::check::tree::{Case, Direction, Expr, ExprKind, Hint, Parameter, Pending, Stmt, StmtKind, Switch};
use crate::check::{Checker, codes};
use crate::types::{DeclKind, DeclRef, Scalar, Ty, TyKind};

/// The generic argument that is an interface, and the parameter that holds a value of it.
#[derive(Clone, Copy)]
pub(super) struct Opening {
    argument: usize,
    parameter: Option<usize>,
}

impl<'a> Checker<'a> {
    pub(super) fn opening(&mut self, function: DeclRef<'a>) -> Option<Opening> {
        if !function.arguments.iter().any(|argument| argument.is_dynamic()) || self.original(function.decl).is_some() {
            return None;
        }
        let decl = function.decl;
        let signature = self.declared_signature(decl);
        let holders = |argument: usize| {
            let holds = move |(_, parameter): &(usize, &Parameter<'a>)| {
                parameter.direction != Direction::Out
                    && matches!(parameter.ty.kind(), TyKind::Parameter(_, position) if position as usize == argument)
            };
            signature.parameters.iter().enumerate().filter(holds).map(|(position, _)| position)
        };
        if let Some(this) = Self::requiring_interface(decl).map(|interface| self.this_position(interface))
            && function.arguments[this].is_dynamic()
        {
            return Some(Opening { argument: this, parameter: holders(this).next() });
        }
        let is_extension = decl.ancestors().any(|owner| owner.kind == DeclKind::Extension);
        let first_own = if is_extension { 0 } else { function.arguments.len() - self.memo(decl).parameters.len() };
        (first_own..function.arguments.len())
            .filter(|&argument| function.arguments[argument].is_dynamic() && decl.kind == DeclKind::Function)
            .find_map(|argument| {
                let own = self.memo(decl).identity[argument];
                let is_bounded = self.within(decl, |checker| !checker.supertypes(own).is_empty());
                let is_nested = signature
                    .parameters
                    .iter()
                    .map(|parameter| parameter.ty)
                    .chain([signature.result])
                    .any(|ty| is_inside(own, ty));
                (is_bounded && !is_nested && holders(argument).count() == 1)
                    .then(|| Opening { argument, parameter: holders(argument).next() })
            })
    }

    /// The instance that dispatch would choose, where the arguments tell.
    pub(super) fn opened_for(&mut self, function: DeclRef<'a>, arguments: &[&'a Expr<'a>]) -> Option<DeclRef<'a>> {
        let opening = self.opening(function)?;
        Some(self.instance_for(function, opening, held(arguments[opening.parameter?])?.ty))
    }

    fn instance_for(&self, function: DeclRef<'a>, opening: Opening, ty: Ty<'a>) -> DeclRef<'a> {
        let mut arguments = function.arguments.to_vec();
        arguments[opening.argument] = ty;
        DeclRef { decl: function.decl, arguments: self.slice(&arguments) }
    }

    pub(super) fn dispatch(
        &mut self,
        function: DeclRef<'a>,
        opening: Opening,
        parameters: &[&'a Expr<'a>],
    ) -> Vec<Stmt<'a>> {
        let interface = function.arguments[opening.argument];
        if let Some(holder) = opening.parameter {
            return self.switch_on_type(parameters[holder], |checker, held| {
                checker.forwarding_call(checker.instance_for(function, opening, held.ty), parameters)
            });
        }
        match self.conformers(interface)[..] {
            [only] => self.forwarding_call(self.instance_for(function, opening, only.ty), parameters),
            _ => {
                if self.instances.dynamic.is_sealed {
                    let message = format!(
                        "`{}` is static, so it cannot be chosen by a value of the interface `{interface}`",
                        function.decl.name
                    );
                    self.error(codes::DYNAMIC, self.instances.user_span, message);
                }
                Vec::new()
            }
        }
    }

    /// Runs what `case` makes of the value that `value` holds. The last conformer takes unknown tags too.
    pub(super) fn switch_on_type(
        &mut self,
        value: &'a Expr<'a>,
        mut case: impl FnMut(&mut Self, &'a Expr<'a>) -> Vec<Stmt<'a>>,
    ) -> Vec<Stmt<'a>> {
        let span = value.span;
        let conformers = self.conformers(value.ty);
        if conformers.is_empty() && self.instances.dynamic.is_sealed {
            self.error(
                codes::DYNAMIC,
                span,
                format!(
                    "no type is known to be stored in a value of the interface `{}`; name one with `-conformance`",
                    value.ty
                ),
            );
        }
        let last = conformers.len().saturating_sub(1);
        let arm = |(position, conformer): (usize, &Conformer<'a>)| {
            let held = self.pending(Pending::Cast(value), conformer.ty, span);
            let body = case(self, held);
            let id = self.integer(Scalar::U32, conformer.id.into(), span);
            Case {
                values: if position == last { &[] } else { self.slice(&[id]) },
                is_default: position == last,
                body: self.slice(&body),
            }
        };
        let cases: Vec<_> = conformers.iter().enumerate().map(arm).collect();
        if let [only] = cases[..] {
            return only.body.to_vec();
        }
        let switch = Switch {
            label: self.new_label(),
            selector: self.tag_of(value),
            cases: self.slice(&cases),
            hint: Hint::None,
        };
        vec![Stmt { kind: StmtKind::Switch(self.alloc(switch)), span }]
    }

    /// Calls `callee` with the parameters at hand and returns its result, casting what differs in type.
    fn forwarding_call(&mut self, callee: DeclRef<'a>, parameters: &[&'a Expr<'a>]) -> Vec<Stmt<'a>> {
        let span = self.instances.user_span;
        let signature = self.signature(callee);
        let (mut before, mut after) = (Prelude::new(), Prelude::new());
        let mut operands = Exprs::new();
        for (&own, wanted) in parameters.iter().zip(signature.parameters) {
            let converted = self.opened_as(own, wanted.ty, &mut before);
            operands.push(if own.ty != wanted.ty && wanted.direction.writes() {
                let copy = self.temporary(converted, &mut before);
                let back = self.opened_as(copy, own.ty, &mut after);
                after.push(self.assign(own, back));
                copy
            } else {
                converted
            });
        }
        let call = self.node(ExprKind::Call(self.alloc(callee), self.slice(&operands)), signature.result, span);
        let result = (!call.ty.is_void()).then(|| self.temporary(call, &mut before));
        before.extend(call.ty.is_void().then(|| Self::evaluated(call)));
        before.extend(after);
        let result = result.zip(self.context.body.result).map(|(result, ty)| self.opened_as(result, ty, &mut before));
        before.into_iter().chain([Stmt { kind: StmtKind::Return(result), span }]).collect()
    }

    /// Converts between two types that differ only where one has an interface and the other a conformer.
    pub(super) fn opened_as(&mut self, value: &'a Expr<'a>, ty: Ty<'a>, prelude: &mut Prelude<'a>) -> &'a Expr<'a> {
        if value.ty == ty {
            return value;
        }
        if value.ty.is_dynamic() || ty.is_dynamic() {
            return self.pending(Pending::Cast(value), ty, value.span);
        }
        let (parts, types) = (self.parts_of(value, prelude), self.part_types(ty));
        if types.is_empty() || types.len() != parts.len() {
            return self
                .unsupported(value.span, format_args!("passing `{}` as `{ty}` through dynamic dispatch", value.ty));
        }
        let parts: Exprs<'a> =
            parts.into_iter().zip(types).map(|(part, ty)| self.opened_as(part, ty, prelude)).collect();
        self.construct(ty, &parts, value.span)
    }
}

/// Whether `parameter` is a part of `ty`, other than as the owner of an associated type.
fn is_inside<'a>(parameter: Ty<'a>, ty: Ty<'a>) -> bool {
    let mut is_found = false;
    if !matches!(ty.kind(), TyKind::Associated(_)) {
        ty.kind().for_each_part(|part| is_found |= part == parameter || is_inside(parameter, part));
    }
    is_found
}

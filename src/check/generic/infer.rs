//! Infers generic arguments by matching parameters' types against arguments' types.
//!
//! Matching only proposes. Whether the proposal works is decided afterwards, by converting each argument.

use super::arguments::Arguments;
use crate::check::Checker;
use crate::check::conversion::Operand;
use crate::syntax::ast::ConstraintKind;
use crate::types::{BinaryOp, Decl, DeclRef, Family, Scalar, Shape, Ty, TyKind};
use smallvec::SmallVec;

pub(in crate::check) struct Inference<'a> {
    /// With the arguments of what encloses it.
    generic: DeclRef<'a>,
    guesses: SmallVec<[Option<Guess<'a>>; 4]>,
    /// The members that an `expand` pattern has matched so far are gathered here.
    pack_member: Option<Ty<'a>>,
}

#[derive(Clone, Copy)]
struct Guess<'a> {
    ty: Ty<'a>,
    strength: Strength,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    /// The size of a scalar that stands for a vector.
    Fallback,
    /// From a literal, which yields to other types.
    Literal,
    Output,
    /// From a value, which may convert to a type that another argument brings.
    Convertible,
    Exact,
}

impl<'a> Inference<'a> {
    pub fn new(checker: &Checker<'a>, generic: DeclRef<'a>) -> Self {
        Inference {
            generic,
            guesses: smallvec::smallvec![None; checker.memo(generic.decl).parameters.len()],
            pack_member: None,
        }
    }

    pub fn set_written(&mut self, written: &Arguments<'a>) {
        for (guess, argument) in self.guesses.iter_mut().zip(written) {
            *guess = argument.map(|ty| Guess { ty, strength: Strength::Exact });
        }
    }
}

impl<'a> Checker<'a> {
    pub(in crate::check) fn unify_exactly(&mut self, inference: &mut Inference<'a>, pattern: Ty<'a>, actual: Ty<'a>) {
        self.unify(inference, pattern, actual, Strength::Exact);
    }

    /// What receives a result has a say only where no input has.
    pub(in crate::check) fn unify_output(&mut self, inference: &mut Inference<'a>, pattern: Ty<'a>, actual: Ty<'a>) {
        self.unify(inference, pattern, actual, Strength::Output);
    }

    pub(in crate::check) fn unify_convertible(
        &mut self,
        inference: &mut Inference<'a>,
        pattern: Ty<'a>,
        actual: Operand<'a>,
    ) {
        self.unify(
            inference,
            pattern,
            actual.ty,
            if actual.is_literal { Strength::Literal } else { Strength::Convertible },
        );
    }

    fn unify(&mut self, inference: &mut Inference<'a>, pattern: Ty<'a>, actual: Ty<'a>, strength: Strength) {
        if !pattern.is_generic() {
            return;
        }
        let size_strength = strength.max(Strength::Convertible);
        let one = self.types.int(1);
        match (pattern.kind(), actual.kind()) {
            (TyKind::Parameter(parameter, position), _) => {
                self.propose(inference, parameter, position, Guess { ty: actual, strength })
            }
            (TyKind::Each(_), _) => inference.pack_member = Some(actual),
            (TyKind::Expand(each), _) => self.unify_expansion(inference, each, actual),
            (TyKind::Vector(element, count), TyKind::Vector(actual_element, actual_count)) => {
                self.unify(inference, element, actual_element, strength);
                self.unify(inference, count, actual_count, size_strength);
            }
            (TyKind::Vector(element, count), TyKind::Matrix(actual_element, rows, columns))
                if rows == one || columns == one =>
            {
                self.unify(inference, element, actual_element, strength);
                self.unify(inference, count, if rows == one { columns } else { rows }, size_strength);
            }
            (TyKind::Matrix(element, rows, columns), TyKind::Matrix(actual_element, actual_rows, actual_columns)) => {
                self.unify(inference, element, actual_element, strength);
                self.unify(inference, rows, actual_rows, size_strength);
                self.unify(inference, columns, actual_columns, size_strength);
            }
            (TyKind::Vector(element, count), _) if strength != Strength::Exact && self.is_scalar_family(actual) => {
                self.unify(inference, element, actual, strength);
                self.unify(inference, count, one, Strength::Fallback);
            }
            (TyKind::Matrix(element, ..), _) if strength != Strength::Exact && self.is_scalar_family(actual) => {
                self.unify(inference, element, actual, strength)
            }
            (TyKind::Array(element, length), TyKind::Array(actual_element, actual_length)) => {
                self.unify_exactly(inference, element, actual_element);
                self.unify_lists(inference, length.as_slice(), actual_length.as_slice());
            }
            (
                TyKind::Pointer(target, access, space, layout),
                TyKind::Pointer(actual_target, actual_access, actual_space, actual_layout),
            ) => {
                self.unify_lists(inference, &[target, access, space], &[actual_target, actual_access, actual_space]);
                if let Some(layout) = layout {
                    let actual_layout = actual_layout.unwrap_or_else(|| self.plain_library_type("DefaultDataLayout"));
                    self.unify_exactly(inference, layout, actual_layout);
                }
            }
            (TyKind::Tuple(parts), TyKind::Tuple(actual_parts)) | (TyKind::Pack(parts), TyKind::Pack(actual_parts)) => {
                self.unify_variadic(inference, parts, actual_parts);
            }
            (TyKind::Arithmetic(BinaryOp::Add, unknown, known), _) if known.as_int().is_some() => {
                self.unify(
                    inference,
                    unknown,
                    self.types.arithmetic(BinaryOp::Subtract, actual, known),
                    Strength::Fallback,
                );
            }
            (TyKind::Rebind(shape, _), _) if self.family_of(actual).is_some() => {
                self.widen_shape(inference, shape, actual)
            }
            (TyKind::Struct(generic) | TyKind::Interface(generic) | TyKind::Enum(generic, _), _) => {
                self.unify_nominal(inference, generic, actual, strength)
            }
            _ => {}
        }
    }

    fn unify_lists(&mut self, inference: &mut Inference<'a>, patterns: &[Ty<'a>], actuals: &[Ty<'a>]) {
        for (&pattern, &actual) in patterns.iter().zip(actuals) {
            self.unify_exactly(inference, pattern, actual);
        }
    }

    /// Matches lists in which the patterns that are packs share evenly what the others leave.
    fn unify_variadic(&mut self, inference: &mut Inference<'a>, patterns: &[Ty<'a>], mut actuals: &[Ty<'a>]) {
        let packs = patterns.iter().filter(|pattern| pattern.is_pack()).count();
        let Some(shared) = actuals.len().checked_sub(patterns.len() - packs) else { return };
        for &pattern in patterns {
            let (taken, rest) = actuals.split_at(if pattern.is_pack() { shared / packs } else { 1 });
            actuals = rest;
            self.unify_exactly(inference, pattern, if pattern.is_pack() { self.pack_type(taken) } else { taken[0] });
        }
    }

    fn unify_expansion(&mut self, inference: &mut Inference<'a>, pattern: Ty<'a>, actual: Ty<'a>) {
        let Some(pack) = pattern.first_pack() else { return };
        let actuals = match actual.kind() {
            TyKind::Pack(members) => members.to_vec(),
            TyKind::Expand(each) => vec![each],
            _ => return,
        };
        let member = |actual: Ty<'a>| {
            self.unify_exactly(inference, pattern, actual);
            inference
                .pack_member
                .take()
                .map(|member| if member.first_pack().is_some() { self.expansion(member) } else { member })
        };
        if let Some(members) = actuals.into_iter().map(member).collect::<Option<Vec<_>>>() {
            self.unify_exactly(inference, pack, self.pack_type(&members));
        }
    }

    fn unify_nominal(
        &mut self,
        inference: &mut Inference<'a>,
        generic: DeclRef<'a>,
        actual: Ty<'a>,
        strength: Strength,
    ) {
        let arguments_of = |checker: &Self, ty: Ty<'a>| {
            let reference = ty.declaration()?;
            match checker.memo(reference.decl).instantiation {
                Some(made) => (made.primary == generic.decl).then_some(made.primary_arguments),
                None => (reference.decl == generic.decl).then_some(reference.arguments),
            }
        };
        if let Some(arguments) = arguments_of(self, actual) {
            return self.unify_lists(inference, generic.arguments, arguments);
        }
        if strength == Strength::Exact {
            return;
        }
        if let Some(arguments) = self.supertypes(actual).iter().find_map(|&supertype| arguments_of(self, supertype)) {
            self.unify_lists(inference, generic.arguments, arguments);
        } else if let Some(inner) = Self::forwarded_type(actual) {
            self.unify_nominal(inference, generic, inner, strength);
        } else if let (true, [payload]) = (Self::is_optional(generic), generic.arguments)
            && actual.kind() != TyKind::Null
        {
            self.unify(inference, *payload, actual, strength);
        }
    }

    /// An argument of type `__Rebind<T, E>` says nothing of the elements of `T`, but has a say in its shape.
    fn widen_shape(&mut self, inference: &mut Inference<'a>, pattern: Ty<'a>, actual: Ty<'a>) {
        if let TyKind::Parameter(parameter, position) = pattern.kind() {
            let shape = self.rebind_type(actual, self.types.bool());
            self.propose(inference, parameter, position, Guess { ty: shape, strength: Strength::Literal });
        }
    }

    fn propose(&mut self, inference: &mut Inference<'a>, parameter: &'a Decl<'a>, position: u32, new: Guess<'a>) {
        let Some(own) = (position as usize)
            .checked_sub(inference.generic.arguments.len())
            .filter(|_| parameter.parent == Some(inference.generic.decl))
        else {
            return;
        };
        let Some(slot) = inference.guesses.get_mut(own) else { return };
        // A template's parameter is what its first argument is: nothing is joined.
        let is_template = self.is_template(inference.generic.decl);
        *slot = Some(match *slot {
            Some(old) if old.strength == Strength::Exact || new.strength == Strength::Fallback => old,
            Some(old) if new.strength == Strength::Output && old.strength >= Strength::Output => old,
            Some(old) if is_template && old.strength >= new.strength => old,
            Some(old) if old.strength != Strength::Fallback && new.strength != Strength::Exact && !is_template => {
                self.join(old, new)
            }
            _ => new,
        });
    }

    fn join(&mut self, old: Guess<'a>, new: Guess<'a>) -> Guess<'a> {
        let strength = old.strength.max(new.strength);
        let operand = |guess: Guess<'a>| Operand { ty: guess.ty, is_literal: guess.strength == Strength::Literal };
        let ty = match (old.ty.as_int(), new.ty.as_int()) {
            _ if old.ty == new.ty => old.ty,
            (Some(1), Some(_)) => new.ty,
            (Some(first), Some(second)) if second > 1 && second < first && self.rules().implicit_truncation => new.ty,
            (Some(_), _) | (_, Some(_)) => old.ty,
            _ => match self.common_numeric_type(operand(old), operand(new)) {
                Some(common) => common,
                None if self.type_conversion_cost(new.ty, old.ty).is_none()
                    && self.type_conversion_cost(old.ty, new.ty).is_some() =>
                {
                    new.ty
                }
                None => old.ty,
            },
        };
        Guess { ty, strength }
    }

    /// Settles every argument, or names the parameter for which there is none.
    pub(in crate::check) fn finish_inference(
        &mut self,
        inference: &mut Inference<'a>,
    ) -> Result<DeclRef<'a>, &'a Decl<'a>> {
        let decl = inference.generic.decl;
        let first = inference.generic.arguments.len();
        if !self.is_template(decl) {
            self.apply_constraints(inference);
        }
        let mut all: SmallVec<[_; 8]> = SmallVec::from_slice(inference.generic.arguments);
        for (position, guess) in inference.guesses.iter().enumerate() {
            let argument = guess.map(|guess| guess.ty).or_else(|| self.default_argument(decl, position, &all));
            let argument = argument.filter(|_| self.has_valid_type(decl, position, &all));
            all.push(argument.ok_or(self.memo(decl).parameters[all.len() - first])?);
        }
        Ok(DeclRef { decl, arguments: self.slice(&all) })
    }

    /// Moves guesses into the families that bound them, and learns the other parameters from constraints.
    fn apply_constraints(&mut self, inference: &mut Inference<'a>) {
        let first = inference.generic.arguments.len();
        let constraints = self.constraints(inference.generic.decl);
        for constraint in constraints {
            if let TyKind::Parameter(_, position) = constraint.subject.kind()
                && let Some(Some(guess)) =
                    (position as usize).checked_sub(first).and_then(|own| inference.guesses.get_mut(own))
                && guess.strength != Strength::Exact
                && constraint.kind == ConstraintKind::Conforms
            {
                guess.ty = self.moved_into(guess.ty, constraint.bound);
            }
        }
        for _ in 0..inference.guesses.iter().filter(|guess| guess.is_none()).count() {
            let identity = self.memo(inference.generic.decl).identity;
            let own = inference
                .guesses
                .iter()
                .zip(&identity[first..])
                .map(|(guess, &parameter)| guess.map_or(parameter, |guess| guess.ty));
            let known: Vec<_> = inference.generic.arguments.iter().copied().chain(own).collect();
            for constraint in constraints {
                let subject = self.substitute(constraint.subject, &known);
                let is_open = subject == constraint.subject
                    && matches!(subject.kind(), TyKind::Parameter(parameter, _) if parameter.parent == Some(inference.generic.decl));
                match constraint.kind {
                    ConstraintKind::Equals if is_open => {
                        let bound = self.substitute(constraint.bound, &known);
                        self.unify(inference, subject, bound, Strength::Fallback);
                    }
                    ConstraintKind::Equals | ConstraintKind::Conforms if !is_open => {
                        self.unify(inference, constraint.bound, subject, Strength::Convertible)
                    }
                    _ => {}
                }
            }
        }
    }

    /// The type nearest to `ty` that a bound takes, so that `sin(1)` works on floats.
    fn moved_into(&mut self, ty: Ty<'a>, bound: Ty<'a>) -> Ty<'a> {
        let Some((scalar, shape)) = ty.as_numeric() else {
            let inner = Self::forwarded_type(ty).filter(|_| !self.conforms(ty, bound));
            return match (inner, ty.kind()) {
                (Some(inner), _) => self.moved_into(inner, bound),
                (_, TyKind::Enum(reference, scalar))
                    if self.is_unscoped(reference.decl) && self.implied_family(bound).is_some() =>
                {
                    self.moved_into(self.types.scalar(scalar), bound)
                }
                _ => ty,
            };
        };
        let Some(family) = self.implied_family(bound) else {
            let float = self.types.numeric(Scalar::F32, shape);
            return if !self.conforms(ty, bound) && self.conforms(float, bound) { float } else { ty };
        };
        let shape = match shape {
            _ if family.shapes() & Family::of(scalar, shape).shapes() != 0 => shape,
            Shape::Scalar if family.shapes() & Family::VECTOR != 0 => Shape::Vector(1),
            _ if shape.count() == 1 || self.rules().implicit_truncation && family.shapes() == Family::SCALAR => {
                Shape::Scalar
            }
            Shape::Matrix(1, count) | Shape::Matrix(count, 1) => Shape::Vector(count),
            _ => shape,
        };
        let nearest = if family.has_element(scalar) {
            Some(scalar)
        } else {
            family.elements().min_by_key(|&target| Self::preference(scalar, target))
        };
        self.types.numeric(nearest.unwrap_or(scalar), shape)
    }
}

//! Picks the best of the overloads that take a call's arguments.

use super::{Choice, Viable};
use crate::check::Checker;
use crate::check::generic::Inference;
use crate::syntax::ast;
use crate::types::{Decl, DeclKind};
use smallvec::SmallVec;

impl<'a> Checker<'a> {
    pub(super) fn rank(&mut self, viable: &[&'a Viable<'a>]) -> Choice<'a> {
        let Some(lowest) = viable.iter().map(|candidate| candidate.cost).min() else { return Choice::None };
        let mut cheapest = viable.iter().filter(|candidate| candidate.cost == lowest);
        if let (Some(only), None) = (cheapest.next(), cheapest.next()) {
            return Choice::One(only);
        }
        let score = |candidate: &Viable<'a>| {
            let decl = candidate.found.reference.decl;
            // Of a user's generics, the one with fewer parameters wins, however special the other is.
            let parameters = self.memo(decl).parameters.len();
            let generality = if decl.is_library() || self.is_template(decl) { parameters.min(1) } else { parameters };
            (
                candidate.cost,
                candidate.found.distance,
                generality,
                candidate.defaults,
                -overload_rank(decl),
                decl.module != self.context.module,
                decl.modifiers().has("extern"),
            )
        };
        let Some(least) = viable.iter().copied().map(score).min() else { return Choice::None };
        let tied: SmallVec<[_; 4]> = viable.iter().filter(|candidate| score(candidate) == least).copied().collect();
        let mut best = tied[0];
        // The library lists its overloads in the order in which it prefers them.
        if best.reference.decl.is_library() {
            return Choice::One(best);
        }
        for &other in &tied[1..] {
            if self.is_more_specific(other, best) {
                best = other;
            }
        }
        let rival =
            tied.into_iter().find(|&other| !self.is_same_function(best, other) && !self.is_more_specific(best, other));
        rival.map_or(Choice::One(best), |rival| Choice::Several(best, rival))
    }

    /// A prototype and its definition are one function, and so is a requirement that two interfaces share.
    fn is_same_function(&mut self, first: &Viable<'a>, second: &Viable<'a>) -> bool {
        let (ours, theirs) = (first.found.reference.decl, second.found.reference.decl);
        let are_requirements = [ours, theirs].into_iter().all(|decl| Self::requiring_interface(decl).is_some());
        ours == theirs
            || are_requirements
            || ours.parent == theirs.parent && ours.module == theirs.module && self.same_parameters(ours, theirs)
    }

    fn is_more_specific(&mut self, first: &Viable<'a>, second: &Viable<'a>) -> bool {
        let (ours, theirs) = (first.found.reference.decl, second.found.reference.decl);
        let (fits, is_fitted) = (self.fits_into(first, second), self.fits_into(second, first));
        if fits != is_fitted {
            return fits;
        }
        let (narrows, is_narrowed) = (self.extends_fewer(ours, theirs), self.extends_fewer(theirs, ours));
        if narrows != is_narrowed {
            narrows
        } else {
            self.memo(ours).parameters.len() < self.memo(theirs).parameters.len()
        }
    }

    /// Whether `general` is in an extension that applies wherever `special` is a member.
    fn extends_fewer(&mut self, special: &'a Decl<'a>, general: &'a Decl<'a>) -> bool {
        let Some((narrow, wide)) =
            special.parent.zip(general.parent).filter(|(_, wide)| wide.kind == DeclKind::Extension)
        else {
            return false;
        };
        narrow.kind != DeclKind::Extension
            || self.within(special, |checker| {
                checker.self_type(narrow).and_then(|ty| checker.apply_extension(wide, ty)).is_some()
            })
    }

    /// Whether `general` takes whatever `special` takes.
    fn fits_into(&mut self, special: &Viable<'a>, general: &Viable<'a>) -> bool {
        let (narrow, wide) = (special.found.reference.decl, general.found.reference);
        let (ours, theirs) = (
            self.declared_signature(narrow).written_parameters(),
            self.declared_signature(wide.decl).written_parameters(),
        );
        self.within(narrow, |checker| {
            let mut inference = Inference::new(checker, wide);
            for (own, other) in ours.iter().zip(theirs) {
                checker.unify_exactly(&mut inference, other.ty, own.ty);
            }
            let Ok(reference) = checker.finish_inference(&mut inference) else { return false };
            let takes = |checker: &mut Self, own, other| {
                let other = checker.substitute(other, reference.arguments);
                own == other || other.is_dynamic() && checker.conforms(own, other)
            };
            ours.iter().zip(theirs).all(|(own, other)| takes(checker, own.ty, other.ty))
                && (checker.is_template(wide.decl) || checker.broken_constraint(reference).is_none())
        })
    }
}

fn overload_rank(decl: &Decl<'_>) -> i64 {
    match decl.attribute("OverloadRank").and_then(|attribute| attribute.arguments.first()).map(|argument| argument.kind)
    {
        Some(ast::ExprKind::Integer(rank)) => rank.value as i64,
        Some(ast::ExprKind::Unary(ast::UnaryOp::Negate, &ast::Expr { kind: ast::ExprKind::Integer(rank), .. })) => {
            -(rank.value as i64)
        }
        _ => 0,
    }
}

//! Remembers choices among the library's overloads and global ones, which shaders make again and again.

use super::Viable;
use crate::check::Checker;
use crate::check::conversion::Operand;
use crate::check::name::Overloads;
use crate::check::tree::Expr;
use crate::source::Arena;
use crate::types::DeclRef;
use hashbrown::HashTable;
use rustc_hash::FxHasher;
use std::hash::{Hash, Hasher};

#[derive(Default)]
pub(in crate::check) struct Choices<'a>(HashTable<&'a Answered<'a>>);

/// All that decides a choice.
pub(super) struct Question<'a, 'q> {
    candidates: Candidates<'a>,
    arguments: &'q [&'a Expr<'a>],
    hash: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Candidates<'a> {
    first: DeclRef<'a>,
    count: usize,
    /// The address of their list, where some are the user's.
    list: Option<usize>,
    /// The address of the rules in force.
    rules: usize,
}

struct Answered<'a> {
    question: Question<'a, 'a>,
    answer: &'a Viable<'a>,
}

/// What an argument brings to a choice.
fn essence<'a>(argument: &&Expr<'a>) -> (Operand<'a>, bool) {
    (Operand::of(argument), argument.is_mutable())
}

impl<'a> Choices<'a> {
    pub(super) fn recall(&self, asked: &Question<'a, '_>) -> Option<&'a Viable<'a>> {
        let is_same = |&Answered { question, .. }: &&Answered<'a>| {
            question.candidates == asked.candidates
                && question.arguments.iter().map(essence).eq(asked.arguments.iter().map(essence))
        };
        self.0.find(asked.hash, is_same).map(|known| known.answer)
    }

    pub(super) fn remember(&mut self, arena: &'a Arena, asked: &Question<'a, '_>, answer: &'a Viable<'a>) {
        let Question { candidates, arguments, hash } = *asked;
        let question = Question { candidates, arguments: arena.alloc_slice_copy(arguments), hash };
        self.0.insert_unique(hash, arena.alloc(Answered { question, answer }), |known| known.question.hash);
    }
}

impl<'a> Checker<'a> {
    /// `None` where more than the question might decide.
    pub(super) fn question<'q>(
        &self,
        overloads: &Overloads<'a>,
        arguments: &'q [&'a Expr<'a>],
    ) -> Option<Question<'a, 'q>> {
        let (all, first) = (overloads.candidates, overloads.candidates.first()?.reference);
        let is_global = first.decl.parent == Some(self.declarations.root);
        let list = match all.iter().all(|found| found.reference.decl.is_library()) {
            true => None,
            false if is_global && all.len() > 1 => Some(all.as_ptr().addr()),
            false => return None,
        };
        if first.is_generic() || overloads.generic_arguments.is_some() || self.context.is_converting {
            return None;
        }
        let mut hasher = FxHasher::default();
        first.hash(&mut hasher);
        for argument in arguments {
            if !self.can_remember(argument.ty) || argument.as_list().is_some() {
                return None;
            }
            essence(argument).hash(&mut hasher);
        }
        let candidates = Candidates { first, count: all.len(), list, rules: std::ptr::from_ref(self.rules()).addr() };
        Some(Question { candidates, arguments, hash: hasher.finish() })
    }
}

//! Decides whether `name < … >` is a list of generic arguments or two comparisons.
//!
//! Position decides most pairs. The rest go by how the name is used elsewhere: `min` and `distance` are generic
//! functions, but common variables too.

use super::brackets::AnglePair;
use super::{Classifier, Terminal, Word};
use crate::lex::TokenKind;

/// The generic types that the checker has built in. The library lists the others.
const INTRINSIC_GENERICS: [&str; 8] =
    ["vector", "matrix", "Array", "Ptr", "Tuple", "createDynamicObject", "reinterpret", "bit_cast"];

impl Classifier<'_, '_> {
    pub(super) fn settle_angles(&mut self, pairs: &[AnglePair]) {
        for &pair in pairs {
            if self.is_in_declaration(pair) {
                self.usage(pair.open - 1).is_generic = true;
                self.accept(pair);
                self.note_declared_name(pair);
            } else if !self.at(pair.close + 1).starts_operand() {
                self.accept(pair);
            }
        }
        for &pair in pairs {
            if self.at(pair.open) != Terminal::OpenAngle && self.is_likely_list(pair) {
                self.accept(pair);
            }
        }
    }

    fn accept(&mut self, pair: AnglePair) {
        for open in [pair.inner_open, Some(pair.open)].into_iter().flatten() {
            self.terminals[open] = Terminal::OpenAngle;
            (self.partners[open], self.partners[pair.close]) = (pair.close as u32, open as u32);
        }
        self.terminals[pair.close] =
            if pair.inner_open.is_some() { Terminal::CloseTwoAngles } else { Terminal::CloseAngle };
        if self.at(pair.close + 1) == Terminal::Name && !self.at(pair.close + 2).starts_operand() {
            let is_value = self.kind(pair.close + 2) != Some(TokenKind::Less);
            self.usage(pair.close + 1).is_value |= is_value;
        }
    }

    fn is_in_declaration(&self, pair: AnglePair) -> bool {
        use Terminal::*;
        let head = pair.open - 1;
        match self.before(head) {
            _ if self.word(head).takes_angles() || self.at(head) != Name => true,
            Name => !matches!(self.word(head - 1), Word::SlangPrefix | Word::SlangStatement(_)) || !pair.has_operator,
            Typedef | CloseBracket | CloseAngle | CloseTwoAngles => true,
            _ => self.at(pair.close + 1) == OpenParen && self.starts_body(self.partner(pair.close + 1) + 1),
        }
    }

    fn starts_body(&self, at: usize) -> bool {
        self.at(at) == Terminal::OpenBrace || self.word(at) == Word::SlangInfix(Terminal::Where)
    }

    /// After `template<…>` or `__generic<…>`, the declared name is generic too.
    fn note_declared_name(&mut self, pair: AnglePair) {
        use Terminal::*;
        if !matches!(self.word(pair.open - 1), Word::Template | Word::Generic) {
            return;
        }
        let mut at = pair.close + 1;
        while !matches!(self.at(at), OpenParen | OpenBrace | Semicolon | Colon | Assign | Edge) {
            if matches!(self.word(at), Word::Template | Word::Generic) {
                return;
            }
            at = if self.at(at) == OpenBracket { self.partner(at) + 1 } else { at + 1 };
        }
        if self.before(at) == Name {
            self.usage(at - 1).is_generic = true;
        }
    }

    /// For a pair that an operand follows.
    fn is_likely_list(&mut self, pair: AnglePair) -> bool {
        use Terminal::*;
        let head = pair.open - 1;
        let is_member = self.before(head) == Dot;
        let starts_statement = matches!(self.before(head), Semicolon | CloseBrace | Edge);
        let next = self.at(pair.close + 1);
        let reads_as_list = !pair.has_operator
            && matches!(next, Name | OpenParen | Scope | Star | Ampersand)
            && !(is_member && pair.has_comma);
        let is_value = self.usage(head).is_value;
        if reads_as_list && !is_value || starts_statement && next == Name && !is_value {
            return true;
        }
        (!is_value || !pair.has_operator || starts_statement) && self.is_generic_name(head)
    }

    fn is_generic_name(&mut self, at: usize) -> bool {
        let name = self.spelling(at);
        self.usage(at).is_generic || INTRINSIC_GENERICS.contains(&name) || (self.vocabulary.is_builtin_generic)(name)
    }
}

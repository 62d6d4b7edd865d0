//! Decides where a word that is not reserved is a keyword.

use super::{Classifier, Terminal, Word};
use crate::lex::{TokenFlags, TokenKind};
use Terminal::*;

impl Classifier<'_, '_> {
    /// `None` leaves the word a name.
    pub(super) fn keyword(&mut self, at: usize) -> Option<Terminal> {
        let (word, next, is_slang) = (self.word(at), self.at(at + 1), self.rules.slang_keywords);
        if self.before(at).is_access() && !(self.before(at) == Arrow && self.follows_signature(at - 1)) {
            return match word {
                Word::Operator => self.operator(at),
                Word::Template if next == Name => Some(Skipped),
                _ => None,
            };
        }
        match word {
            Word::SamplerState => self.skip_sampler_state(at),
            Word::EffectObject if !is_slang => self.skip_effect_object(at),
            // An explicit instantiation adds nothing to a module.
            Word::Template if self.rules.templates && next == Name => self.skip_declaration(at),
            _ => {}
        }
        let (holds, keyword) = match word {
            Word::Plain | Word::Reserved(_) | Word::SamplerState | Word::EffectObject => return None,
            Word::Introducer(keyword) => return self.introducer(at, keyword),
            Word::Operator => return self.operator(at),
            Word::Modifier => return self.modifier(at),
            Word::SoftModifier => (self.precedes_type_and_name(at), Modifier),
            Word::Signedness => (is_integer_type(self.spelling(at + 1)), Modifier),
            Word::Default => (next == Colon, Default),
            // In `template<template<class> class T>`, the inner list says nothing that checking needs.
            Word::Template
                if self.rules.templates && next == OpenAngle && matches!(self.before(at), OpenAngle | Comma) =>
            {
                self.skip(at..=self.partner(at + 1));
                return None;
            }
            Word::Template => (self.rules.templates && next == OpenAngle, Template),
            _ if !is_slang => return None,
            Word::Generic => (next == OpenAngle, Template),
            Word::Optional => (self.before(at) == Where && next == Name, Modifier),
            Word::SlangModifier => (self.precedes_word(at) && !self.ends_operand(at), Modifier),
            Word::SlangPrefix if self.precedes_type_and_name(at) => (true, Modifier),
            Word::SlangPrefix => (self.is_name(at + 1) || next == OpenParen && !self.is_declared(at), PrefixWord),
            Word::SlangIntroducer(keyword) => (self.precedes_subject(at, keyword), keyword),
            Word::SlangCall(keyword) => return self.call_keyword(at, keyword),
            Word::SlangInfix(keyword) => (self.ends_operand(at) && matches!(next, Name | Scope), keyword),
            Word::SlangStatement(keyword) => {
                let starts_statement = matches!(
                    self.before(at),
                    Semicolon | OpenBrace | CloseBrace | CloseParen | Else | Do | Colon | Defer
                );
                (starts_statement && !matches!(next, Assign | CompoundAssign | Dot | OpenBracket | Semicolon), keyword)
            }
        };
        holds.then_some(keyword)
    }

    /// Whether this `->` introduces a result type, as opposed to a member.
    fn follows_signature(&self, arrow: usize) -> bool {
        self.before(arrow) == CloseParen && self.at(arrow + 2) == Name
    }

    /// Whether the token before this one can be the last of an operand or a type.
    fn ends_operand(&self, at: usize) -> bool {
        match self.before(at) {
            CloseParen | CloseBracket | CloseAngle | CloseTwoAngles => self.word(at) != Word::SlangModifier,
            previous => matches!(previous, Name | Number | Bool | PointerStar | Step | TrailingModifier),
        }
    }

    fn is_declared(&self, at: usize) -> bool {
        matches!(self.before(at), Name | Func) || self.vocabulary.entries[self.tokens[at].symbol.index()].is_value
    }

    fn precedes_word(&self, at: usize) -> bool {
        match self.at(at + 1) {
            OpenBracket => self.at(at + 2) == OpenBracket || self.is_name(self.partner(at + 1) + 1),
            next => self.is_name(at + 1) || matches!(next, Scope | Typedef | TypeOf),
        }
    }

    fn precedes_type_and_name(&self, at: usize) -> bool {
        let is_modifier = self.word(at + 1).may_be_modifier() && self.is_name(at + 2);
        if is_modifier && self.word(at + 1) != Word::SlangPrefix {
            return true;
        }
        let start = at + 1 + usize::from(is_modifier);
        self.end_of_type(start).is_some_and(|end| self.is_name(end))
            || self.at(at + 1) == OpenBracket && self.at(at + 2) == OpenBracket
    }

    fn precedes_subject(&self, at: usize, keyword: Terminal) -> bool {
        match (keyword, self.at(at + 1)) {
            (Link, String) | (Extension, OpenAngle) => true,
            (Prefix, OpenParen) => !self.is_declared(at),
            (_, next) => {
                next == Name && (self.is_name(at + 1) || self.before(at) == Semicolon) && self.before(at) != Name
            }
        }
    }

    fn modifier(&self, at: usize) -> Option<Terminal> {
        // Templates are checked only once their arguments are known, so nothing has to be told to be a type.
        let is_qualified = |end: usize| self.terminals[at + 1..end].contains(&Scope);
        if self.spelling(at) == "typename" && self.end_of_type(at + 1).is_some_and(is_qualified) {
            return Some(Skipped);
        }
        let precedes_word = self.precedes_word(at);
        let follows_type = match self.before(at) {
            CloseAngle | CloseTwoAngles => self.at(self.partner(at - 1) - 1) == Name,
            CloseParen => !precedes_word || self.at(at + 1) == Scope,
            previous => matches!(previous, Name | PointerStar | TrailingModifier),
        };
        if follows_type && (precedes_word || self.spelling(at) == "const") {
            Some(TrailingModifier)
        } else {
            precedes_word.then_some(Modifier)
        }
    }

    fn introducer(&mut self, at: usize, keyword: Terminal) -> Option<Terminal> {
        let next = self.at(at + 1);
        if !matches!(next, Name | OpenBrace | OpenBracket | Scope | Colon) || self.before(at) == Name {
            return None;
        }
        if keyword == Using && self.at(at + 2) == OpenBracket {
            self.terminals[at + 1] = AttributedName;
        }
        if keyword == Buffer && self.rules.slang_keywords {
            self.note_declarators(at);
        }
        if !matches!(keyword, Record | Enum) || self.before(at) == Enum {
            return Some(keyword);
        }
        if matches!(self.before(at), OpenAngle | Comma | Skipped) && self.spelling(at) == "class" {
            return Some(Modifier);
        }
        // As in C, `struct S value;` means `S value;`.
        let is_plain_enum = keyword == Record || self.word(at + 1) != Word::Introducer(Record);
        let after_name = self.end_of_type(at + 1).filter(|_| is_plain_enum);
        match after_name {
            Some(end) if self.is_name(end) => return Some(if keyword == Record { Modifier } else { Skipped }),
            Some(end) if matches!(self.at(end), CloseParen | CloseAngle | Comma) => return Some(Skipped),
            _ => {}
        }
        self.note_declarators(at);
        Some(keyword)
    }

    /// Tells `struct S {…} value;` from a struct without a semicolon, followed by a declaration.
    fn note_declarators(&mut self, keyword: usize) {
        let Some(brace) = (keyword..self.tokens.len()).find(|&at| matches!(self.at(at), OpenBrace | Semicolon)) else {
            return;
        };
        if self.at(brace) != OpenBrace {
            return;
        }
        let close = self.partner(brace);
        if self.at(close + 1) != Name || !matches!(self.at(close + 2), Semicolon | Comma | Assign | OpenBracket | Colon)
        {
            return;
        }
        let is_on_next_line = self.tokens[close + 1].flags.contains(TokenFlags::STARTS_LINE);
        if !(self.rules.optional_semicolons && is_on_next_line && self.at(close + 2) == OpenBracket) {
            self.terminals[close] = CloseBeforeDeclarator;
        }
    }

    fn call_keyword(&mut self, at: usize, keyword: Terminal) -> Option<Terminal> {
        let holds = match (keyword, self.at(at + 1)) {
            (Asm, OpenBrace) => {
                self.settle_assembly(at + 1);
                true
            }
            (StaticSwitch, OpenBrace) | (Init | Subscript, OpenParen | OpenAngle) | (FunctionType, OpenParen) => true,
            (Catch, OpenBrace | OpenParen) => self.before(at) == CloseBrace,
            (CallModifier, OpenParen) => {
                matches!(self.at(self.partner(at + 1) + 1), Name | OpenBracket) && self.before(at) != Name
            }
            (CallModifier, Name) if self.spelling(at) != "layout" => return Some(Modifier),
            _ => false,
        };
        holds.then_some(keyword)
    }

    /// Makes one name of `operator` and its symbol.
    fn operator(&mut self, at: usize) -> Option<Terminal> {
        let last = match self.at(at + 1) {
            Name => return self.is_name(at + 1).then_some(Operator),
            OpenParen | OpenBracket if self.partner(at + 1) == at + 2 => at + 2,
            Sign | Star | Ampersand | Equal | Infix | Prefix | Step | Assign | CompoundAssign | Comma => at + 1,
            Question => at + 1 + usize::from(self.at(at + 2) == Colon),
            _ => return None,
        };
        if self.at(last + 1) != OpenParen && self.kind(last + 1) != Some(TokenKind::Less) {
            return None;
        }
        let name: std::string::String = (at..=last).map(|index| self.spelling(index)).collect();
        self.tokens[at].symbol = self.names.intern(&name).symbol();
        self.tokens[at].span.end = self.tokens[last].span.end;
        self.vocabulary.meet(&self.tokens[at], self.names);
        self.skip(at + 1..=last);
        None
    }
}

fn is_integer_type(name: &str) -> bool {
    let size =
        ["int", "uint", "dword", "min12int", "min16int", "min16uint"].iter().find_map(|base| name.strip_prefix(base));
    size.is_some_and(|size| size.bytes().all(|byte| byte.is_ascii_digit() || b"x_t".contains(&byte)))
        || name == "vector"
}

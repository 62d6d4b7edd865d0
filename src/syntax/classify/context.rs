//! Settles the punctuation that its neighbours decide. Tokens to the left are settled already.

use super::{Classifier, Terminal, Word};
use crate::lex::TokenKind;
use Terminal::*;

impl Classifier<'_, '_> {
    pub(super) fn settle(&mut self, at: usize) {
        match self.at(at) {
            Name if self.settled_names.binary_search(&at).is_err() => {
                if let Some(keyword) = self.keyword(at) {
                    self.terminals[at] = keyword;
                }
            }
            Star if self.before(at) != Star && self.is_pointer_star(at) => {
                let count = self.terminals[at..].iter().take_while(|&&terminal| terminal == Star).count();
                self.terminals[at..at + count].fill(PointerStar);
            }
            Infix => self.skip_annotations(at),
            Typedef => self.note_missing_semicolon(at),
            // This tells `(T)++x` from `(x)++`.
            Step if self.is_name(at + 1) || self.at(at + 1) == OpenParen => self.terminals[at] = Prefix,
            String if self.kind(at.wrapping_sub(1)) == Some(TokenKind::String) => self.terminals[at] = Skipped,
            FatArrow if self.before(at) == CloseParen => {
                let open = self.partner(at - 1);
                self.terminals[open] = OpenLambda;
            }
            _ => {}
        }
    }

    /// Slang's `typedef` needs no semicolon.
    fn note_missing_semicolon(&mut self, keyword: usize) {
        let Some(name) = self.end_of_type(keyword + 1).filter(|&name| self.at(name) == Name) else { return };
        let is_complete = matches!(
            [self.at(name + 1), self.at(name + 2)],
            [Name | Typedef | CloseBrace, _] | [OpenBracket, OpenBracket]
        );
        if self.word(keyword + 1) == Word::Plain && is_complete {
            self.terminals[name] = NameAndSemicolon;
        }
    }

    fn is_pointer_star(&self, at: usize) -> bool {
        if !matches!(self.before(at), Name | CloseAngle | CloseTwoAngles | CloseBracket | TrailingModifier) {
            return false;
        }
        let after = (at..).find(|&index| self.at(index) != Star).unwrap_or(at);
        match self.at(after) {
            CloseParen | CloseAngle | CloseTwoAngles | Comma | OpenBracket | Semicolon | Assign | OpenBrace => true,
            Name if !self.is_name(after) || matches!(self.spelling(after), "const" | "operator") => true,
            Name => match self.at(after + 1) {
                Semicolon | Assign | OpenBrace => self.starts_declaration(self.start_of_type(at), true),
                Comma | OpenBracket | OpenParen | Colon | OpenAngle => {
                    self.starts_declaration(self.start_of_type(at), false)
                }
                _ => false,
            },
            _ => false,
        }
    }

    /// The first token of the type that ends before `end`.
    fn start_of_type(&self, end: usize) -> Option<usize> {
        let mut at = end;
        loop {
            match self.before(at) {
                CloseBracket | CloseAngle | CloseTwoAngles => at = self.partner(at - 1),
                PointerStar | TrailingModifier => at -= 1,
                Name if matches!(self.before(at - 1), Dot | Scope) => at -= 2,
                Name => return Some(at - 1),
                _ => return None,
            }
        }
    }

    /// A `{` may open a list of values instead, unless what follows is sure to end a statement.
    fn starts_declaration(&self, at: Option<usize>, is_statement: bool) -> bool {
        let Some(at) = at else { return false };
        match self.before(at) {
            Semicolon | CloseBrace | CloseBracket | CloseAngle | Edge | Modifier | Typedef | Property => true,
            OpenParen => matches!(self.before(at - 1), For | If),
            OpenBrace => {
                is_statement
                    || matches!(self.before(self.partner(at - 1)), Semicolon | CloseBrace) && !self.opens_list(at - 1)
            }
            _ => false,
        }
    }

    fn opens_list(&self, brace: usize) -> bool {
        matches!(self.before(brace), Assign | Comma | OpenParen | Return | OpenBrace)
    }

    /// The token after the type that starts at `start`, if one does.
    pub(super) fn end_of_type(&self, start: usize) -> Option<usize> {
        let mut at = start + usize::from(self.at(start) == Scope);
        self.is_name(at).then_some(())?;
        at += 1;
        loop {
            match self.at(at) {
                OpenAngle | OpenBracket => at = self.partner(at) + 1,
                Dot | Scope if self.at(at + 1) == Name => at += 2,
                _ => return Some(at),
            }
        }
    }

    /// Directly inside `spirv_asm { … }`, words are names and there are no binary operators.
    pub(super) fn settle_assembly(&mut self, brace: usize) {
        let mut at = brace + 1;
        while at < self.partner(brace) {
            match self.tokens[at].kind {
                TokenKind::Percent => self.terminals[at] = AsmPercent,
                TokenKind::Pipe => self.terminals[at] = AsmPipe,
                TokenKind::Star => self.terminals[at] = PointerStar,
                TokenKind::Word => self.settled_names.push(at),
                _ if matches!(self.at(at), OpenParen | OpenBracket | OpenAngle) => at = self.partner(at),
                _ => {}
            }
            at += 1;
        }
    }
}

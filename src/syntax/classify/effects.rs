//! Hides what old shaders still carry for Direct3D's effects framework, which means nothing in a module.

use super::{Classifier, Terminal, Word};
use crate::lex::TokenKind;
use Terminal::*;

impl Classifier<'_, '_> {
    /// `SamplerState s { … };` or `= sampler_state { … }`
    pub(super) fn skip_sampler_state(&mut self, at: usize) {
        if self.before(at) == Assign && self.at(at + 1) == OpenBrace {
            self.skip(at - 1..=self.partner(at + 1));
        } else if self.at(at + 1) == Name {
            let has_register = self.at(at + 2) == Colon && self.at(at + 4) == OpenParen;
            let brace = if has_register { self.partner(at + 4) + 1 } else { at + 2 };
            if self.at(brace) == OpenBrace && self.before(at) != Property {
                self.skip(brace..=self.partner(brace));
            }
        }
    }

    /// `BlendState b { … };` and its kin, unless the shader has a type of that name itself.
    pub(super) fn skip_effect_object(&mut self, at: usize) {
        match self.before(at) {
            Semicolon | OpenBrace | CloseBrace | Edge | Skipped if self.at(at + 1) == Name => self.skip_declaration(at),
            Record | Enum | Name => self.usage(at).word = Word::Plain,
            _ => {}
        }
    }

    /// Up to its `;`, or to the end of its braces.
    pub(super) fn skip_declaration(&mut self, at: usize) {
        if let Some(end) = (at..self.tokens.len()).find(|&index| matches!(self.at(index), Semicolon | OpenBrace)) {
            self.skip(at..=if self.at(end) == OpenBrace { self.partner(end) } else { end });
        }
    }

    /// `<string label = "…";>` after a declared name, given its `>`.
    pub(super) fn skip_annotations(&mut self, close: usize) {
        let mut earlier = (0..close).rev().take_while(|&index| self.at(index) != Skipped);
        if let Some(open) = earlier.find(|&index| self.kind(index) == Some(TokenKind::Less)) {
            self.skip(open..=close);
        }
    }
}

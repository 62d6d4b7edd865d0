//! `#pragma` and `_Pragma`. Unknown pragmas are for other compilers, and are ignored.

use super::{Preprocessor, Result};
use crate::diagnostics::WarningLevel;
use crate::lex::{self, Token, TokenKind};
use crate::options::MatrixOrder;
use crate::source::Span;

impl Preprocessor<'_, '_> {
    pub(super) fn pragma(&mut self, span: Span, operands: &[Token]) -> Result {
        let Some((&name, rest)) = operands.split_first() else { return Ok(()) };
        match self.spelling(name) {
            "once" => {
                if let Some(file) = self.files.last() {
                    self.guards.mark_once(file.id);
                }
            }
            "pack_matrix" => self.pack_matrix(span, rest)?,
            "warning" => {
                let rest = self.expand_line(rest)?;
                self.warning_pragma(&rest);
                self.warning_pragmas.mark(self.sources.outermost(span).start);
            }
            "dxc" | "clang" => {
                self.diagnostic_pragma(rest);
                self.warning_pragmas.mark(self.sources.outermost(span).start);
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn pragma_operator(&mut self, span: Span, operand: &[Token]) -> Result {
        let mut text = Vec::new();
        match self.expand_line(operand)?[..] {
            [string] if string.kind == TokenKind::String => _ = lex::read_string(self.spelling(string), &mut text),
            _ => self.malformed(span, "`_Pragma` takes one string"),
        }
        let mut tokens = lex::read_all(&String::from_utf8_lossy(&text), 0, self.names);
        tokens.iter_mut().for_each(|token| token.span = span);
        self.pragma(span, &tokens)
    }

    fn pack_matrix(&mut self, span: Span, operands: &[Token]) -> Result {
        let operands = self.expand_line(operands)?;
        let order = match operands.iter().find(|token| token.kind == TokenKind::Word).map(|&word| self.spelling(word)) {
            Some("row_major") => MatrixOrder::Row,
            Some("column_major") => MatrixOrder::Column,
            _ => {
                self.malformed(span, "`pack_matrix` takes `(row_major)` or `(column_major)`");
                return Ok(());
            }
        };
        self.output.matrix_orders.push((self.output.tokens.len(), Some(order)));
        Ok(())
    }

    /// `(push)`, `(pop)` or `(disable : 1 2 ; error : 3)`.
    fn warning_pragma(&mut self, operands: &[Token]) {
        let mut level = None;
        for &token in operands {
            match (token.kind, self.spelling(token)) {
                (TokenKind::Word, "push") => self.warning_pragmas.push(),
                (TokenKind::Word, "pop") => self.warning_pragmas.pop(),
                (TokenKind::Word, "disable" | "suppress") => level = Some(WarningLevel::Ignored),
                (TokenKind::Word, "default" | "once") => level = Some(WarningLevel::Shown),
                (TokenKind::Word, "error") => level = Some(WarningLevel::Error),
                (TokenKind::Word | TokenKind::Number, name) if let Some(level) = level => {
                    self.warning_pragmas.set(name, level);
                }
                _ => {}
            }
        }
    }

    /// `diagnostic push`, `diagnostic pop` or `diagnostic ignored "-Wname"`.
    fn diagnostic_pragma(&mut self, operands: &[Token]) {
        let words: Vec<_> = operands.iter().map(|&token| self.spelling(token)).collect();
        let (level, flag) = match words[..] {
            ["diagnostic", "push"] => return self.warning_pragmas.push(),
            ["diagnostic", "pop"] => return self.warning_pragmas.pop(),
            ["diagnostic", "ignored", flag] => (WarningLevel::Ignored, flag),
            ["diagnostic", "warning", flag] => (WarningLevel::Shown, flag),
            ["diagnostic", "error" | "fatal", flag] => (WarningLevel::Error, flag),
            _ => return,
        };
        let flag = flag.trim_matches('"');
        self.warning_pragmas.set(flag.strip_prefix("-W").unwrap_or(flag), level);
    }
}

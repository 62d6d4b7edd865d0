//! Carries out directives, and skips the groups that conditions leave out.

use super::include::GuardSearch;
use super::{Preprocessor, Result, codes};
use crate::diagnostics::Diagnostic;
use crate::lex::{self, Token, TokenKind};
use crate::options::slang_version;
use crate::source::Span;

/// An `#if` whose `#endif` has not come yet.
pub(super) struct Condition {
    pub span: Span,
    was_taken: bool,
    has_else: bool,
}

/// Whether the lines after a directive count.
#[derive(PartialEq)]
enum Lines {
    Read,
    Skipped,
}

impl Preprocessor<'_, '_> {
    /// The lexer stands just after a `#`.
    pub(super) fn directive(&mut self) -> Result {
        let mut line = std::mem::take(&mut self.line);
        loop {
            line.clear();
            let Some(file) = self.files.last_mut() else { break };
            file.lexer.read_rest_of_line(self.names, self.run_cache.as_deref_mut(), &mut line);
            let Some((&keyword, operands)) = line.split_first() else { break };
            if self.carry_out(keyword, operands)? == Lines::Read || !self.skip_group() {
                break;
            }
        }
        self.line = line;
        Ok(())
    }

    /// Stops after the `#` of the directive that ends the group, unless the file ends first.
    fn skip_group(&mut self) -> bool {
        let Some(file) = self.files.last_mut() else { return false };
        let mut depth = 0;
        while let Some(name) = file.lexer.skim_to_directive() {
            match name {
                "if" | "ifdef" | "ifndef" => depth += 1,
                "elif" | "else" | "endif" if depth == 0 => return true,
                "endif" => depth -= 1,
                _ => {}
            }
        }
        false
    }

    fn carry_out(&mut self, keyword: Token, operands: &[Token]) -> Result<Lines> {
        let name = self.spelling(keyword);
        if let Some(file) = self.files.last_mut().filter(|file| file.conditions.is_empty()) {
            file.guard = match (file.guard, name, operands) {
                (GuardSearch::AtStart, "ifndef", [guard]) => GuardSearch::Candidate(guard.symbol),
                _ => GuardSearch::Failed,
            };
        }
        match name {
            "if" | "ifdef" | "ifndef" => return self.open_condition(keyword, operands),
            "elif" | "else" => return self.next_branch(keyword, operands),
            "endif" => {
                if self.files.last_mut().and_then(|file| file.conditions.pop()).is_none() {
                    self.malformed(keyword.span, "`#endif` without `#if`");
                }
            }
            "define" => {
                if let Some(name) = self.macro_name(keyword, operands) {
                    self.define(name, &operands[1..]);
                }
            }
            "undef" => {
                if let Some(name) = self.macro_name(keyword, operands) {
                    self.macros.set(name.symbol, None);
                }
            }
            "include" => self.include(keyword, operands)?,
            "pragma" => self.pragma(keyword.span, operands)?,
            "line" => self.line_directive(keyword, operands)?,
            _ if keyword.kind == TokenKind::Number => self.line_directive(keyword, &[&[keyword], operands].concat())?,
            "error" | "warning" => {
                let code = if name == "error" { codes::USER_ERROR } else { codes::USER_WARNING };
                self.diagnostics.push(Diagnostic::new(
                    code,
                    keyword.span,
                    format!("#{name} {}", self.spell_out(operands)),
                ));
            }
            "language" | "lang" if self.rules.language_directive => self.language_directive(keyword, operands),
            // Left over from GLSL in many Slang files.
            "version" | "extension" if self.rules.language_directive => {}
            _ => self.malformed(keyword.span, format!("unknown directive `#{name}`")),
        }
        Ok(Lines::Read)
    }

    fn macro_name(&mut self, keyword: Token, operands: &[Token]) -> Option<Token> {
        let name = operands.first().filter(|name| name.kind == TokenKind::Word && self.spelling(**name) != "defined");
        if name.is_none() {
            self.malformed(keyword.span, format!("expected a macro's name after `#{}`", self.spelling(keyword)));
        }
        name.copied()
    }

    fn open_condition(&mut self, keyword: Token, operands: &[Token]) -> Result<Lines> {
        let holds = match self.spelling(keyword) {
            "if" => self.condition_holds(keyword.span, operands)?,
            directive => {
                let definition = self.macro_name(keyword, operands).and_then(|name| self.macros.get(name.symbol));
                definition.is_some() == (directive == "ifdef")
            }
        };
        if let Some(file) = self.files.last_mut() {
            file.conditions.push(Condition { span: keyword.span, was_taken: holds, has_else: false });
        }
        Ok(if holds { Lines::Read } else { Lines::Skipped })
    }

    fn next_branch(&mut self, keyword: Token, operands: &[Token]) -> Result<Lines> {
        let name = self.spelling(keyword);
        let Some(mut condition) = self.files.last_mut().and_then(|file| file.conditions.pop()) else {
            self.malformed(keyword.span, format!("`#{name}` without `#if`"));
            return Ok(Lines::Read);
        };
        if condition.has_else {
            self.malformed(keyword.span, format!("`#{name}` after `#else`"));
        }
        condition.has_else = name == "else";
        let holds = !condition.was_taken && (condition.has_else || self.condition_holds(keyword.span, operands)?);
        condition.was_taken |= holds;
        if let Some(file) = self.files.last_mut() {
            if file.conditions.is_empty() {
                file.guard = GuardSearch::Failed;
            }
            file.conditions.push(condition);
        }
        Ok(if holds { Lines::Read } else { Lines::Skipped })
    }

    fn line_directive(&mut self, keyword: Token, operands: &[Token]) -> Result {
        let operands = self.expand_line(operands)?;
        let first = operands.first().map_or("default", |&first| self.spelling(first));
        let path = operands.get(1).filter(|path| path.kind == TokenKind::String).map(|&literal| {
            let mut path = Vec::new();
            // The path is only shown, so a bad escape in it is no error.
            _ = lex::read_string(self.spelling(literal), &mut path);
            String::from_utf8_lossy(&path).into_owned()
        });
        match first.parse().ok() {
            None if first != "default" => self.malformed(keyword.span, "expected a line number after `#line`"),
            number => self.sources.add_line_directive(keyword.span, number, path.as_deref()),
        }
        Ok(())
    }

    fn language_directive(&mut self, keyword: Token, operands: &[Token]) {
        let words: Vec<_> = operands.iter().map(|&operand| self.spelling(operand)).collect();
        match words[..] {
            [version] | ["slang", version] if slang_version(version).is_some() => {
                self.output.version = slang_version(version);
            }
            _ => self
                .malformed(keyword.span, "expected `#language slang VERSION`, with 2025, 2026, `legacy` or `latest`"),
        }
    }
}

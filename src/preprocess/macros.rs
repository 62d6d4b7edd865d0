//! Macro definitions.

use super::{Preprocessor, codes};
use crate::diagnostics::Diagnostic;
use crate::lex::{Token, TokenFlags, TokenKind};
use crate::source::{Span, Symbol};
use smallvec::SmallVec;
use std::cell::Cell;

pub(super) struct Macro<'a> {
    pub kind: MacroKind,
    pub body: &'a [Token],
    /// From the name to the end of the body.
    pub span: Span,
    pub is_expanding: Cell<bool>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MacroKind {
    Object,
    /// The count includes the variadic parameter.
    Function {
        parameters: usize,
        is_variadic: bool,
    },
    Builtin(Builtin),
}

/// A name whose replacement is computed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Builtin {
    Line,
    File,
    Counter,
    Defined,
    HasInclude,
    HasFeature,
    Pragma,
}

pub(super) struct MacroTable<'a> {
    /// The last is `None`, and stands for all later names: whether a name is one of those cannot be predicted.
    by_symbol: Vec<Option<&'a Macro<'a>>>,
    /// What each change since the initial macros replaced.
    undo_log: Vec<(Symbol, Option<&'a Macro<'a>>)>,
}

impl<'a> MacroTable<'a> {
    pub fn new() -> Self {
        MacroTable { by_symbol: vec![None], undo_log: Vec::new() }
    }

    pub fn get(&self, name: Symbol) -> Option<&'a Macro<'a>> {
        self.by_symbol[name.index().min(self.by_symbol.len() - 1)]
    }

    pub fn set(&mut self, name: Symbol, definition: Option<&'a Macro<'a>>) {
        if self.by_symbol.len() < name.index() + 2 {
            self.by_symbol.resize(name.index() + 2, None);
        }
        self.undo_log.push((name, std::mem::replace(&mut self.by_symbol[name.index()], definition)));
    }

    pub fn make_initial(&mut self) {
        self.undo_log.clear();
    }

    pub fn restore_initial(&mut self) {
        for (name, definition) in self.undo_log.drain(..).rev() {
            self.by_symbol[name.index()] = definition;
        }
    }
}

type Parameters = SmallVec<[Symbol; 8]>;

impl<'a> Preprocessor<'_, 'a> {
    /// Carries out `#define`, given the macro's name and what follows it.
    pub(super) fn define(&mut self, name: Token, rest: &[Token]) {
        let mut parameters = Parameters::new();
        let (kind, body) = match rest {
            [open, list @ ..] if open.kind == TokenKind::OpenParen && open.flags.is_empty() => {
                match self.parameter_list(open.span, list, &mut parameters) {
                    Ok(parsed) => parsed,
                    Err(span) => return self.malformed(span, "expected a list of parameter names, closed by `)`"),
                }
            }
            _ => (MacroKind::Object, rest),
        };
        if let Some(edge) = [body.first(), body.last()].into_iter().flatten().find(|edge| edge.kind == TokenKind::Paste)
        {
            return self.malformed(edge.span, "`##` needs a token on each side");
        }
        let body = self.arena.alloc_slice_fill_iter(body.iter().map(|&token| {
            match parameters.iter().position(|&parameter| parameter == token.symbol) {
                Some(index) => Token { kind: TokenKind::Parameter, symbol: Symbol(index as u32), ..token },
                None => token,
            }
        }));
        let span = name.span.to(rest.last().unwrap_or(&name).span);
        let definition = &*self.arena.alloc(Macro { kind, body, span, is_expanding: Cell::new(false) });
        if let Some(earlier) = self.macros.get(name.symbol).filter(|earlier| !earlier.is_like(definition)) {
            let message = format!("the macro `{}` is redefined", self.spelling(name));
            let warning = Diagnostic::new(codes::MACRO_REDEFINED, name.span, message);
            self.diagnostics.push(warning.label(earlier.span, "the earlier definition"));
        }
        self.macros.set(name.symbol, Some(definition));
    }

    /// Returns the macro's kind and body, or the place of a fault.
    fn parameter_list<'t>(
        &self,
        open: Span,
        mut rest: &'t [Token],
        parameters: &mut Parameters,
    ) -> Result<(MacroKind, &'t [Token]), Span> {
        let close = rest.iter().position(|token| token.kind == TokenKind::CloseParen).ok_or(open)?;
        let body;
        (rest, body) = (&rest[..close], &rest[close + 1..]);
        let mut is_variadic = false;
        for parameter in rest.split(|token| token.kind == TokenKind::Comma).filter(|_| !rest.is_empty()) {
            let kinds = (parameter.first().map(|token| token.kind), parameter.get(1).map(|token| token.kind));
            let name = match kinds {
                _ if is_variadic || parameter.len() > 2 => return Err(open),
                (Some(TokenKind::Word), None | Some(TokenKind::Ellipsis)) => parameter[0].symbol,
                (Some(TokenKind::Ellipsis), None) => self.names.intern("__VA_ARGS__").symbol(),
                _ => return Err(parameter.first().map_or(open, |token| token.span)),
            };
            is_variadic = parameter.iter().any(|token| token.kind == TokenKind::Ellipsis);
            parameters.push(name);
        }
        Ok((MacroKind::Function { parameters: parameters.len(), is_variadic }, body))
    }
}

impl Macro<'_> {
    fn is_like(&self, other: &Self) -> bool {
        let essence = |(index, token): (usize, &Token)| {
            (token.kind, token.symbol, index > 0 && token.flags.contains(TokenFlags::AFTER_SPACE))
        };
        self.kind == other.kind
            && self.body.iter().enumerate().map(essence).eq(other.body.iter().enumerate().map(essence))
    }
}

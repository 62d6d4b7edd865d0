//! Macro expansion.

use super::macros::{Builtin, Macro, MacroKind};
use super::{Preprocessor, Result, codes};
use crate::diagnostics::{Diagnostic, LIMIT};
use crate::lex::{self, Token, TokenFlags, TokenKind};
use crate::source::{Span, Symbol};
use smallvec::SmallVec;
use std::ops::Range;

const MOST_WORK: usize = 1 << 24;
const DEEPEST_ARGUMENT: usize = 1024;

/// Ranges of the output's scratch space.
type Arguments = SmallVec<[Range<usize>; 8]>;

impl<'a> Preprocessor<'_, 'a> {
    /// Expands tokens into the output, up to a `Boundary` or the end of the files.
    pub(super) fn expand(&mut self) -> Result {
        loop {
            if self.pending.is_empty() {
                let rest = &self.run[self.next_in_run..];
                let plain = rest.iter().position(|token| self.macros.get(token.symbol).is_some()).unwrap_or(rest.len());
                self.output.tokens.extend_from_slice(&rest[..plain]);
                self.next_in_run += plain;
            }
            let Some(token) = self.next()?.filter(|token| token.kind != TokenKind::Boundary) else { return Ok(()) };
            match self.macros.get(token.symbol) {
                Some(definition) if !token.flags.contains(TokenFlags::NEVER_EXPANDS) => {
                    self.invoke(token, definition)?
                }
                _ => self.output.tokens.push(token),
            }
        }
    }

    /// Expands the operands of a directive.
    pub(super) fn expand_line(&mut self, line: &[Token]) -> Result<Vec<Token>> {
        let start = self.output.tokens.len();
        self.pending.push(Token::new(TokenKind::Boundary, Symbol::default(), Span::NONE));
        self.pending.extend(line.iter().rev());
        self.expand()?;
        Ok(self.output.tokens.split_off(start))
    }

    #[inline]
    fn next(&mut self) -> Result<Option<Token>> {
        if self.pending.is_empty()
            && let Some(&token) = self.run.get(self.next_in_run)
        {
            self.next_in_run += 1;
            return Ok(Some(token));
        }
        self.next_elsewhere()
    }

    #[inline(never)]
    fn next_elsewhere(&mut self) -> Result<Option<Token>> {
        while let Some(mut token) = self.pending.pop() {
            let definition = self.macros.get(token.symbol);
            if token.kind == TokenKind::EndOfMacro {
                definition.inspect(|definition| definition.is_expanding.set(false));
                continue;
            }
            if definition.is_some_and(|definition| definition.is_expanding.get()) {
                token.flags |= TokenFlags::NEVER_EXPANDS;
            }
            return Ok(Some(token));
        }
        self.next_from_files()
    }

    fn next_if(&mut self, kind: TokenKind) -> Result<Option<Token>> {
        let token = self.next()?;
        self.pending.extend(token.filter(|token| token.kind != kind));
        Ok(token.filter(|token| token.kind == kind))
    }

    fn invoke(&mut self, name: Token, definition: &'a Macro<'a>) -> Result {
        let scratch = self.output.tokens.len();
        let (mut arguments, mut call) = (Arguments::new(), name.span);
        match definition.kind {
            MacroKind::Builtin(builtin) => return self.builtin(name, builtin),
            MacroKind::Object => {}
            MacroKind::Function { parameters, is_variadic } => {
                let Some(open) = self.next_if(TokenKind::OpenParen)? else {
                    self.output.tokens.push(name);
                    return Ok(());
                };
                call =
                    self.collect_arguments(name, if is_variadic { parameters } else { usize::MAX }, &mut arguments)?;
                self.fit_arguments(name, open.span.to(call), definition, &mut arguments)?;
            }
        }
        let expanded = self.expand_arguments(definition, &arguments, call)?;
        let replacement = self.output.tokens.len();
        self.substitute(definition, &arguments, &expanded, call)?;
        if let Some(first) = self.output.tokens.get_mut(replacement) {
            first.flags = name.flags | (first.flags & TokenFlags::NEVER_EXPANDS);
        }
        self.charge(definition.body.len() + 1, call)?;
        // What stands before the first macro's name is final.
        let (tokens, macros) = (&mut self.output.tokens, &self.macros);
        if let Some(plain) = tokens[replacement..].iter().position(|token| macros.get(token.symbol).is_some()) {
            definition.is_expanding.set(true);
            self.pending.push(Token { kind: TokenKind::EndOfMacro, ..name });
            self.pending.extend(tokens.drain(replacement + plain..).rev());
        }
        if scratch < replacement {
            tokens.drain(scratch..replacement);
        }
        Ok(())
    }

    pub(super) fn charge(&mut self, tokens: usize, place: Span) -> Result {
        self.work += tokens;
        if self.work > MOST_WORK { Err(too_much_work(place)) } else { Ok(()) }
    }

    /// Reads up to the closing parenthesis, and returns the span of the whole use. The last argument takes commas.
    fn collect_arguments(&mut self, name: Token, most: usize, arguments: &mut Arguments) -> Result<Span> {
        let (mut start, mut depth) = (self.output.tokens.len(), 0);
        while let Some(token) = self.next()?.filter(|token| token.kind != TokenKind::Boundary) {
            let end = self.output.tokens.len();
            match token.kind {
                TokenKind::CloseParen if depth == 0 => {
                    arguments.push(start..end);
                    return Ok(name.span.to(token.span));
                }
                TokenKind::Comma if depth == 0 && arguments.len() + 1 < most => {
                    arguments.push(std::mem::replace(&mut start, end)..end);
                    continue;
                }
                TokenKind::OpenParen => depth += 1,
                TokenKind::CloseParen => depth -= 1,
                _ => {}
            }
            self.output.tokens.push(token);
        }
        let message = format!("the arguments of the macro `{}` are never closed", self.spelling(name));
        Err(Diagnostic::new(codes::MACRO_USE, name.span, message))
    }

    fn fit_arguments(&self, name: Token, list: Span, definition: &Macro<'a>, arguments: &mut Arguments) -> Result {
        let MacroKind::Function { parameters, is_variadic } = definition.kind else { return Ok(()) };
        if parameters == 0 && arguments.len() == 1 && arguments[0].is_empty() {
            arguments.clear();
        } else if is_variadic && arguments.len() + 1 == parameters {
            arguments.push(0..0);
        }
        if arguments.len() == parameters {
            return Ok(());
        }
        let (name_text, given) = (self.spelling(name), arguments.len());
        let plural = if parameters == 1 { "" } else { "s" };
        let message = format!("the macro `{name_text}` takes {parameters} argument{plural}, but is given {given}");
        Err(Diagnostic::new(codes::MACRO_USE, list, message).label(definition.span, "defined here"))
    }

    /// Expands each argument that the body uses other than beside `#` or `##`.
    fn expand_arguments(&mut self, definition: &Macro<'a>, arguments: &Arguments, call: Span) -> Result<Arguments> {
        let mut expanded = arguments.clone();
        for (number, range) in arguments.iter().enumerate() {
            let is_expanded_use = |(index, token): (usize, &Token)| {
                token.kind == TokenKind::Parameter && token.symbol.index() == number && !self.is_raw(definition, index)
            };
            let has_macro =
                self.output.tokens[range.clone()].iter().any(|token| self.macros.get(token.symbol).is_some());
            if !has_macro || !definition.body.iter().enumerate().any(is_expanded_use) {
                continue;
            }
            if self.argument_depth == DEEPEST_ARGUMENT {
                return Err(Diagnostic::new(LIMIT, call, format!("macro arguments nest over {DEEPEST_ARGUMENT} deep")));
            }
            self.charge(range.len(), call)?;
            let start = self.output.tokens.len();
            self.pending.push(Token::new(TokenKind::Boundary, Symbol::default(), call));
            self.pending.extend(self.output.tokens[range.clone()].iter().rev());
            self.argument_depth += 1;
            self.expand()?;
            self.argument_depth -= 1;
            expanded[number] = start..self.output.tokens.len();
        }
        Ok(expanded)
    }

    /// Whether the parameter at this index of the body takes its argument as written.
    fn is_raw(&self, definition: &Macro<'a>, index: usize) -> bool {
        let kind_at = |index: usize| definition.body.get(index).map(|token| token.kind);
        let (before, after) = (kind_at(index.wrapping_sub(1)), kind_at(index + 1));
        let is_pasted = before == Some(TokenKind::Paste) || after == Some(TokenKind::Paste);
        before == Some(TokenKind::Hash) || is_pasted && !self.options.legacy_macro_expansion
    }

    /// Appends the body to the output, with the arguments in place and `#` and `##` carried out.
    fn substitute(&mut self, definition: &Macro<'a>, raw: &Arguments, expanded: &Arguments, call: Span) -> Result {
        let shift = self.sources.add_expansion(definition.span, call).ok_or_else(|| too_much_work(call))?;
        let mut body = definition.body.iter().enumerate().peekable();
        // Where the left operand of a `##` would start, and whether one has just been passed.
        let (mut operand_start, mut is_pasting) = (self.output.tokens.len(), false);
        while let Some((index, &token)) = body.next() {
            let span = Span { start: token.span.start.wrapping_add(shift), end: token.span.end.wrapping_add(shift) };
            let start = self.output.tokens.len();
            match token.kind {
                TokenKind::Paste => {
                    is_pasting = true;
                    continue;
                }
                TokenKind::Hash
                    if let Some((_, operand)) = body.next_if(|next| next.1.kind == TokenKind::Parameter) =>
                {
                    let string = self.stringify(raw[operand.symbol.index()].clone(), span);
                    self.output.tokens.push(Token { flags: token.flags, ..string });
                }
                TokenKind::Parameter => {
                    let arguments = if self.is_raw(definition, index) { raw } else { expanded };
                    let argument = arguments[token.symbol.index()].clone();
                    if is_pasting && argument.is_empty() && definition.is_variadic(token.symbol.index()) {
                        self.output.tokens.pop_if(|last| last.kind == TokenKind::Comma && start > operand_start);
                    }
                    self.charge(argument.len(), call)?;
                    self.output.tokens.extend_from_within(argument);
                    if let Some(first) = self.output.tokens.get_mut(start) {
                        first.flags = token.flags | (first.flags & TokenFlags::NEVER_EXPANDS);
                    }
                }
                _ => self.output.tokens.push(Token { span, ..token }),
            }
            if !std::mem::take(&mut is_pasting) {
                operand_start = start;
            } else if operand_start < start && start < self.output.tokens.len() {
                self.paste(start, call)?;
            }
        }
        Ok(())
    }

    /// Joins an output token to the one before it. Two that spell no token stay two, which Windows code relies on.
    fn paste(&mut self, right: usize, call: Span) -> Result {
        let tokens = &mut self.output.tokens;
        let Some(joined) = lex::join(tokens[right - 1], tokens[right], self.names) else { return Ok(()) };
        tokens[right - 1] = joined;
        tokens.remove(right);
        self.charge(self.spelling(joined).len(), call)
    }

    fn stringify(&mut self, argument: Range<usize>, span: Span) -> Token {
        let text = self.spell_out(&self.output.tokens[argument]);
        self.work += text.len();
        self.string_token(&text, span)
    }

    pub(super) fn spell_out(&self, tokens: &[Token]) -> String {
        let mut text = String::new();
        for &token in tokens {
            if token.flags.contains(TokenFlags::AFTER_SPACE) && !text.is_empty() {
                text.push(' ');
            }
            text.push_str(self.spelling(token));
        }
        text
    }

    fn string_token(&self, text: &str, span: Span) -> Token {
        let literal = format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""));
        Token::new(TokenKind::String, self.names.intern(&literal).symbol(), span)
    }

    fn builtin(&mut self, name: Token, builtin: Builtin) -> Result {
        let value = match builtin {
            Builtin::Defined | Builtin::HasInclude if !self.in_condition => {
                self.output.tokens.push(name);
                return Ok(());
            }
            Builtin::File => {
                let place = self.sources.file_range(name.span).map(|(file, range)| {
                    self.sources.presumed_line(file, self.sources.text(file).line_index(range.start as u32)).0
                });
                let string =
                    self.string_token(&place.map(|path| path.display().to_string()).unwrap_or_default(), name.span);
                self.output.tokens.push(Token { flags: name.flags, ..string });
                return Ok(());
            }
            Builtin::Pragma => {
                let operand = self.parenthesised_operand(name)?;
                return self.pragma_operator(name.span, &operand);
            }
            Builtin::Line => self.sources.location(name.span).map_or(0, |location| location.line),
            Builtin::Counter => {
                self.counter += 1;
                self.counter - 1
            }
            Builtin::Defined => self.defined_operand(name)?.into(),
            Builtin::HasInclude => {
                let operand = self.parenthesised_operand(name)?;
                self.has_include(name.span, &operand)?.into()
            }
            Builtin::HasFeature => {
                let operand = self.parenthesised_operand(name)?;
                (self.spell_out(&operand) == "hlsl_vk_buffer_pointer").into()
            }
        };
        let symbol = self.names.intern(&value.to_string()).symbol();
        self.output.tokens.push(Token { kind: TokenKind::Number, symbol, ..name });
        Ok(())
    }

    fn defined_operand(&mut self, keyword: Token) -> Result<bool> {
        let has_parentheses = self.next_if(TokenKind::OpenParen)?.is_some();
        match self.next_if(TokenKind::Word)? {
            Some(name) if !has_parentheses || self.next_if(TokenKind::CloseParen)?.is_some() => {
                Ok(self.macros.get(name.symbol).is_some())
            }
            _ => Err(Diagnostic::new(codes::DIRECTIVE, keyword.span, "expected `defined NAME` or `defined(NAME)`")),
        }
    }

    fn parenthesised_operand(&mut self, name: Token) -> Result<Vec<Token>> {
        if self.next_if(TokenKind::OpenParen)?.is_none() {
            return Err(Diagnostic::new(
                codes::MACRO_USE,
                name.span,
                format!("expected `(` after `{}`", self.spelling(name)),
            ));
        }
        let start = self.output.tokens.len();
        self.collect_arguments(name, 1, &mut Arguments::new())?;
        Ok(self.output.tokens.split_off(start))
    }
}

impl Macro<'_> {
    fn is_variadic(&self, parameter: usize) -> bool {
        self.kind == MacroKind::Function { parameters: parameter + 1, is_variadic: true }
    }
}

fn too_much_work(place: Span) -> Diagnostic {
    Diagnostic::new(LIMIT, place, format!("macros and includes expand to more than {MOST_WORK} tokens"))
}

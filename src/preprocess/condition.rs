//! The arithmetic of `#if`.

use super::{Preprocessor, Result, codes};
use crate::diagnostics::{Diagnostic, LIMIT};
use crate::lex::{self, Number, Token, TokenKind};
use crate::source::{Names, Span};

const DEEPEST: usize = 1024;

impl Preprocessor<'_, '_> {
    pub(super) fn condition_holds(&mut self, keyword: Span, operands: &[Token]) -> Result<bool> {
        self.in_condition = true;
        let tokens = self.expand_line(operands)?;
        self.in_condition = false;
        let has_booleans = self.rules.booleans_in_conditions;
        let mut evaluator = Evaluator { names: self.names, has_booleans, rest: &tokens, last: keyword, depth: 0 };
        let value = evaluator.conditional(true).and_then(|value| match evaluator.rest.first() {
            Some(extra) if has_booleans => Err(fault(extra.span, "expected an operator or the end of the line")),
            _ => Ok(value),
        });
        Ok(value.map_err(|error| self.diagnostics.push(error)).is_ok_and(|value| value.bits != 0))
    }
}

#[derive(Clone, Copy)]
struct Value {
    bits: i64,
    is_unsigned: bool,
}

impl From<bool> for Value {
    fn from(holds: bool) -> Self {
        Value { bits: holds.into(), is_unsigned: false }
    }
}

/// Each method's `is_live` is false in an operand that `&&`, `||` or `?:` leaves out, which may divide by zero.
struct Evaluator<'t, 'a> {
    names: &'t Names<'a>,
    has_booleans: bool,
    rest: &'t [Token],
    last: Span,
    depth: usize,
}

impl Evaluator<'_, '_> {
    fn next(&mut self) -> Option<Token> {
        self.rest.split_off_first().copied().inspect(|token| self.last = token.span)
    }

    fn eat(&mut self, kind: TokenKind) -> bool {
        self.rest.first().is_some_and(|token| token.kind == kind) && self.next().is_some()
    }

    fn expect(&mut self, kind: TokenKind) -> Result {
        if self.eat(kind) {
            Ok(())
        } else {
            Err(fault(self.last, format!("expected `{}`", kind.punctuation().unwrap_or(""))))
        }
    }

    fn nested(&mut self, evaluate: impl FnOnce(&mut Self) -> Result<Value>) -> Result<Value> {
        if self.depth == DEEPEST {
            return Err(Diagnostic::new(LIMIT, self.last, format!("the condition nests over {DEEPEST} deep")));
        }
        self.depth += 1;
        let value = evaluate(self);
        self.depth -= 1;
        value
    }

    fn conditional(&mut self, is_live: bool) -> Result<Value> {
        let condition = self.binary(0, is_live)?;
        if !self.eat(TokenKind::Question) {
            return Ok(condition);
        }
        let holds = condition.bits != 0;
        let first = self.nested(|this| this.conditional(is_live && holds))?;
        self.expect(TokenKind::Colon)?;
        let second = self.nested(|this| this.conditional(is_live && !holds))?;
        Ok(Value {
            bits: if holds { first.bits } else { second.bits },
            is_unsigned: first.is_unsigned || second.is_unsigned,
        })
    }

    fn binary(&mut self, above: u8, is_live: bool) -> Result<Value> {
        let mut left = self.nested(|this| this.unary(is_live))?;
        while let Some(&operator) = self.rest.first().filter(|token| precedence(token.kind) > above) {
            self.next();
            let is_decided = operator.kind == if left.bits == 0 { TokenKind::And } else { TokenKind::Or };
            let right = self.binary(precedence(operator.kind), is_live && !is_decided)?;
            left = match apply(operator.kind, left, right) {
                None if is_live => return Err(fault(operator.span, "division by zero")),
                value => value.unwrap_or(right),
            };
        }
        Ok(left)
    }

    fn unary(&mut self, is_live: bool) -> Result<Value> {
        let token = self.next().ok_or_else(|| fault(self.last, "expected a value"))?;
        let text = token.spelling(self.names);
        match token.kind {
            TokenKind::Word => Ok((self.has_booleans && text == "true").into()),
            TokenKind::Number => integer(lex::read_number(text), token.span),
            TokenKind::Character => integer(lex::read_character(text), token.span),
            TokenKind::OpenParen => {
                let value = self.conditional(is_live)?;
                self.expect(TokenKind::CloseParen).map(|()| value)
            }
            TokenKind::Plus | TokenKind::Minus | TokenKind::Tilde | TokenKind::Bang => {
                let operand = self.nested(|this| this.unary(is_live))?;
                Ok(match token.kind {
                    TokenKind::Minus => Value { bits: operand.bits.wrapping_neg(), ..operand },
                    TokenKind::Tilde => Value { bits: !operand.bits, ..operand },
                    TokenKind::Bang => (operand.bits == 0).into(),
                    _ => operand,
                })
            }
            _ => Err(fault(token.span, format!("expected a value, found `{text}`"))),
        }
    }
}

fn integer(number: std::result::Result<Number, String>, span: Span) -> Result<Value> {
    match number.map_err(|message| fault(span, message))? {
        Number::Integer(literal) => {
            let bits = literal.value.cast_signed();
            Ok(Value { bits, is_unsigned: literal.is_unsigned || bits < 0 })
        }
        Number::Float(..) => Err(fault(span, "a condition takes only integers")),
    }
}

/// Zero for what is no binary operator.
fn precedence(operator: TokenKind) -> u8 {
    use TokenKind::*;
    match operator {
        Or => 1,
        And => 2,
        Pipe => 3,
        Caret => 4,
        Ampersand => 5,
        Equal | NotEqual => 6,
        Less | LessEqual | Greater | GreaterEqual => 7,
        ShiftLeft | ShiftRight => 8,
        Plus | Minus => 9,
        Star | Slash | Percent => 10,
        _ => 0,
    }
}

/// `None` for a division by zero.
fn apply(operator: TokenKind, left: Value, right: Value) -> Option<Value> {
    use TokenKind::*;
    let is_unsigned = left.is_unsigned || right.is_unsigned && !matches!(operator, ShiftLeft | ShiftRight);
    let widen = |value: Value| if is_unsigned { i128::from(value.bits.cast_unsigned()) } else { value.bits.into() };
    let (left, right) = (widen(left), widen(right));
    let exact = match operator {
        Or => return Some((left != 0 || right != 0).into()),
        And => return Some((left != 0 && right != 0).into()),
        Equal => return Some((left == right).into()),
        NotEqual => return Some((left != right).into()),
        Less => return Some((left < right).into()),
        LessEqual => return Some((left <= right).into()),
        Greater => return Some((left > right).into()),
        GreaterEqual => return Some((left >= right).into()),
        Pipe => left | right,
        Caret => left ^ right,
        Ampersand => left & right,
        ShiftLeft => left << right.clamp(0, 64),
        ShiftRight => left >> right.clamp(0, 64),
        Plus => left + right,
        Minus => left - right,
        Star => left.wrapping_mul(right),
        Slash => left.checked_div(right)?,
        _ => left.checked_rem(right)?,
    };
    Some(Value { bits: exact as i64, is_unsigned })
}

fn fault(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(codes::DIRECTIVE, span, message)
}

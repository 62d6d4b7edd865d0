//! Actions for expressions and inline SPIR-V.

use super::{Builder, Start};
use crate::diagnostics::Diagnostic;
use crate::lex::{self, Number, TokenKind};
use crate::syntax::ast::*;
use crate::syntax::codes;

pub(in crate::syntax) fn name_expression(name: Ident<'_>) -> Expr<'_> {
    Expr { kind: ExprKind::Name(name.name), span: name.span }
}

impl<'a> Builder<'_, 'a> {
    pub fn expression(&mut self, l: u32, kind: ExprKind<'a>, r: u32) -> Expr<'a> {
        Expr { kind, span: self.enclose(l, r) }
    }

    pub fn number(&mut self, at: u32) -> Expr<'a> {
        let kind = match self.read_number(at) {
            Number::Integer(literal) => ExprKind::Integer(literal),
            Number::Float(value, suffix) => ExprKind::Float(value, suffix),
        };
        Expr { kind, span: self.span(at, at) }
    }

    fn read_number(&mut self, at: u32) -> Number {
        let read =
            if self.tokens[at as usize].kind == TokenKind::Character { lex::read_character } else { lex::read_number };
        read(self.spelling(at)).unwrap_or_else(|message| {
            self.errors.push(Diagnostic::new(codes::LITERAL, self.span(at, at), message));
            Number::Float(0.0, FloatSuffix::None)
        })
    }

    pub fn boolean(&self, at: u32) -> Expr<'a> {
        Expr { kind: ExprKind::Bool(self.spelling(at) == "true"), span: self.span(at, at) }
    }

    /// The literal at this token, joined with those that follow it.
    pub fn string(&mut self, at: u32) -> &'a str {
        let mut bytes = Vec::new();
        for literal in self.tokens[at as usize..].iter().take_while(|token| token.kind == TokenKind::String) {
            if let Err(message) = lex::read_string(literal.spelling(self.names), &mut bytes) {
                self.errors.push(Diagnostic::new(codes::LITERAL, literal.span, message));
            }
        }
        self.arena.alloc_str(str::from_utf8(&bytes).unwrap_or_else(|_| {
            self.errors.push(Diagnostic::new(codes::LITERAL, self.span(at, at), "this string's bytes are not UTF-8"));
            ""
        }))
    }

    pub fn instance(&mut self, l: u32, head: Expr<'a>, generics: Option<&'a [Expr<'a>]>, r: u32) -> Expr<'a> {
        generics.map_or(head, |arguments| self.expression(l, ExprKind::Generic(self.alloc(head), arguments), r))
    }

    pub fn member(
        &mut self,
        l: u32,
        base: Expr<'a>,
        access: Access,
        name: Ident<'a>,
        generics: Option<&'a [Expr<'a>]>,
        r: u32,
    ) -> Expr<'a> {
        let member = self.expression(l, ExprKind::Member(self.alloc(base), access, name), r);
        self.instance(l, member, generics, r)
    }

    pub fn call(&mut self, l: u32, callee: Expr<'a>, arguments: &'a [Expr<'a>], r: u32) -> Expr<'a> {
        self.expression(l, ExprKind::Call(self.alloc(callee), arguments), r)
    }

    pub fn cast(&mut self, l: u32, parenthesis: Expr<'a>, operand: Expr<'a>, r: u32) -> Expr<'a> {
        let ty = if let ExprKind::Paren(inner) = parenthesis.kind { inner } else { self.alloc(parenthesis) };
        self.expression(l, ExprKind::Cast(ty, self.alloc(operand)), r)
    }

    pub fn modified(&mut self, l: u32, words: &'a [Ident<'a>], ty: Expr<'a>, r: u32) -> Expr<'a> {
        let kind = match ty.kind {
            ExprKind::Modified(inner_words, inner) => ExprKind::Modified(self.concatenate(words, inner_words), inner),
            _ => ExprKind::Modified(words, self.alloc(ty)),
        };
        // The run of words is a level deeper for each, which keeps the copying bounded.
        let expression = self.expression(l, kind, r);
        if self.errors.is_empty() { expression } else { ty }
    }

    pub fn prefix_operation(&mut self, l: u32, operand: Expr<'a>, r: u32) -> Expr<'a> {
        let operator = match self.spelling(l) {
            "+" => UnaryOp::Plus,
            "-" => UnaryOp::Negate,
            "!" => UnaryOp::Not,
            "~" => UnaryOp::Complement,
            "*" => UnaryOp::Deref,
            "&" => UnaryOp::AddressOf,
            "++" => UnaryOp::PreIncrement,
            "--" => UnaryOp::PreDecrement,
            "no_diff" => UnaryOp::NoDiff,
            "each" => UnaryOp::Each,
            "expand" => UnaryOp::Expand,
            _ => UnaryOp::Try,
        };
        self.expression(l, ExprKind::Unary(operator, self.alloc(operand)), r)
    }

    pub fn postfix_operation(&mut self, l: u32, operand: Expr<'a>, r: u32) -> Expr<'a> {
        let operator = if self.spelling(r - 1) == "++" { UnaryOp::PostIncrement } else { UnaryOp::PostDecrement };
        self.expression(l, ExprKind::Unary(operator, self.alloc(operand)), r)
    }

    pub fn link_operand(&mut self, at: u32, operand: Expr<'a>) -> Start {
        self.links.push(Link { op: self.binary_operator(at), op_span: self.span(at, at), operand })
    }

    pub fn chain(&mut self, l: u32, first: Expr<'a>, links: Start, r: u32) -> Expr<'a> {
        let links = self.links.finish(links);
        self.operation(l, first, |first| ExprKind::Chain(first, links), r)
    }

    pub fn assignment(&mut self, l: u32, place: Expr<'a>, op: Option<BinaryOp>, value: Expr<'a>, r: u32) -> Expr<'a> {
        let value = self.alloc(value);
        self.operation(l, place, |place| ExprKind::Assign(op, place, value), r)
    }

    pub fn conditional(&mut self, l: u32, test: Expr<'a>, then: Expr<'a>, otherwise: Expr<'a>, r: u32) -> Expr<'a> {
        let (then, otherwise) = (self.alloc(then), self.alloc(otherwise));
        self.operation(l, test, |test| ExprKind::Conditional(test, then, otherwise), r)
    }

    /// An operation that starts with `first`. An `expand` there takes in the whole of it.
    fn operation(
        &mut self,
        l: u32,
        first: Expr<'a>,
        kind: impl FnOnce(&'a Expr<'a>) -> ExprKind<'a>,
        r: u32,
    ) -> Expr<'a> {
        let ExprKind::Unary(UnaryOp::Expand, pattern) = first.kind else {
            return self.expression(l, kind(self.alloc(first)), r);
        };
        let pattern = self.expression(l, kind(pattern), r);
        self.expression(l, ExprKind::Unary(UnaryOp::Expand, self.alloc(pattern)), r)
    }

    /// The operator of a binary operation or a compound assignment.
    pub fn binary_operator(&self, at: u32) -> BinaryOp {
        use TokenKind::*;
        match self.tokens[at as usize].kind {
            Plus | PlusAssign => BinaryOp::Add,
            Minus | MinusAssign => BinaryOp::Subtract,
            Star | StarAssign => BinaryOp::Multiply,
            Slash | SlashAssign => BinaryOp::Divide,
            Percent | PercentAssign => BinaryOp::Remainder,
            ShiftLeft | ShiftLeftAssign => BinaryOp::ShiftLeft,
            ShiftRight | ShiftRightAssign => BinaryOp::ShiftRight,
            Ampersand | AmpersandAssign => BinaryOp::BitAnd,
            Pipe | PipeAssign => BinaryOp::BitOr,
            Caret | CaretAssign => BinaryOp::BitXor,
            Less => BinaryOp::Less,
            LessEqual => BinaryOp::LessEqual,
            Greater => BinaryOp::Greater,
            GreaterEqual => BinaryOp::GreaterEqual,
            Equal => BinaryOp::Equal,
            NotEqual => BinaryOp::NotEqual,
            And => BinaryOp::And,
            Or => BinaryOp::Or,
            Coalesce => BinaryOp::Coalesce,
            _ if self.spelling(at) == "is" => BinaryOp::Is,
            _ => BinaryOp::As,
        }
    }

    pub fn lambda(&mut self, l: u32, parameters: &'a [Decl<'a>], body: Stmt<'a>, r: u32) -> Expr<'a> {
        let (kind, body) = (FunctionKind::Plain, Some(self.alloc(body)));
        let function =
            Function { kind, parameters, result: None, throws: None, annotations: &[], body, accessors: &[] };
        self.expression(l, ExprKind::Lambda(self.alloc(function)), r)
    }

    /// The operands start with the opcode.
    pub fn instruction(
        &mut self,
        result: Option<&'a AsmOperand<'a>>,
        result_type: Option<&'a AsmOperand<'a>>,
        operands: Start,
    ) {
        if let [opcode, operands @ ..] = self.operands.finish(operands) {
            self.instructions.push(AsmInstruction { result, result_type, opcode: *opcode, operands });
        }
    }

    pub fn mask(&self, left: &'a AsmOperand<'a>, right: &'a AsmOperand<'a>) -> &'a AsmOperand<'a> {
        let earlier = if let AsmOperandKind::Mask(parts) = left.kind { parts } else { std::slice::from_ref(left) };
        let parts = self.concatenate(earlier, std::slice::from_ref(right));
        self.alloc(AsmOperand { kind: AsmOperandKind::Mask(parts), span: left.span.to(right.span) })
    }

    /// A floating-point literal stands for its 32 bits.
    pub fn assembly_number(&mut self, at: u32) -> u64 {
        match self.read_number(at) {
            Number::Integer(literal) => literal.value,
            Number::Float(value, _) => (value as f32).to_bits().into(),
        }
    }

    pub fn signed_assembly_number(&mut self, at: u32) -> u64 {
        match self.read_number(at) {
            _ if self.spelling(at - 1) == "+" => self.assembly_number(at),
            Number::Integer(literal) => (literal.value as u32).wrapping_neg().into(),
            Number::Float(value, _) => (-value as f32).to_bits().into(),
        }
    }
}

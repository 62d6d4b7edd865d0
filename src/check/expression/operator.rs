//! Unary and binary operators: the built-in ones, and those that are declared.

use crate::check::conversion::Operand;
use crate::check::name::{Found, Item, Overloads};
use crate::check::node::Prelude;
use crate::check::tree::Expr;
use crate::check::{Checker, codes};
use crate::source::Span;
use crate::syntax::ast;
use crate::types::{BinaryOp, Decl, DeclKind, DeclRef, Scalar, Ty, TyKind, UnaryOp};

impl<'a> Checker<'a> {
    pub(super) fn unary(&mut self, op: ast::UnaryOp, operand: &'a Expr<'a>, span: Span) -> &'a Expr<'a> {
        use ast::UnaryOp::*;
        let symbol = match op {
            _ if operand.ty.has_error() => return operand,
            Deref if operand.ty.as_pointer().is_some() => {
                return self.forwarded(operand).map_or(operand, |target| self.moved_to(target, span));
            }
            AddressOf => return self.address_of(operand, span),
            PreIncrement | PreDecrement | PostIncrement | PostDecrement => return self.increment(op, operand, span),
            Negate => "-",
            Not => "!",
            Complement => "~",
            Deref => "*",
            _ => "+",
        };
        let built_in = (op != Deref).then(|| self.builtin_unary(op, operand, span)).flatten();
        built_in
            .or_else(|| self.declared_operator(symbol, &[operand], span))
            .or_else(|| self.forwarded(operand).filter(|_| op == Deref))
            .unwrap_or_else(|| {
                self.bad_expr(codes::OPERANDS, span, format!("`{symbol}` cannot be applied to `{}`", operand.ty))
            })
    }

    fn builtin_unary(&mut self, op: ast::UnaryOp, operand: &'a Expr<'a>, span: Span) -> Option<&'a Expr<'a>> {
        let operand = self.contents(operand);
        let is_enum = self.stored_as(operand.ty) != operand.ty;
        if op == ast::UnaryOp::Not && (is_enum || operand.ty.as_pointer().is_some()) {
            let truth = self.cast(operand, self.types.bool(), span);
            return Some(self.unary_node(UnaryOp::Not, truth, span));
        }
        if op == ast::UnaryOp::Complement && is_enum && self.rules().enum_arithmetic {
            return Some(self.unary_node(UnaryOp::Not, operand, span));
        }
        let numeric = self.numeric(self.operated_as(operand.ty))?;
        let element = match op {
            ast::UnaryOp::Not => self.types.bool(),
            ast::UnaryOp::Complement if self.may_be_float(numeric.element) => return None,
            _ => self.promoted(numeric.element),
        };
        let keeps_literal = operand.is_literal() && operand.as_constant().is_some() && op != ast::UnaryOp::Not;
        let ty = self.formed(element, numeric.form);
        let operand = if keeps_literal { operand } else { self.convert(operand, ty) };
        Some(match op {
            ast::UnaryOp::Plus => self.read_only(operand),
            ast::UnaryOp::Negate => self.unary_node(UnaryOp::Negate, operand, span),
            _ => self.unary_node(UnaryOp::Not, operand, span),
        })
    }

    /// What a constant buffer holds; any other value itself.
    fn contents(&mut self, value: &'a Expr<'a>) -> &'a Expr<'a> {
        Self::forwarded_type(value.ty).and_then(|_| self.forwarded(value)).unwrap_or(value)
    }

    fn promoted(&self, element: Ty<'a>) -> Ty<'a> {
        if element.as_scalar() == Some(Scalar::Bool) { self.types.scalar(Scalar::I32) } else { element }
    }

    fn may_be_float(&mut self, element: Ty<'a>) -> bool {
        match element.as_scalar() {
            Some(scalar) => scalar.is_float(),
            None => {
                !self.context.module.is_library()
                    && self.family_of(element).is_some_and(|family| family.elements().any(Scalar::is_float))
            }
        }
    }

    pub(in crate::check) fn binary(
        &mut self,
        op: ast::BinaryOp,
        left: &'a Expr<'a>,
        right: &'a Expr<'a>,
        span: Span,
    ) -> &'a Expr<'a> {
        if left.ty.has_error() || right.ty.has_error() {
            return self.error_expr(span);
        }
        let symbol = symbol_of(op);
        if self.declarations.has_global_operators
            && let Some(exact) = self.exact_operator(symbol, &[left, right], span)
        {
            return exact;
        }
        let (first, second) = (self.contents(left), self.contents(right));
        let built_in = match (op, arithmetic_of(op)) {
            (ast::BinaryOp::Coalesce, _) => self.coalesce(first, second, span),
            (ast::BinaryOp::And | ast::BinaryOp::Or, _) => self.logical(op, first, second, span),
            (_, Some(op)) => {
                self.arithmetic(op, first, second, span).or_else(|| self.non_numeric_binary(op, first, second, span))
            }
            _ => None,
        };
        built_in.or_else(|| self.declared_operator(symbol, &[left, right], span)).unwrap_or_else(|| {
            self.bad_expr(
                codes::OPERANDS,
                span,
                format!("`{symbol}` cannot be applied to `{}` and `{}`", left.ty, right.ty),
            )
        })
    }

    fn arithmetic(
        &mut self,
        op: BinaryOp,
        left: &'a Expr<'a>,
        right: &'a Expr<'a>,
        span: Span,
    ) -> Option<&'a Expr<'a>> {
        let is_bitwise = op.is_shift() || matches!(op, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor);
        if left.ty == right.ty
            && matches!(left.ty.kind(), TyKind::Enum(..))
            && (op.is_comparison() || is_bitwise && !op.is_shift() || !self.rules().enum_arithmetic)
        {
            return None;
        }
        let decayed =
            |checker: &Self, value| Operand { ty: checker.operated_as(Operand::of(value).ty), ..Operand::of(value) };
        let common = self.common_numeric_type(decayed(self, left), decayed(self, right))?;
        let numeric = self.numeric(common)?;
        if is_bitwise && (self.may_be_float(numeric.element) || right.ty.as_scalar().is_some_and(Scalar::is_float)) {
            return None;
        }
        if let Some(folded) = self.literal_arithmetic(op, left, right, span) {
            return Some(folded);
        }
        let keeps_bool =
            matches!(op, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor | BinaryOp::Equal | BinaryOp::NotEqual);
        let element = match self.numeric(self.operated_as(left.ty)) {
            Some(shifted)
                if op.is_shift()
                    && !(left.is_literal()
                        && self.rules().literals_yield
                        && numeric.element.as_scalar().is_some_and(|scalar| scalar.bits() == 64)) =>
            {
                self.promoted(shifted.element)
            }
            _ if keeps_bool => numeric.element,
            _ => self.promoted(numeric.element),
        };
        let ty = if element == numeric.element { common } else { self.formed(element, numeric.form) };
        let by_zero = right.is_literal() && right.as_constant().is_some_and(|divisor| divisor.bits() == 0);
        if by_zero
            && matches!(op, BinaryOp::Divide | BinaryOp::Remainder)
            && self.rules().refuses_division_by_zero
            && ty.as_scalar().is_some_and(Scalar::is_integer)
        {
            return Some(self.bad_expr(codes::OUT_OF_RANGE, span, "this divides by zero"));
        }
        let (left, right) = (self.operand_as(left, ty), self.operand_as(right, ty));
        let result = if op.is_comparison() { self.rebind_type(ty, self.types.bool()) } else { ty };
        Some(self.binary_node(op, left, right, result, span))
    }

    fn operand_as(&mut self, value: &'a Expr<'a>, ty: Ty<'a>) -> &'a Expr<'a> {
        if value.ty.is_generic() || ty.is_generic() || value.ty.as_numeric().is_none() {
            self.convert(value, ty)
        } else {
            self.coerce(value, ty)
        }
    }

    /// Works in 64 bits, and gives a literal again.
    fn literal_arithmetic(
        &mut self,
        op: BinaryOp,
        left: &'a Expr<'a>,
        right: &'a Expr<'a>,
        span: Span,
    ) -> Option<&'a Expr<'a>> {
        let (a, b) = left.as_constant().zip(right.as_constant()).filter(|_| left.is_literal() && right.is_literal())?;
        let wide = a.scalar().max(b.scalar());
        if !self.rules().literals_yield && !wide.is_float() {
            return None;
        }
        let result = a.convert(wide).binary(op, b.convert(wide))?;
        Some(if op.is_comparison() { self.constant(result, span) } else { self.literal(result, span) })
    }

    /// Operators on enums, pointers, strings and `none`.
    fn non_numeric_binary(
        &mut self,
        op: BinaryOp,
        left: &'a Expr<'a>,
        right: &'a Expr<'a>,
        span: Span,
    ) -> Option<&'a Expr<'a>> {
        let bool = self.types.bool();
        if left.ty == right.ty && self.stored_as(left.ty) != left.ty {
            let is_allowed = op.is_comparison()
                || matches!(op, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor)
                || self.decayed(left.ty) != left.ty;
            return is_allowed
                .then(|| self.binary_node(op, left, right, if op.is_comparison() { bool } else { left.ty }, span));
        }
        let (value, other) = if left.ty.kind() == TyKind::Null { (right, left) } else { (left, right) };
        if matches!(op, BinaryOp::Equal | BinaryOp::NotEqual)
            && other.ty.kind() == TyKind::Null
            && Self::optional_payload(value.ty).is_some()
        {
            let (has_value, _) = self.open_optional(value);
            return Some(if op == BinaryOp::Equal {
                self.unary_node(UnaryOp::Not, has_value, span)
            } else {
                self.read_only(has_value)
            });
        }
        self.pointer_binary(op, left, right, span)
    }

    fn logical(
        &mut self,
        op: ast::BinaryOp,
        left: &'a Expr<'a>,
        right: &'a Expr<'a>,
        span: Span,
    ) -> Option<&'a Expr<'a>> {
        let mut form_of = |value: &Expr<'a>| {
            let ty = if value.ty.as_pointer().is_some() { self.types.bool() } else { self.stored_as(value.ty) };
            self.numeric(ty).map(|numeric| numeric.form)
        };
        let (first, second) = (form_of(left)?, form_of(right)?);
        let form = self.common_form(first, second)?;
        if !form.is_single() && !self.rules().vector_logic {
            let instead = if op == ast::BinaryOp::And { "and" } else { "or" };
            return Some(self.bad_expr(
                codes::OPERANDS,
                span,
                format!("`{}` takes scalars only; use `{instead}()` on vectors", symbol_of(op)),
            ));
        }
        let ty = if form.is_single() { self.types.bool() } else { self.formed(self.types.bool(), form) };
        let (left, right) = (self.cast(left, ty, left.span), self.cast(right, ty, right.span));
        Some(match op {
            _ if !form.is_single() || !self.rules().short_circuit => self.binary_node(
                if op == ast::BinaryOp::And { BinaryOp::And } else { BinaryOp::Or },
                left,
                right,
                ty,
                span,
            ),
            ast::BinaryOp::And => self.conditional_node(left, right, self.boolean(false, span), span),
            _ => self.conditional_node(left, self.boolean(true, span), right, span),
        })
    }

    /// `optional ?? fallback`
    fn coalesce(&mut self, left: &'a Expr<'a>, right: &'a Expr<'a>, span: Span) -> Option<&'a Expr<'a>> {
        Self::optional_payload(left.ty)?;
        let mut prelude = Prelude::new();
        let optional = self.reusable(left, &mut prelude);
        let (has_value, payload) = self.open_optional(optional);
        let kept = if right.ty == left.ty { optional } else { payload };
        let fallback = self.coerce(right, kept.ty);
        Some(self.after(&prelude, self.conditional_node(has_value, kept, fallback, span)))
    }

    /// Calls `operator…` as a member of the first operand, else as a function. Gives nothing if none fits.
    pub(super) fn declared_operator(
        &mut self,
        symbol: &str,
        operands: &[&'a Expr<'a>],
        span: Span,
    ) -> Option<&'a Expr<'a>> {
        self.declared_operator_without("__postfix", symbol, operands, span)
    }

    /// The same, passing over the functions that have a modifier.
    pub(super) fn declared_operator_without(
        &mut self,
        modifier: &str,
        symbol: &str,
        operands: &[&'a Expr<'a>],
        span: Span,
    ) -> Option<&'a Expr<'a>> {
        let ident = ast::Ident { name: self.names.intern(&format!("operator{symbol}")), span };
        let (&receiver, rest) = operands.split_first()?;
        let mut attempts = Vec::new();
        if let Some(Item::Functions(members)) = self.try_value_member(receiver, ident) {
            attempts.extend([(*members, rest), (Overloads { receiver: None, ..*members }, operands)]);
        }
        let functions = self.operator_functions(ident, operands, modifier);
        attempts.push((functions, operands));
        let fits = |(overloads, arguments): &(Overloads<'a>, &[&'a Expr<'a>])| {
            let callee = self.quietly(|checker| checker.choose_or_report(overloads, arguments, span)).flatten();
            callee.is_some_and(|callee| self.signature(callee).has_this == overloads.receiver.is_some())
        };
        let (overloads, arguments) = attempts.into_iter().find(fits)?;
        Some(self.call_overloads(&overloads, arguments, span))
    }

    /// The operator functions of the namespaces around the use, and around the operands' types.
    fn operator_functions(&mut self, ident: ast::Ident<'a>, operands: &[&'a Expr<'a>], unfit: &str) -> Overloads<'a> {
        let beside_types = operands
            .iter()
            .filter_map(|operand| operand.ty.declaration())
            .flat_map(|reference| reference.decl.ancestors());
        let mut candidates: Vec<Found<'a>> = Vec::new();
        for scope in self.context.decl.ancestors().chain(beside_types).filter(|scope| scope.kind == DeclKind::Namespace)
        {
            for found in self.namespace_members(scope, ident.name) {
                if !found.reference.decl.modifiers().has(unfit)
                    && !candidates.iter().any(|known| known.reference == found.reference)
                {
                    candidates.push(found);
                }
            }
        }
        Overloads { name: ident, candidates: self.slice(&candidates), receiver: None, generic_arguments: None }
    }

    /// The user's own operator for just these built-in types, which wins over the built-in one.
    fn exact_operator(&mut self, symbol: &str, operands: &[&'a Expr<'a>], span: Span) -> Option<&'a Expr<'a>> {
        let ident = ast::Ident { name: self.names.intern(&format!("operator{symbol}")), span };
        let is_exact = |checker: &mut Self, decl: &'a Decl<'a>| {
            decl != checker.context.decl
                && checker
                    .declared_signature(decl)
                    .parameters
                    .iter()
                    .map(|parameter| parameter.ty)
                    .eq(operands.iter().map(|operand| operand.ty))
        };
        let own = self
            .declarations
            .named(self.declarations.root, ident.name)
            .iter()
            .filter(|decl| self.declarations.sees(self.context.module, decl.module));
        let chosen = own.copied().collect::<Vec<_>>().into_iter().find(|decl| is_exact(self, decl))?;
        Some(self.finish_call(DeclRef::plain(chosen), None, operands, span))
    }
}

pub(super) fn symbol_of(op: ast::BinaryOp) -> &'static str {
    match (op, arithmetic_of(op)) {
        (_, Some(op)) => op.symbol(),
        (ast::BinaryOp::And, _) => "&&",
        (ast::BinaryOp::Or, _) => "||",
        _ => "??",
    }
}

fn arithmetic_of(op: ast::BinaryOp) -> Option<BinaryOp> {
    use ast::BinaryOp::*;
    Some(match op {
        Add => BinaryOp::Add,
        Subtract => BinaryOp::Subtract,
        Multiply => BinaryOp::Multiply,
        Divide => BinaryOp::Divide,
        Remainder => BinaryOp::Remainder,
        ShiftLeft => BinaryOp::ShiftLeft,
        ShiftRight => BinaryOp::ShiftRight,
        BitAnd => BinaryOp::And,
        BitOr => BinaryOp::Or,
        BitXor => BinaryOp::Xor,
        Less => BinaryOp::Less,
        LessEqual => BinaryOp::LessEqual,
        Greater => BinaryOp::Greater,
        GreaterEqual => BinaryOp::GreaterEqual,
        Equal => BinaryOp::Equal,
        NotEqual => BinaryOp::NotEqual,
        And | Or | Coalesce | Is | As => return None,
    })
}

//! Works out constant expressions where the language needs a value: lengths, labels, arguments and attributes.
//!
//! Scalar arithmetic is folded as nodes are built. This goes further on demand: through constant variables,
//! composites and a few intrinsics.

use crate::check::node::Exprs;
use crate::check::tree::{Body, Expr, ExprKind, Function, LocalId, Pending, Stmt, StmtKind, Storage};
use crate::check::{Checker, codes};
use crate::source::Span;
use crate::syntax::ast;
use crate::types::{BinaryOp, Constant, Decl, DeclRef, Scalar, Shape, Ty, TyKind, UnaryOp};

/// How many calls the constants of one declaration may go through.
const MAX_FOLDED_CALLS: u32 = 4096;

impl<'a> Checker<'a> {
    /// An argument of an attribute of `scope`: a `Constant`, a `String`, a `Construct` of those, or an expression
    /// over specialization constants. Gives nothing after reporting an error.
    pub fn evaluate(&mut self, scope: &'a Decl<'a>, syntax: &'a ast::Expr<'a>) -> Option<&'a Expr<'a>> {
        self.evaluate_for(DeclRef::plain(scope), syntax)
    }

    /// The same for a declaration whose generic parameters have arguments.
    pub fn evaluate_for(&mut self, scope: DeclRef<'a>, syntax: &'a ast::Expr<'a>) -> Option<&'a Expr<'a>> {
        self.within(scope.decl, |checker| {
            let value = checker.value_of(syntax);
            let value = checker.instantiate_expr(checker.settled(value), scope.arguments);
            let is_specializable = checker.symbolic(value).is_some_and(|symbolic| !symbolic.is_generic()) || matches!(value.kind, ExprKind::Global(variable) if checker.storage(variable.decl) == Storage::Specialization);
            let folded = checker.fold(value).or(is_specializable.then_some(value));
            if folded.is_none() && !value.ty.has_error() {
                checker.error(codes::NOT_CONSTANT, syntax.span, "this must be known when compiling");
            }
            folded
        })
    }

    pub(in crate::check) fn constant_integer(&mut self, syntax: &'a ast::Expr<'a>) -> Option<i64> {
        let value = self.value_of(syntax);
        let argument = self.value_argument(value);
        if argument.as_int().is_none() && !argument.has_error() {
            self.error(codes::NOT_CONSTANT, syntax.span, "this must be an integer that is known when compiling");
        }
        argument.as_int()
    }

    /// An integer, a `bool` or an enum as a generic argument or an array's length.
    pub(in crate::check) fn value_argument(&mut self, value: &'a Expr<'a>) -> Ty<'a> {
        if value.ty.has_error() {
            return value.ty;
        }
        if !value.ty.is_abstract() && self.stored_as(value.ty).as_scalar().is_none_or(Scalar::is_float) {
            return self.bad_type(codes::MISMATCH, value.span, format!("expected an integer, found `{}`", value.ty));
        }
        self.symbolic(value)
            .unwrap_or_else(|| self.bad_type(codes::NOT_CONSTANT, value.span, "this must be known when compiling"))
    }

    /// A value in terms of generic parameters and specialization constants.
    fn symbolic(&mut self, value: &'a Expr<'a>) -> Option<Ty<'a>> {
        if value.ty.as_scalar().is_some_and(Scalar::is_float) {
            return None;
        }
        if let Some(constant) = self.fold(value).and_then(Expr::as_constant) {
            return Some(self.types.int(constant.to_int() as i64));
        }
        let zero = self.types.int(0);
        match value.kind {
            ExprKind::Pending(&Pending::Value(argument)) => Some(argument),
            ExprKind::Pending(&Pending::Expand(pattern, _)) => {
                self.symbolic(pattern).map(|pattern| self.expansion(pattern))
            }
            ExprKind::Global(variable) if self.storage(variable.decl) == Storage::Specialization => {
                Some(self.types.intern(TyKind::Constant(variable)))
            }
            ExprKind::Global(_) | ExprKind::Local(_) => {
                self.constant_initializer(value).and_then(|initializer| self.symbolic(initializer))
            }
            ExprKind::Convert(inner) if value.ty == self.types.bool() => {
                self.symbolic(inner).map(|inner| self.types.arithmetic(BinaryOp::NotEqual, inner, zero))
            }
            ExprKind::Convert(inner) => self.symbolic(inner),
            ExprKind::Unary(UnaryOp::Negate, inner) => {
                self.symbolic(inner).map(|inner| self.types.arithmetic(BinaryOp::Multiply, inner, self.types.int(-1)))
            }
            ExprKind::Unary(UnaryOp::Not, inner) => {
                let ones = self.types.int(if value.ty == self.types.bool() { 1 } else { -1 });
                self.symbolic(inner).map(|inner| self.types.arithmetic(BinaryOp::Xor, inner, ones))
            }
            ExprKind::Binary(op, left, right) => {
                let (left, right) = (self.symbolic(left)?, self.symbolic(right)?);
                Some(self.types.arithmetic(op, left, right))
            }
            ExprKind::Conditional(condition, then, otherwise) | ExprKind::Select(condition, then, otherwise) => {
                let (condition, then, otherwise) =
                    (self.symbolic(condition)?, self.symbolic(then)?, self.symbolic(otherwise)?);
                Some(self.symbolic_choice(condition, then, otherwise))
            }
            ExprKind::Call(&callee, &[left, right])
                if callee.decl.is_library() && matches!(callee.decl.name.as_str(), "min" | "max") =>
            {
                let (left, right) = (self.symbolic(left)?, self.symbolic(right)?);
                let op = if callee.decl.name.as_str() == "min" { BinaryOp::Less } else { BinaryOp::Greater };
                Some(self.symbolic_choice(self.types.arithmetic(op, left, right), left, right))
            }
            _ => None,
        }
    }

    /// `otherwise + condition * (then - otherwise)`
    fn symbolic_choice(&self, condition: Ty<'a>, then: Ty<'a>, otherwise: Ty<'a>) -> Ty<'a> {
        let difference = self.types.arithmetic(BinaryOp::Subtract, then, otherwise);
        self.types.arithmetic(
            BinaryOp::Add,
            otherwise,
            self.types.arithmetic(BinaryOp::Multiply, condition, difference),
        )
    }

    /// The value of a scalar constant, if it does not depend on anything unknown.
    pub(in crate::check) fn constant_of(&mut self, variable: DeclRef<'a>) -> Option<Constant> {
        self.value_of_constant(variable)?.as_constant()
    }

    fn value_of_constant(&mut self, variable: DeclRef<'a>) -> Option<&'a Expr<'a>> {
        let is_requirement = Self::requiring_interface(variable.decl).is_some();
        if variable.arguments.is_empty() || variable.is_generic() {
            return if is_requirement { None } else { self.initializer_value(variable.decl) };
        }
        match self.initializer(variable)?.body {
            Body::Statements(&[Stmt { kind: StmtKind::Return(Some(value)), .. }]) => {
                Some(self.fold(value).unwrap_or(value))
            }
            _ => None,
        }
    }

    /// A static constant as a generic argument.
    pub(in crate::check) fn constant_argument(&mut self, variable: DeclRef<'a>) -> Ty<'a> {
        let own = self.types.intern(TyKind::Constant(variable));
        if self.storage(variable.decl) == Storage::Specialization {
            return own;
        }
        if !variable.is_generic() {
            return self
                .value_of_constant(variable)
                .and_then(|value| self.symbolic(value))
                .unwrap_or(self.types.error());
        }
        let general = self.value_of_constant(variable).and_then(|value| self.symbolic(value));
        general.map_or(own, |general| self.substitute(general, variable.arguments))
    }

    fn constant_initializer(&mut self, variable: &Expr<'a>) -> Option<&'a Expr<'a>> {
        match variable.kind {
            ExprKind::Global(global) if self.storage(global.decl) == Storage::Constant => {
                self.value_of_constant(global)
            }
            ExprKind::Local(id) => {
                self.context.body.constants.iter().rfind(|(other, _)| *other == id).map(|&(_, value)| value)
            }
            _ => None,
        }
    }

    /// A `Constant`, a `String`, or a `Construct` of those with one operand for each part.
    pub(in crate::check) fn fold(&mut self, value: &'a Expr<'a>) -> Option<&'a Expr<'a>> {
        let (ty, span) = (value.ty, value.span);
        match value.kind {
            ExprKind::Constant(_) | ExprKind::String(_) => Some(value),
            ExprKind::Global(_) | ExprKind::Local(_) => {
                let initializer = self.constant_initializer(value)?;
                // The locals of another function's initialiser mean nothing here.
                let outer =
                    matches!(value.kind, ExprKind::Global(_)).then(|| std::mem::take(&mut self.context.body.constants));
                let folded = self.nested(span, |checker| checker.fold(initializer));
                self.context.body.constants = outer.unwrap_or_else(|| std::mem::take(&mut self.context.body.constants));
                folded?
            }
            ExprKind::Construct(parts) => {
                let parts: Exprs<'a> = parts.iter().map(|part| self.fold(part)).collect::<Option<_>>()?;
                let whole = self.construct(ty, &parts, span);
                if matches!(ty.kind(), TyKind::Vector(..)) {
                    self.folded_from(&scalars_of(whole)?, value)
                } else {
                    Some(whole)
                }
            }
            ExprKind::Call(&callee, arguments)
                if !callee.decl.is_library() && !callee.is_generic() && self.rules().folds_calls =>
            {
                self.folded_call(callee, arguments, span)
            }
            ExprKind::Field(whole, position) => self.folded_part(whole, position as usize, value),
            ExprKind::Index(whole, index) => {
                let position = usize::try_from(self.fold(index)?.as_constant()?.to_int()).ok()?;
                self.folded_part(whole, position, value)
            }
            ExprKind::Conditional(condition, then, otherwise) | ExprKind::Select(condition, then, otherwise) => {
                let taken = if self.fold(condition)?.as_constant()?.to_bool() { then } else { otherwise };
                self.fold(taken)
            }
            _ => {
                let scalars = self.fold_scalars(value)?;
                self.folded_from(&scalars, value)
            }
        }
    }

    /// A call of a function that does nothing but return an expression.
    fn folded_call(&mut self, callee: DeclRef<'a>, arguments: &[&'a Expr<'a>], span: Span) -> Option<&'a Expr<'a>> {
        let is_simple = |function: &Function<'a>| match function.body {
            Body::Statements(&[Stmt { kind: StmtKind::Return(value), .. }]) => value,
            _ => None,
        };
        let bound: Vec<_> = arguments
            .iter()
            .zip(0..)
            .map(|(argument, id)| Some((LocalId(id), self.fold(argument)?)))
            .collect::<Option<_>>()?;
        let result = is_simple(self.declared_body(callee.decl)?)?;
        let result = if callee.arguments.is_empty() { result } else { is_simple(self.initializer(callee)?)? };
        let outer = std::mem::replace(&mut self.context.body.constants, bound);
        self.context.folded_calls += 1;
        let folded = if self.context.folded_calls < MAX_FOLDED_CALLS {
            self.nested(span, |checker| checker.fold(result)).flatten()
        } else {
            None
        };
        self.context.body.constants = outer;
        folded
    }

    fn folded_part(&mut self, whole: &'a Expr<'a>, position: usize, part: &Expr<'a>) -> Option<&'a Expr<'a>> {
        match self.fold(whole)?.kind {
            ExprKind::Construct(parts) => parts.get(position).map(|&folded| self.moved_to(folded, part.span)),
            _ => None,
        }
    }

    /// The elements of a numeric expression, row by row.
    fn fold_scalars(&mut self, value: &'a Expr<'a>) -> Option<Vec<Constant>> {
        let (scalar, shape) = self.stored_as(value.ty).as_numeric()?;
        let count = shape.count() as usize;
        let mut of = |operand: &'a Expr<'a>| scalars_of(self.fold(operand)?);
        match value.kind {
            ExprKind::Zero => Some(vec![Constant::from_int(scalar, 0); count]),
            ExprKind::Swizzle(whole, components) => {
                let whole = of(whole)?;
                components.as_slice().iter().map(|&index| whole.get(usize::from(index)).copied()).collect()
            }
            ExprKind::Convert(inner) if !matches!(inner.ty.kind(), TyKind::Matrix(..)) => {
                Some(of(inner)?.into_iter().cycle().take(count).collect())
            }
            ExprKind::Unary(op, operand) => of(operand)?.into_iter().map(|operand| operand.unary(op)).collect(),
            ExprKind::Binary(op, left, right) => {
                of(left)?.into_iter().zip(of(right)?).map(|(left, right)| left.binary(op, right)).collect()
            }
            ExprKind::Call(&callee, arguments) if callee.decl.is_library() => {
                let arguments: Vec<_> = arguments
                    .iter()
                    .map(|argument| of(argument).filter(|scalars| scalars.len() == count))
                    .collect::<Option<_>>()?;
                (0..count)
                    .map(|position| {
                        intrinsic(
                            callee.decl.name.as_str(),
                            scalar,
                            &arguments.iter().map(|scalars| scalars[position]).collect::<Vec<_>>(),
                        )
                    })
                    .collect()
            }
            _ => None,
        }
    }

    fn folded_from(&mut self, scalars: &[Constant], like: &Expr<'a>) -> Option<&'a Expr<'a>> {
        let (scalar, shape) =
            self.stored_as(like.ty).as_numeric().filter(|(_, shape)| shape.count() as usize == scalars.len())?;
        let parts: Exprs<'a> = scalars.iter().map(|value| self.constant(value.convert(scalar), like.span)).collect();
        Some(match shape {
            Shape::Scalar => self.convert(parts[0], like.ty),
            Shape::Vector(_) => self.construct(like.ty, &parts, like.span),
            Shape::Matrix(_, columns) => {
                let row = self.types.numeric(scalar, Shape::Vector(columns));
                let rows: Exprs<'a> =
                    parts.chunks(columns as usize).map(|parts| self.construct(row, parts, like.span)).collect();
                self.construct(like.ty, &rows, like.span)
            }
        })
    }
}

fn scalars_of(folded: &Expr<'_>) -> Option<Vec<Constant>> {
    match folded.kind {
        ExprKind::Constant(constant) => Some(vec![constant]),
        ExprKind::Construct(parts) => {
            Some(parts.iter().map(|part| scalars_of(part)).collect::<Option<Vec<_>>>()?.concat())
        }
        _ => None,
    }
}

/// The element-wise intrinsics that may stand in a constant expression.
fn intrinsic(name: &str, result: Scalar, arguments: &[Constant]) -> Option<Constant> {
    let pick = |op, a: Constant, b: Constant| Some(if a.binary(op, b)?.to_bool() { b } else { a });
    let float = |value: f64| Some(Constant::from_float(result, value));
    let is_number = arguments.iter().all(|argument| !argument.to_float().is_nan());
    match (name, arguments) {
        ("asuint" | "asint" | "asfloat", &[x]) if x.scalar().bits() == 32 => {
            Some(Constant::from_bits(result, x.bits()))
        }
        _ if !is_number => None,
        ("min", &[a, b]) => pick(BinaryOp::Greater, a, b),
        ("max", &[a, b]) => pick(BinaryOp::Less, a, b),
        ("clamp", &[x, low, high]) => pick(BinaryOp::Greater, pick(BinaryOp::Less, x, low)?, high),
        ("abs", &[x]) if x.scalar().is_float() => float(x.to_float().abs()),
        ("abs", &[x]) => Some(Constant::from_int(result, x.to_int().abs())),
        ("countbits", &[x]) => Some(Constant::from_int(result, x.bits().count_ones().into())),
        ("floor", &[x]) => float(x.to_float().floor()),
        ("ceil", &[x]) => float(x.to_float().ceil()),
        ("trunc", &[x]) => float(x.to_float().trunc()),
        ("sqrt", &[x]) => float(x.to_float().sqrt()),
        ("log2", &[x]) => float(x.to_float().log2()),
        ("exp2", &[x]) => float(x.to_float().exp2()),
        ("pow", &[x, y]) if x.to_float() > 0.0 => float(x.to_float().powf(y.to_float())),
        _ => None,
    }
}

//! The functions that are built into the checker.

use crate::check::name::{Item, Special};
use crate::check::node::{Exprs, Prelude};
use crate::check::tree::{Expr, ExprKind, Pending};
use crate::check::{Checker, codes};
use crate::source::Span;
use crate::syntax::ast;
use crate::types::{DeclKind, DeclRef, Scalar, Ty, TyKind};

impl<'a> Checker<'a> {
    pub(super) fn call_special(
        &mut self,
        special: Special,
        generic: &'a [Ty<'a>],
        written: &'a [ast::Expr<'a>],
        span: Span,
    ) -> Item<'a> {
        match (special, written) {
            (Special::Differentiate, _) => Item::Value(self.unsupported(span, "automatic differentiation")),
            (Special::TypeOf, [operand]) => Item::Type(self.type_or_type_of(operand)),
            (Special::SizeOf | Special::AlignOf | Special::CountOf, [operand]) => {
                let ty = self.type_or_type_of(operand);
                Item::Value(self.measure(special, ty, span))
            }
            (Special::SizeOf | Special::AlignOf, [operand, layout]) if self.rules().generics => {
                let arguments = [self.type_or_type_of(operand), self.type_of(layout)];
                let function = self.library_type(if special == Special::SizeOf { "__sizeof" } else { "__alignof" });
                let callee =
                    function.and_then(|function| self.applied_reference(DeclRef::plain(function), &arguments, span));
                Item::Value(callee.map_or(self.error_expr(span), |callee| self.finish_call(callee, None, &[], span)))
            }
            (Special::Portion(portion), [operand]) => self.portion_operator(portion, operand, span),
            _ => {
                let arguments: Exprs<'a> = written.iter().map(|argument| self.value_of(argument)).collect();
                let is_faulty = arguments.iter().any(|argument| argument.ty.has_error());
                Item::Value(if is_faulty {
                    self.error_expr(span)
                } else {
                    self.call_special_on(special, generic, &arguments, span)
                })
            }
        }
    }

    pub(super) fn call_special_on(
        &mut self,
        special: Special,
        generic: &[Ty<'a>],
        arguments: &[&'a Expr<'a>],
        span: Span,
    ) -> &'a Expr<'a> {
        match (special, generic, arguments) {
            (Special::StaticAssert, [], &[condition, ref message @ ..]) => {
                self.static_assertion(condition, message.first().copied(), span)
            }
            (Special::MakeTuple, [], _) => self.tuple_of(arguments, span),
            (Special::MakeTuple, ..) => self.construction(self.tuple_type(generic), arguments, span),
            (Special::Concatenate, [], &[_, _])
                if arguments.iter().all(|tuple| matches!(tuple.ty.kind(), TyKind::Tuple(_))) =>
            {
                let mut prelude = Prelude::new();
                let members: Exprs<'a> =
                    arguments.iter().flat_map(|tuple| self.parts_of(tuple, &mut prelude)).collect();
                let tuple = self.tuple_of(&members, span);
                self.after(&prelude, tuple)
            }
            (Special::CreateDynamicObject, &[interface, ref source @ ..], &[id, data]) if interface.is_abstract() => {
                let id = self.coerce(id, self.types.scalar(Scalar::U32));
                let data = self.coerce(data, source.first().copied().unwrap_or(data.ty));
                self.pending(Pending::Create(id, data), interface, span)
            }
            (Special::CreateDynamicObject, &[interface], &[id]) => {
                self.call_special_on(special, &[interface], &[id, self.integer(Scalar::U32, 0, span)], span)
            }
            (Special::Reinterpret | Special::BitCast, &[to, ref source @ ..], &[value]) => {
                let value = self.coerce(value, source.first().copied().unwrap_or(value.ty));
                if let (Special::BitCast, Some((old, _)), Some((new, _))) =
                    (special, self.natural_layout(value.ty), self.natural_layout(to))
                    && old != new
                {
                    return self.bad_expr(
                        codes::MISMATCH,
                        span,
                        format!("`bit_cast` keeps the size, but `{}` has {old} bytes and `{to}` has {new}", value.ty),
                    );
                }
                self.pending(Pending::Reinterpret(value), to, span)
            }
            (Special::Select, _, &[condition, then, otherwise]) => self.select(condition, then, otherwise, span),
            (Special::StaticCast, &[to], &[value]) => self.cast(value, to, span),
            (Special::AddressOf, [], &[place]) => self.address_of(place, span),
            _ => self.bad_expr(codes::NO_OVERLOAD, span, "this built-in function does not take these arguments"),
        }
    }

    fn type_or_type_of(&mut self, operand: &'a ast::Expr<'a>) -> Ty<'a> {
        match self.resolve(operand) {
            Item::Value(value) => match value.kind {
                ExprKind::Pending(&Pending::Value(pack)) if pack.is_pack() => pack,
                _ => value.ty,
            },
            item => self.expect_type(item, operand.span),
        }
    }

    fn measure(&mut self, special: Special, ty: Ty<'a>, span: Span) -> &'a Expr<'a> {
        let result = self.types.scalar(if self.rules().signed_sizes { Scalar::I32 } else { Scalar::U32 });
        let measured = match special {
            Special::CountOf if matches!(ty.kind(), TyKind::Scalar(_) | TyKind::Struct(_) | TyKind::Enum(..)) => {
                return self.bad_expr(
                    codes::OPERANDS,
                    span,
                    format!("`countof` needs a pack, a tuple or an array, not `{ty}`"),
                );
            }
            Special::CountOf => self.count_of(ty),
            Special::AlignOf => self.alignment_of(ty),
            _ => self.size_of(ty),
        };
        match measured.has_error() {
            true if ty.has_error() => self.error_expr(span),
            true => self.bad_expr(codes::INVALID_TYPE, span, format!("`{ty}` has no size")),
            false => self.argument_value(measured, result, span),
        }
    }

    fn static_assertion(&mut self, condition: &'a Expr<'a>, message: Option<&'a Expr<'a>>, span: Span) -> &'a Expr<'a> {
        let condition = self.condition(condition);
        let text = if let Some(ExprKind::String(text)) = message.map(|message| message.kind) { text } else { "" };
        // In Slang an assertion counts only where its function is used.
        if self.rules().checks_when_used && self.context.decl.kind == DeclKind::Function {
            return self.pending(Pending::Assert(condition, text), self.types.void(), span);
        }
        self.assert_holds(condition, text, span)
    }

    pub(in crate::check) fn assert_holds(&mut self, condition: &'a Expr<'a>, text: &str, span: Span) -> &'a Expr<'a> {
        match self.fold(condition).and_then(Expr::as_constant) {
            Some(holds) if holds.to_bool() => {}
            Some(_) if self.context.module.is_library() => self.error(codes::ASSERTION, span, text),
            Some(_) => self.error(
                codes::ASSERTION,
                span,
                format!("static assertion failed{}{text}", if text.is_empty() { "" } else { ": " }),
            ),
            None if condition.ty.has_error()
                || !self.memo(self.context.decl).identity.is_empty()
                    && self.context.decl.kind != DeclKind::Function => {}
            None => self.error(
                codes::NOT_CONSTANT,
                span,
                "the condition of a static assertion must be known when compiling",
            ),
        }
        self.nothing(span)
    }

    pub(in crate::check) fn tuple_of(&mut self, members: &[&'a Expr<'a>], span: Span) -> &'a Expr<'a> {
        let members: Exprs<'a> = members.iter().map(|member| self.settled(member)).collect();
        let types: Vec<_> = members.iter().map(|member| member.ty).collect();
        self.construct(self.tuple_type(&types), &members, span)
    }
}

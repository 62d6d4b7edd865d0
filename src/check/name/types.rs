//! Syntax that spells a type: arrays, pointers, modifiers and generic arguments.

use super::{Former, Item, Overloads};
use crate::check::tree::{ExprKind, Pending};
use crate::check::{Checker, codes};
use crate::diagnostics;
use crate::source::Span;
use crate::syntax::ast;
use crate::types::{AddressSpace, Decl, DeclKind, DeclRef, Scalar, ScalarClass, Ty, TyKind};
use smallvec::SmallVec;

/// The most elements that one array may have.
const MAX_ARRAY_LENGTH: i64 = 1 << 30;

impl<'a> Checker<'a> {
    /// Checks syntax that must be a type.
    pub(in crate::check) fn type_of(&mut self, syntax: &'a ast::Type<'a>) -> Ty<'a> {
        let item = self.resolve_as_type(syntax);
        self.expect_type(item, syntax.span)
    }

    /// Resolves syntax where a type is expected.
    fn resolve_as_type(&mut self, syntax: &'a ast::Expr<'a>) -> Item<'a> {
        match syntax.kind {
            ast::ExprKind::Name(name) => self.lookup_type(ast::Ident { name, span: syntax.span }),
            _ => self.resolve(syntax),
        }
    }

    pub(in crate::check) fn expect_type(&mut self, item: Item<'a>, span: Span) -> Ty<'a> {
        match item {
            Item::Type(ty) => ty,
            _ if item.is_error() => self.types.error(),
            Item::Former(former @ (Former::Vector | Former::Matrix)) => self.form_type(former, &[], span),
            Item::Generic(&generic) => match self.enclosing_instance(generic) {
                Some(scope) => self.named_type(self.identity(scope)),
                None => self.apply_type_arguments(generic, &[], span),
            },
            _ => self.bad_type(codes::WRONG_KIND, span, format!("expected a type, found {}", item.describe())),
        }
    }

    /// Inside a generic type, its bare name has the arguments at hand.
    fn enclosing_instance(&self, generic: DeclRef<'a>) -> Option<&'a Decl<'a>> {
        let is_instance = |scope| self.memo(scope).instantiation.is_some_and(|made| made.primary == generic.decl);
        let scope = self.context.decl.ancestors().find(|&scope| scope == generic.decl || is_instance(scope))?;
        (scope.kind != DeclKind::Alias).then_some(scope)
    }

    /// A type with the modifiers that stand before it.
    pub(in crate::check) fn modified_type(&mut self, syntax: &'a ast::Type<'a>, words: &[ast::Ident<'a>]) -> Ty<'a> {
        let is_elaborated = words.iter().any(|word| matches!(word.name.as_str(), "struct" | "class"));
        let later = match syntax.kind {
            ast::ExprKind::Name(name) if is_elaborated => self.later_struct(name),
            _ => None,
        };
        let mut ty = later.unwrap_or_else(|| self.type_of(syntax));
        for word in words {
            ty = match (word.name.as_str(), ty.without_arrays().as_numeric()) {
                ("unsigned", Some((scalar, shape))) if scalar.is_integer() && ty.as_numeric().is_some() => {
                    let unsigned = if scalar.is_relaxed() {
                        Scalar::MinU16
                    } else {
                        Scalar::of(ScalarClass::Unsigned, scalar.bits())
                    };
                    self.types.numeric(unsigned, shape)
                }
                ("unorm" | "snorm", Some((scalar, _))) if !scalar.is_float() => self.bad_type(
                    codes::INVALID_TYPE,
                    word.span,
                    format!("`{}` needs a floating-point type, not `{ty}`", word.name),
                ),
                ("each", _) if !ty.is_pack() && !ty.has_error() => {
                    self.bad_type(codes::OPERANDS, word.span, format!("`{ty}` has no pack to go through"))
                }
                ("each", _) => self.types.intern(TyKind::Each(ty)),
                _ => ty,
            };
        }
        ty
    }

    pub(super) fn type_only_syntax(&mut self, syntax: &'a ast::Type<'a>) -> Ty<'a> {
        match syntax.kind {
            ast::ExprKind::Modified(words, inner) => {
                let ty = self.modified_type(inner, words);
                if words.iter().any(|word| word.name.as_str() == "expand") { self.expansion(ty) } else { ty }
            }
            ast::ExprKind::Pointer(target) if self.rules().pointers => {
                let target = self.type_of(target);
                self.types.pointer(target, AddressSpace::Device)
            }
            ast::ExprKind::Definition(definition) => match self.inline_type(definition) {
                Some(decl) => self.named_type(self.identity(decl)),
                None => self.bad_type(codes::INVALID_DECLARATION, syntax.span, "a type cannot be defined here"),
            },
            ast::ExprKind::TypeOf(value) => self.value_of(value).ty,
            ast::ExprKind::FunctionType(parameters, result) => {
                let all: Vec<_> = [result].into_iter().chain(parameters).map(|ty| self.type_of(ty)).collect();
                self.callable_interface("IFunc", &all, syntax.span)
            }
            _ => {
                self.bad_type(codes::INVALID_TYPE, syntax.span, "this language has no pointer or reference types here")
            }
        }
    }

    pub(in crate::check) fn array_type(&mut self, element: Ty<'a>, length: Option<&'a ast::Expr<'a>>) -> Ty<'a> {
        let length = length.map(|syntax| {
            let value = self.value_of(syntax);
            let length = self.value_argument(value);
            self.checked_length(length, syntax.span)
        });
        self.types.intern(TyKind::Array(element, length))
    }

    fn checked_length(&mut self, length: Ty<'a>, span: Span) -> Ty<'a> {
        let least = i64::from(!self.rules().empty_arrays);
        match length.as_int() {
            Some(count) if count < least => {
                self.bad_type(codes::OUT_OF_RANGE, span, format!("an array cannot have {count} elements"))
            }
            Some(count) if count > MAX_ARRAY_LENGTH => self.bad_type(
                diagnostics::LIMIT,
                span,
                format!("an array may have at most {MAX_ARRAY_LENGTH} elements"),
            ),
            _ => length,
        }
    }

    /// `base[…]`, which makes an array of a type and subscripts a value.
    pub(super) fn index_or_array(
        &mut self,
        base: &'a ast::Expr<'a>,
        indices: &'a [ast::Expr<'a>],
        span: Span,
    ) -> Item<'a> {
        let item = self.resolve(base);
        if !item.is_type() || indices.len() > 1 {
            let value = self.expect_value(item, base.span);
            return Item::Value(self.subscript(value, indices, span));
        }
        let element = self.expect_type(item, base.span);
        // In HLSL, `T[2][3]` reads as in a declarator: two arrays of three.
        if let (ast::ExprKind::Index(..), TyKind::Array(..), true) =
            (base.kind, element.kind(), self.rules().flat_aggregates)
        {
            let innermost = self.array_type(element.without_arrays(), indices.first());
            return Item::Type(self.with_innermost(element, innermost));
        }
        Item::Type(self.array_type(element, indices.first()))
    }

    fn with_innermost(&self, array: Ty<'a>, innermost: Ty<'a>) -> Ty<'a> {
        match array.kind() {
            TyKind::Array(element, length) => {
                self.types.intern(TyKind::Array(self.with_innermost(element, innermost), length))
            }
            _ => innermost,
        }
    }

    /// `head<arguments>`
    pub(super) fn apply_generic(&mut self, head: Item<'a>, written: &'a [ast::Expr<'a>], span: Span) -> Item<'a> {
        let takes_templates = match head {
            Item::Generic(&generic) => self.is_template(generic.decl),
            Item::Functions(overloads) => overloads.candidates.iter().all(|it| !it.reference.decl.is_library()),
            _ => false,
        };
        let argument = if takes_templates { Self::template_argument } else { Self::generic_argument };
        let arguments: SmallVec<[_; 4]> = written.iter().map(|syntax| argument(self, syntax)).collect();
        if head.is_error() || arguments.iter().any(|argument| argument.has_error()) {
            return Item::Value(self.error_expr(span));
        }
        match head {
            Item::Former(Former::Count) => {
                let count = self.form_type(Former::Count, &arguments, span);
                Item::Value(self.argument_value(count, self.types.scalar(Scalar::I32), span))
            }
            Item::Former(former) => Item::Type(self.form_type(former, &arguments, span)),
            Item::Generic(&generic) if generic.decl.kind == DeclKind::Variable => {
                match self.applied_reference(generic, &arguments, span) {
                    Some(variable) => Item::Value(self.global(variable, span)),
                    None => Item::Value(self.error_expr(span)),
                }
            }
            Item::Generic(&generic) => Item::Type(self.apply_type_arguments(generic, &arguments, span)),
            Item::Functions(overloads) => {
                Item::Functions(self.alloc(Overloads { generic_arguments: Some(self.slice(&arguments)), ..*overloads }))
            }
            Item::Special(&(special, _)) => Item::Special(self.alloc((special, self.slice(&arguments)))),
            _ => {
                let hint = if matches!(head, Item::Value(_)) {
                    "; if this is a comparison, put it in parentheses"
                } else {
                    ""
                };
                Item::Value(self.bad_expr(
                    codes::GENERIC_ARGUMENTS,
                    span,
                    format!("{} takes no generic arguments{hint}", head.describe()),
                ))
            }
        }
    }

    /// A type, or a constant as a type.
    pub(in crate::check) fn generic_argument(&mut self, syntax: &'a ast::Expr<'a>) -> Ty<'a> {
        let item = self.resolve_as_type(syntax);
        self.type_or_constant(item, syntax.span)
    }

    /// As `generic_argument`, or else a template.
    pub(in crate::check) fn template_argument(&mut self, syntax: &'a ast::Expr<'a>) -> Ty<'a> {
        match self.resolve_as_type(syntax) {
            Item::Generic(&generic) if self.is_template(generic.decl) && self.enclosing_instance(generic).is_none() => {
                self.types.intern(TyKind::Template(generic))
            }
            item => self.type_or_constant(item, syntax.span),
        }
    }

    fn type_or_constant(&mut self, item: Item<'a>, span: Span) -> Ty<'a> {
        match item {
            Item::Value(value) => match value.kind {
                ExprKind::Pending(&Pending::Value(argument)) => argument,
                _ => self.value_argument(value),
            },
            _ => self.expect_type(item, span),
        }
    }

    fn form_type(&mut self, former: Former, arguments: &[Ty<'a>], span: Span) -> Ty<'a> {
        let argument = |position: usize, default: Ty<'a>| arguments.get(position).copied().unwrap_or(default);
        let (float, zero, four) = (self.types.scalar(Scalar::F32), self.types.int(0), self.types.int(4));
        let (takes_types, counts) = match former {
            Former::Vector => (1, 0..=2),
            Former::Matrix => (1, 0..=4),
            Former::Array => (1, 1..=2),
            Former::Pointer | Former::ReadOnlyPointer => (1, 1..=4),
            Former::Tuple => (arguments.len(), 0..=usize::MAX),
            Former::Element | Former::Count | Former::Reference => (1, 1..=1),
            Former::Rebind => (2, 2..=2),
        };
        let has_right_kinds = arguments
            .iter()
            .take(if former == Former::ReadOnlyPointer { 2 } else { 3 })
            .enumerate()
            .all(|(position, argument)| argument.is_value() == (position >= takes_types));
        if !counts.contains(&arguments.len()) || !has_right_kinds {
            return self.bad_type(
                codes::GENERIC_ARGUMENTS,
                span,
                "these are not the generic arguments that this type takes",
            );
        }
        let first = argument(0, float);
        let kind = match former {
            Former::Vector => TyKind::Vector(first, argument(1, four)),
            Former::Matrix => TyKind::Matrix(first, argument(1, four), argument(2, four)),
            Former::Array => TyKind::Array(first, arguments.get(1).map(|&length| self.checked_length(length, span))),
            Former::Pointer => {
                TyKind::Pointer(first, argument(1, zero), argument(2, zero), Self::special_layout(arguments.get(3)))
            }
            Former::ReadOnlyPointer => {
                TyKind::Pointer(first, self.types.int(2), argument(1, zero), Self::special_layout(arguments.get(2)))
            }
            Former::Reference => return first,
            Former::Tuple => return self.tuple_type(arguments),
            Former::Element => return self.element_type(first),
            Former::Rebind => return self.rebind_type(first, arguments[1]),
            Former::Count => return self.count_of(first),
        };
        let ty = self.types.intern(kind);
        self.checked_shape(ty, span)
    }

    /// Refuses a vector or a matrix that Vulkan has no type for.
    pub(in crate::check) fn checked_shape(&mut self, ty: Ty<'a>, span: Span) -> Ty<'a> {
        let (element, sizes) = match ty.kind() {
            TyKind::Vector(element, count) => (element, [count, count]),
            TyKind::Matrix(element, rows, columns) => (element, [rows, columns]),
            _ => return ty,
        };
        // No value need have the type that an extension names, so that may be a mere pattern.
        if self.context.decl.kind == DeclKind::Extension {
            return ty;
        }
        if element.as_scalar().is_none() && !element.is_abstract() || element.is_dynamic() {
            return self.bad_type(codes::INVALID_TYPE, span, format!("the elements of `{ty}` must be scalars"));
        }
        if sizes.iter().any(|size| size.as_int().map_or(!size.is_generic(), |size| !(1..=4).contains(&size))) {
            return self.bad_type(codes::INVALID_TYPE, span, format!("each size of `{ty}` must be 1, 2, 3 or 4"));
        }
        ty
    }
}

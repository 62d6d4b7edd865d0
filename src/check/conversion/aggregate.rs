//! Initialiser lists, constructors of vectors and matrices, and HLSL's casts between aggregates.
//!
//! All fill a type from a sequence of values. A value of just the type wanted is taken whole; any other is split
//! into its parts until they fit.

use super::Form;
use crate::check::node::{Exprs, Prelude};
use crate::check::tree::{Expr, ExprKind, Pending};
use crate::check::{Checker, codes};
use crate::source::Span;
use crate::syntax::ast;
use crate::types::{AddressSpace, DeclRef, Ty, TyKind};

/// The values that are still to be placed.
struct Source<'a> {
    /// The next is the last.
    values: Vec<&'a Expr<'a>>,
    mode: Mode<'a>,
    prelude: Prelude<'a>,
    is_short: bool,
    span: Span,
}

#[derive(Clone, Copy)]
enum Mode<'a> {
    /// Inner braces mean nothing, and there must be a value for every scalar.
    Flat,
    /// Inner braces belong to one member, and members without a value take their defaults.
    Nested,
    /// As `Flat`, but by casts, and with bit-fields as the words that hold them.
    Cast,
    /// One scalar, for every part.
    Splat(&'a Expr<'a>),
}

impl<'a> Source<'a> {
    fn new(values: &[&'a Expr<'a>], mode: Mode<'a>, span: Span) -> Self {
        Source { values: values.iter().rev().copied().collect(), mode, prelude: Prelude::new(), is_short: false, span }
    }
}

impl<'a> Checker<'a> {
    /// The value that a variable starts with. Its type is the written one, completed by the initialiser.
    pub(in crate::check) fn initial_value(
        &mut self,
        written: Option<Ty<'a>>,
        syntax: &'a ast::Expr<'a>,
    ) -> &'a Expr<'a> {
        let value = self.value_of(syntax);
        match (written.map(|ty| (ty, ty.kind())), value.ty.kind()) {
            (Some((_, TyKind::Array(element, None))), TyKind::Array(actual, _)) if element == actual => value,
            // A pointer to a variable keeps the variable's address space, whatever its declaration says.
            (Some((_, TyKind::Pointer(target, access, _, None))), TyKind::Pointer(actual, _, space, _))
                if value.ty.as_pointer().is_some_and(|(_, space)| space == AddressSpace::Inferred)
                    && target == actual =>
            {
                self.coerce(value, self.types.intern(TyKind::Pointer(target, access, space, None)))
            }
            (Some((ty, _)), _) => self.coerce(value, ty),
            (None, kind) if kind == TyKind::Null || value.as_list().is_some() => {
                self.bad_expr(codes::INITIALIZER, value.span, "no type can be inferred from this")
            }
            (None, _) => self.settled(value),
        }
    }

    /// `{ items }` as a value of a type.
    pub(in crate::check) fn initialize(&mut self, ty: Ty<'a>, items: &'a [&'a Expr<'a>], span: Span) -> &'a Expr<'a> {
        if ty.has_error() || items.iter().any(|item| item.ty.has_error()) {
            return self.error_expr(span);
        }
        if !self.rules().constructors {
            return self.fill_exactly(ty, Source::new(items, Mode::Flat, span));
        }
        if let Some(payload) = Self::optional_payload(ty).filter(|_| items.len() > 1) {
            let value = self.initialize(payload, items, span);
            return self.some(ty, value);
        }
        if items.is_empty()
            && self.language_version() >= 2026
            && self.default_constructor(ty).is_none()
            && matches!(ty.kind(), TyKind::Struct(named) if named.decl.module == self.context.module)
            && self.holds(ty, &Ty::is_dynamic)
        {
            return self.bad_expr(
                codes::INITIALIZER,
                span,
                format!("`{ty}` holds a value of an interface, which has no default"),
            );
        }
        if ty.is_dynamic() && (!items.is_empty() || self.language_version() >= 2026) {
            return self.bad_expr(
                codes::INITIALIZER,
                span,
                format!("`{ty}` is an interface, so a list cannot say which type to make"),
            );
        }
        if items.is_empty() && !matches!(ty.kind(), TyKind::Array(_, None)) {
            return self.default_value(ty, span);
        }
        let has_constructors = matches!(ty.kind(), TyKind::Struct(_)) || ty.is_abstract();
        if has_constructors && let Some(constructed) = self.quietly(|checker| checker.construction(ty, items, span)) {
            return constructed;
        }
        if let (&[only], TyKind::Vector(..) | TyKind::Matrix(..)) = (items, ty.kind())
            && only.as_list().is_none()
            && self.conversion_cost(only, ty).is_some()
        {
            return self.coerce(only, ty);
        }
        if self.needs_constructor(ty) || self.language_version() >= 2026 && self.falls_short(ty, items) {
            return self.construction(ty, items, span);
        }
        self.fill_exactly(ty, Source::new(items, Mode::Nested, span))
    }

    /// Whether a list must name a constructor of a struct, and cannot simply give its members.
    fn needs_constructor(&mut self, ty: Ty<'a>) -> bool {
        let TyKind::Struct(named) = ty.kind() else { return false };
        let constructors = self.own_members(named.decl, self.names.intern("__init"));
        !named.decl.is_library()
            && (!constructors.is_empty() && self.language_version() >= 2025 || self.hides_members(ty))
    }

    /// Whether scalars and vectors, not all of them scalars, leave components of a vector unset.
    fn falls_short(&mut self, ty: Ty<'a>, items: &[&'a Expr<'a>]) -> bool {
        let count = |ty: Ty<'a>| ty.as_numeric().map(|(_, shape)| shape.count());
        let given: Option<u32> = items.iter().map(|item| count(item.ty)).sum();
        matches!(ty.kind(), TyKind::Vector(..))
            && given.is_some_and(|given| given as usize > items.len() && Some(given) < count(ty))
    }

    /// `float4(a, b)`, and the like for matrices.
    pub(in crate::check) fn construct_numeric(
        &mut self,
        ty: Ty<'a>,
        arguments: &[&'a Expr<'a>],
        span: Span,
    ) -> &'a Expr<'a> {
        if let TyKind::Vector(element, count) = ty.kind()
            && let Some(parts) = self.vector_parts(element, count, arguments)
        {
            return self.construct(ty, &parts, span);
        }
        self.fill_exactly(ty, Source::new(arguments, Mode::Flat, span))
    }

    /// The arguments with a vector's element type, if they are scalars and vectors that add up to it.
    fn vector_parts(&mut self, element: Ty<'a>, count: Ty<'a>, arguments: &[&'a Expr<'a>]) -> Option<Exprs<'a>> {
        let mut total = Some(0);
        let mut parts = Exprs::new();
        for &argument in arguments {
            let ty = self.stored_as(argument.ty);
            let form = self.numeric(ty).map(|numeric| numeric.form).filter(|form| !matches!(form, Form::Matrix(..)))?;
            total = total.zip(form.count()).map(|(total, count)| total + count);
            let part = self.formed(element, form);
            parts.push(self.convert(argument, part));
        }
        total.zip(count.as_int()).is_none_or(|(total, count)| total == count).then_some(parts)
    }

    /// A cast that reads its operand as a flat list of scalars, or repeats a single one.
    pub(super) fn flat_cast(&mut self, value: &'a Expr<'a>, to: Ty<'a>, span: Span) -> &'a Expr<'a> {
        let is_single = self.stored_as(value.ty).as_numeric().is_some_and(|(_, shape)| shape.count() == 1);
        if !self.is_aggregate(to) && to.as_numeric().is_none() && !matches!(to.kind(), TyKind::Enum(..))
            || !is_single && !self.is_aggregate(value.ty)
        {
            return self.bad_expr(codes::MISMATCH, span, format!("`{}` cannot be converted to `{to}`", value.ty));
        }
        if value.as_constant().is_some_and(|constant| constant.bits() == 0) {
            return self.zero(to, span);
        }
        let mut source = Source::new(&[value], Mode::Cast, span);
        if is_single {
            source.mode = Mode::Splat(self.reusable(value, &mut source.prelude));
        }
        let result = self.take(to, &mut source);
        if source.is_short {
            return self.bad_expr(
                codes::MISMATCH,
                span,
                format!("`{}` has too few scalars to be converted to `{to}`", value.ty),
            );
        }
        self.after(&source.prelude, result)
    }

    /// Whether HLSL converts between two aggregates without a cast: they are made of the same scalars.
    pub(super) fn converts_flat(&mut self, from: Ty<'a>, to: Ty<'a>) -> bool {
        match (from.kind(), to.kind()) {
            _ if !self.rules().flat_aggregates => false,
            (TyKind::Array(element, length), TyKind::Array(new_element, new_length))
                if length == new_length
                    && element.as_numeric().zip(new_element.as_numeric()).is_some_and(|(old, new)| old.1 == new.1) =>
            {
                length.is_some()
            }
            (TyKind::Struct(_) | TyKind::Array(..), TyKind::Struct(_) | TyKind::Array(..))
                if self.rules().implicit_struct_casts || matches!(to.kind(), TyKind::Array(..)) =>
            {
                let (mut old, mut new) = (Vec::new(), Vec::new());
                self.list_scalars(from, &mut old) && self.list_scalars(to, &mut new) && old == new
            }
            _ => false,
        }
    }

    /// Adds the scalars of a type in order, and tells whether it is made of those alone.
    fn list_scalars(&mut self, ty: Ty<'a>, scalars: &mut Vec<Ty<'a>>) -> bool {
        if !self.is_aggregate(ty) {
            scalars.push(ty);
            return ty.as_scalar().is_some();
        }
        self.natural_layout(ty).is_some_and(|(size, _)| size <= 1 << 16)
            && self.part_types(ty).into_iter().all(|part| self.list_scalars(part, scalars))
    }

    fn fill_exactly(&mut self, ty: Ty<'a>, mut source: Source<'a>) -> &'a Expr<'a> {
        let span = source.span;
        let is_nested = matches!(source.mode, Mode::Nested);
        let takes_whole = source.values.len() == 1 && source.values[0].ty == ty;
        let result = if is_nested && self.is_aggregate(ty) && !takes_whole {
            self.take_parts(ty, &mut source)
        } else {
            self.take(ty, &mut source)
        };
        self.skip_empty(&mut source);
        match (source.is_short, source.values.last()) {
            _ if result.ty.has_error() => result,
            (true, _) => self.bad_expr(codes::INITIALIZER, span, format!("there are too few values for `{ty}`")),
            (_, Some(_)) => self.bad_expr(codes::INITIALIZER, span, format!("there are too many values for `{ty}`")),
            _ => self.after(&source.prelude, result),
        }
    }

    /// Drops leading values that hold no scalar, and opens braces that mean nothing.
    fn skip_empty(&mut self, source: &mut Source<'a>) {
        while let Some(&next) = source.values.last().filter(|_| !matches!(source.mode, Mode::Nested)) {
            match next.as_list() {
                Some(items) => drop(source.values.splice(source.values.len() - 1.., items.iter().rev().copied())),
                None if self.is_aggregate(next.ty)
                    && self.natural_layout(next.ty).is_some_and(|(size, _)| size == 0) =>
                {
                    source.values.truncate(source.values.len() - 1)
                }
                None => break,
            }
        }
    }

    fn is_aggregate(&self, ty: Ty<'a>) -> bool {
        match ty.kind() {
            TyKind::Struct(reference) => reference.decl.builtin.is_none_or(|builtin| !builtin.is_opaque()),
            kind => matches!(
                kind,
                TyKind::Vector(..) | TyKind::Matrix(..) | TyKind::Array(..) | TyKind::Tuple(_) | TyKind::Pack(_)
            ),
        }
    }

    /// Takes the next value of a type from the source.
    fn take(&mut self, ty: Ty<'a>, source: &mut Source<'a>) -> &'a Expr<'a> {
        let is_composite = self.is_aggregate(ty);
        if let Mode::Splat(scalar) = source.mode {
            return match ty.as_numeric().is_some() || !is_composite {
                true if self.stored_as(ty).as_numeric().is_some() => self.convert(scalar, ty),
                true => self.zero(ty, source.span),
                false => self.take_parts(ty, source),
            };
        }
        loop {
            self.skip_empty(source);
            let Some(&next) = source.values.last() else {
                return match source.mode {
                    Mode::Nested => self.default_value(ty, source.span),
                    _ if is_composite => self.take_parts(ty, source),
                    _ => {
                        source.is_short = true;
                        self.zero(ty, source.span)
                    }
                };
            };
            if self.fits_whole(next, ty, source.mode) {
                source.values.pop();
                let is_numeric =
                    self.stored_as(next.ty).as_numeric().is_some() && self.stored_as(ty).as_numeric().is_some();
                return if is_numeric && !matches!(source.mode, Mode::Nested) {
                    self.convert(next, ty)
                } else {
                    self.coerce(next, ty)
                };
            }
            if is_composite {
                return self.take_parts(ty, source);
            }
            source.values.pop();
            let parts = match source.mode {
                Mode::Cast => self.parts_of(next, &mut source.prelude),
                _ => self.logical_parts_of(next, &mut source.prelude),
            };
            source.values.extend(parts.into_iter().rev());
        }
    }

    fn fits_whole(&mut self, value: &'a Expr<'a>, ty: Ty<'a>, mode: Mode<'a>) -> bool {
        let shape = |ty: Ty<'a>| ty.as_numeric().map(|(_, shape)| shape);
        let is_nested = matches!(mode, Mode::Nested);
        let can_split = self.is_aggregate(value.ty) && (!is_nested || shape(value.ty).is_some())
            || Self::forwarded_type(value.ty).is_some() && !is_nested;
        value.ty == ty
            || value.as_list().is_some()
            || shape(ty).is_some() && shape(ty) == shape(value.ty)
            || !self.is_aggregate(ty) && (!can_split || Self::forwarded_type(value.ty) == Some(ty))
            || is_nested
                && shape(ty).is_none_or(|_| shape(value.ty).is_none())
                && self.conversion_cost(value, ty).is_some()
    }

    fn take_parts(&mut self, ty: Ty<'a>, source: &mut Source<'a>) -> &'a Expr<'a> {
        let span = source.span;
        let (part, count) = match ty.kind() {
            TyKind::Vector(element, count) | TyKind::Array(element, Some(count)) => (element, count),
            TyKind::Matrix(element, rows, columns) => (self.types.intern(TyKind::Vector(element, columns)), rows),
            TyKind::Array(element, None) => return self.take_all(element, source),
            _ => return self.take_fields(ty, source),
        };
        let Some(count) = count.as_int() else {
            let items: Vec<_> = source.values.drain(..).rev().collect();
            return self.pending(Pending::List(self.slice(&items)), ty, span);
        };
        let mut parts = Vec::new();
        while parts.len() < count as usize && !source.is_short {
            parts.push(self.take(part, source));
        }
        self.construct(ty, &parts, span)
    }

    /// An array of as many elements as there are values for.
    fn take_all(&mut self, element: Ty<'a>, source: &mut Source<'a>) -> &'a Expr<'a> {
        let mut parts = Vec::new();
        while !source.values.is_empty() && !matches!(source.mode, Mode::Splat(_)) {
            let before = (source.values.len(), source.values.last().map(|&value| std::ptr::from_ref(value)));
            parts.push(self.take(element, source));
            self.skip_empty(source);
            if before == (source.values.len(), source.values.last().map(|&value| std::ptr::from_ref(value))) {
                break;
            }
        }
        source.is_short |= parts.is_empty() && !self.rules().empty_arrays;
        self.construct(
            self.types.array(parts.first().map_or(element, |first| first.ty), parts.len()),
            &parts,
            source.span,
        )
    }

    fn take_fields(&mut self, ty: Ty<'a>, source: &mut Source<'a>) -> &'a Expr<'a> {
        let span = source.span;
        if matches!(source.mode, Mode::Cast | Mode::Splat(_)) || ty.declaration().is_none() {
            let parts: Exprs<'a> = self.fields(ty).iter().map(|field| self.take(field.ty, source)).collect();
            return self.construct(ty, &parts, span);
        }
        let mut values = Exprs::new();
        for (declared, member) in self.logical_members(ty) {
            let is_defaulted = source.values.is_empty() && matches!(source.mode, Mode::Nested);
            if let Some(declared) = declared.filter(|_| !is_defaulted) {
                self.check_access(declared.decl, span);
            }
            values.push(if is_defaulted {
                self.member_default(declared, member, span)
            } else {
                self.take(member, source)
            });
        }
        self.struct_of(ty, &values, span)
    }

    /// The bases and declared fields of a struct, with each bit-field apart.
    pub(in crate::check) fn logical_members(&mut self, ty: Ty<'a>) -> Vec<(Option<DeclRef<'a>>, Ty<'a>)> {
        let mut members: Vec<_> =
            self.fields(ty).iter().filter(|field| field.decl.is_none()).map(|field| (None, field.ty)).collect();
        if let TyKind::Struct(owner) = ty.kind() {
            for decl in self.member_variables(owner.decl) {
                if !decl.modifiers().has("static") && !decl.name.as_str().is_empty() {
                    members.push((Some(owner.with_decl(decl)), self.variable_type(owner.with_decl(decl))));
                }
            }
        }
        members
    }

    /// A struct from one value for each logical member.
    pub(in crate::check) fn struct_of(&mut self, ty: Ty<'a>, values: &[&'a Expr<'a>], span: Span) -> &'a Expr<'a> {
        if self.fields(ty).iter().all(|field| field.decl.is_none_or(|decl| self.memo(decl).place.bits.is_none())) {
            return self.construct(ty, values, span);
        }
        let mut prelude = Prelude::new();
        let whole = self.temporary(self.zero(ty, span), &mut prelude);
        for (place, &value) in self.logical_parts_of(whole, &mut prelude).into_iter().zip(values) {
            prelude.push(self.assign(place, value));
        }
        self.read_only(self.after(&prelude, whole))
    }

    fn logical_parts_of(&mut self, value: &'a Expr<'a>, prelude: &mut Prelude<'a>) -> Exprs<'a> {
        if !matches!(value.ty.kind(), TyKind::Struct(_)) || value.ty.builtin().is_some() {
            return self.parts_of(value, prelude);
        }
        let whole = self.reusable(value, prelude);
        let members = self.logical_members(value.ty);
        let part = |(position, (declared, ty))| match declared {
            Some(declared) => self.declared_field(whole, declared, value.span),
            None => self.field(whole, position, ty),
        };
        members.into_iter().enumerate().map(part).collect()
    }

    /// The components, rows, elements or fields of a value.
    pub(in crate::check) fn parts_of(&mut self, value: &'a Expr<'a>, prelude: &mut Prelude<'a>) -> Exprs<'a> {
        if let Some(inner) =
            value.ty.builtin().filter(|(builtin, _)| builtin.is_parameter_group()).and_then(|_| self.forwarded(value))
        {
            return Exprs::from_slice(&[inner]);
        }
        let count = |count: Ty<'a>| 0..count.as_int().unwrap_or(0) as usize;
        match (value.kind, value.ty.kind()) {
            (ExprKind::Construct(parts), TyKind::Pack(_)) => return Exprs::from_slice(parts),
            (ExprKind::Convert(scalar), TyKind::Vector(_, length)) if value.is_literal() => {
                return count(length).map(|_| scalar).collect();
            }
            _ => {}
        }
        let whole = self.reusable(value, prelude);
        match value.ty.kind() {
            TyKind::Vector(element, length) => {
                count(length).map(|position| self.component(whole, position as u8, element)).collect()
            }
            TyKind::Array(element, Some(length)) => {
                count(length).map(|position| self.element(whole, position, element)).collect()
            }
            TyKind::Matrix(element, rows, columns) => {
                let row = self.types.intern(TyKind::Vector(element, columns));
                count(rows).map(|position| self.element(whole, position, row)).collect()
            }
            _ => self
                .fields(value.ty)
                .iter()
                .enumerate()
                .map(|(position, field)| self.field(whole, position, field.ty))
                .collect(),
        }
    }
}

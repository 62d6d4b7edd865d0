//! Values as 32-bit words in their natural layout, for `reinterpret`, `bit_cast` and values of interface type.

use crate::check::node::{Exprs, Prelude};
use crate::check::tree::{Expr, ExprKind};
use crate::check::{Checker, codes};
use crate::options::MatrixOrder;
use crate::source::Span;
use crate::types::{BinaryOp, Scalar, ScalarClass, Shape, Ty, TyKind};

/// A word that nothing has been put in is zero.
pub(super) type Words<'a> = Vec<Option<&'a Expr<'a>>>;

impl<'a> Checker<'a> {
    pub(super) fn reinterpreted(&mut self, value: &'a Expr<'a>, to: Ty<'a>, span: Span) -> &'a Expr<'a> {
        if value.ty == to {
            return value;
        }
        let (Some((size, _)), Some((new_size, _))) = (self.natural_layout(value.ty), self.natural_layout(to)) else {
            return self.bad_expr(
                codes::INVALID_TYPE,
                span,
                format!("`{}` cannot be reinterpreted as `{to}`: both must be plain data", value.ty),
            );
        };
        let is_plain = |ty: Ty<'a>| {
            ty.as_numeric().is_some_and(|(scalar, shape)| scalar != Scalar::Bool && !matches!(shape, Shape::Matrix(..)))
        };
        if size == new_size && is_plain(value.ty) && is_plain(to) {
            return self.bit_cast(value, to);
        }
        let mut prelude = Prelude::new();
        let words = self.words_of(value, &mut prelude);
        let result = self.read_words(&words, 0, to, span);
        self.after(&prelude, result)
    }

    fn bit_cast(&self, value: &'a Expr<'a>, to: Ty<'a>) -> &'a Expr<'a> {
        let representation =
            |ty: Ty<'a>| ty.as_numeric().map(|(scalar, shape)| (scalar.representation(), shape.count()));
        if representation(to).is_some() && representation(value.ty) == representation(to) {
            self.convert(value, to)
        } else {
            self.node(ExprKind::Instruction(self.names.intern("OpBitcast"), self.slice(&[value])), to, value.span)
        }
    }

    /// Each word is cheap to use many times.
    pub(super) fn words_of(&mut self, value: &'a Expr<'a>, prelude: &mut Prelude<'a>) -> Words<'a> {
        let mut words = Words::new();
        self.write_words(value, 0, &mut words, prelude);
        words.into_iter().map(|word| word.map(|word| self.reusable(word, prelude))).collect()
    }

    /// Where each part of a value starts, relative to the value.
    fn part_offsets(&mut self, parts: impl Iterator<Item = Ty<'a>>) -> Vec<u64> {
        let mut end = 0u64;
        let place = |part| {
            let (size, alignment) = self.natural_layout(part).unwrap_or((0, 1));
            let start = end.next_multiple_of(alignment);
            end = start + size;
            start
        };
        parts.map(place).collect()
    }

    fn write_words(&mut self, value: &'a Expr<'a>, offset: u64, words: &mut Words<'a>, prelude: &mut Prelude<'a>) {
        let (uint, span) = (self.types.scalar(Scalar::U32), value.span);
        if value.ty.as_pointer().is_some() {
            return self.write_words(self.bit_cast(value, self.word_pair()), offset, words, prelude);
        }
        let Some(scalar) = leaf_scalar(value.ty) else {
            let mut parts = self.parts_of(value, prelude);
            for (part, is_transposed) in parts.iter_mut().zip(self.transposed_parts(value.ty)) {
                *part = if is_transposed { self.transposed(part) } else { part };
            }
            for (&part, start) in parts.iter().zip(self.part_offsets(parts.iter().map(|part| part.ty))) {
                self.write_words(part, offset + start, words, prelude);
            }
            return;
        };
        let value = self.convert(value, self.types.scalar(scalar));
        let word = match (scalar.class(), scalar.bits()) {
            (_, 64) => {
                return self.write_words(self.bit_cast(value, self.word_pair()), offset, words, prelude);
            }
            (ScalarClass::Bool, _) => self.convert(value, uint),
            (_, 32) => self.bit_cast(value, uint),
            // Going through a pair needs no 16-bit integers.
            (ScalarClass::Float, _) => self.bit_cast(
                self.construct(self.types.numeric(scalar, Shape::Vector(2)), &[value, self.zero(value.ty, span)], span),
                uint,
            ),
            (_, bits) => {
                self.convert(self.convert(value, self.types.scalar(Scalar::of(ScalarClass::Unsigned, bits))), uint)
            }
        };
        let shifted = self.shifted(BinaryOp::ShiftLeft, word, offset);
        let position = (offset / 4) as usize;
        words.resize(words.len().max(position + 1), None);
        words[position] =
            Some(words[position].map_or(shifted, |others| self.binary_node(BinaryOp::Or, others, shifted, uint, span)));
    }

    pub(super) fn read_words(&mut self, words: &Words<'a>, offset: u64, ty: Ty<'a>, span: Span) -> &'a Expr<'a> {
        if ty.as_pointer().is_some() {
            let halves = self.read_words(words, offset, self.word_pair(), span);
            return self.bit_cast(halves, ty);
        }
        let Some(scalar) = leaf_scalar(ty) else {
            let (types, transposed) = (self.part_types(ty), self.transposed_parts(ty));
            let starts = self.part_offsets(types.iter().copied());
            let read = |(position, (part, start))| {
                let is_transposed = transposed.get(position) == Some(&true);
                let stored = self.read_words(
                    words,
                    offset + start,
                    if is_transposed { self.transposed_type(part) } else { part },
                    span,
                );
                if is_transposed { self.transposed(stored) } else { stored }
            };
            let parts: Exprs<'a> = types.into_iter().zip(starts).enumerate().map(read).collect();
            return self.construct(ty, &parts, span);
        };
        let stored = self.types.scalar(scalar);
        let word = words.get((offset / 4) as usize).copied().flatten().unwrap_or(self.integer(Scalar::U32, 0, span));
        let word = self.shifted(BinaryOp::ShiftRight, word, offset);
        let value = match (scalar.class(), scalar.bits()) {
            (_, 64) => {
                let halves = self.read_words(words, offset, self.word_pair(), span);
                self.bit_cast(halves, stored)
            }
            (ScalarClass::Float, 32) => self.bit_cast(word, stored),
            (ScalarClass::Float, _) => {
                self.component(self.bit_cast(word, self.types.numeric(scalar, Shape::Vector(2))), 0, stored)
            }
            _ => self.convert(word, stored),
        };
        self.convert(value, ty)
    }

    fn word_pair(&self) -> Ty<'a> {
        self.types.numeric(Scalar::U32, Shape::Vector(2))
    }

    /// For each field, whether it is a matrix that is stored column by column.
    fn transposed_parts(&mut self, ty: Ty<'a>) -> Vec<bool> {
        let options = self.options;
        self.fields(ty)
            .iter()
            .map(|field| {
                matches!(field.ty.kind(), TyKind::Matrix(..))
                    && field.matrix_order.unwrap_or(options.matrix_order) == MatrixOrder::Column
            })
            .collect()
    }

    fn transposed_type(&self, ty: Ty<'a>) -> Ty<'a> {
        if let TyKind::Matrix(element, rows, columns) = ty.kind() {
            self.types.intern(TyKind::Matrix(element, columns, rows))
        } else {
            ty
        }
    }

    fn transposed(&mut self, matrix: &'a Expr<'a>) -> &'a Expr<'a> {
        let mut prelude = Prelude::new();
        let rows: Vec<_> =
            self.parts_of(matrix, &mut prelude).into_iter().map(|row| self.parts_of(row, &mut prelude)).collect();
        let by_columns: Exprs<'a> =
            (0..rows[0].len()).flat_map(|column| rows.iter().map(move |row| row[column])).collect();
        let result = self.construct_numeric(self.transposed_type(matrix.ty), &by_columns, matrix.span);
        self.after(&prelude, result)
    }

    /// The types of the operands that construct a value of a type.
    pub(in crate::check) fn part_types(&mut self, ty: Ty<'a>) -> Vec<Ty<'a>> {
        let count = |length: Ty<'a>| length.as_int().unwrap_or(0) as usize;
        match ty.kind() {
            TyKind::Vector(element, length) | TyKind::Array(element, Some(length)) => vec![element; count(length)],
            TyKind::Matrix(element, rows, columns) => {
                vec![self.types.intern(TyKind::Vector(element, columns)); count(rows)]
            }
            _ => self.fields(ty).iter().map(|field| field.ty).collect(),
        }
    }

    /// Moves a value to or from its byte within a word.
    fn shifted(&self, op: BinaryOp, word: &'a Expr<'a>, offset: u64) -> &'a Expr<'a> {
        match offset % 4 {
            0 => word,
            byte => {
                self.binary_node(op, word, self.integer(Scalar::U32, (byte * 8).into(), word.span), word.ty, word.span)
            }
        }
    }
}

fn leaf_scalar(ty: Ty<'_>) -> Option<Scalar> {
    match ty.kind() {
        TyKind::Scalar(scalar) | TyKind::Enum(_, scalar) => Some(scalar),
        _ => None,
    }
}

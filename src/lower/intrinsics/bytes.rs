//! Loads and stores values of any type in a byte-address buffer, which SPIR-V sees as an array of words.

use super::Call;
use crate::diagnostics::LIMIT;
use crate::interface::{Layouts, holds_resource};
use crate::ir::{Type, Value};
use crate::library::BuiltinType;
use crate::lower::{Lowerer, Result, codes};
use crate::options::MatrixOrder;
use crate::types::{Scalar, Shape, Ty, TyKind};
use spirv::{Op, Scope};

/// The most scalars that one call moves.
const MOST_SCALARS: usize = 1 << 16;

/// A scalar of a value, and its offset in bytes.
type Piece = (Scalar, u32);

/// Where a value starts in a buffer.
#[derive(Clone, Copy)]
struct Start {
    buffer: Value,
    address: Value,
    /// The value holds a scalar of a word or more, so its address is a multiple of four.
    is_word_aligned: bool,
}

impl<'a> Lowerer<'a, '_> {
    pub(super) fn load_bytes(&mut self, call: Call<'a, '_>) -> Result<Value> {
        let (pieces, start) = self.pieces(call, call.result_ty())?;
        let scalars: Vec<_> = pieces.into_iter().map(|piece| self.load_piece(start, piece)).collect();
        Ok(self.assemble(call.result, &mut scalars.into_iter()))
    }

    pub(super) fn store_bytes(&mut self, call: Call<'a, '_>) -> Result<Value> {
        let (pieces, start) = self.pieces(call, call.arguments[2].ty)?;
        for (piece, scalar) in pieces.into_iter().zip(self.scalars_of(call.at(2))) {
            self.store_piece(start, piece, scalar);
        }
        Ok(Value::VOID)
    }

    fn pieces(&mut self, call: Call<'a, '_>, ty: Ty<'a>) -> Result<(Vec<Piece>, Start)> {
        if holds_resource(self.checker, ty) {
            return Err(self.error(codes::INTRINSIC, format!("`{ty}` holds a resource, so it cannot lie in a buffer")));
        }
        if self.checker.holds(ty, &Ty::is_dynamic) {
            return Err(
                self.error(codes::INTRINSIC, format!("`{ty}` holds a value of an interface, which has no fixed bytes"))
            );
        }
        self.check_alignment(call)?;
        let mut pieces = Vec::new();
        self.collect_pieces(ty, self.interface.rules.raw_matrix_order, 0, &mut pieces)?;
        let is_word_aligned = pieces.iter().any(|(scalar, _)| scalar.bits() >= 32);
        Ok((pieces, Start { buffer: call.at(0), address: call.at(1), is_word_aligned }))
    }

    fn collect_pieces(&mut self, ty: Ty<'a>, order: MatrixOrder, offset: u32, pieces: &mut Vec<Piece>) -> Result<()> {
        let rule = self.interface.rules.raw_layout;
        if pieces.len() > MOST_SCALARS {
            return Err(
                self.error(LIMIT, format!("one access to a buffer cannot move more than {MOST_SCALARS} scalars"))
            );
        }
        match (ty.kind(), ty.as_numeric()) {
            (_, Some((scalar, shape))) => {
                let size = scalar.bits() / 8;
                let at = |index: u32| match (shape, Layouts::matrix_stride(ty, rule, order)) {
                    (Shape::Matrix(_, columns), Some(stride)) if order == MatrixOrder::Column => {
                        index % columns * stride + index / columns * size
                    }
                    (Shape::Matrix(_, columns), Some(stride)) => index / columns * stride + index % columns * size,
                    _ => index * size,
                };
                pieces.extend((0..shape.count()).map(|index| (scalar, offset.wrapping_add(at(index)))));
            }
            (TyKind::Enum(_, scalar), _) => pieces.push((scalar, offset)),
            (TyKind::Pointer(..), _) => pieces.push((Scalar::U64, offset)),
            _ if matches!(ty.builtin(), Some((BuiltinType::BufferPointer, _))) => pieces.push((Scalar::U64, offset)),
            (TyKind::Array(element, length), _) => {
                let length = length
                    .and_then(Ty::as_int)
                    .ok_or_else(|| self.error(codes::INTRINSIC, format!("`{ty}` has no fixed size")))?;
                let stride = self.resources.layouts.stride(self.checker, element, rule, order);
                for index in (0..length as u32).take_while(|_| stride > 0) {
                    self.collect_pieces(element, order, offset.wrapping_add(index.wrapping_mul(stride)), pieces)?;
                }
            }
            _ => {
                for member in &self.resources.layouts.of_struct(self.checker, ty, rule).members {
                    let order = member.decl.and_then(|decl| self.checker.matrix_order(decl)).unwrap_or(order);
                    self.collect_pieces(member.ty, order, offset.wrapping_add(member.offset), pieces)?;
                }
            }
        }
        Ok(())
    }

    /// The pointer to the word that holds the byte at `offset`, and the position of that byte's first bit.
    fn word_at(&mut self, start: Start, offset: u32) -> (Value, Value) {
        let (index, byte) = if start.is_word_aligned {
            let first = self.with_constant(Op::ShiftRightLogical, start.address, 2);
            (self.with_constant(Op::IAdd, first, offset / 4), self.builder.uint(offset % 4))
        } else {
            let address = self.with_constant(Op::IAdd, start.address, offset);
            (self.with_constant(Op::ShiftRightLogical, address, 2), self.with_constant(Op::BitwiseAnd, address, 3))
        };
        (self.buffer_element(start.buffer, index), self.with_constant(Op::ShiftLeftLogical, byte, 3))
    }

    fn load_piece(&mut self, start: Start, (scalar, offset): Piece) -> Value {
        let (pointer, shift) = self.word_at(start, offset);
        let word = self.builder.load(pointer);
        let bits = match scalar.bits() {
            32 => word,
            64 => {
                let (next, _) = self.word_at(start, offset.wrapping_add(4));
                let (high, pair) = (self.builder.load(next), self.builder.types.vector(Type::UINT, 2));
                self.builder.construct(pair, &[word, high])
            }
            16 if scalar.is_float() => {
                // Two halves in a word need no 16-bit integers.
                let (low, half) =
                    (self.builder.emit_like(Op::ShiftRightLogical, &[word, shift]), self.scalar_type(scalar));
                let pair = self.builder.types.vector(half, 2);
                let halves = self.bitcast(low, pair);
                self.builder.extract(halves, 0)
            }
            width => {
                let (low, narrow) = (
                    self.builder.emit_like(Op::ShiftRightLogical, &[word, shift]),
                    self.builder.types.int(width as u8, false),
                );
                self.builder.convert(low, narrow)
            }
        };
        let ty = if scalar == Scalar::Bool { Type::UINT } else { self.scalar_type(scalar) };
        self.bitcast(bits, ty)
    }

    fn store_piece(&mut self, start: Start, (scalar, offset): Piece, value: Value) {
        let (pointer, shift) = self.word_at(start, offset);
        match scalar.bits() {
            32 => {
                let word = if scalar == Scalar::Bool {
                    self.builder.convert(value, Type::UINT)
                } else {
                    self.bitcast(value, Type::UINT)
                };
                self.builder.store(pointer, word);
            }
            64 => {
                let pair = self.builder.types.vector(Type::UINT, 2);
                let words = self.bitcast(value, pair);
                let (next, _) = self.word_at(start, offset.wrapping_add(4));
                for (pointer, word) in [pointer, next].into_iter().zip(self.builder.parts(words)) {
                    self.builder.store(pointer, word);
                }
            }
            width => {
                let bits = self.zero_extended(value, width);
                self.store_part_of_word(pointer, bits, (1 << width) - 1, shift);
            }
        }
    }

    fn zero_extended(&mut self, value: Value, width: u32) -> Value {
        let ty = self.builder.type_of(value);
        if self.builder.types.is_float(ty) {
            let (pair, zero) = (self.builder.types.vector(ty, 2), self.builder.zero(ty));
            let halves = self.builder.construct(pair, &[value, zero]);
            return self.bitcast(halves, Type::UINT);
        }
        let unsigned = self.builder.types.int(width as u8, false);
        let bits = self.bitcast(value, unsigned);
        self.builder.convert(bits, Type::UINT)
    }

    /// Atomics leave the rest of the word to the invocations that own it.
    fn store_part_of_word(&mut self, pointer: Value, bits: Value, mask: u32, shift: Value) {
        let [scope, relaxed, mask] = [Scope::Device as u32, 0, mask].map(|constant| self.builder.uint(constant));
        let [bits, mask] = [bits, mask].map(|low| self.builder.emit_like(Op::ShiftLeftLogical, &[low, shift]));
        let kept = self.builder.emit_like(Op::Not, &[mask]);
        self.builder.emit(Op::AtomicAnd, Type::UINT, &[pointer, scope, relaxed, kept]);
        self.builder.emit(Op::AtomicOr, Type::UINT, &[pointer, scope, relaxed, bits]);
    }
}

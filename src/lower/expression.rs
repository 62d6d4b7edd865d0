//! Lowers expressions to values and places.

use super::place::{PlaceKind, Selector, has_inferred_space};
use super::{Lowerer, Place, Result};
use crate::check::tree::{Accessor, Expr, ExprKind};
use crate::ir::{Hint, Operation, Type, Value, Values};
use crate::types::{AddressSpace, Shape, Ty, TyKind};
use spirv::Op;

impl<'a> Lowerer<'a, '_> {
    pub(super) fn value(&mut self, expr: &'a Expr<'a>) -> Result<Value> {
        let place = self.place(expr)?;
        self.read(&place)
    }

    pub(super) fn values(&mut self, exprs: &[&'a Expr<'a>]) -> Result<Values> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    /// Evaluates an expression without reading it, if it is a place.
    pub(super) fn place(&mut self, expr: &'a Expr<'a>) -> Result<Place<'a>> {
        let ty = expr.ty;
        match expr.kind {
            ExprKind::Local(local) => self.local(local),
            ExprKind::Global(reference) => {
                self.locate(expr.span);
                self.global(reference)
            }
            ExprKind::Field(whole, position) => {
                let whole = self.place(whole)?;
                Ok(self.field(&whole, position))
            }
            ExprKind::Index(whole, index) => {
                let (whole, index) = (self.place(whole)?, self.value(index)?);
                self.locate(expr.span);
                if matches!(whole.ty.kind(), TyKind::Array(_, Some(length)) if length.as_int() == Some(0)) {
                    return self.beyond_empty_array(&whole, ty);
                }
                Ok(self.element(&whole, ty, index))
            }
            ExprKind::Swizzle(whole, chosen) => {
                let whole = self.place(whole)?;
                self.swizzle(&whole, ty, Selector::Swizzle(chosen))
            }
            ExprKind::MatrixSwizzle(whole, chosen) => {
                let whole = self.place(whole)?;
                self.swizzle(&whole, ty, Selector::MatrixSwizzle(chosen))
            }
            ExprKind::Bits(whole, offset, width) => Ok(self.place(whole)?.select(ty, Selector::Bits { offset, width })),
            ExprKind::Deref(pointer) if pointer.ty.as_pointer().is_some() => {
                Ok(Place::pointer(ty, self.value(pointer)?))
            }
            ExprKind::Deref(group) => {
                let group = self.place(group)?;
                self.group_contents(group)
            }
            ExprKind::Accessor(accessor) => self.accessor(accessor, expr),
            ExprKind::Call(&callee, arguments) => {
                let arguments = self.arguments(callee, arguments)?;
                self.locate(expr.span);
                self.call(callee, &arguments)
            }
            ExprKind::Block(statements, last) => {
                self.statements(statements)?;
                last.map_or(Ok(Place::value(ty, Value::VOID)), |last| self.place(last))
            }
            _ => Ok(Place::value(ty, self.operation(expr)?)),
        }
    }

    /// An element of an array of no length. Every index is out of bounds, so any place will do.
    fn beyond_empty_array(&mut self, array: &Place<'a>, ty: Ty<'a>) -> Result<Place<'a>> {
        if array.as_pointer().is_some_and(|it| self.builder.types.is_physical_pointer(self.builder.type_of(it))) {
            let pointer = self.pointer_type(ty, AddressSpace::Device, None)?;
            return Ok(Place::pointer(ty, self.builder.undefined(pointer)));
        }
        self.first_or_undefined(&[], ty).map(|undefined| self.temporary(ty, undefined))
    }

    fn accessor(&mut self, accessor: &'a Accessor<'a>, expr: &'a Expr<'a>) -> Result<Place<'a>> {
        let mut arguments = Vec::new();
        for (position, argument) in accessor.arguments.iter().enumerate() {
            let is_place = position == 0 && self.accessor_takes_place(accessor);
            arguments.push(if is_place {
                self.place(argument)?
            } else {
                Place::value(argument.ty, self.value(argument)?)
            });
        }
        self.locate(expr.span);
        match *accessor {
            Accessor { get: None, set: None, reference: Some(reference), .. } => self.call(reference, &arguments),
            _ => Ok(Place { ty: expr.ty, kind: PlaceKind::Accessor(accessor, arguments.into()), is_precise: false }),
        }
    }

    /// Lowers an expression that is never a place.
    fn operation(&mut self, expr: &'a Expr<'a>) -> Result<Value> {
        match expr.kind {
            ExprKind::Constant(constant) => {
                let ty = self.scalar_type(constant.scalar());
                Ok(self.builder.bits(ty, constant.bits()))
            }
            ExprKind::String(text) => Ok(self.builder.add_text(text).into()),
            ExprKind::Zero => self.zero(expr.ty),
            ExprKind::Conditional(condition, then, otherwise) => self.conditional(condition, then, otherwise, expr.ty),
            ExprKind::Assign(target, source) => {
                let (value, target) = (self.value(source)?, self.place(target)?);
                self.locate(expr.span);
                self.write(&target, value).map(|()| value)
            }
            ExprKind::AddressOf(target) => {
                let target = self.place(target)?;
                self.locate(expr.span);
                let pointer = self.address(&target)?;
                self.as_pointer_of(pointer, expr.ty)
            }
            ExprKind::Asm(instructions) => self.assembly(instructions, expr.ty),
            ExprKind::Unary(_, a) | ExprKind::Convert(a) => self.combine(expr, &[a]),
            ExprKind::Binary(_, a, b) | ExprKind::Offset(a, b) => self.combine(expr, &[a, b]),
            ExprKind::Select(a, b, c) => self.combine(expr, &[a, b, c]),
            ExprKind::Construct(operands) | ExprKind::Instruction(_, operands) => self.combine(expr, operands),
            _ => Err(self.internal("an expression that the checker left unfinished")),
        }
    }

    /// Evaluates the operands, then the operator.
    fn combine(&mut self, expr: &'a Expr<'a>, operands: &[&'a Expr<'a>]) -> Result<Value> {
        let values = self.values(operands)?;
        self.locate(expr.span);
        let ty = self.ty(expr.ty)?;
        self.with_precision(expr.ty, |this| match expr.kind {
            ExprKind::Unary(op, _) => Ok(this.unary(op, values[0])),
            ExprKind::Binary(op, ..) => this.binary(op, ty, values[0], values[1]),
            ExprKind::Convert(source) => this.convert(values[0], source.ty, expr.ty),
            ExprKind::Offset(..) => Ok(this.offset(values[0], values[1])),
            ExprKind::Select(..) => this.select(values[0], values[1], values[2]),
            ExprKind::Instruction(name, _) => this.named_instruction(name.as_str(), ty, &values),
            _ => Ok(this.aggregate(expr.ty, ty, values)),
        })
    }

    pub(super) fn zero(&mut self, ty: Ty<'a>) -> Result<Value> {
        let ty = self.ty(ty)?;
        Ok(self.builder.zero(ty))
    }

    fn aggregate(&mut self, source_type: Ty<'a>, ty: Type, mut parts: Values) -> Value {
        if matches!(source_type.as_numeric(), Some((_, Shape::Matrix(1, _)))) {
            return parts[0];
        }
        for (index, part) in (0..).zip(&mut parts) {
            if self.builder.type_of(*part) == Type::VOID {
                let unit = self.builder.part_type(ty, index);
                *part = self.builder.undefined(unit);
            }
        }
        self.builder.construct(ty, &parts)
    }

    fn conditional(
        &mut self,
        condition: &'a Expr<'a>,
        then: &'a Expr<'a>,
        otherwise: &'a Expr<'a>,
        ty: Ty<'a>,
    ) -> Result<Value> {
        let condition = self.value(condition)?;
        let label = self.builder.begin_if(condition, Hint::None);
        let mut first_type = None;
        for (index, arm) in [then, otherwise].into_iter().enumerate() {
            if index > 0 {
                self.builder.next_arm(label);
            }
            let value = self.value(arm)?;
            let found = self.builder.type_of(value);
            self.expect_same_space(*first_type.get_or_insert(found), found)?;
            self.builder.exit(label, &[value]);
        }
        let results = self.builder.end(label);
        self.first_or_undefined(&results, ty)
    }

    /// A construct's one result, which it lacks if its end cannot be reached.
    pub(super) fn first_or_undefined(&mut self, results: &[Value], ty: Ty<'a>) -> Result<Value> {
        match results.first() {
            Some(&result) => Ok(result),
            None => self.ty(ty).map(|ty| self.builder.undefined(ty)),
        }
    }

    /// Gives an IR pointer the type that the source's pointer type calls for.
    pub(super) fn as_pointer_of(&mut self, pointer: Value, ty: Ty<'a>) -> Result<Value> {
        if has_inferred_space(ty) {
            return Ok(pointer);
        }
        let (expected, found) = (self.ty(ty)?, self.builder.type_of(pointer));
        self.expect_same_space(expected, found)?;
        if expected != found && !self.builder.types.is_physical_pointer(expected) {
            return Err(self.unsupported("a cast between pointers to different types, outside device memory"));
        }
        Ok(self.builder.emit(Op::Bitcast, expected, &[pointer]))
    }

    fn offset(&mut self, pointer: Value, count: Value) -> Value {
        if self.builder.as_bits(count) == Some(0) {
            return pointer;
        }
        let ty = self.builder.type_of(pointer);
        if !self.builder.types.is_physical_pointer(ty)
            && let Some((Operation::Core(Op::AccessChain), chain)) = self.builder.function().definition(pointer)
        {
            // Logical memory has no arithmetic, but a step from one element is another index of its array.
            let mut chain = Values::from_slice(chain);
            let last = chain.len() - 1;
            let step = self.builder.convert(count, self.builder.type_of(chain[last]));
            chain[last] = self.builder.emit_like(Op::IAdd, &[chain[last], step]);
            return self.builder.emit(Op::AccessChain, ty, &chain);
        }
        self.builder.emit(Op::PtrAccessChain, ty, &[pointer, count])
    }
}

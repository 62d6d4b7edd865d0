//! Gives each source type the IR type of its values.
//!
//! A floating-point matrix of R rows is a SPIR-V matrix of R columns; other matrices are arrays of rows. A matrix
//! with one row or one column is a vector, and anything with one element is a scalar.

use super::{Lowerer, Result};
use crate::ir::{Member, Struct, Type, TypeKind, Value};
use crate::types::{AddressSpace, Scalar, ScalarClass, Shape, Ty, TyKind};
use spirv::StorageClass;

impl<'a> Lowerer<'a, '_> {
    pub(super) fn ty(&mut self, ty: Ty<'a>) -> Result<Type> {
        if let Some(&known) = self.types.get(&ty) {
            return Ok(known);
        }
        let lowered = self.new_type(ty)?;
        // A struct that recurs through a pointer may have been lowered meanwhile.
        Ok(*self.types.entry(ty).or_insert(lowered))
    }

    fn new_type(&mut self, ty: Ty<'a>) -> Result<Type> {
        if let Some((scalar, shape)) = ty.as_numeric() {
            return Ok(self.numeric_type(scalar, shape));
        }
        if let (Some((target, space)), TyKind::Pointer(.., layout)) = (ty.as_pointer(), ty.kind()) {
            return self.pointer_type(target, space, layout);
        }
        if ty.builtin().is_some()
            && let Some(lowered) = self.builtin_type(ty)?
        {
            return Ok(lowered);
        }
        match ty.kind() {
            TyKind::Void | TyKind::String => Ok(Type::VOID),
            TyKind::Enum(_, scalar) => Ok(self.scalar_type(scalar)),
            TyKind::Array(element, length) if length.and_then(Ty::as_int) == Some(0) => {
                self.ty(element)?;
                Ok(self.builder.types.add_struct(Struct::default()))
            }
            TyKind::Array(element, length) => {
                let element = self.stored_type(element)?;
                let length = length.map(|length| self.length(length)).transpose()?;
                Ok(self.builder.types.array(element, length, None))
            }
            TyKind::Struct(_) | TyKind::Tuple(_) | TyKind::Pack(_) | TyKind::Interface(_) | TyKind::Conjunction(_) => {
                self.struct_type(ty)
            }
            _ => Err(self.unsupported(format_args!("a value of type `{ty}`"))),
        }
    }

    /// The type of a member or an element. SPIR-V has no void one, so an empty struct stands in.
    fn stored_type(&mut self, ty: Ty<'a>) -> Result<Type> {
        let lowered = self.ty(ty)?;
        if lowered != Type::VOID {
            return Ok(lowered);
        }
        let unit = self.checker.types.intern(TyKind::Tuple(&[]));
        self.ty(unit)
    }

    pub(super) fn scalar_type(&mut self, scalar: Scalar) -> Type {
        let width = scalar.bits() as u8;
        match scalar.class() {
            ScalarClass::Bool => Type::BOOL,
            ScalarClass::Float => self.builder.types.float(width),
            class => self.builder.types.int(width, class == ScalarClass::Signed),
        }
    }

    pub(super) fn numeric_type(&mut self, scalar: Scalar, shape: Shape) -> Type {
        let element = self.scalar_type(scalar);
        match shape {
            Shape::Matrix(rows @ 2.., columns @ 2..) => {
                let row = self.builder.types.vector(element, columns);
                if scalar.is_float() {
                    self.builder.types.intern(TypeKind::Matrix { column: row, count: rows })
                } else {
                    self.builder.array_type(row, rows)
                }
            }
            _ => self.builder.types.vector(element, shape.count()),
        }
    }

    /// A pointer whose address space is inferred has this type only until it is given a value.
    pub(super) fn pointer_type(&mut self, target: Ty<'a>, space: AddressSpace, layout: Option<Ty<'a>>) -> Result<Type> {
        let storage = match space {
            AddressSpace::Device => {
                let (pointee, stride) = self.pointee_type(target, layout)?;
                let storage = StorageClass::PhysicalStorageBuffer;
                return Ok(self.builder.types.intern(TypeKind::Pointer { pointee, storage, stride: Some(stride) }));
            }
            AddressSpace::GroupShared => StorageClass::Workgroup,
            AddressSpace::Inferred => StorageClass::Function,
        };
        let pointee = self.stored_type(target)?;
        Ok(self.builder.types.pointer(pointee, storage))
    }

    fn struct_type(&mut self, ty: Ty<'a>) -> Result<Type> {
        let name = ty.declaration().map(|reference| self.builder.add_text(reference.decl.name.as_str()));
        let mut members = Vec::new();
        for field in self.checker.fields(ty) {
            field.decl.map_or(Ok(()), |decl| self.require_in_module(decl))?;
            let name = self.builder.add_text(field.name.as_str());
            members.push(Member::new(Some(name), self.stored_type(field.ty)?));
        }
        let lowered = self.builder.types.add_struct(Struct { name, members, decorations: Vec::new() });
        self.describe_struct(ty, lowered);
        Ok(lowered)
    }

    /// The constant for an array's length or another value argument, which may depend on specialization constants.
    pub(super) fn length(&mut self, length: Ty<'a>) -> Result<Value> {
        if let Some(value) = length.as_int() {
            return Ok(self.builder.bits(Type::UINT, value as u64));
        }
        // A type outlives the function that first needs it, whose code may not even be reachable.
        let trial = self.begin_function("", self.span());
        let value = self.compute_length(length)?;
        let constant = self.as_specializable(value);
        self.builder.finish_function(trial);
        constant
    }

    fn compute_length(&mut self, length: Ty<'a>) -> Result<Value> {
        let value = match length.kind() {
            TyKind::Int(value) => self.builder.bits(Type::UINT, value as u64),
            TyKind::Constant(reference) => self.global(reference).and_then(|place| self.read(&place))?,
            TyKind::Arithmetic(op, left, right) => {
                let operands = [self.compute_length(left)?, self.compute_length(right)?];
                let [left, right] = operands.map(|operand| self.builder.convert(operand, Type::INT));
                self.binary(op, if op.is_comparison() { Type::BOOL } else { Type::INT }, left, right)?
            }
            _ => return Err(self.unsupported(format_args!("the length `{length}`"))),
        };
        Ok(self.builder.convert(value, Type::UINT))
    }
}

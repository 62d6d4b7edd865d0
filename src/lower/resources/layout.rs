//! Gives source types their IR types in memory that has an explicit layout.

use crate::interface::{Block, BlockMember, Extent, Layouts, holds_resource, named_layout, stored_scalar};
use crate::ir::{Decoration, Member, Struct, Type, TypeKind, Value};
use crate::library::BuiltinType;
use crate::lower::{Lowerer, Result, codes};
use crate::options::MatrixOrder;
use crate::options::dialect::LayoutRule;
use crate::types::{AddressSpace, Scalar, Shape, Ty, TyKind};
use rustc_hash::FxHashSet;
use spirv::{Decoration as Kind, Op};

impl<'a> Lowerer<'a, '_> {
    /// What a pointer into device memory points to, and the step of its arithmetic.
    pub(in crate::lower) fn pointee_type(&mut self, target: Ty<'a>, layout: Option<Ty<'a>>) -> Result<(Type, u32)> {
        let target = if target.is_void() { self.checker.types.scalar(Scalar::U32) } else { target };
        let rule =
            layout.and_then(|layout| named_layout(&[target, layout])).unwrap_or(self.interface.rules.pointer_layout);
        let order = self.options.matrix_order;
        let stride = self.resources.layouts.stride(self.checker, target, rule, order).max(1);
        self.expect_only_data(target)?;
        // Only a struct's member can carry a matrix's layout, so a bare one is an array of vectors.
        let pointee = match target.as_numeric() {
            Some((scalar, shape @ Shape::Matrix(2.., 2..))) => self.matrix_as_array(target, scalar, shape, rule, order),
            _ => self.laid_out(target, rule, order)?,
        };
        Ok((pointee, stride))
    }

    /// An element of the array that ends a struct in device memory, given the pointer to the first.
    pub(in crate::lower) fn open_element(&mut self, array: Ty<'a>, first: Value, index: Value) -> Option<Value> {
        let TyKind::Array(element, None) = array.kind() else { return None };
        let types = &self.builder.types;
        if !types.is_physical_pointer(self.builder.type_of(first))
            || matches!(types[self.builder.pointee(first)], TypeKind::Array { length: None, .. })
        {
            return None;
        }
        let ty = self.ty(self.checker.types.pointer(element, AddressSpace::Device)).ok()?;
        let first = self.bitcast(first, ty);
        Some(self.builder.emit(Op::PtrAccessChain, ty, &[first, index]))
    }

    /// `sizeof(T, Layout)` and `alignof(T, Layout)`, given those two arguments.
    pub(in crate::lower) fn extent_under(&mut self, arguments: &[Ty<'a>]) -> Extent {
        let rule = named_layout(arguments).unwrap_or(LayoutRule::Scalar);
        let (layouts, order) = (&mut self.resources.layouts, self.options.matrix_order);
        let size = layouts.unpadded_size(self.checker, arguments[0], rule, order);
        Extent { size, ..layouts.extent(self.checker, arguments[0], rule, order) }
    }

    pub(super) fn expect_only_data(&mut self, ty: Ty<'a>) -> Result<()> {
        if holds_resource(self.checker, ty) {
            return Err(self.error(codes::NO_ADDRESS, format!("`{ty}` holds a resource, so it cannot lie in a buffer")));
        }
        Ok(())
    }

    pub(super) fn laid_out(&mut self, ty: Ty<'a>, rule: LayoutRule, order: MatrixOrder) -> Result<Type> {
        if let Some((scalar, shape)) = ty.as_numeric() {
            let is_matrix = scalar.is_float() && matches!(shape, Shape::Matrix(2.., 2..));
            return Ok(match Layouts::matrix_stride(ty, rule, order) {
                Some(_) if !is_matrix => self.matrix_as_array(ty, scalar, shape, rule, order),
                _ => self.numeric_type(stored_scalar(scalar, rule), shape),
            });
        }
        match (ty.kind(), ty.builtin()) {
            (TyKind::Enum(_, scalar), _) => Ok(self.scalar_type(stored_scalar(scalar, rule))),
            (TyKind::Pointer(..), _) | (_, Some((BuiltinType::BufferPointer | BuiltinType::SpirvType, _))) => {
                self.ty(ty)
            }
            (_, Some((builtin, _))) if builtin.is_transparent() => {
                let wrapped = self.checker.fields(ty)[0].ty;
                self.laid_out(wrapped, rule, order)
            }
            (TyKind::Array(_, length), _) if length.and_then(Ty::as_int) == Some(0) => self.ty(ty),
            (TyKind::Array(element, length), _) => {
                let length = length.map(|length| self.length(length)).transpose()?;
                self.laid_out_array(element, length, rule, order)
            }
            (TyKind::Void | TyKind::String, _) => {
                self.laid_out_struct(self.checker.types.intern(TyKind::Tuple(&[])), rule)
            }
            _ => self.laid_out_struct(ty, rule),
        }
    }

    pub(super) fn laid_out_array(
        &mut self,
        element: Ty<'a>,
        length: Option<Value>,
        rule: LayoutRule,
        order: MatrixOrder,
    ) -> Result<Type> {
        // SPIR-V has no stride of zero, not even for empty structs.
        let stride = self.resources.layouts.stride(self.checker, element, rule, order);
        let stride = if stride == 0 { 16 } else { stride };
        let element = self.laid_out(element, rule, order)?;
        Ok(self.builder.types.array(element, length, Some(stride)))
    }

    fn matrix_as_array(
        &mut self,
        ty: Ty<'a>,
        scalar: Scalar,
        shape: Shape,
        rule: LayoutRule,
        order: MatrixOrder,
    ) -> Type {
        let Shape::Matrix(rows, columns) = shape else { return self.numeric_type(scalar, shape) };
        let (count, length) = if order == MatrixOrder::Row { (rows, columns) } else { (columns, rows) };
        let element = self.numeric_type(stored_scalar(scalar, rule), Shape::Vector(length));
        let (length, stride) = (Some(self.builder.uint(count)), Layouts::matrix_stride(ty, rule, order));
        let is_transposed = order == MatrixOrder::Column && rows > 1;
        self.builder.types.intern(TypeKind::Array { element, length, stride, is_transposed })
    }

    fn laid_out_struct(&mut self, ty: Ty<'a>, rule: LayoutRule) -> Result<Type> {
        if let Some(&known) = self.resources.laid_out_structs.get(&(ty, rule)) {
            return Ok(known);
        }
        // It may point to itself, so it is known before its members are.
        let lowered = self.builder.types.add_struct(Struct::default());
        self.resources.laid_out_structs.insert((ty, rule), lowered);
        let layout = self.resources.layouts.of_struct(self.checker, ty, rule);
        let name = ty.declaration().map(|reference| self.builder.add_text(reference.decl.name.as_str()));
        let mut members = self.laid_out_members(&layout.members, rule)?;
        // Vulkan lets only a block end in an array of no length, so here its first scalar stands for it.
        if let Some(last) = members.last_mut()
            && let TypeKind::Array { element, length: None, .. } = self.builder.types[last.ty]
        {
            let scalar = self.builder.types.scalar(element);
            last.ty = if self.builder.types.is_scalar(scalar) { scalar } else { element };
            last.decorations.retain(|decoration| decoration.is(Kind::Offset));
        }
        self.builder.types.define(lowered, Struct { name, members, decorations: Vec::new() });
        Ok(lowered)
    }

    fn laid_out_members(&mut self, members: &[BlockMember<'a>], rule: LayoutRule) -> Result<Vec<Member>> {
        let lower = |member: &BlockMember<'a>| {
            let ty = self.laid_out(member.ty, rule, member.order)?;
            let name = (!member.name.is_empty()).then(|| self.builder.add_text(member.name));
            let mut decorations = self.member_decorations(member.ty, member.offset, rule, member.order);
            if let Some(decl) = member.decl {
                decorations.extend(self.requested_decorations(decl, decl.modifiers())?);
            }
            Ok(Member { name, ty, decorations })
        };
        let mut lowered = members.iter().map(lower).collect::<Result<Vec<_>>>()?;
        if rule == LayoutRule::DirectX {
            let offsets: FxHashSet<_> = members.iter().map(|member| member.offset).collect();
            for (member, lowered) in members.iter().zip(&mut lowered) {
                let end = member.offset + member.size;
                if (end..end.next_multiple_of(16)).any(|offset| offsets.contains(&offset)) {
                    self.free_last_row(member, lowered);
                }
            }
        }
        Ok(lowered)
    }

    /// Direct3D packs a member into the padding of a matrix's last row, which in SPIR-V only an array leaves free.
    fn free_last_row(&mut self, member: &BlockMember<'a>, lowered: &mut Member) {
        if let Some(ty) = self.with_free_last_row(member.ty, lowered.ty, member.order) {
            lowered.ty = ty;
            lowered.decorations.retain(|it| !it.is(Kind::MatrixStride) && !it.is(Kind::ColMajor));
        }
    }

    fn with_free_last_row(&mut self, ty: Ty<'a>, lowered: Type, order: MatrixOrder) -> Option<Type> {
        let rule = LayoutRule::DirectX;
        match (ty.kind(), self.builder.types[lowered].clone()) {
            (TyKind::Matrix(..), TypeKind::Matrix { .. }) if order == MatrixOrder::Row => {
                let (scalar, shape) = ty.as_numeric()?;
                Some(self.matrix_as_array(ty, scalar, shape, rule, order))
            }
            (TyKind::Array(source, _), TypeKind::Array { element, length, stride, .. }) => {
                let element = self.with_free_last_row(source, element, order)?;
                Some(self.builder.types.array(element, length, stride))
            }
            (TyKind::Struct(_), _) if ty.builtin().is_none() => {
                let mut changed = self.builder.types.as_struct(lowered)?.clone();
                let last = *self.resources.layouts.of_struct(self.checker, ty, rule).members.last()?;
                let member = changed.members.last_mut()?;
                let before = member.ty;
                self.free_last_row(&last, member);
                (member.ty != before).then(|| self.builder.types.add_struct(changed))
            }
            _ => None,
        }
    }

    pub(super) fn member_decorations(
        &mut self,
        ty: Ty<'a>,
        offset: u32,
        rule: LayoutRule,
        order: MatrixOrder,
    ) -> Vec<Decoration> {
        let mut decorations = vec![self.builder.decoration(Kind::Offset, offset)];
        let Some((scalar, shape)) = ty.without_arrays().as_numeric() else { return decorations };
        if scalar.is_relaxed() {
            decorations.push(Decoration::flag(Kind::RelaxedPrecision));
        }
        let is_matrix = scalar.is_float() && matches!(shape, Shape::Matrix(2.., 2..));
        if let Some(stride) = Layouts::matrix_stride(ty.without_arrays(), rule, order).filter(|_| is_matrix) {
            // The source's rows are SPIR-V's columns.
            let majorness = if order == MatrixOrder::Row { Kind::ColMajor } else { Kind::RowMajor };
            decorations.extend([self.builder.decoration(Kind::MatrixStride, stride), Decoration::flag(majorness)]);
        }
        decorations
    }

    pub(super) fn block_type(&mut self, block: &Block<'a>) -> Result<Type> {
        let mut members = self.laid_out_members(&block.members, block.rule)?;
        if block.class == crate::interface::BlockClass::Storage {
            members.iter_mut().for_each(|member| member.decorations.push(Decoration::flag(Kind::NonWritable)));
        }
        Ok(self.add_block(&block.type_name, members))
    }

    pub(super) fn add_block(&mut self, name: &str, members: Vec<Member>) -> Type {
        let name = Some(self.builder.add_text(name));
        self.builder.types.add_struct(Struct { name, members, decorations: vec![Decoration::flag(Kind::Block)] })
    }
}

//! Where the parts of a value lie in a buffer, under each [`LayoutRule`].

use super::attributes::{integer_attribute, packed_offset, registers};
use super::{BlockMember, codes};
use crate::check::{Checker, Field};
use crate::diagnostics::{Diagnostic, LIMIT};
use crate::library::BuiltinType;
use crate::options::MatrixOrder;
use crate::options::dialect::LayoutRule;
use crate::source::Span;
use crate::types::{Scalar, ScalarClass, Shape, Ty, TyKind};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Direct3D's register, to which the std140 family aligns every aggregate.
const REGISTER_BYTES: u64 = 16;
const POINTER: Extent = Extent { size: 8, alignment: 8 };

#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    pub size: u64,
    pub alignment: u64,
}

/// The members of a struct that take bytes, in their order. Resources are left out.
pub(crate) struct StructLayout<'a> {
    pub members: Vec<BlockMember<'a>>,
    pub extent: Extent,
}

/// Works layouts out, each struct's once.
pub(crate) struct Layouts<'a> {
    default_order: MatrixOrder,
    structs: FxHashMap<(Ty<'a>, LayoutRule), Rc<StructLayout<'a>>>,
}

impl<'a> Layouts<'a> {
    pub fn new(default_order: MatrixOrder) -> Self {
        Layouts { default_order, structs: FxHashMap::default() }
    }

    pub fn default_order(&self) -> MatrixOrder {
        self.default_order
    }

    pub fn extent(&mut self, checker: &mut Checker<'a>, ty: Ty<'a>, rule: LayoutRule, order: MatrixOrder) -> Extent {
        if let Some((scalar, shape)) = ty.as_numeric() {
            return numeric_extent(bytes_of(scalar, rule), shape, rule, order);
        }
        match (ty.kind(), ty.builtin()) {
            (TyKind::Enum(_, scalar), _) => vector_extent(bytes_of(scalar, rule), 1, rule),
            (TyKind::Pointer(..), _) | (_, Some((BuiltinType::BufferPointer, _))) => POINTER,
            (TyKind::Array(element, length), _) => {
                let count = length.and_then(Ty::as_int).unwrap_or(0).unsigned_abs();
                array_extent(self.extent(checker, element, rule, order), count, rule)
            }
            (_, Some((BuiltinType::SpirvType, &[_, size, alignment, ..]))) => {
                let [size, alignment] = [size, alignment].map(|bytes| bytes.as_int().unwrap_or(0).unsigned_abs());
                Extent { size, alignment: alignment.max(1) }
            }
            (_, Some((builtin, _))) if builtin.is_transparent() => {
                let wrapped = checker.fields(ty)[0].ty;
                self.extent(checker, wrapped, rule, order)
            }
            _ => self.of_struct(checker, ty, rule).extent,
        }
    }

    /// Where a value's last byte ends.
    pub fn unpadded_size(
        &mut self,
        checker: &mut Checker<'a>,
        ty: Ty<'a>,
        rule: LayoutRule,
        order: MatrixOrder,
    ) -> u64 {
        let last_part = match ty.kind() {
            _ if rule == LayoutRule::C => None,
            TyKind::Array(element, length) => {
                (length.and_then(Ty::as_int).filter(|&length| length > 0)).map(|length| {
                    ((length as u64 - 1) * u64::from(self.stride(checker, element, rule, order)), element, order)
                })
            }
            TyKind::Struct(_) if ty.builtin().is_none() => {
                self.of_struct(checker, ty, rule).members.last().map(|last| (last.offset.into(), last.ty, last.order))
            }
            _ => None,
        };
        match last_part {
            Some((offset, part, order)) => offset + self.unpadded_size(checker, part, rule, order),
            None => self.extent(checker, ty, rule, order).size,
        }
    }

    /// The distance between the elements of an array of `element`.
    pub fn stride(&mut self, checker: &mut Checker<'a>, element: Ty<'a>, rule: LayoutRule, order: MatrixOrder) -> u32 {
        narrow(array_stride(self.extent(checker, element, rule, order), rule))
    }

    /// The distance between the rows or the columns of a matrix; `None` for what is stored as one vector.
    pub fn matrix_stride(ty: Ty<'a>, rule: LayoutRule, order: MatrixOrder) -> Option<u32> {
        let (scalar, shape) = ty.as_numeric()?;
        let (_, length) = stored_vectors(shape, rule, order)?;
        Some(narrow(array_stride(vector_extent(bytes_of(scalar, rule), length, rule), rule)))
    }

    pub fn of_struct(&mut self, checker: &mut Checker<'a>, ty: Ty<'a>, rule: LayoutRule) -> Rc<StructLayout<'a>> {
        if let Some(known) = self.structs.get(&(ty, rule)) {
            return known.clone();
        }
        let fields = checker.fields(ty);
        let layout = Rc::new(self.place(checker, fields, rule));
        self.structs.insert((ty, rule), layout.clone());
        layout
    }

    /// Places fields one after the other, but for those that ask for an offset.
    pub fn place(&mut self, checker: &mut Checker<'a>, fields: &[Field<'a>], rule: LayoutRule) -> StructLayout<'a> {
        let mut members = Vec::with_capacity(fields.len());
        let mut wishes = Vec::with_capacity(fields.len());
        for field in fields {
            if !holds_resource(checker, field.ty) || holds_data(checker, field.ty) {
                let order = field.matrix_order.unwrap_or(self.default_order);
                let extent = self.extent(checker, field.ty, rule, order);
                let (name, ty, decl) = (field.name.as_str(), field.ty, field.decl);
                members.push(BlockMember { name, ty, decl, order, offset: 0, size: narrow(extent.size) });
                wishes.push((extent, wished_offset(checker, field)));
            }
        }
        // Variables with no `register(c…)` follow all that have one.
        let after_register = |(extent, wish): &(Extent, Wish)| match *wish {
            Wish::Register(offset) => offset + extent.size,
            _ => 0,
        };
        let mut next = wishes.iter().map(after_register).max().unwrap_or(0);
        let mut whole = Extent { size: next, alignment: 1 };
        for (member, &(extent, wish)) in members.iter_mut().zip(&wishes) {
            let offset = match wish {
                Wish::None => first_offset(next, member.ty, extent, rule, member.order),
                Wish::Offset(offset) | Wish::Register(offset) => offset,
            };
            let end = offset.saturating_add(extent.size);
            if !matches!(wish, Wish::Register(_)) {
                next = end;
            }
            if end > u32::MAX.into() {
                checker.diagnostics.push(Diagnostic::new(LIMIT, span_of(member), "a buffer cannot exceed 4 GiB"));
                break;
            }
            member.offset = narrow(offset);
            whole = Extent { size: whole.size.max(end), alignment: whole.alignment.max(extent.alignment) };
        }
        if let Some(open) = members.iter().rev().skip(1).find(|member| has_open_end(checker, member.ty)) {
            let message = format!("`{}` has no fixed size, so no member can follow it in a buffer", open.name);
            checker.diagnostics.push(Diagnostic::new(codes::LAYOUT, span_of(open), message));
        }
        if wishes.iter().any(|(_, wish)| !matches!(wish, Wish::None)) {
            report_overlaps(checker, &members);
        }
        StructLayout { extent: struct_extent(whole, rule, members.is_empty()), members }
    }
}

/// Whether a value of this type holds anything that takes a descriptor.
pub(crate) fn holds_resource<'a>(checker: &mut Checker<'a>, ty: Ty<'a>) -> bool {
    let ty = ty.without_arrays();
    match (ty.builtin(), ty.kind()) {
        (Some((builtin, _)), _) => builtin.is_resource(),
        (_, TyKind::Struct(_) | TyKind::Tuple(_) | TyKind::Pack(_)) => {
            checker.fields(ty).iter().any(|field| holds_resource(checker, field.ty))
        }
        _ => false,
    }
}

/// Whether a value of this type takes any bytes.
pub(crate) fn holds_data<'a>(checker: &mut Checker<'a>, ty: Ty<'a>) -> bool {
    match (ty.builtin(), ty.kind()) {
        (Some((builtin, _)), _) => !builtin.is_resource(),
        (_, TyKind::String) => false,
        (_, TyKind::Array(element, length)) => length.and_then(Ty::as_int) != Some(0) && holds_data(checker, element),
        (_, TyKind::Struct(_) | TyKind::Tuple(_) | TyKind::Pack(_)) => {
            checker.fields(ty).iter().any(|field| holds_data(checker, field.ty))
        }
        _ => true,
    }
}

/// Whether a value of this type ends in an array whose length is not known when compiling.
pub(super) fn has_open_end<'a>(checker: &mut Checker<'a>, ty: Ty<'a>) -> bool {
    match ty.kind() {
        TyKind::Array(element, length) => length.and_then(Ty::as_int).is_none() && holds_data(checker, element),
        TyKind::Struct(_) if ty.builtin().is_none() => {
            checker.fields(ty).last().is_some_and(|field| has_open_end(checker, field.ty))
        }
        _ => false,
    }
}

/// The rule that a buffer's second generic argument names, if any.
pub(crate) fn named_layout(arguments: &[Ty<'_>]) -> Option<LayoutRule> {
    match arguments.get(1)?.declaration()?.decl.name.as_str() {
        "Std140DataLayout" => Some(LayoutRule::Std140),
        "Std430DataLayout" => Some(LayoutRule::Std430),
        "ScalarDataLayout" => Some(LayoutRule::Scalar),
        "CDataLayout" => Some(LayoutRule::C),
        _ => None,
    }
}

#[derive(Clone, Copy)]
enum Wish {
    None,
    Offset(u64),
    Register(u64),
}

fn wished_offset<'a>(checker: &mut Checker<'a>, field: &Field<'a>) -> Wish {
    let Some(decl) = field.decl else { return Wish::None };
    let explicit = ["vk_offset", "layout_offset"].iter().find_map(|name| integer_attribute(checker, decl, name));
    if let Some(offset) = explicit.or_else(|| packed_offset(decl.syntax)) {
        return Wish::Offset(offset.into());
    }
    match registers(decl.syntax).find_map(|register| register.place.filter(|&(class, _)| class == 'c')) {
        Some((_, number)) => Wish::Register(u64::from(number) * REGISTER_BYTES),
        None => Wish::None,
    }
}

fn report_overlaps(checker: &mut Checker<'_>, members: &[BlockMember<'_>]) {
    let mut by_offset: Vec<_> = members.iter().filter(|member| member.size > 0).collect();
    by_offset.sort_by_key(|member| member.offset);
    for pair in by_offset.windows(2).filter(|pair| pair[1].offset - pair[0].offset < pair[0].size) {
        let message = format!("`{}`, at byte {}, overlaps `{}`", pair[1].name, pair[1].offset, pair[0].name);
        let taken = format!("takes {} bytes from byte {}", pair[0].size, pair[0].offset);
        checker
            .diagnostics
            .push(Diagnostic::new(codes::LAYOUT, span_of(pair[1]), message).label(span_of(pair[0]), taken));
    }
}

fn span_of(member: &BlockMember<'_>) -> Span {
    member.decl.map_or(Span::NONE, |decl| decl.span())
}

/// The first offset from `next` on at which a member may stand.
fn first_offset(next: u64, ty: Ty<'_>, extent: Extent, rule: LayoutRule, order: MatrixOrder) -> u64 {
    use LayoutRule::{DirectX, RelaxedStd140, RelaxedStd430};
    let vector = ty.as_numeric().filter(|&(_, shape)| stored_vectors(shape, rule, order).is_none());
    let Some((scalar, _)) = vector.filter(|_| matches!(rule, RelaxedStd140 | RelaxedStd430 | DirectX)) else {
        return next.next_multiple_of(extent.alignment);
    };
    let offset = next.next_multiple_of(if scalar.bits() <= 32 { (scalar.bits() / 8).into() } else { extent.alignment });
    let straddles = offset % REGISTER_BYTES + extent.size > REGISTER_BYTES;
    if straddles { offset.next_multiple_of(REGISTER_BYTES) } else { offset }
}

/// How many vectors of what length hold a matrix; `None` for what is stored as one vector.
fn stored_vectors(shape: Shape, rule: LayoutRule, order: MatrixOrder) -> Option<(u32, u32)> {
    match (shape, order) {
        (Shape::Matrix(1, columns @ 2..), MatrixOrder::Column) if rule == LayoutRule::DirectX => Some((columns, 1)),
        (Shape::Matrix(rows @ 2.., 1), MatrixOrder::Row) if rule == LayoutRule::DirectX => Some((rows, 1)),
        (Shape::Matrix(rows @ 2.., columns @ 2..), MatrixOrder::Row) => Some((rows, columns)),
        (Shape::Matrix(rows @ 2.., columns @ 2..), MatrixOrder::Column) => Some((columns, rows)),
        _ => None,
    }
}

/// The scalar that stands in memory for this one. A `bool` has no size in SPIR-V.
pub(crate) fn stored_scalar(scalar: Scalar, rule: LayoutRule) -> Scalar {
    if scalar == Scalar::Bool { Scalar::of(ScalarClass::Unsigned, rule.bool_bits()) } else { scalar }
}

fn bytes_of(scalar: Scalar, rule: LayoutRule) -> u64 {
    (stored_scalar(scalar, rule).bits() / 8).into()
}

fn numeric_extent(scalar_size: u64, shape: Shape, rule: LayoutRule, order: MatrixOrder) -> Extent {
    match stored_vectors(shape, rule, order) {
        Some((count, length)) => array_extent(vector_extent(scalar_size, length, rule), count.into(), rule),
        None => vector_extent(scalar_size, shape.count(), rule),
    }
}

fn vector_extent(scalar_size: u64, length: u32, rule: LayoutRule) -> Extent {
    let is_packed = matches!(rule, LayoutRule::DirectX | LayoutRule::Scalar | LayoutRule::PaddedScalar | LayoutRule::C);
    let aligned_length = if is_packed { 1 } else { length.next_power_of_two() };
    Extent { size: scalar_size * u64::from(length), alignment: scalar_size * u64::from(aligned_length) }
}

fn aggregate_alignment(of_parts: u64, rule: LayoutRule) -> u64 {
    let is_in_registers = matches!(rule, LayoutRule::Std140 | LayoutRule::RelaxedStd140 | LayoutRule::DirectX);
    if is_in_registers { of_parts.max(REGISTER_BYTES) } else { of_parts }
}

fn array_stride(element: Extent, rule: LayoutRule) -> u64 {
    element.size.min(u32::MAX.into()).next_multiple_of(aggregate_alignment(element.alignment, rule))
}

fn array_extent(element: Extent, count: u64, rule: LayoutRule) -> Extent {
    let stride = array_stride(element, rule);
    let pads_last = !matches!(rule, LayoutRule::DirectX | LayoutRule::Scalar);
    let last = if pads_last { stride } else { element.size };
    let size = count.checked_sub(1).map_or(0, |others| stride.saturating_mul(others).saturating_add(last));
    Extent { size, alignment: aggregate_alignment(element.alignment, rule) }
}

fn struct_extent(members: Extent, rule: LayoutRule, is_empty: bool) -> Extent {
    let alignment = if is_empty { 1 } else { aggregate_alignment(members.alignment, rule) };
    let is_padded = !matches!(rule, LayoutRule::DirectX | LayoutRule::Scalar);
    Extent { size: if is_padded { members.size.next_multiple_of(alignment) } else { members.size }, alignment }
}

/// Sizes beyond 32 bits are reported where a member is placed.
fn narrow(bytes: u64) -> u32 {
    bytes.try_into().unwrap_or(u32::MAX)
}

//! Structs, interfaces, extensions and aliases: their types, bases and fields.

use super::{Query, RareMemo};
use crate::check::tree::Field;
use crate::check::{Checker, codes};
use crate::diagnostics::Diagnostic;
use crate::syntax::ast;
use crate::types::{Decl, DeclKind, DeclRef, Scalar, Ty, TyKind};

/// Where a declared field is stored.
#[derive(Clone, Copy, Default)]
pub(in crate::check) struct FieldPlace {
    pub position: u32,
    /// The offset and width of a bit-field.
    pub bits: Option<(u8, u8)>,
}

impl<'a> Checker<'a> {
    /// The type that a declaration names, given all its arguments.
    pub(in crate::check) fn named_type(&mut self, reference: DeclRef<'a>) -> Ty<'a> {
        let decl = reference.decl;
        match decl.kind {
            DeclKind::Struct => match self.linked_type(decl) {
                Some(target) => self.substitute(target, reference.arguments),
                None => self.types.intern(TyKind::Struct(reference)),
            },
            DeclKind::Interface => self.types.intern(TyKind::Interface(reference)),
            DeclKind::Enum => self.enum_type(reference),
            DeclKind::AssociatedType => self.associated_type(reference),
            _ => {
                let target = self.target_type(decl);
                self.substitute(target, reference.arguments)
            }
        }
    }

    /// What an alias stands for, or an extension extends.
    pub(in crate::check) fn target_type(&mut self, decl: &'a Decl<'a>) -> Ty<'a> {
        self.type_query(decl, |checker| match decl.syntax.kind {
            ast::DeclKind::Alias(target) | ast::DeclKind::Record(&ast::Record { target: Some(target), .. }) => {
                checker.context.is_quiet = decl.kind == DeclKind::Alias && checker.memo(decl).instantiation.is_some();
                checker.modified_type(target, decl.modifiers().words)
            }
            _ => checker.bad_type(codes::WRONG_KIND, decl.span(), format!("`{}` is not a type", decl.name)),
        })
    }

    /// The type of `this` in the members of `owner`.
    pub(in crate::check) fn self_type(&mut self, owner: &'a Decl<'a>) -> Option<Ty<'a>> {
        match owner.kind {
            DeclKind::Interface => self.memo(owner).inner_identity.last().copied(),
            DeclKind::Struct => Some(self.types.intern(TyKind::Struct(self.identity(owner)))),
            DeclKind::Enum | DeclKind::Extension => Some(self.named_type(self.identity(owner))),
            _ => None,
        }
    }

    /// The types after the colon of a struct, interface, enum, extension or associated type.
    pub(in crate::check) fn bases(&mut self, decl: &'a Decl<'a>) -> &'a [Ty<'a>] {
        let written = match decl.syntax.kind {
            _ if matches!(self.rare_memo(decl), Some(RareMemo { bases: Query::Done(_), .. })) => &[],
            ast::DeclKind::Record(record) => record.bases,
            ast::DeclKind::Enum(enumeration) => enumeration.bases,
            ast::DeclKind::AssociatedType(bounds) => bounds,
            _ => &[],
        };
        let compute = |checker: &mut Self| {
            let mut bases = Vec::new();
            for base in written {
                checker.add_bounds(base, &mut bases);
            }
            bases.retain(|&base| !checker.is_cyclic_base(decl, base));
            checker.slice(&bases)
        };
        self.query(decl, |it| &mut it.rare_memo_mut(decl).bases, compute).unwrap_or_default()
    }

    fn is_cyclic_base(&mut self, decl: &'a Decl<'a>, base: Ty<'a>) -> bool {
        let Some(base) = base.declaration().filter(|_| matches!(decl.kind, DeclKind::Struct | DeclKind::Interface))
        else {
            return false;
        };
        let is_cyclic =
            base.decl == decl || self.bases(base.decl).iter().any(|&further| self.is_cyclic_base(decl, further));
        if base.decl == decl {
            self.error(codes::CYCLE, decl.span(), format!("`{}` inherits from itself", decl.name));
        }
        is_cyclic
    }

    /// How a value of this type is stored. Empty for a type that is no aggregate of fields.
    pub fn fields(&mut self, ty: Ty<'a>) -> &'a [Field<'a>] {
        if let TyKind::Struct(DeclRef { decl, arguments: [] }) = ty.kind() {
            return self.declared_fields(decl);
        }
        if let Some(&known) = self.relations.fields.get(&ty) {
            return known;
        }
        let fields: Vec<Field<'a>> = match ty.kind() {
            TyKind::Struct(DeclRef { decl, arguments }) => self
                .declared_fields(decl)
                .iter()
                .map(|&field| Field { ty: self.substitute(field.ty, arguments), ..field })
                .collect(),
            TyKind::Tuple(parts) | TyKind::Pack(parts) => parts
                .iter()
                .enumerate()
                .map(|(position, &part)| self.plain_field(&format!("_{position}"), part))
                .collect(),
            TyKind::Interface(_) | TyKind::Conjunction(_) => self.dynamic_fields(ty),
            _ => return &[],
        };
        let fields = self.slice(&fields);
        if !ty.is_generic() {
            self.relations.fields.insert(ty, fields);
        }
        fields
    }

    pub(in crate::check) fn plain_field(&self, name: &str, ty: Ty<'a>) -> Field<'a> {
        Field { name: self.names.intern(name), ty, decl: None, is_base: false, matrix_order: None }
    }

    pub(in crate::check) fn declared_fields(&mut self, decl: &'a Decl<'a>) -> &'a [Field<'a>] {
        let compute = |checker: &mut Self| {
            let structs = checker.bases(decl).iter().filter(|base| matches!(base.kind(), TyKind::Struct(_)));
            let mut fields: Vec<_> =
                structs.map(|&base| Field { is_base: true, ..checker.plain_field("base", base) }).collect();
            let mut used_bits = None;
            for member in checker.member_variables(decl) {
                if !member.modifiers().has("static") {
                    checker.add_field(member, &mut fields, &mut used_bits);
                }
            }
            for field in &mut fields {
                if checker.contains_by_value(field.ty, decl, 0) {
                    let span = field.decl.unwrap_or(decl).span();
                    let message = format!("`{}` contains itself, so it would have no finite size", decl.name);
                    checker
                        .report(Diagnostic::new(codes::CYCLE, decl.span(), message).label(span, "through this field"));
                    field.ty = checker.types.error();
                    // Initialisers go by the members' own types, and would never end.
                    if let Some(member) = field.decl {
                        checker.memo_mut(member).ty = Query::Done(field.ty);
                    }
                }
            }
            checker.slice(&fields)
        };
        self.query(decl, |it| &mut it.rare_memo_mut(decl).fields, compute).unwrap_or_default()
    }

    /// Whether `ty` holds the struct whose fields are being worked out.
    fn contains_by_value(&mut self, ty: Ty<'a>, outer: &'a Decl<'a>, depth: u32) -> bool {
        let ty = ty.without_arrays();
        match ty.kind() {
            TyKind::Struct(inner)
                if inner.decl == outer
                    || matches!(self.rare_memo(inner.decl), Some(RareMemo { fields: Query::Running, .. })) =>
            {
                true
            }
            // Another struct reports a cycle through its own fields, so only arguments can still hide one.
            TyKind::Struct(inner) if inner.arguments.is_empty() => {
                self.declared_fields(inner.decl);
                false
            }
            TyKind::Struct(_) | TyKind::Tuple(_) => {
                depth < 64 && self.fields(ty).iter().any(|field| self.contains_by_value(field.ty, outer, depth + 1))
            }
            _ => false,
        }
    }

    /// `used_bits` says how much of the last field is taken, if bit-fields share it.
    fn add_field(&mut self, member: &'a Decl<'a>, fields: &mut Vec<Field<'a>>, used_bits: &mut Option<u32>) {
        let ty = self.declared_type(member);
        let field = Field {
            name: member.name,
            ty,
            decl: Some(member),
            is_base: false,
            matrix_order: self.matrix_order(member),
        };
        let Some((scalar, width)) = self.bit_width(member, ty) else {
            *used_bits = None;
            self.memo_mut(member).place = FieldPlace { position: fields.len() as u32, bits: None };
            return fields.push(field);
        };
        let (by_width, by_type) = (self.rules().bit_fields_split_by_width, self.rules().bit_fields_split_by_type);
        let splits = |word: Scalar| by_width && word.bits() != scalar.bits() || by_type && word != scalar;
        let shared = fields.last_mut().zip(*used_bits).and_then(|(last, used)| {
            let word = last.ty.as_scalar()?;
            let capacity = word.bits().max(scalar.bits());
            let fits = width > 0 && used + width <= capacity && !splits(word);
            fits.then(|| {
                last.ty = self.types.scalar(Scalar::of(word.class(), capacity));
                used
            })
        });
        if shared.is_none() && width > 0 {
            fields.push(Field { ty: self.types.scalar(scalar), ..field });
        }
        let offset = shared.unwrap_or(0);
        *used_bits = (width > 0).then_some(offset + width);
        let position = fields.len().saturating_sub(1) as u32;
        self.memo_mut(member).place = FieldPlace { position, bits: Some((offset as u8, width as u8)) };
    }

    /// The integer that holds a bit-field, and its width.
    fn bit_width(&mut self, member: &'a Decl<'a>, ty: Ty<'a>) -> Option<(Scalar, u32)> {
        let ast::DeclKind::Variable(variable) = member.syntax.kind else { return None };
        let written = variable.annotations.iter().find(|annotation| self.is_bit_width(annotation, ty))?;
        let width = self.constant_integer(written)?;
        let scalar = match ty.kind() {
            TyKind::Scalar(Scalar::Bool) => Scalar::U32,
            TyKind::Scalar(scalar) | TyKind::Enum(_, scalar) if scalar.is_integer() => scalar,
            _ => {
                self.error(codes::INVALID_TYPE, member.span(), format!("a bit-field must be an integer, not `{ty}`"));
                return None;
            }
        };
        if !(0..=scalar.bits().into()).contains(&width) {
            self.error(
                codes::OUT_OF_RANGE,
                written.span,
                format!("a bit-field of type `{ty}` cannot have {width} bits"),
            );
            return None;
        }
        Some((scalar, width as u32))
    }

    /// Tells a width from a semantic, a register and an access qualifier.
    fn is_bit_width(&mut self, annotation: &'a ast::Expr<'a>, ty: Ty<'a>) -> bool {
        match annotation.kind {
            ast::ExprKind::Call(..) => false,
            ast::ExprKind::Name(name) => {
                let could_be = self.stored_as(ty).as_scalar().is_some_and(|scalar| !scalar.is_float())
                    && self.declarations.by_name.is_declared(name);
                let value = could_be.then(|| self.quietly(|checker| checker.value_of(annotation))).flatten();
                value.is_some_and(|value| value.as_constant().is_some())
            }
            _ => true,
        }
    }

    /// The size and alignment that `sizeof` and `alignof` give: every scalar at a multiple of its own size.
    pub fn natural_layout(&mut self, ty: Ty<'a>) -> Option<(u64, u64)> {
        match ty.kind() {
            TyKind::Void => Some((0, 1)),
            TyKind::Scalar(scalar) | TyKind::Enum(_, scalar) => {
                Some((u64::from(scalar.bits() / 8), u64::from(scalar.bits() / 8)))
            }
            TyKind::Vector(..) | TyKind::Matrix(..) => {
                let (scalar, shape) = ty.as_numeric()?;
                Some((u64::from(scalar.bits() / 8 * shape.count()), u64::from(scalar.bits() / 8)))
            }
            TyKind::Pointer(..) | TyKind::Null => Some((8, 8)),
            TyKind::Array(element, length) => {
                let (size, alignment) = self.natural_layout(element)?;
                let stride = size.next_multiple_of(alignment);
                Some((stride.checked_mul(length?.as_int()? as u64)?.saturating_sub(stride - size), alignment))
            }
            _ if ty.builtin().is_some_and(|(builtin, _)| builtin.is_opaque()) || ty.is_generic() => None,
            TyKind::Interface(_) | TyKind::Conjunction(_) if !self.instances.dynamic.is_sealed => None,
            TyKind::Struct(_) | TyKind::Tuple(_) | TyKind::Pack(_) | TyKind::Interface(_) | TyKind::Conjunction(_) => {
                let (mut size, mut alignment) = (0u64, 1);
                for field in self.fields(ty) {
                    let (field_size, field_alignment) = self.natural_layout(field.ty)?;
                    size = size.next_multiple_of(field_alignment).checked_add(field_size)?;
                    alignment = alignment.max(field_alignment);
                }
                let is_padded = self.declarations.rules(self.declarations.root.module).pads_struct_sizes;
                Some((if is_padded { size.next_multiple_of(alignment) } else { size }, alignment))
            }
            _ => None,
        }
    }
}

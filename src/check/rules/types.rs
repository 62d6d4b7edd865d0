//! Rules for the types of declarations: what buffers may hold, and what may lack a size.

use crate::check::tree::Storage;
use crate::check::{Checker, codes};
use crate::library::BuiltinType;
use crate::source::Span;
use crate::types::{Decl, DeclKind, Ty, TyKind};
use rustc_hash::FxHashSet;

impl<'a> Checker<'a> {
    pub(super) fn check_variable_type(&mut self, decl: &'a Decl<'a>) {
        let ty = self.declared_type(decl);
        self.check_unsized_parts(decl, ty);
        if !matches!(ty.without_arrays().kind(), TyKind::Struct(_)) {
            return;
        }
        let has_blocks = self.declarations.rules(decl.module).parameter_blocks;
        let is = |wanted: BuiltinType| move |ty: Ty<'a>| ty.builtin().is_some_and(|(builtin, _)| builtin == wanted);

        let fault = match ty.without_arrays().builtin() {
            Some((builtin, &[element, ..])) if builtin.is_structured_buffer() && self.holds(element, &is_resource) => {
                format!("`{element}` holds a resource, so it cannot be a buffer's element")
            }
            Some((BuiltinType::ConstantBuffer | BuiltinType::TextureBuffer, &[contents, ..]))
                if !has_blocks && !matches!(contents.kind(), TyKind::Struct(_) | TyKind::Error) =>
            {
                format!("a constant buffer holds a struct, not `{contents}`")
            }
            Some((BuiltinType::ConstantBuffer | BuiltinType::ParameterBlock, &[contents, ..]))
                if self.is_unsized(contents) && !self.holds(contents, &is_resource) =>
            {
                let last = self.fields(contents).last().and_then(|last| last.decl).unwrap_or(decl);
                return self.error(
                    codes::INVALID_TYPE,
                    last.span(),
                    "a constant buffer cannot hold an unbounded array",
                );
            }
            Some((BuiltinType::Texture, &[texel, ..]))
                if matches!(texel.kind(), TyKind::Matrix(..) | TyKind::Array(..)) =>
            {
                format!("a texel is a scalar or a vector, not `{texel}`")
            }
            _ if has_blocks
                && ty != ty.without_arrays()
                && self.storage(decl) == Storage::Uniform
                && self.holds(ty, &is(BuiltinType::ParameterBlock)) =>
            {
                "each parameter block takes a descriptor set, so there can be no array of them".to_owned()
            }
            _ => return,
        };
        self.error(codes::INVALID_TYPE, decl.span(), fault);
    }

    /// Whether a type, or anything stored inside it, is `wanted`.
    pub fn holds(&mut self, ty: Ty<'a>, wanted: &dyn Fn(Ty<'a>) -> bool) -> bool {
        let (mut waiting, mut seen) = (vec![ty], FxHashSet::default());
        while let Some(next) = waiting.pop() {
            if wanted(next) {
                return true;
            }
            if let TyKind::Array(element, _) = next.kind() {
                waiting.push(element);
            }
            if matches!(next.kind(), TyKind::Struct(_) | TyKind::Tuple(_)) && seen.insert(next) && seen.len() < 10_000 {
                waiting.extend(self.fields(next).iter().map(|field| field.ty));
            }
        }
        false
    }

    /// An unbounded array, or a struct that ends in one.
    pub(super) fn is_unsized(&mut self, ty: Ty<'a>) -> bool {
        match ty.kind() {
            TyKind::Array(_, length) => length.is_none(),
            TyKind::Struct(named) if !named.decl.is_library() => {
                self.fields(ty).last().is_some_and(|last| self.is_unsized(last.ty))
            }
            _ => false,
        }
    }

    pub(in crate::check) fn check_sized(&mut self, ty: Ty<'a>, span: Span) {
        if self.is_unsized(ty) {
            self.error(codes::INVALID_TYPE, span, format!("`{ty}` has no fixed size, so it cannot stand here"));
        }
    }

    fn check_unsized_parts(&mut self, decl: &'a Decl<'a>, ty: Ty<'a>) {
        if let TyKind::Array(element, _) = ty.kind() {
            self.check_sized(element, decl.span());
        }
        if !self.is_unsized(ty) {
            return;
        }
        let is_allowed = match (self.storage(decl), decl.parent) {
            (Storage::Field, Some(owner)) if owner.parent.is_some_and(|outer| outer.kind == DeclKind::Buffer) => {
                self.holds(ty, &is_resource)
            }
            (Storage::Field, Some(owner)) => {
                !self.declarations.rules(decl.module).strict_declarations
                    || self.declared_fields(owner).last().is_none_or(|last| last.decl == Some(decl))
            }
            (Storage::Static | Storage::GroupShared, _) => self.variable_definition(decl) != decl,
            _ => true,
        };
        if !is_allowed {
            self.check_sized(ty, decl.span());
        }
    }

    /// A stage's variables cannot say which type a value of an interface has.
    pub(in crate::check) fn check_varying(&mut self, ty: Ty<'a>, span: Span) {
        if ty.is_dynamic() {
            self.error(codes::DYNAMIC, span, format!("a value of the interface `{ty}` cannot pass between stages"));
        } else if let TyKind::Array(element, _) = ty.kind() {
            self.check_varying(element, span);
        } else {
            for field in self.fields(ty) {
                self.check_varying(field.ty, field.decl.filter(|decl| !decl.is_library()).map_or(span, Decl::span));
            }
        }
    }
}

fn is_resource(ty: Ty<'_>) -> bool {
    ty.builtin().is_some_and(|(builtin, _)| builtin.is_resource())
}

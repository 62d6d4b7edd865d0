//! Rules for the types of declarations: what buffers may hold, and what a public declaration may mention.

use crate::check::name::Visibility;
use crate::check::tree::Storage;
use crate::check::{Checker, codes};
use crate::library::BuiltinType;
use crate::syntax::ast;
use crate::types::{Decl, DeclKind, Ty, TyKind};
use rustc_hash::FxHashSet;

impl<'a> Checker<'a> {
    pub(super) fn check_variable_type(&mut self, decl: &'a Decl<'a>) {
        let ty = self.declared_type(decl);
        if !matches!(ty.without_arrays().kind(), TyKind::Struct(_)) {
            return;
        }
        let has_blocks = self.declarations.rules(decl.module).parameter_blocks;
        let is = |wanted: BuiltinType| move |ty: Ty<'a>| ty.builtin().is_some_and(|(builtin, _)| builtin == wanted);
        let is_resource = |ty: Ty<'a>| ty.builtin().is_some_and(|(builtin, _)| builtin.is_resource());
        let fault = match ty.without_arrays().builtin() {
            Some((builtin, &[element, ..])) if builtin.is_structured_buffer() && self.holds(element, &is_resource) => {
                format!("`{element}` holds a resource, so it cannot be a buffer's element")
            }
            Some((BuiltinType::ConstantBuffer | BuiltinType::TextureBuffer, &[contents, ..]))
                if !has_blocks && !matches!(contents.kind(), TyKind::Struct(_) | TyKind::Error) =>
            {
                format!("a constant buffer holds a struct, not `{contents}`")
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
        while let Some(next) = waiting.pop().map(Ty::without_arrays) {
            if wanted(next) {
                return true;
            }
            if matches!(next.kind(), TyKind::Struct(_) | TyKind::Tuple(_)) && seen.insert(next) && seen.len() < 10_000 {
                waiting.extend(self.fields(next).iter().map(|field| field.ty));
            }
        }
        false
    }

    /// Nobody may see a declaration who cannot see the types in it.
    pub(super) fn check_exposure(&mut self, decl: &'a Decl<'a>) {
        if !self.program.modules.get(decl.module.0 as usize).is_some_and(|module| module.is_explicit) {
            return;
        }
        let visibility = decl.ancestors().map(|scope| self.visibility(scope)).min().unwrap_or(Visibility::Public);
        let mut waiting = match decl.kind {
            DeclKind::Variable => vec![self.declared_type(decl)],
            DeclKind::Alias => vec![self.target_type(decl)],
            DeclKind::Function
                if decl
                    .parent
                    .is_some_and(|owner| owner.kind != DeclKind::Extension && owner.kind != DeclKind::Property) =>
            {
                let signature = self.declared_signature(decl);
                signature.written_parameters().iter().map(|parameter| parameter.ty).chain([signature.result]).collect()
            }
            _ => return,
        };
        let mut seen = FxHashSet::default();
        while let Some(ty) = waiting.pop() {
            if ty.declaration().is_some_and(|named| self.visibility(named.decl) < visibility) {
                return self.error(
                    codes::INACCESSIBLE,
                    decl.span(),
                    format!("`{}` is {}, but `{ty}` is less visible", decl.name, visibility.name()),
                );
            }
            ty.kind().for_each_part(|part| waiting.extend(seen.insert(part).then_some(part)));
        }
    }

    pub(super) fn check_attributes(&mut self, decl: &'a Decl<'a>) {
        let attributes = decl.modifiers().attributes;
        for (position, attribute) in attributes.iter().enumerate() {
            let name = attribute.name.name.as_str();
            if name.eq_ignore_ascii_case("numthreads")
                && attributes[..position].iter().any(|earlier| earlier.name.name == attribute.name.name)
                && self.declarations.rules(decl.module).strict_declarations
            {
                self.error(codes::ATTRIBUTE, attribute.name.span, "`numthreads` is given twice");
            } else if name == "anyValueSize" {
                let size = attribute
                    .arguments
                    .first()
                    .and_then(|size| self.within(decl, |checker| checker.constant_integer(size)));
                if !size.is_some_and(|size| (0..=i16::MAX.into()).contains(&size)) {
                    self.error(
                        codes::ATTRIBUTE,
                        attribute.name.span,
                        format!("`anyValueSize` takes a number of bytes up to {}", i16::MAX),
                    );
                }
            } else if self.declarations.has_attribute_types {
                self.check_user_attribute(decl, attribute);
            }
        }
    }

    /// `[Foo(a, b)]` gives the fields of a struct `FooAttribute`.
    fn check_user_attribute(&mut self, decl: &'a Decl<'a>, attribute: &'a ast::Attribute<'a>) {
        let name = self.names.intern(&format!("{}Attribute", attribute.name.name));
        let is_definition = |candidate: &&&Decl<'a>| {
            candidate.kind == DeclKind::Struct && candidate.attribute("__AttributeUsage").is_some()
        };
        let Some(&definition) = self.declarations.named(self.declarations.root, name).iter().find(is_definition) else {
            return;
        };
        let fields = self.declared_fields(definition);
        if attribute.arguments.len() > fields.len() {
            return self.error(
                codes::ATTRIBUTE,
                attribute.name.span,
                format!("`{}` takes {} arguments", attribute.name.name, fields.len()),
            );
        }
        for (argument, field) in attribute.arguments.iter().zip(fields) {
            self.within(decl, |checker| {
                let value = checker.value_of(argument);
                checker.coerce(value, field.ty)
            });
        }
    }
}

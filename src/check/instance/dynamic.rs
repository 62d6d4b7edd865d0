//! Values of interface type: tagged unions over the types that the program ever puts in them.
//!
//! The set of those types grows while functions are reached, and is then sealed. Only after that is the layout
//! known: a tag, words that plain data shares, and a field for each type that is not plain data.

use crate::check::node::Prelude;
use crate::check::tree::{Direction, Expr, ExprKind, Field, Parameter, Pending, Signature, Stmt};
use crate::check::{Checker, codes};
use crate::diagnostics::Diagnostic;
use crate::library::BuiltinType;
use crate::source::Span;
use crate::syntax::ast;
use crate::types::{AddressSpace, BinaryOp, Decl, DeclKind, DeclRef, Scalar, Shape, Synthetic, Ty, TyKind};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub(in crate::check) struct DynamicTypes<'a> {
    pub is_sealed: bool,
    /// A conformer was added since this was last cleared.
    pub(super) has_grown: bool,
    conformers: FxHashMap<Ty<'a>, Vec<Conformer<'a>>>,
    /// Interfaces whose values can be made from bytes.
    listed: FxHashSet<Ty<'a>>,
    /// Interfaces whose values a host can write, so that their layout is slangc's.
    stored: FxHashSet<Ty<'a>>,
    /// Those of them that stand only in structs' fields, and interfaces whose values the shader makes. As in slangc,
    /// one that is both is the shader's own business, and has the short header.
    only_in_fields: FxHashSet<Ty<'a>>,
    filled_here: FxHashSet<Ty<'a>>,
    /// The interfaces that have conformers, in the order in which they got their first.
    interfaces: Vec<Ty<'a>>,
    functions: [Option<&'a Decl<'a>>; 4],
}

#[derive(Clone, Copy)]
pub(super) struct Conformer<'a> {
    pub id: u32,
    pub ty: Ty<'a>,
}

impl<'a> Checker<'a> {
    pub(super) fn conformers(&self, interface: Ty<'a>) -> Vec<Conformer<'a>> {
        self.instances.dynamic.conformers.get(&interface).cloned().unwrap_or_default()
    }

    /// Each interface whose values can be made from bytes, with a type that they may have and its id.
    pub fn numbered_conformances(&self) -> Vec<(Ty<'a>, Ty<'a>, u32)> {
        let DynamicTypes { listed, stored, .. } = &self.instances.dynamic;
        let of = |&interface| self.conformers(interface).into_iter().map(move |found| (interface, found.ty, found.id));
        listed.union(stored).flat_map(of).collect()
    }

    fn add_conformer(&mut self, interface: Ty<'a>, ty: Ty<'a>, id: Option<u32>) {
        let conformers = self.instances.dynamic.conformers.entry(interface).or_default();
        self.instances.dynamic.interfaces.extend(conformers.is_empty().then_some(interface));
        if conformers.iter().all(|known| known.ty != ty) {
            let id = id.unwrap_or_else(|| conformers.iter().map(|known| known.id + 1).max().unwrap_or(0));
            conformers.push(Conformer { id, ty });
            self.instances.dynamic.has_grown = true;
        }
    }

    /// Takes in the `-conformance` options, and the interfaces in shader parameters.
    pub(super) fn begin_dynamic_types(&mut self) {
        let mut requests: Vec<_> = self.options.conformances.iter().collect();
        requests.sort_by_key(|request| request.id.is_none());
        for request in requests {
            let (ty, interface) = (self.argument_from_text(&request.ty), self.argument_from_text(&request.interface));
            if interface.is_dynamic() && self.conforms(ty, interface) {
                self.instances.dynamic.listed.insert(interface);
                self.add_conformer(interface, ty, request.id);
            } else if !interface.has_error() {
                self.error(
                    codes::CONFORMANCE,
                    Span::NONE,
                    format!("a conformance names `{ty}`, which does not conform to `{interface}`"),
                );
            }
        }
        if self.declarations.globals.iter().any(|decl| decl.kind == DeclKind::Interface) {
            let mut seen = FxHashSet::default();
            for parameter in self.shader_parameters() {
                let ty = self.declared_type(parameter);
                self.note_stored(ty, &mut seen);
            }
        }
    }

    /// Marks the interfaces inside a type whose bytes come from outside.
    pub(super) fn note_stored(&mut self, ty: Ty<'a>, seen: &mut FxHashSet<Ty<'a>>) {
        if ty.is_dynamic() {
            self.instances.dynamic.stored.insert(ty);
            self.instances.dynamic.only_in_fields.remove(&ty);
            return self.admit_declared_conformers(ty);
        }
        if seen.insert(ty) {
            for field in self.fields(ty).iter().map(|field| field.ty.without_arrays()) {
                let DynamicTypes { stored, only_in_fields, .. } = &self.instances.dynamic;
                let is_only_here = field.is_dynamic() && (!stored.contains(&field) || only_in_fields.contains(&field));
                self.note_stored(field, seen);
                self.instances.dynamic.only_in_fields.extend(is_only_here.then_some(field));
            }
            let mut parts = Vec::new();
            ty.kind().for_each_part(|part| parts.push(part));
            parts.into_iter().for_each(|part| self.note_stored(part, seen));
        }
    }

    /// A value from outside may be of any conforming type, unless the options list some.
    fn admit_declared_conformers(&mut self, interface: Ty<'a>) {
        if self.instances.dynamic.listed.insert(interface) {
            for decl in self.declarations.globals.clone() {
                let ty = (decl.kind == DeclKind::Struct && self.memo(decl).identity.is_empty())
                    .then(|| self.named_type(DeclRef::plain(decl)));
                // A type that cannot be made from bytes is not meant, unless it is offered for linking.
                if let Some(ty) = ty.filter(|&ty| {
                    self.conforms(ty, interface) && (decl.modifiers().has("export") || !self.holds(ty, &is_unpackable))
                }) {
                    self.add_conformer(interface, ty, None);
                }
            }
        }
    }

    pub(super) fn created(
        &mut self,
        interface: Ty<'a>,
        id: &'a Expr<'a>,
        data: &'a Expr<'a>,
        span: Span,
    ) -> &'a Expr<'a> {
        if !interface.is_dynamic() {
            return self.reinterpreted(data, interface, span);
        }
        self.admit_declared_conformers(interface);
        self.synthetic_call(Synthetic::Create, &[interface, data.ty], &[id, data], span)
    }

    /// Fixes the layouts, and tells whether every interface has one.
    pub(super) fn seal_dynamic_types(&mut self) -> bool {
        let DynamicTypes { stored, only_in_fields, filled_here, .. } = &mut self.instances.dynamic;
        stored.retain(|interface| !only_in_fields.contains(interface) || !filled_here.contains(interface));
        let interfaces = std::mem::take(&mut self.instances.dynamic.interfaces);
        interfaces.iter().for_each(|&interface| self.check_finite(interface));
        if !self.has_errors() {
            self.instances.dynamic.is_sealed = true;
            interfaces.iter().for_each(|&interface| self.check_packable(interface));
        }
        !self.has_errors()
    }

    fn check_finite(&mut self, interface: Ty<'a>) {
        let conformers = self.conformers(interface);
        let circular: Vec<_> = conformers.iter().filter(|conformer| self.may_hold(conformer.ty, interface)).collect();
        if let Some(first) = circular.first() {
            let blamed = if circular.len() == conformers.len() { interface } else { first.ty };
            let message = format!(
                "`{}` conforms to `{interface}` and holds a value of it, so neither has a finite size",
                first.ty
            );
            self.error(codes::DYNAMIC, self.place_of(blamed), message);
        }
    }

    /// Whether a value of `ty` can hold one of `interface`, through other interfaces too.
    fn may_hold(&mut self, ty: Ty<'a>, interface: Ty<'a>) -> bool {
        let (mut waiting, mut seen) = (vec![ty], FxHashSet::default());
        while let Some(next) = waiting.pop().map(Ty::without_arrays) {
            match next.is_dynamic() {
                _ if !seen.insert(next) => {}
                true => waiting.extend(self.conformers(next).iter().map(|conformer| conformer.ty)),
                false => waiting.extend(self.fields(next).iter().map(|field| field.ty)),
            }
        }
        seen.contains(&interface)
    }

    /// A value that is made from bytes must be plain data, within the size that its interface promises.
    fn check_packable(&mut self, interface: Ty<'a>) {
        let limit = self.any_value_size(interface);
        for Conformer { ty, .. } in self.conformers(interface) {
            let fault = match self.natural_layout(ty).zip(limit) {
                Some(((size, _), limit)) if size > limit => {
                    format!("has {size} bytes, but `{interface}` allows {limit}")
                }
                _ if self.instances.dynamic.listed.contains(&interface) && self.holds(ty, &is_unpackable) => {
                    format!("is not plain data, so no `{interface}` can be made of it from bytes")
                }
                _ => continue,
            };
            self.error(codes::DYNAMIC, self.place_of(ty), format!("`{ty}` {fault}"));
        }
    }

    fn place_of(&self, ty: Ty<'a>) -> Span {
        self.blamed(ty.declaration().map_or(Span::NONE, |reference| reference.decl.span()))
    }

    pub(in crate::check) fn dynamic_fields(&mut self, interface: Ty<'a>) -> Vec<Field<'a>> {
        let is_stored = self.instances.dynamic.stored.contains(&interface);
        let mut size = self.any_value_size(interface).filter(|_| is_stored).unwrap_or(0);
        let mut own_fields = Vec::new();
        for Conformer { ty, .. } in self.conformers(interface) {
            match self.packed_size(interface, ty) {
                Some(own) => size = size.max(own),
                None => own_fields.push(self.plain_field(&ty.to_string(), ty)),
            }
        }
        let header =
            if is_stored { self.types.numeric(Scalar::U32, Shape::Vector(2)) } else { self.types.scalar(Scalar::U32) };
        let words = (0..size.div_ceil(4))
            .map(|position| self.plain_field(&format!("word{position}"), self.types.scalar(Scalar::U32)));
        let headers = if is_stored { &["type", "witness"][..] } else { &["witness"] };
        headers.iter().map(|name| self.plain_field(name, header)).chain(words).chain(own_fields).collect()
    }

    pub(in crate::check) fn any_value_size(&mut self, interface: Ty<'a>) -> Option<u64> {
        let decl = interface.declaration()?.decl;
        let size = decl.attribute("anyValueSize")?.arguments.first()?;
        self.within(decl, |checker| checker.constant_integer(size)).map(|size| size as u64)
    }

    /// The size of a conformer that is kept in the shared words. The only one there is needs no sharing.
    fn packed_size(&mut self, interface: Ty<'a>, ty: Ty<'a>) -> Option<u64> {
        let size = self.natural_layout(ty)?.0;
        (self.instances.dynamic.listed.contains(&interface) || self.conformers(interface).len() > 1).then_some(size)
    }

    pub(super) fn tag_of(&mut self, value: &'a Expr<'a>) -> &'a Expr<'a> {
        let uint = self.types.scalar(Scalar::U32);
        match self.instances.dynamic.stored.contains(&value.ty) {
            true => self.component(self.field(value, 1, self.types.numeric(Scalar::U32, Shape::Vector(2))), 0, uint),
            false => self.field(value, 0, uint),
        }
    }

    pub(super) fn synthetic_call(
        &mut self,
        synthetic: Synthetic,
        types: &[Ty<'a>],
        arguments: &[&'a Expr<'a>],
        span: Span,
    ) -> &'a Expr<'a> {
        let decl = self.instances.dynamic.functions[synthetic as usize].unwrap_or_else(|| {
            let name = ["wrap", "unwrap", "holds", "createDynamicObject"][synthetic as usize];
            self.synthetic_decl(DeclKind::Synthetic(synthetic), name, self.declarations.root, Span::NONE)
        });
        self.instances.dynamic.functions[synthetic as usize] = Some(decl);
        let callee = DeclRef { decl, arguments: self.slice(types) };
        let result = self.signature(callee).result;
        self.node(ExprKind::Call(self.alloc(callee), self.slice(arguments)), result, span)
    }

    pub(in crate::check) fn synthetic_signature(
        &mut self,
        synthetic: Synthetic,
        types: &[Ty<'a>],
    ) -> &'a Signature<'a> {
        let (interface, other) = (types[0], types[1]);
        let parameter =
            |name, ty| Parameter { name: self.names.intern(name), ty, direction: Direction::In, syntax: None };
        let (parameters, result) = match synthetic {
            Synthetic::Wrap => (vec![parameter("value", other)], interface),
            Synthetic::Unwrap => (vec![parameter("value", interface)], other),
            Synthetic::Holds => (vec![parameter("value", interface)], self.types.bool()),
            Synthetic::Create => {
                (vec![parameter("id", self.types.scalar(Scalar::U32)), parameter("data", other)], interface)
            }
        };
        self.alloc(Signature { parameters: self.slice(&parameters), ..Signature::returning(result) })
    }

    pub(super) fn synthetic_body(
        &mut self,
        synthetic: Synthetic,
        types: &[Ty<'a>],
        parameters: &[&'a Expr<'a>],
    ) -> Vec<Stmt<'a>> {
        let (interface, other, value) = (types[0], types[1], parameters[0]);
        if synthetic == Synthetic::Wrap && other.is_dynamic() {
            return self.switch_on_type(value, |checker, held| {
                vec![Self::returning(checker.pending(Pending::Cast(held), interface, held.span))]
            });
        }
        if !self.instances.dynamic.is_sealed {
            if synthetic == Synthetic::Wrap {
                self.instances.dynamic.filled_here.insert(interface);
                self.add_conformer(interface, other, None);
            }
            return Vec::new();
        }
        let span = value.span;
        let mut prelude = Prelude::new();
        let id = self
            .conformers(interface)
            .iter()
            .find(|conformer| conformer.ty == other)
            .map(|conformer| self.integer(Scalar::U32, conformer.id.into(), span));
        let result = match (synthetic, id) {
            (Synthetic::Create, _) if self.natural_layout(other).is_none() => {
                self.bad_expr(codes::DYNAMIC, span, format!("`{other}` is not plain data"))
            }
            (Synthetic::Create, _) => self.wrapped(interface, value, parameters[1], &mut prelude),
            (Synthetic::Wrap, Some(id)) => self.wrapped(interface, id, value, &mut prelude),
            (Synthetic::Unwrap, Some(_)) => self.unwrapped(value, other),
            (Synthetic::Holds, Some(id)) => {
                let tag = self.tag_of(value);
                self.binary_node(BinaryOp::Equal, tag, id, self.types.bool(), span)
            }
            (Synthetic::Holds, None) => self.boolean(false, span),
            (Synthetic::Unwrap, None) => self.zero(other, span),
            (Synthetic::Wrap, None) => {
                self.report(Diagnostic::internal(
                    span,
                    format!("`{other}` was not known to be stored in `{interface}`"),
                ));
                self.error_expr(span)
            }
        };
        prelude.into_iter().chain([Self::returning(result)]).collect()
    }

    /// How many fields come before the words, and the position of a conformer's own field if it has one.
    fn positions(&mut self, interface: Ty<'a>, ty: Ty<'a>) -> (usize, Option<usize>) {
        let headers = 1 + usize::from(self.instances.dynamic.stored.contains(&interface));
        let is_own = self.conformers(interface).iter().any(|conformer| conformer.ty == ty)
            && self.packed_size(interface, ty).is_none();
        (headers, is_own.then(|| self.fields(interface).iter().rposition(|field| field.ty == ty)).flatten())
    }

    fn wrapped(
        &mut self,
        interface: Ty<'a>,
        id: &'a Expr<'a>,
        value: &'a Expr<'a>,
        prelude: &mut Prelude<'a>,
    ) -> &'a Expr<'a> {
        let span = value.span;
        let mut parts: Vec<_> = self.fields(interface).iter().map(|field| self.zero(field.ty, span)).collect();
        let (headers, own) = self.positions(interface, value.ty);
        if let Some(tag) = parts.get_mut(headers - 1) {
            *tag = if headers == 1 { id } else { self.construct(tag.ty, &[id, self.zero(id.ty, span)], span) };
        }
        match own {
            Some(position) => parts[position] = value,
            None => {
                let slots = parts.iter_mut().skip(headers).take_while(|part| part.ty == id.ty);
                slots.zip(self.words_of(value, prelude)).for_each(|(slot, word)| *slot = word.unwrap_or(slot));
            }
        }
        self.construct(interface, &parts, span)
    }

    fn unwrapped(&mut self, value: &'a Expr<'a>, ty: Ty<'a>) -> &'a Expr<'a> {
        let (headers, own) = self.positions(value.ty, ty);
        if let Some(position) = own {
            return self.field(value, position, ty);
        }
        let fields = self.fields(value.ty).iter().enumerate().skip(headers);
        let words = fields
            .filter(|(_, field)| field.ty.kind() == TyKind::Scalar(Scalar::U32))
            .map(|(position, field)| Some(self.field(value, position, field.ty)))
            .collect();
        self.read_words(&words, 0, ty, value.span)
    }
}

fn is_unpackable(ty: Ty<'_>) -> bool {
    let is_class = ty.declaration().is_some_and(|named| {
        matches!(named.decl.syntax.kind, ast::DeclKind::Record(ast::Record { kind: ast::RecordKind::Class, .. }))
    });
    let is_special = |(builtin, _): (BuiltinType, _)| builtin != BuiltinType::DescriptorHandle;
    ty.builtin().is_some_and(is_special)
        || matches!(ty.kind(), TyKind::String | TyKind::Array(_, None))
        || is_class
        || ty.as_pointer().is_some_and(|(_, space)| space != AddressSpace::Device)
}

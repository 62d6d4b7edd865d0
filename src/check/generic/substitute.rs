//! Replaces generic parameters by arguments, and works out the type functions that this makes concrete.

use crate::check::Checker;
use crate::source::Span;
use crate::types::{DeclKind, DeclRef, Family, Ty, TyKind};
use smallvec::SmallVec;

type Tys<'a> = SmallVec<[Ty<'a>; 8]>;

impl<'a> Checker<'a> {
    #[inline]
    pub(in crate::check) fn substitute(&mut self, ty: Ty<'a>, arguments: &[Ty<'a>]) -> Ty<'a> {
        if ty.is_generic() { self.substitute_parts(ty, arguments) } else { ty }
    }

    pub(in crate::check) fn substitute_reference(
        &mut self,
        reference: DeclRef<'a>,
        arguments: &[Ty<'a>],
    ) -> DeclRef<'a> {
        if !reference.is_generic() {
            return reference;
        }
        let substituted = self.substitute_all(reference.arguments, arguments);
        DeclRef { decl: reference.decl, arguments: self.slice(&substituted) }
    }

    fn substitute_all(&mut self, types: &[Ty<'a>], arguments: &[Ty<'a>]) -> Tys<'a> {
        types.iter().map(|&ty| self.substitute(ty, arguments)).collect()
    }

    fn substitute_parts(&mut self, ty: Ty<'a>, arguments: &[Ty<'a>]) -> Ty<'a> {
        let mut parts = Tys::new();
        match ty.kind() {
            TyKind::Parameter(_, position) => return arguments.get(position as usize).copied().unwrap_or(ty),
            TyKind::Expand(pattern) => return self.substitute_expansion(pattern, arguments),
            kind => kind.for_each_part(|part| parts.push(self.substitute(part, arguments))),
        }
        let reference = |checker: &Self, old: DeclRef<'a>| DeclRef { decl: old.decl, arguments: checker.slice(&parts) };
        let kind = match ty.kind() {
            TyKind::Vector(..) => TyKind::Vector(parts[0], parts[1]),
            TyKind::Matrix(..) => TyKind::Matrix(parts[0], parts[1], parts[2]),
            TyKind::Array(..) => TyKind::Array(parts[0], parts.get(1).copied()),
            TyKind::Pointer(..) => TyKind::Pointer(parts[0], parts[1], parts[2], Self::special_layout(parts.get(3))),
            TyKind::Struct(old) if self.is_template(old.decl) => {
                return self.apply_type_arguments(DeclRef::plain(old.decl), &parts, Span::NONE);
            }
            TyKind::Struct(old) => TyKind::Struct(reference(self, old)),
            TyKind::Enum(old, scalar) => TyKind::Enum(reference(self, old), scalar),
            TyKind::Interface(old) => TyKind::Interface(reference(self, old)),
            TyKind::Conjunction(_) => TyKind::Conjunction(self.slice(&parts)),
            TyKind::Tuple(_) => return self.tuple_type(&parts),
            TyKind::Pack(_) => return self.pack_type(&parts),
            TyKind::Arithmetic(op, ..) => return self.types.arithmetic(op, parts[0], parts[1]),
            TyKind::Constant(old) => return self.constant_argument(reference(self, old)),
            TyKind::Associated(old) => return self.associated_type(reference(self, old)),
            TyKind::Element(_) => return self.element_type(parts[0]),
            TyKind::Rebind(..) => return self.rebind_type(parts[0], parts[1]),
            TyKind::Count(_) => return self.count_of(parts[0]),
            TyKind::Size(_) => return self.size_of(parts[0]),
            TyKind::Alignment(_) => return self.alignment_of(parts[0]),
            TyKind::Portion(portion, _) => return self.portion_of(portion, parts[0]),
            TyKind::Repeat(..) if parts[1].first_pack().is_none() => return parts[0],
            TyKind::Repeat(..) => TyKind::Repeat(parts[0], parts[1]),
            TyKind::Each(_) => return self.each_type(parts[0]),
            other => other,
        };
        self.types.intern(kind)
    }

    pub(in crate::check) fn each_type(&mut self, pack: Ty<'a>) -> Ty<'a> {
        match (pack.kind(), self.relations.pack_position) {
            (TyKind::Pack(members) | TyKind::Tuple(members), Some(position)) if position < members.len() => {
                if members[position].is_pack() { self.each_type(members[position]) } else { members[position] }
            }
            (TyKind::Expand(pattern), _) => pattern,
            _ => match self.with_equalities(pack) {
                equal if equal.is_pack() && equal != pack => self.each_type(equal),
                equal if equal != pack && self.context.body.result.is_some() => equal,
                _ => self.types.intern(TyKind::Each(pack)),
            },
        }
    }

    fn substitute_expansion(&mut self, pattern: Ty<'a>, arguments: &[Ty<'a>]) -> Ty<'a> {
        let pack = pattern.first_pack().map(|pack| self.substitute(pack, arguments));
        let outer = self.relations.pack_position.take();
        let result = match pack.map(Ty::kind) {
            Some(TyKind::Pack(members) | TyKind::Tuple(members)) => {
                let at = |(position, member): (usize, &Ty<'a>)| {
                    self.relations.pack_position = Some(position);
                    let instance = self.substitute(pattern, arguments);
                    if member.is_pack() { self.expansion(instance) } else { instance }
                };
                let instances: Tys<'a> = members.iter().enumerate().map(at).collect();
                self.pack_type(&instances)
            }
            _ => {
                let pattern = self.substitute(pattern, arguments);
                self.expansion(pattern)
            }
        };
        self.relations.pack_position = outer;
        result
    }

    /// `expand pattern`
    pub(in crate::check) fn expansion(&self, pattern: Ty<'a>) -> Ty<'a> {
        match pattern.kind() {
            TyKind::Each(pack) => pack,
            _ if pattern.is_pack() => pattern,
            _ => self.types.intern(TyKind::Expand(pattern)),
        }
    }

    /// Joins types and packs into one pack.
    pub(in crate::check) fn pack_type(&self, parts: &[Ty<'a>]) -> Ty<'a> {
        match *self.spread(parts) {
            [only] if only.is_pack() => only,
            ref members => self.types.intern(TyKind::Pack(self.slice(members))),
        }
    }

    pub(in crate::check) fn tuple_type(&self, parts: &[Ty<'a>]) -> Ty<'a> {
        self.types.intern(TyKind::Tuple(self.slice(&self.spread(parts))))
    }

    fn spread(&self, parts: &[Ty<'a>]) -> Tys<'a> {
        parts
            .iter()
            .flat_map(|part| if let TyKind::Pack(members) = part.kind() { members } else { std::slice::from_ref(part) })
            .copied()
            .collect()
    }

    /// `__Element<T>`: the scalar of a numeric type.
    pub(in crate::check) fn element_type(&mut self, ty: Ty<'a>) -> Ty<'a> {
        match ty.kind() {
            TyKind::Vector(element, _) | TyKind::Matrix(element, ..) | TyKind::Rebind(_, element) => element,
            TyKind::Parameter(..) | TyKind::Associated(_) | TyKind::Each(_) if !self.is_scalar_family(ty) => {
                self.types.intern(TyKind::Element(ty))
            }
            TyKind::Struct(_) => self.fields(ty).first().map_or(ty, |field| self.element_type(field.ty)),
            _ => ty,
        }
    }

    /// `__Rebind<T, E>`: the shape of a numeric type with another element.
    pub(in crate::check) fn rebind_type(&mut self, ty: Ty<'a>, element: Ty<'a>) -> Ty<'a> {
        if let (Some((_, shape)), Some(scalar)) = (ty.as_numeric(), element.as_scalar()) {
            return self.types.numeric(scalar, shape);
        }
        match ty.kind() {
            TyKind::Vector(_, count) => self.types.intern(TyKind::Vector(element, count)),
            TyKind::Matrix(_, rows, columns) => self.types.intern(TyKind::Matrix(element, rows, columns)),
            TyKind::Rebind(shape, _) => self.rebind_type(shape, element),
            _ if element.kind() == TyKind::Element(ty) => ty,
            TyKind::Parameter(..) | TyKind::Associated(_) | TyKind::Each(_) if !self.is_scalar_family(ty) => {
                self.types.intern(TyKind::Rebind(ty, element))
            }
            _ => element,
        }
    }

    pub(in crate::check) fn is_scalar_family(&mut self, ty: Ty<'a>) -> bool {
        self.family_of(ty).is_some_and(|family| family.shapes() == Family::SCALAR)
    }

    /// The number of components of a numeric type, or of members of an array, a tuple or a pack.
    pub(in crate::check) fn count_of(&mut self, ty: Ty<'a>) -> Ty<'a> {
        use crate::types::BinaryOp::{Add, Multiply};
        match ty.kind() {
            TyKind::Vector(_, count) | TyKind::Array(_, Some(count)) => count,
            TyKind::Matrix(_, rows, columns) => self.types.arithmetic(Multiply, rows, columns),
            TyKind::Rebind(shape, _) => self.count_of(shape),
            TyKind::Expand(pattern) => pattern.first_pack().map_or(self.types.error(), |pack| self.count_of(pack)),
            TyKind::Tuple(parts) | TyKind::Pack(parts) => parts.iter().fold(self.types.int(0), |sum, &part| {
                let count = if part.is_pack() { self.count_of(part) } else { self.types.int(1) };
                self.types.arithmetic(Add, sum, count)
            }),
            TyKind::Parameter(..) | TyKind::Associated(_) | TyKind::Portion(..)
                if ty.is_pack() || !self.is_scalar_family(ty) =>
            {
                self.types.intern(TyKind::Count(ty))
            }
            _ => self.types.int(1),
        }
    }

    pub(in crate::check) fn size_of(&mut self, ty: Ty<'a>) -> Ty<'a> {
        match self.natural_layout(ty) {
            Some((size, _)) => self.types.int(size as i64),
            None if ty.is_generic() => self.types.intern(TyKind::Size(ty)),
            None => self.types.error(),
        }
    }

    pub(in crate::check) fn alignment_of(&mut self, ty: Ty<'a>) -> Ty<'a> {
        match self.natural_layout(ty) {
            Some((_, alignment)) => self.types.int(alignment as i64),
            None if ty.is_generic() => self.types.intern(TyKind::Alignment(ty)),
            None => self.types.error(),
        }
    }

    /// The layout of a pointer, unless it is the default one.
    pub(in crate::check) fn special_layout(layout: Option<&Ty<'a>>) -> Option<Ty<'a>> {
        layout
            .copied()
            .filter(|layout| layout.declaration().is_none_or(|named| named.decl.name.as_str() != "DefaultDataLayout"))
    }

    /// What an associated type is for the conforming type in its last argument.
    pub(in crate::check) fn associated_type(&mut self, reference: DeclRef<'a>) -> Ty<'a> {
        let Some(&this) = reference.arguments.last() else { return self.types.error() };
        let is_differential = reference.decl.is_library() && reference.decl.name.as_str() == "Differential";
        if this.is_dynamic() && is_differential || this.has_error() {
            return this;
        }
        // All that is known of it for a value of interface type is what it conforms to.
        if this.is_dynamic() {
            let bounds = self.bases(reference.decl);
            let bounds = self.substitute_all(bounds, reference.arguments);
            return self.conjunction(&bounds);
        }
        let is_type = |kind| matches!(kind, DeclKind::Alias | DeclKind::Struct | DeclKind::Enum);
        let members = if this.is_abstract() {
            self.direct_members(this, reference.decl.name)
        } else {
            self.find_members(this, reference.decl.name)
        };
        let mut types: SmallVec<[_; 2]> = members.iter().filter(|found| is_type(found.reference.decl.kind)).collect();
        // A type may conform to one generic interface several times, in an extension each.
        if let (Some(interface), true) = (reference.decl.parent, types.len() > 1) {
            let wanted = self.named_type(DeclRef {
                decl: interface,
                arguments: &reference.arguments[..reference.arguments.len() - 1],
            });
            let mut declares = |holder, arguments| self.substituted_bases(holder, arguments).contains(&wanted);
            types.sort_by_cached_key(|found| {
                !found.reference.decl.parent.is_some_and(|holder| declares(holder, found.reference.arguments))
            });
        }
        match types.first() {
            Some(found) => self.named_type(found.reference),
            None if this.is_abstract() => self.with_equalities(self.types.intern(TyKind::Associated(reference))),
            None if is_differential => this,
            None => self.parameter_named(this, reference).unwrap_or(self.types.error()),
        }
    }

    /// A generic parameter satisfies an associated type of its name.
    fn parameter_named(&self, this: Ty<'a>, requirement: DeclRef<'a>) -> Option<Ty<'a>> {
        let owner = this.declaration()?;
        let parameters = self.memo(owner.decl).parameters;
        let position = parameters.iter().position(|parameter| parameter.name == requirement.decl.name)?;
        Some(owner.arguments[owner.arguments.len() - parameters.len() + position])
    }

    pub(in crate::check) fn conjunction(&self, interfaces: &[Ty<'a>]) -> Ty<'a> {
        match *interfaces {
            [only] => only,
            _ => self.types.intern(TyKind::Conjunction(self.slice(interfaces))),
        }
    }
}

//! What a type inherits and conforms to, and which extensions apply to it.

use super::Inference;
use crate::check::Checker;
use crate::check::declaration::Query;
use crate::library::{self, Entry};
use crate::syntax::ast;
use crate::types::{Decl, DeclRef, Scalar, Ty, TyKind};

/// These end the search where extensions ask about, or add, ever larger types.
const DEEPEST_GATHERING: usize = 32;
const MOST_ROUNDS: usize = 16;

/// A type whose supertypes are being found.
pub(super) struct Gathering<'a> {
    ty: Ty<'a>,
    so_far: &'a [Ty<'a>],
    /// Whether something has relied on the unfinished list.
    pub was_asked: bool,
}

impl<'a> Checker<'a> {
    /// Whether `ty` is `bound`, derives from it or conforms to it.
    pub(in crate::check) fn conforms(&mut self, ty: Ty<'a>, bound: Ty<'a>) -> bool {
        if ty == bound || ty.has_error() || bound.has_error() {
            return true;
        }
        match (ty.kind(), bound.kind()) {
            (_, TyKind::Conjunction(parts)) => parts.iter().all(|&part| self.conforms(ty, part)),
            (TyKind::Pack(members), _) => members.iter().all(|&member| self.conforms(member, bound)),
            (TyKind::Expand(pattern), _) => self.conforms(pattern, bound),
            (TyKind::Vector(..) | TyKind::Matrix(..), _)
                if ty.is_generic() && self.declared_bounds(ty).contains(&bound) =>
            {
                true
            }
            (_, TyKind::Interface(interface)) => {
                if let Some(family) = self.declared_family(interface.decl) {
                    if let Some(own) = self.family_of(ty) {
                        return family.includes(own);
                    }
                    if interface.decl.name.as_str().starts_with("__") {
                        return false;
                    }
                }
                self.conforms_implicitly(ty, interface.decl) || self.supertypes(ty).contains(&bound)
            }
            _ => self.supertypes(ty).contains(&bound),
        }
    }

    /// Conformances that nothing declares.
    fn conforms_implicitly(&mut self, ty: Ty<'a>, interface: &Decl<'a>) -> bool {
        let is_built_in = !matches!(ty.kind(), TyKind::Struct(_)) && !ty.is_abstract();
        interface.is_library()
            && match (interface.name.as_str(), ty.kind()) {
                ("IDefaultInitializable" | "IDifferentiable", TyKind::Array(element, _)) => {
                    let bound = self.types.intern(TyKind::Interface(DeclRef::plain(self.alloc(*interface))));
                    self.conforms(element, bound)
                }
                ("IDefaultInitializable", _) => {
                    is_built_in || self.family_of(ty).is_some() || self.options.zero_initialize
                }
                ("IDifferentiable", _) => {
                    self.family_of(ty).is_some_and(|family| family.elements().all(Scalar::is_float))
                }
                _ => false,
            }
    }

    /// Every base struct and interface of a type, nearest first. An interface is among its own.
    pub(in crate::check) fn supertypes(&mut self, ty: Ty<'a>) -> &'a [Ty<'a>] {
        if let Some(&known) = self.relations.supertypes.get(&ty) {
            return known;
        }
        if let Some(open) = self.relations.gathering.iter_mut().find(|open| open.ty == ty) {
            open.was_asked = true;
            return open.so_far;
        }
        if self.relations.gathering.len() == DEEPEST_GATHERING {
            return &[];
        }
        // An extension may apply because of what another adds, so this repeats until none adds anything.
        let applying = std::mem::take(&mut self.relations.applying);
        let mut all: &'a [Ty<'a>] = &[];
        for _ in 0..MOST_ROUNDS {
            self.relations.gathering.push(Gathering { ty, so_far: all, was_asked: false });
            let found = self.gather_supertypes(ty);
            let is_settled = !self.relations.gathering.pop().is_some_and(|it| it.was_asked) || found.len() == all.len();
            all = self.slice(&found);
            if is_settled {
                break;
            }
        }
        if self.can_remember(ty) {
            self.relations.supertypes.insert(ty, all);
        }
        self.relations.applying = applying;
        all
    }

    fn gather_supertypes(&mut self, ty: Ty<'a>) -> Vec<Ty<'a>> {
        let mut all = match ty.kind() {
            TyKind::Interface(_) => vec![ty],
            TyKind::Conjunction(parts) => parts.to_vec(),
            _ => self.direct_supertypes(ty),
        };
        let mut next = 0;
        while let Some(&supertype) = all.get(next).filter(|_| next < 1000) {
            next += 1;
            let further = match supertype.kind() {
                TyKind::Interface(interface) => self.substituted_bases(interface.decl, self.with_this(interface, ty)),
                _ => self.direct_supertypes(supertype),
            };
            for base in further {
                if !all.contains(&base) {
                    all.push(base);
                }
            }
        }
        all
    }

    fn direct_supertypes(&mut self, ty: Ty<'a>) -> Vec<Ty<'a>> {
        let mut direct = match ty.kind() {
            TyKind::Struct(reference) => self.substituted_bases(reference.decl, reference.arguments),
            TyKind::Enum(reference, _) => {
                let mut bases = self.substituted_bases(reference.decl, reference.arguments);
                bases.retain(|base| base.is_dynamic());
                bases.push(self.plain_library_type("__EnumType"));
                bases
            }
            _ => self.declared_bounds(ty),
        };
        for position in 0..self.declarations.extensions.len() {
            let extension = self.declarations.extensions[position];
            if matches!(extension.syntax.kind, ast::DeclKind::Record(record) if !record.bases.is_empty())
                && let Some(applied) = self.apply_extension(extension, ty)
            {
                direct.extend(self.substituted_bases(extension, applied.arguments));
            }
        }
        for entry in library::extensions_with_bases() {
            if let Some(applied) = self.apply_library_extension(entry, ty) {
                direct.extend(self.substituted_bases(applied.decl, applied.arguments));
            }
        }
        direct
    }

    pub(super) fn substituted_bases(&mut self, decl: &'a Decl<'a>, arguments: &[Ty<'a>]) -> Vec<Ty<'a>> {
        self.bases(decl).iter().map(|&base| self.substitute(base, arguments)).collect()
    }

    /// Applies one of the library's extensions, which is not parsed unless its target's name and numbers fit.
    pub(in crate::check) fn apply_library_extension(&mut self, entry: Entry, ty: Ty<'a>) -> Option<DeclRef<'a>> {
        let may_fit = match (entry.extended_name(), ty.kind()) {
            // The library's blanket extensions are for numbers, and for its own types that conform to something.
            (None, TyKind::Struct(owner)) => {
                !entry.extends_numbers()
                    && self.memo(owner.decl).library.is_some_and(|owner| owner.base_names().next().is_some())
            }
            (None, TyKind::Array(..) | TyKind::Pointer(..) | TyKind::Tuple(_)) => false,
            (None, _) => !ty.is_dynamic(),
            (Some(name), TyKind::Struct(owner) | TyKind::Enum(owner, _)) => {
                let differs = |(number, argument): (Option<u32>, &Ty<'a>)| {
                    number.zip(argument.as_int()).is_some_and(|(wanted, given)| i64::from(wanted) != given)
                };
                owner.decl.name.as_str() == name && !entry.extended_numbers().zip(owner.arguments).any(differs)
            }
            (Some(name), TyKind::Scalar(scalar)) => scalar.name() == name,
            (Some("vector"), TyKind::Vector(..))
            | (Some("matrix"), TyKind::Matrix(..))
            | (Some("Array"), TyKind::Array(..)) => true,
            (Some("Ptr"), TyKind::Pointer(..)) | (Some("Tuple"), TyKind::Tuple(_)) => true,
            _ => false,
        };
        let extension = may_fit.then(|| self.load(entry, self.declarations.root))??;
        self.apply_extension(extension, ty)
    }

    /// The extension with the arguments that make it extend `ty`, if there are any.
    pub(in crate::check) fn apply_extension(&mut self, extension: &'a Decl<'a>, ty: Ty<'a>) -> Option<DeclRef<'a>> {
        if matches!(self.memo(extension).ty, Query::Running) || self.relations.applying.contains(&(extension, ty)) {
            return None;
        }
        let target = self.in_header(|checker| checker.target_type(extension));
        if self.memo(extension).parameters.is_empty() {
            return (target == ty).then(|| self.identity(extension));
        }
        self.relations.applying.push((extension, ty));
        let mut inference = Inference::new(self, DeclRef::plain(extension));
        self.unify_exactly(&mut inference, target, ty);
        let applied = self.finish_inference(&mut inference).ok();
        let applied = applied.filter(|applied| {
            self.substitute(target, applied.arguments) == ty && self.broken_constraint(*applied).is_none()
        });
        self.relations.applying.pop();
        applied
    }
}

//! Makes types, each once.

use super::ty::Interned;
use super::{AddressSpace, Scalar, Shape, Ty, TyKind};
use crate::source::Arena;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::cell::{Cell, RefCell};
use std::hash::BuildHasher;

/// A scalar, four vectors and sixteen matrices.
const COMMON_SHAPES: usize = 21;

pub struct Types<'a> {
    arena: &'a Arena,
    table: RefCell<HashTable<Ty<'a>>>,
    /// Spares the commonest types a hash.
    numeric: [[Cell<Option<Ty<'a>>>; COMMON_SHAPES]; Scalar::ALL.len()],
    small_ints: [Cell<Option<Ty<'a>>>; 5],
    void: Cell<Option<Ty<'a>>>,
    error: Cell<Option<Ty<'a>>>,
}

impl<'a> Types<'a> {
    pub fn new(arena: &'a Arena) -> Self {
        let (numeric, small_ints, void, error) = Default::default();
        Types { arena, table: RefCell::new(HashTable::with_capacity(100)), numeric, small_ints, void, error }
    }

    pub fn intern(&self, kind: TyKind<'a>) -> Ty<'a> {
        let hash = |kind: TyKind<'a>| FxBuildHasher.hash_one(kind);
        let mut table = self.table.borrow_mut();
        let serial = table.len() as u32;
        let entry = table.entry(hash(kind), |ty| ty.kind() == kind, |ty| hash(ty.kind()));
        let make = || {
            let mut is_generic = matches!(kind, TyKind::Parameter(..));
            let mut has_error = matches!(kind, TyKind::Error);
            kind.for_each_part(|part| {
                is_generic |= part.is_generic();
                has_error |= part.has_error();
            });
            Ty(self.arena.alloc(Interned { kind, is_generic, has_error, serial }))
        };
        *entry.or_insert_with(make).get()
    }

    pub fn error(&self) -> Ty<'a> {
        remembered(&self.error, || self.intern(TyKind::Error))
    }

    pub fn void(&self) -> Ty<'a> {
        remembered(&self.void, || self.intern(TyKind::Void))
    }

    pub fn bool(&self) -> Ty<'a> {
        self.scalar(Scalar::Bool)
    }

    pub fn scalar(&self, scalar: Scalar) -> Ty<'a> {
        self.numeric(scalar, Shape::Scalar)
    }

    pub fn int(&self, value: i64) -> Ty<'a> {
        let intern = || self.intern(TyKind::Int(value));
        let slot = usize::try_from(value).ok().and_then(|value| self.small_ints.get(value));
        slot.map_or_else(intern, |slot| remembered(slot, intern))
    }

    #[inline]
    pub fn numeric(&self, scalar: Scalar, shape: Shape) -> Ty<'a> {
        let position = match shape {
            Shape::Scalar => 0,
            Shape::Vector(count @ 1..=4) => count,
            Shape::Matrix(rows @ 1..=4, columns @ 1..=4) => rows * 4 + columns,
            _ => return self.shaped(self.scalar(scalar), shape),
        };
        let slot = &self.numeric[scalar as usize][position as usize];
        remembered(slot, || self.shaped(self.intern(TyKind::Scalar(scalar)), shape))
    }

    /// Arranges an element that may be generic.
    pub fn shaped(&self, element: Ty<'a>, shape: Shape) -> Ty<'a> {
        match shape {
            Shape::Scalar => element,
            Shape::Vector(count) => self.intern(TyKind::Vector(element, self.int(count.into()))),
            Shape::Matrix(rows, columns) => {
                self.intern(TyKind::Matrix(element, self.int(rows.into()), self.int(columns.into())))
            }
        }
    }

    pub fn array(&self, element: Ty<'a>, length: usize) -> Ty<'a> {
        self.intern(TyKind::Array(element, Some(self.int(length as i64))))
    }

    /// A pointer through which the target can be read and written.
    pub fn pointer(&self, target: Ty<'a>, space: AddressSpace) -> Ty<'a> {
        self.intern(TyKind::Pointer(target, self.int(0), self.int(space as i64), None))
    }
}

#[inline]
fn remembered<'a>(slot: &Cell<Option<Ty<'a>>>, make: impl FnOnce() -> Ty<'a>) -> Ty<'a> {
    slot.get().unwrap_or_else(|| remember(slot, make))
}

#[cold]
fn remember<'a>(slot: &Cell<Option<Ty<'a>>>, make: impl FnOnce() -> Ty<'a>) -> Ty<'a> {
    let ty = make();
    slot.set(Some(ty));
    ty
}

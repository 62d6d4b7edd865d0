//! Types, declarations, constant values and their arithmetic.

mod arithmetic;
mod constant;
mod declaration;
mod display;
mod family;
mod interner;
mod scalar;
mod ty;

pub use constant::{BinaryOp, Constant, UnaryOp};
pub use declaration::{Decl, DeclKind, DeclRef, ModuleId, Synthetic};
pub use display::List;
pub use family::Family;
pub use interner::Types;
pub use scalar::{Scalar, ScalarClass};
pub use ty::{AddressSpace, Portion, Shape, Ty, TyKind};

//! The intermediate representation: SSA over structured regions.
//!
//! A function's body is a [`Region`]: a list of instructions and constructs, then an [`Ending`]. A [`Construct`] (an
//! `If`, a `Switch`, a `Loop` or a labelled `Scope`) holds further regions, its arms. Control leaves a region only by
//! its ending, which may name any enclosing construct, so the IR needs no dominator tree and no loop discovery.
//!
//! Scoping is lexical. A value is visible from its definition to the end of its region, and leaves a construct only as
//! one of that construct's results. Results and loop parameters are what SPIR-V calls `OpPhi`.
//!
//! Instructions are SPIR-V's own, plus a few [`Operation`]s that let resources and laid-out data be ordinary values
//! until they fold away. Types are exactly SPIR-V's: a struct with offsets is not the same type as its twin in a local.
//!
//! The price of structure is that a jump cannot be threaded into the middle of another construct, and that an exit
//! from several constructs at once costs a flag in `legalize`.

mod builder;
pub mod debug;
mod effects;
mod function;
pub mod grammar;
mod image_operands;
mod interner;
mod module;
mod print;
mod types;
mod value;
mod verify;

pub use builder::{Builder, Draft};
pub use effects::Effects;
pub use function::{
    Construct, ConstructKind, Ending, Function, Hint, Inlining, Instruction, Label, Local, Marks, Node, Operation,
    Region, RegionId, Values,
};
pub use image_operands::ImageOperandList;
pub use module::{
    Decoration, EntryPoint, ExecutionMode, FunctionId, Global, GlobalId, InlinedCall, Location, Module, Text,
};
pub use types::{ImageType, Member, Struct, Type, TypeKind, Types};
pub use value::{Constant, ConstantId, ConstantKind, Value, ValueKind};
pub use verify::verify_in_debug;

/// Declares `u32` handles into the IR's tables.
macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(u32);
        cranelift_entity::entity_impl!($name);
    )*};
}
use handles;

//! Types, declarations, constant values and their arithmetic.

mod constant;
mod scalar;

pub use constant::{BinaryOp, Constant, UnaryOp};
pub use scalar::{Scalar, ScalarClass};

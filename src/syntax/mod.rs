//! The `syntax` phase.
pub mod ast;

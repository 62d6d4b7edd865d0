//! The checker.

pub mod tree;
pub mod walk;

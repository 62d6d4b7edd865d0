//! The `cli` phase.

//! The `modules` phase.

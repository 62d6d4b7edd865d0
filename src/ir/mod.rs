//! The `ir` phase.

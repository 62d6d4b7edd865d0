//! The `types` phase.

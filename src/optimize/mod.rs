//! The `optimize` phase.

//! The `lower` phase.

//! The `emit` phase.

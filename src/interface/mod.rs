//! The `interface` phase.

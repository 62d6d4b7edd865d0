//! The `check` phase.

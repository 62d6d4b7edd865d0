//! The `driver` phase.

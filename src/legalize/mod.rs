//! The `legalize` phase.

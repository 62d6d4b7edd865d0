//! The `library` phase.

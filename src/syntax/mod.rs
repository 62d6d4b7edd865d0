//! The `syntax` phase.

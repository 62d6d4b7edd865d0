//! The `options` phase.

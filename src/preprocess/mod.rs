//! The `preprocess` phase.

//! The `lex` phase.

//! Files, places in them, and interned names.

mod name;
mod span;

pub use name::{Name, Names};
pub use span::Span;

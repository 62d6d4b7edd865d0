//! What a host must know to use a module: bindings, layouts and entry points.

pub(crate) mod codes;
pub(crate) mod describe;
pub(crate) mod host;
pub(crate) mod linkage;
mod model;
#[cfg(feature = "cli")]
pub(crate) mod slangc;
#[cfg(feature = "cli")]
pub(crate) mod table;
mod usage;

pub use model::*;

#[cfg(feature = "cli")]
impl Reflection {
    /// The versioned JSON that `--reflect` writes.
    pub fn to_json(&self) -> String {
        #[derive(serde::Serialize)]
        struct Versioned<'r> {
            version: u32,
            #[serde(flatten)]
            reflection: &'r Reflection,
        }
        serde_json::to_string_pretty(&Versioned { version: 1, reflection: self }).unwrap_or_default() + "\n"
    }
}

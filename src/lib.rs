//! Compiles HLSL and Slang to SPIR-V.
//!
//! ```
//! use shaderc_rs::{Language, Options};
//!
//! let source = "
//!     RWStructuredBuffer<float> values;
//!     [numthreads(64, 1, 1)]
//!     void main(uint id : SV_DispatchThreadID) { values[id] *= SCALE; }
//! ";
//! let options = Options::new(Language::Hlsl).define("SCALE", "2.0");
//! let output = shaderc_rs::compile_source("scale.hlsl", source, &options)?;
//! assert_eq!(output.words[0], 0x0723_0203);
//! # Ok::<(), shaderc_rs::Error>(())
//! ```
//!
//! Everything here may be used from many threads at once. A [`Compiler`] shares files between compiles, and takes
//! them from any [`FileProvider`].

#![warn(missing_docs)]
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, reason = "only command lines reach every option"))]

mod check;
#[cfg(feature = "cli")]
pub mod cli;
mod diagnostics;
mod driver;
mod emit;
mod interface;
mod ir;
mod legalize;
mod lex;
mod library;
mod lower;
mod modules;
mod optimize;
mod options;
mod preprocess;
#[cfg(feature = "cli")]
mod project;
pub mod reflect;
mod source;
mod syntax;
mod types;
#[cfg(feature = "unstable")]
#[doc(hidden)]
pub mod unstable;

pub use diagnostics::{Message, Place, Severity};
pub use driver::api::{Compiler, Error, Output, compile_file, compile_for_cargo, compile_source};
pub use options::{Language, Options, SpirvVersion, Stage, TargetEnv};
pub use source::{DiskFiles, FileProvider, MemoryFiles};

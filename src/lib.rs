//! Compiles HLSL and Slang to SPIR-V.

mod check;
mod cli;
mod diagnostics;
mod driver;
mod emit;
mod interface;
mod ir;
mod legalize;
mod lex;
mod library;
// mod lower;
mod modules;
mod optimize;
mod options;
mod preprocess;
mod source;
mod syntax;
mod types;

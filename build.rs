//! Generates the parser, the library's index and the instruction tables, and says how to link the program.

#[path = "src/ir/grammar/generate.rs"]
mod instruction_tables;
#[path = "src/library/generate.rs"]
mod library_index;
#[path = "src/cli/process/link.rs"]
mod link;
#[path = "src/syntax/generate.rs"]
mod parser;

use std::{env, error::Error, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    let output = PathBuf::from(env::var_os("OUT_DIR").ok_or("Cargo did not set OUT_DIR")?);
    link::configure(&output)?;
    parser::generate(&output)?;
    library_index::generate(&output)?;
    instruction_tables::generate(&output)
}

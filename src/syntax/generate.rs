//! Part of the build script: generates the parser from its grammar.

use std::{error::Error, path::Path};

pub fn generate(output: &Path) -> Result<(), Box<dyn Error>> {
    println!("cargo:rerun-if-changed=src/syntax/grammar.lalrpop");
    lalrpop::Configuration::new().set_out_dir(output.join("syntax")).process_file("src/syntax/grammar.lalrpop")
}

//! Compiles a shader and prints what a descriptor set layout for it needs.
//!
//!     cargo run --example reflect -- shaders/lit-mesh.hlsl

use shaderc_rs::{Language, Options};
use std::process::ExitCode;

fn main() -> ExitCode {
    let path = std::env::args().nth(1).unwrap_or_else(|| "shaders/lit-mesh.hlsl".to_owned());
    let options = Options::new(Language::of_path(&path).unwrap_or_default());
    match shaderc_rs::compile_file(&path, &options) {
        Ok(output) => {
            for binding in &output.reflection.bindings {
                let users = binding.used_by.join(" and ");
                println!(
                    "set {} binding {}: {:?} `{}` for {users}",
                    binding.set, binding.binding, binding.descriptor_type, binding.name
                );
            }
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

//! Compiles seeded random programs, runs them, and compares their results with those of an interpreter that shares
//! no code with the compiler.
//!
//! `SHADERC_RS_RANDOM=FIRST..END` chooses the seeds. A failure prints its program and its command line.

mod generate;
#[path = "../gpu/mod.rs"]
pub mod gpu;
mod interpret;
mod layout;
mod print;
mod program;
mod random;

use ash::vk::DescriptorType;
use libtest_mimic::{Arguments, Failed, Trial};
use program::{Home, Program};
use std::io::Write;
use std::ops::Range;
use std::process::{Command, ExitCode, Stdio};

const DEFAULT_SEEDS: Range<u64> = 0..240;

fn main() -> ExitCode {
    let seeds = std::env::var("SHADERC_RS_RANDOM").map_or(DEFAULT_SEEDS, |text| {
        let (first, end) = text.split_once("..").expect("SHADERC_RS_RANDOM is FIRST..END");
        first.parse().unwrap()..end.parse().unwrap()
    });
    let trials = seeds.map(|seed| Trial::test(format!("seed-{seed}"), move || test(seed))).collect();
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn test(seed: u64) -> Result<(), Failed> {
    let program = generate::program(seed);
    let (source, arguments) = (program.to_string(), arguments(&program, seed));
    let explain = |fault: String| format!("{source}\ncompile {}\n{fault}", arguments.join(" "));
    let module = compile(&source, &arguments).map_err(explain)?;
    gpu::validate(&module, &["--scalar-block-layout"]).map_err(explain)?;
    let expected = interpret::run(&program);
    let results = gpu::run(&job(&program, module, expected.len()));
    let found: Vec<u32> = results.resources[0].as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
    if found == expected { Ok(()) } else { Err(explain(format!("expected {expected:?}\n   found {found:?}")).into()) }
}

fn arguments(program: &Program, seed: u64) -> Vec<&'static str> {
    let is_old = (seed / 2).is_multiple_of(2) && program.home != Home::Pointer;
    let mut arguments = vec!["--language", if program.is_slang { "slang" } else { "hlsl" }, "--16bit-types"];
    arguments.extend(["--target-env", if is_old { "vulkan1.0" } else { "vulkan1.3" }]);
    arguments.extend([["-O0"], ["-O3"], ["-g"]][(seed / 4 % 3) as usize]);
    arguments.extend(["--layout", program.layout.flag()]);
    arguments.extend(["--matrix-order", if program.is_row_major { "row" } else { "column" }]);
    arguments
}

fn compile(source: &str, arguments: &[&str]) -> Result<Vec<u32>, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_shaderc-rs"));
    command.args(["compile", "-", "-o", "-"]).args(arguments);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let words = output.stdout.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
    if output.status.success() { Ok(words.collect()) } else { Err(String::from_utf8_lossy(&output.stderr).into()) }
}

fn job(program: &Program, module: Vec<u32>, output_words: usize) -> gpu::Job {
    let slot = |binding| gpu::Slot { binding, ..Default::default() };
    let buffer = |binding, descriptor, bytes| gpu::Resource {
        slot: slot(binding),
        descriptor,
        data: gpu::Data { bytes, addresses: Vec::new() },
        ..Default::default()
    };
    let input =
        if program.home == Home::Constants { DescriptorType::UNIFORM_BUFFER } else { DescriptorType::STORAGE_BUFFER };
    let resources = vec![
        buffer(0, DescriptorType::STORAGE_BUFFER, vec![0; 4 * output_words]),
        buffer(1, input, layout::input_bytes(program)),
    ];
    let address = gpu::Data { bytes: vec![0; 8], addresses: vec![(0, slot(1))] };
    let push_constants = if program.home == Home::Pointer { address } else { gpu::Data::default() };
    gpu::Job { module, resources, push_constants, ..Default::default() }
}

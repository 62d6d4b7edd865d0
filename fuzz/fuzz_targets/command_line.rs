//! Any words as each of the three command lines, for a small shader in memory.
#![no_main]

use shaderc_rs::{Compiler, MemoryFiles};

const SHADER: &str = "Buffer<float> source : register(t1); RWBuffer<float> target; float gain;
    [numthreads(1, 1, 1)] void main() { target[0] = source[0] * gain; }";

libfuzzer_sys::fuzz_target!(|line: &str| {
    let compiler = Compiler::new(MemoryFiles::default().with("a.hlsl", SHADER));
    for start in ["compile a.hlsl", "dxc -spirv -T cs_6_6 a.hlsl", "slangc -target spirv a.hlsl"] {
        // A response file would be read from the disk.
        let words: Vec<_> = start.split(' ').chain(line.split(' ').filter(|word| !word.starts_with('@'))).collect();
        if let Err(error) = shaderc_rs::cli::compile(&compiler, &words) {
            shaderc_rs_fuzz::refuse_internal_errors(&error.messages);
        }
    }
});

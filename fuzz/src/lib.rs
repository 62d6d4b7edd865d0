//! What the fuzz targets share.

use shaderc_rs::{Compiler, Language, MemoryFiles, Message, Options};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// Runs a phase on the source as HLSL and as Slang.
pub fn in_both_languages(source: &[u8], phase: impl Fn(&Compiler, &Path, &Options) -> Vec<Message>) {
    let compiler = Compiler::new(MemoryFiles::default().with("main", source));
    for language in [Language::Hlsl, Language::Slang] {
        refuse_internal_errors(&phase(&compiler, Path::new("main"), &Options::new(language)));
    }
}

pub fn refuse_internal_errors(messages: &[Message]) {
    messages.iter().for_each(|message| assert_ne!(message.code, "E0002", "{message}"));
}

/// For the default target, with every layout of buffers allowed.
pub fn validate(module: &[u8]) {
    let mut command = Command::new("spirv-val");
    command.args(["--target-env", "vulkan1.2", "--scalar-block-layout", "-"]).stdin(Stdio::piped());
    let mut validator = command.spawn().expect("spirv-val must be on the PATH");
    validator.stdin.take().unwrap().write_all(module).unwrap();
    assert!(validator.wait().unwrap().success(), "an invalid module");
}

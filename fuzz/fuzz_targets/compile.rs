//! Any bytes through the whole compiler. What it accepts must be valid.
#![no_main]

use shaderc_rs_fuzz::{in_both_languages, validate};

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    in_both_languages(source, |compiler, path, options| match compiler.compile(path, options) {
        Ok(output) => {
            // Inline SPIR-V can say anything, and is its author's to get right.
            let text = String::from_utf8_lossy(source);
            if !["spirv_asm", "vk::ext_", "vk::Spirv"].iter().any(|marker| text.contains(marker)) {
                validate(&output.to_bytes());
            }
            output.warnings
        }
        Err(error) => error.messages,
    });
});

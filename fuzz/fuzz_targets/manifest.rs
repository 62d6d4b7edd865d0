//! Any bytes as a manifest beside the project's shaders.
#![no_main]

use std::path::Path;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    // A glob could search far beyond the project.
    if !text.contains(&b'/') && !text.contains(&b'\\') {
        _ = shaderc_rs::unstable::read_manifest(Path::new("shaders/shaders.toml"), text);
    }
});

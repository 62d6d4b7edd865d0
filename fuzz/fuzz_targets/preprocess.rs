//! Any bytes through the preprocessor.
#![no_main]

libfuzzer_sys::fuzz_target!(|source: &[u8]| shaderc_rs_fuzz::in_both_languages(
    source,
    shaderc_rs::unstable::preprocess
));

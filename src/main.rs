//! The `shaderc-rs` program.

// With glibc, Rust's own start-up parses /proc/self/maps, which is a tenth of a small compile.
#![cfg_attr(all(target_os = "linux", target_env = "gnu"), no_main)]

#[global_allocator]
static ALLOCATOR: shaderc_rs::cli::Pool = shaderc_rs::cli::Pool;

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[unsafe(no_mangle)]
extern "C" fn main() -> std::ffi::c_int {
    shaderc_rs::cli::main(std::env::args_os()).into()
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn main() -> std::process::ExitCode {
    shaderc_rs::cli::main(std::env::args_os()).into()
}

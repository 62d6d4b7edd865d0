//! Part of the build script: links the release program statically, where glibc allows it.
//!
//! Loading three shared libraries takes as long as compiling a small shader. Cargo cannot set `crt-static` for one
//! binary, so linker scripts put the static archives in place of the shared libraries that `rustc` names.

use std::{env, error::Error, fs, path::Path, process::Command};

const OPT_OUT: &str = "SHADERC_RS_DYNAMIC";
const LAYOUT: &str = "src/cli/process/layout.ld";
const STAND_INS: [(&str, &str); 3] = [
    ("libc.so", "GROUP(-l:libc.a -lgcc_eh -lgcc)"),
    ("libm.so", "INPUT(-l:libm.a)"),
    ("libgcc_s.so", "INPUT(-lgcc_eh)"),
];

pub fn configure(output: &Path) -> Result<(), Box<dyn Error>> {
    println!("cargo:rerun-if-env-changed={OPT_OUT}");
    let target = env::var("TARGET")?;
    let is_plain_build = env::var("HOST")? == target && env::var("CARGO_ENCODED_RUSTFLAGS")?.is_empty();
    let is_wanted = env::var("PROFILE")? == "release" && env::var_os(OPT_OUT).is_none();
    if !(is_plain_build && is_wanted && target.ends_with("-linux-gnu") && has_archives()) {
        return Ok(());
    }
    let folder = output.join("static");
    fs::create_dir_all(&folder)?;
    STAND_INS.iter().try_for_each(|(name, script)| fs::write(folder.join(name), script))?;
    println!("cargo:rerun-if-changed={LAYOUT}");
    let layout = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join(LAYOUT);
    for argument in [&format!("-L{}", folder.display()), &format!("-T{}", layout.display()), "-static", "-no-pie"] {
        println!("cargo:rustc-link-arg-bins={argument}");
    }
    Ok(())
}

/// Since glibc 2.34, which has no `libpthread.so`, these three archives hold all that a Rust program needs.
fn has_archives() -> bool {
    let is_installed = |name: &str| {
        let found = Command::new("cc").arg(format!("-print-file-name={name}")).output();
        found.is_ok_and(|found| found.stdout.starts_with(b"/"))
    };
    ["libc.a", "libm.a", "libgcc_eh.a"].into_iter().all(is_installed) && !is_installed("libpthread.so")
}

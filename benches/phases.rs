//! The median time of each phase, and of a whole call of the library, on the project's shaders or those named.
//!
//!     cargo bench --features unstable --bench phases [-- SHADER…]

use shaderc_rs::{Compiler, DiskFiles, Language, Options, unstable};
use std::error::Error;
use std::path::PathBuf;
use std::time::{Duration, Instant};

const RUNS: usize = 301;

fn main() -> Result<(), Box<dyn Error>> {
    let mut shaders: Vec<_> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).map(PathBuf::from).collect();
    if shaders.is_empty() {
        shaders.extend(std::fs::read_dir("shaders")?.flatten().map(|entry| entry.path()));
        shaders.sort();
    }
    for (path, language) in shaders.iter().filter_map(|path| Some((path, Language::of_path(path)?))) {
        let (compiler, options) = (Compiler::new(DiskFiles), Options::new(language));
        compiler.compile(path, &options)?;
        println!("{}", path.display());
        let runs: Vec<_> = (0..RUNS).map(|_| unstable::time_phases(&compiler, path, &options)).collect();
        for (index, (phase, _)) in runs[0].iter().enumerate() {
            report(phase, runs.iter().map(|run| run[index].1));
        }
        let reload = |_| {
            let start = Instant::now();
            drop(shaderc_rs::compile_file(path, &options));
            start.elapsed()
        };
        report("compile_file", (0..RUNS).map(reload));
    }
    Ok(())
}

fn report(name: &str, times: impl Iterator<Item = Duration>) {
    let mut times: Vec<_> = times.collect();
    times.sort();
    println!("  {name:<14}{:>9.3} ms", times[times.len() / 2].as_secs_f64() * 1e3);
}

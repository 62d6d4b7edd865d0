//! `build --commands` beside the same command lines as single processes, as many at a time as there are cores.
//!
//!     cargo bench --bench whole_build -- compile_commands.json
//!
//! Each entry has `arguments`, the first of which is `dxc` or `slangc`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::time::Instant;

const PROGRAM: &str = env!("CARGO_BIN_EXE_shaderc-rs");
const RUNS: usize = 5;

#[derive(serde::Deserialize)]
struct Entry {
    directory: PathBuf,
    arguments: Vec<String>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let Some(file) = std::env::args().skip(1).find(|word| !word.starts_with('-')).map(PathBuf::from) else {
        println!("give a compile_commands.json to measure");
        return Ok(());
    };
    let entries: Vec<Entry> = serde_json::from_slice(&std::fs::read(&file)?)?;
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("whole-build-cache");
    let build = || run(Command::new(PROGRAM).args(["build", "--commands"]).arg(&file).arg("--cache").arg(&cache));
    let mut best = [f64::INFINITY; 3];
    for _ in 0..RUNS {
        _ = std::fs::remove_file(&cache);
        let times = [seconds(|| run_singly(&entries, &file)), seconds(build), seconds(build)];
        best = std::array::from_fn(|index| best[index].min(times[index]));
    }
    let [singly, full, idle] = best;
    println!("{} commands, the best of {RUNS} runs", entries.len());
    println!("  single compiles {:>9.1} ms", singly * 1e3);
    println!("  full build      {:>9.1} ms  {:.3} of single compiles", full * 1e3, full / singly);
    println!("  nothing to do   {:>9.1} ms  {:.3} of a full build", idle * 1e3, idle / full);
    Ok(())
}

fn run_singly(entries: &[Entry], file: &Path) {
    let queue = Mutex::new(entries.iter());
    let work = || {
        for entry in std::iter::from_fn(|| queue.lock().ok()?.next()) {
            run(Command::new(PROGRAM).args(&entry.arguments).current_dir(file.with_file_name(&entry.directory)));
        }
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    std::thread::scope(|scope| (0..cores).for_each(|_| _ = scope.spawn(work)));
}

fn run(command: &mut Command) {
    assert!(command.stderr(Stdio::null()).status().is_ok_and(|status| status.success()), "{command:?} failed");
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

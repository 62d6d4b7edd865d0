//! Tests of the program as its users run it, each in a folder of its own.

mod build;
mod command_lines;
mod files;
mod large_files;
mod library;
mod limits;
mod messages;
mod reflection;

use std::path::{Path, PathBuf};
use std::process::Command;

const PROGRAM: &str = env!("CARGO_BIN_EXE_shaderc-rs");

/// A compute shader that stores this expression.
fn storing(value: &str) -> String {
    format!("RWStructuredBuffer<uint> data;\n[numthreads(1, 1, 1)]\nvoid main() {{ data[0] = {value}; }}\n")
}

struct Folder(PathBuf);

struct Ran {
    status: Option<i32>,
    output: String,
    errors: String,
}

impl Folder {
    /// An empty folder, named after the test that is running.
    fn new() -> Self {
        let test = std::thread::current().name().unwrap().replace("::", "-");
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(test);
        _ = std::fs::remove_dir_all(&path);
        std::fs::create_dir_all(&path).unwrap();
        Folder(path)
    }

    fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.0.join(path).parent().unwrap()).unwrap();
        std::fs::write(self.0.join(path), contents).unwrap();
        self
    }

    fn read(&self, path: &str) -> Vec<u8> {
        std::fs::read(self.0.join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    fn text(&self, path: &str) -> String {
        String::from_utf8(self.read(path)).unwrap()
    }

    fn has(&self, path: &str) -> bool {
        self.0.join(path).exists()
    }

    fn run<'w>(&self, program: &str, arguments: impl IntoIterator<Item = &'w str>) -> Ran {
        let ran = Command::new(program).args(arguments).current_dir(&self.0).output();
        let ran = ran.unwrap_or_else(|error| panic!("{program}: {error}; tests/run installs the tools"));
        let [output, errors] = [ran.stdout, ran.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Ran { status: ran.status.code(), output, errors }
    }

    /// Runs a command that must succeed.
    #[track_caller]
    fn tool(&self, program: &str, arguments: &str) -> Ran {
        let ran = self.run(program, arguments.split(' '));
        assert_eq!(ran.status, Some(0), "{program} {arguments}\n{}{}", ran.output, ran.errors);
        ran
    }

    #[track_caller]
    fn succeeds(&self, arguments: &str) -> Ran {
        self.tool(PROGRAM, arguments)
    }

    #[track_caller]
    fn fails(&self, arguments: &str, message: &str) -> Ran {
        let ran = self.run(PROGRAM, arguments.split(' '));
        assert!(
            ran.status == Some(1) && ran.errors.contains(message),
            "{arguments}: status {:?}\n{}",
            ran.status,
            ran.errors
        );
        ran
    }
}

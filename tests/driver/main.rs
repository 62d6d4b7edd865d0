//! The one driver of the shader tests: each file under `tests/shaders` and `shaders` is a test.

mod directives;
#[path = "../gpu/mod.rs"]
mod gpu;
mod values;

use directives::{Directives, ExpectedMessage, Target};
use libtest_mimic::{Arguments, Trial};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Output};

fn main() -> ExitCode {
    let mut shaders = Vec::new();
    for folder in ["tests/shaders", "shaders"] {
        collect(Path::new(folder), &mut shaders);
    }
    shaders.sort();
    let trial = |path: PathBuf| {
        Trial::test(path.strip_prefix("tests/shaders").unwrap_or(&path).display().to_string(), move || {
            test(&path);
            Ok(())
        })
    };
    libtest_mimic::run(&Arguments::from_args(), shaders.into_iter().map(trial).collect()).exit_code()
}

/// What is in a folder called `modules` is only for importing.
fn collect(folder: &Path, shaders: &mut Vec<PathBuf>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() && !path.ends_with("modules") {
            collect(&path, shaders);
        } else if path.extension().is_some_and(|extension| extension == "hlsl" || extension == "slang") {
            shaders.push(path);
        }
    }
}

fn test(path: &Path) {
    let mut directives = Directives::parse(&std::fs::read_to_string(path).unwrap());
    let must_fail = directives.messages.iter().any(|message| message.severity == "error");
    if directives.runs.is_empty() {
        let flags = if must_fail { &["-O3"][..] } else { &["-O3", "-g"] };
        directives.runs = flags.iter().map(|&flag| vec![flag.to_owned()]).collect();
    }
    for (index, arguments) in directives.runs.iter().enumerate() {
        let run = Run { path, arguments };
        let output = run.emit("spirv");
        let said = String::from_utf8_lossy(&output.stderr);
        run.check_messages(&said, &directives.messages);
        assert_eq!(output.status.code(), Some(must_fail.into()), "{run}: the exit status\n{said}");
        if !must_fail {
            run.check_module(&output.stdout, &directives);
        }
        if index == 0 {
            directives.snapshots.iter().for_each(|kind| run.snapshot(kind, &said));
        }
        // Nothing is asked of the text of a run that only repeats the first with `-g`.
        if !directives.assembly.is_empty() && (index == 0 || arguments != &["-g"]) {
            run.check_assembly(&directives.assembly);
        }
    }
}

struct Run<'t> {
    path: &'t Path,
    arguments: &'t [String],
}

impl std::fmt::Display for Run<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} with `{}`", self.path.display(), self.arguments.join(" "))
    }
}

impl Run<'_> {
    /// Runs the compiler in the shader's folder, writing to standard output.
    fn emit(&self, kind: &str) -> Output {
        let (subcommand, output): (_, &[&str]) = match (self.arguments.first().map(String::as_str), kind) {
            (Some("dxc"), "spirv") => (None, &["-Fo", "-"]),
            (Some("dxc"), "asm") => (None, &["-Fc", "-"]),
            (Some("slangc"), "spirv") => (None, &["-target", "spirv", "-o", "-"]),
            (Some("slangc"), "asm") => (None, &["-target", "spirv-asm", "-o", "-"]),
            _ => (Some("compile"), &["--emit", kind, "-o", "-"]),
        };
        let mut command = Command::new(env!("CARGO_BIN_EXE_shaderc-rs"));
        command.current_dir(self.path.parent().unwrap()).args(subcommand).args(self.arguments);
        command.arg(self.path.file_name().unwrap()).args(output).output().unwrap()
    }

    fn text(&self, kind: &str) -> String {
        let output = self.emit(kind);
        assert!(output.status.success(), "{self}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn check_messages(&self, said: &str, expected: &[ExpectedMessage]) {
        let lines: Vec<_> = said.lines().chain([""]).collect();
        let found = lines.windows(2).filter(|pair| pair[0].starts_with("error[") || pair[0].starts_with("warning["));
        let name = self.path.file_name().unwrap().display();
        let is_match = |pair: &[&str], wanted: &ExpectedMessage| {
            let has_place = pair[1].trim_start().starts_with("-->");
            let is_here = !has_place || pair[1].contains(&format!(" {name}:{}:", wanted.line));
            pair[0].starts_with(&wanted.severity) && pair[0].contains(&wanted.text) && is_here
        };
        for wanted in expected {
            assert!(found.clone().any(|pair| is_match(pair, wanted)), "{self}: missing {wanted:?}\n{said}");
        }
        for pair in found {
            assert!(expected.iter().any(|wanted| is_match(pair, wanted)), "{self}: unexpected {}\n{said}", pair[0]);
        }
    }

    fn check_module(&self, bytes: &[u8], directives: &Directives) {
        let module: Vec<_> = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
        if let Err(complaint) = gpu::validate(&module, &self.validator_flags()) {
            panic!("{self}: {complaint}");
        }
        if directives.expectations.is_empty() {
            return;
        }
        let results = gpu::run(&gpu::Job { module, ..directives.job.clone() });
        for (target, values) in &directives.expectations {
            let bytes = match *target {
                Target::Pixel(x, y) => &results.pixels[16 * (4 * y + x)..],
                Target::Resource(slot) => {
                    &results.resources
                        [directives.job.resources.iter().position(|resource| resource.slot == slot).unwrap()]
                }
            };
            let differences = values.differences(bytes);
            assert!(differences.is_empty(), "{self}: in {target:?}\n{}", differences.join("\n"));
        }
    }

    fn validator_flags(&self) -> Vec<&'static str> {
        let line = self.arguments.join(" ");
        let is_scalar = ["--layout scalar", "--layout dx", "--layout c", "-scalar-layout", "-dx-layout", "-c-layout"];
        let mut flags = vec!["--relax-block-layout"];
        flags.extend(is_scalar.iter().any(|flag| line.contains(flag)).then_some("--scalar-block-layout"));
        flags.extend(line.contains("universal1.5").then_some(["--target-env", "spv1.5"]).into_iter().flatten());
        flags
    }

    fn check_assembly(&self, wanted: &[(String, bool)]) {
        // Debug information may hold the source, and so the directives themselves.
        let is_directive = |line: &str| line.starts_with("// contains:") || line.starts_with("// lacks:");
        let assembly = self.text("asm").lines().filter(|line| !is_directive(line)).collect::<Vec<_>>().join("\n");
        let assembly = format!("{assembly}\n{}", with_names(&assembly));
        for (text, is_wanted) in wanted {
            let fault = if *is_wanted { "lacks" } else { "contains" };
            assert!(assembly.contains(text) == *is_wanted, "{self}: the module {fault} `{text}`\n{assembly}");
        }
    }

    fn snapshot(&self, kind: &str, said: &str) {
        let text = if kind == "messages" { said.to_owned() } else { self.text(kind) };
        let mut settings = insta::Settings::new();
        settings.set_snapshot_path(std::path::absolute(self.path).unwrap().with_file_name("snapshots"));
        settings.set_prepend_module_to_snapshot(false);
        settings.set_omit_expression(true);
        settings.bind(|| insta::assert_snapshot!(format!("{}.{kind}", self.path.file_name().unwrap().display()), text));
    }
}

/// The assembly with each id that has a name called by it, as `%albedo`.
fn with_names(assembly: &str) -> String {
    let named = |line| str::trim_start(line).strip_prefix("OpName ")?.split_once(' ');
    let names: std::collections::HashMap<_, _> = assembly.lines().filter_map(named).collect();
    let rename = |word| names.get(word).map_or(str::to_owned(word), |name| format!("%{}", name.trim_matches('"')));
    assembly.lines().map(|line| line.split(' ').map(rename).collect::<Vec<_>>().join(" ") + "\n").collect()
}

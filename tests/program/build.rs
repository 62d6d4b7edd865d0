//! `shaderc-rs build`

use crate::{Folder, PROGRAM, storing};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

const MANIFEST: &str = r#"version = 1
[options]
include = ["first", "second"]
define = { SHARED = 1 }

[[shader]]
file = "effects/*.hlsl"
permute = { QUALITY = [0, 1, 2] }

[[shader]]
file = "plain.slang"
emit = ["spirv", "reflection"]
options = { strip = true, define = { OWN = 5 } }
"#;

fn project() -> Folder {
    let folder = Folder::new();
    folder.write("shaders.toml", MANIFEST).write("second/common.h", "#define COMMON 10\n");
    folder.write("effects/blur.hlsl", format!("#include \"common.h\"\n{}", storing("COMMON + QUALITY + SHARED")));
    folder.write("effects/glow.hlsl", storing("QUALITY")).write("plain.slang", storing("OWN + SHARED"));
    folder
}

#[track_caller]
fn compiles(folder: &Folder, arguments: &str, count: usize) {
    let said = folder.succeeds(arguments).errors;
    assert!(said.lines().last().unwrap().starts_with(&format!("{count} compiled")), "{said}");
}

#[test]
fn outputs_are_those_of_single_compiles_from_any_folder() {
    let folder = project();
    folder.succeeds("compile effects/blur.hlsl -I second -D SHARED=1 -D QUALITY=2 -o blur.spv");
    folder.succeeds("compile plain.slang -D SHARED=1 -D OWN=5 --strip");
    compiles(&folder, &format!("build --jobs 3 ../{}/shaders.toml", folder.0.file_name().unwrap().display()), 7);
    assert_eq!(folder.read("build/effects/blur.QUALITY-2.spv"), folder.read("blur.spv"));
    assert_eq!(folder.read("build/plain.spv"), folder.read("plain.spv"));
}

#[test]
fn only_what_changed_is_rebuilt() {
    let folder = project();
    compiles(&folder, "build", 7);
    compiles(folder.write("second/common.h", "#define COMMON 10\n"), "build", 0);
    compiles(folder.write("second/common.h", "#define COMMON 11\n"), "build", 3);
    compiles(folder.write("first/common.h", "#define COMMON 12\n"), "build", 3);
    compiles(folder.write("second/common.h", "#define COMMON 13\n"), "build", 0);
    compiles(folder.write("build/plain.json", "cut sho"), "build", 1);
    compiles(folder.write("shaders.toml", MANIFEST.replace("OWN = 5", "OWN = 6")), "build", 1);
    compiles(folder.write("shaders.toml", MANIFEST.replace("0, 1, 2", "0, 1")), "build", 1);
    assert!(!folder.has("build/effects/glow.QUALITY-2.spv") && folder.has("build/effects/glow.QUALITY-1.spv"));
}

#[test]
fn a_damaged_cache_costs_only_time() {
    let folder = project();
    compiles(&folder, "build", 7);
    let cache = folder.text("build/.shaderc-rs-cache");
    compiles(folder.write("build/.shaderc-rs-cache", cache.replace("common.h", "cammon.h")), "build", 7);
    compiles(folder.write("build/.shaderc-rs-cache", &cache[..cache.len() / 2]), "build", 7);
    compiles(&folder, "build", 0);
}

#[test]
fn builds_at_once_or_killed_leave_nothing_stale() {
    let folder = project();
    let start = || Command::new(PROGRAM).arg("build").current_dir(&folder.0).stderr(Stdio::piped()).spawn().unwrap();
    let (mut killed, others) = (start(), [start(), start()]);
    BufReader::new(killed.stderr.take().unwrap()).lines().next();
    killed.kill().and_then(|()| killed.wait()).unwrap();
    assert!(others.into_iter().all(|build| build.wait_with_output().unwrap().status.success()));
    compiles(&folder, "build", 0);
    folder.succeeds("compile effects/glow.hlsl -D QUALITY=1");
    assert_eq!(folder.read("build/effects/glow.QUALITY-1.spv"), folder.read("glow.spv"));
}

#[test]
fn shards_make_up_the_whole() {
    let folder = project();
    compiles(&folder, "build --shard 1/2", 4);
    compiles(&folder, "build --shard 2/2", 3);
    compiles(&folder, "build --shard 1/2", 0);
    assert_eq!(folder.0.join("build/effects").read_dir().unwrap().count(), 6);
}

#[test]
fn a_shared_message_is_shown_once_and_warnings_outlive_the_cache() {
    let folder = project();
    folder.write("second/common.h", "#error broken\n");
    assert_eq!(folder.fails("build", "4 compiled, 0 up to date, 3 failed").errors.matches("error[").count(), 1);
    folder.write("second/common.h", "#define COMMON 1\n#warning take care\n").succeeds("build");
    let lines = folder.succeeds("build --message-format json").output;
    let objects: Vec<serde_json::Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(objects.iter().filter(|object| object["code"] == "W0101").count(), 1);
    assert_eq!(objects.last().unwrap()["up_to_date"], 7);
}

#[test]
fn a_faulty_manifest_is_refused_at_its_line() {
    let folder = project();
    for (old, new, line, message) in [
        ("version = 1", "version = 2", 1, "manifests of version 1"),
        ("include =", "includes =", 3, "includes"),
        ("effects/*", "absent/*", 7, "no file matches"),
        ("[0, 1, 2]", "[0, 1, 2", 8, "error[E0810]"),
        ("[0, 1, 2]", "[0, 1, 0]", 7, "two values of `QUALITY`"),
        ("QUALITY =", "'QUALITY LEVEL' =", 7, "no name for a macro"),
        ("emit =", "omit =", 12, "unknown field `omit`"),
        ("strip = true", "layout = \"wide\"", 13, "std, scalar, dx or c"),
        ("permute =", "name = \"same\"\npermute =", 7, "two shaders write"),
    ] {
        let said = folder.write("shaders.toml", MANIFEST.replace(old, new)).fails("build", message).errors;
        assert!(said.contains(&format!("shaders.toml:{line}:")), "{said}");
    }
}

#[test]
fn a_manifest_as_windows_saves_it() {
    let folder = project();
    folder.succeeds("build");
    let manifest = MANIFEST.replace("\"second\"", r"'.\second'").replace("\"effects/*.hlsl\"", r"'Effects\*.HLSL'");
    let manifest = format!("\u{feff}output = 'out\\windows'\n{manifest}").replace('\n', "\r\n");
    folder.write("shaders.toml", Vec::from_iter(manifest.encode_utf16().flat_map(u16::to_le_bytes)));
    let said = folder.succeeds("build").errors;
    assert!(said.contains("the file is spelled `effects/blur.hlsl`"), "{said}");
    assert_eq!(folder.read("out/windows/effects/blur.QUALITY-1.spv"), folder.read("build/effects/blur.QUALITY-1.spv"));
}

#[test]
fn what_a_killed_build_staged_is_removed() {
    let (folder, old, new) = (project(), "build/.shaderc-rs-staged-1-0", "build/.shaderc-rs-staged-2-0");
    let file = std::fs::File::options().write(true).open(folder.write(new, "").write(old, "").0.join(old)).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    folder.succeeds("build");
    assert!(!folder.has(old) && folder.has(new));
}

#[test]
fn two_commands_cannot_write_one_file() {
    let entry = |value| format!(r#"{{"command": "dxc -spirv -T cs_6_0 a.hlsl -D V={value} -Fo a.spv"}}"#);
    let folder = Folder::new();
    folder.write("a.hlsl", storing("V")).write("all.json", format!("[{},\n{}]", entry(1), entry(1)));
    folder.succeeds("build --commands all.json");
    folder
        .write("all.json", format!("[{},\n{}]", entry(1), entry(2)))
        .fails("build --commands all.json", "all.json:2:1");
}

#[test]
fn a_pipeline_s_stages_must_agree() {
    let folder = Folder::new();
    let shaders = "[[shader]]\nfile = \"*.hlsl\"\npermute = { WIDTH = [2, 3] }\n";
    folder
        .write("shaders.toml", format!("version = 1\n{shaders}[[pipeline]]\nshaders = [\"vertex.hlsl\", \"pixel\"]\n"));
    let pixel = |ty: &str| {
        format!("[shader(\"pixel\")] float4 shade(vector<{ty}, WIDTH> uv : UV) : SV_Target {{ return uv.y; }}")
    };
    folder.write(
        "vertex.hlsl",
        "[shader(\"vertex\")] float4 place(out vector<float, WIDTH> uv : UV) : SV_Position { uv = 0; return 1; }",
    );
    folder.write("pixel.hlsl", pixel("float")).succeeds("build");
    for _ in ["compiled", "up to date"] {
        folder
            .write("pixel.hlsl", pixel("uint"))
            .fails("build", "reads the `uint2` `uv` at location 0, where `place` writes a `float2`");
    }
}

#[test]
fn existing_command_lines_build() {
    let folder = project();
    let commands = r#"[
        {"directory": "effects", "file": "glow.hlsl", "command": "tools/dxc -spirv -T cs_6_0 -Zi \"-DQUALITY=1 + 2\" glow.hlsl -Fo ../out/glow.spv"},
        {"directory": ".", "arguments": ["slangc", "plain.slang", "-DOWN=1", "-DSHARED=2", "-o", "out/plain.spv"]}
    ]"#;
    compiles(folder.write("commands.json", commands), "build --commands commands.json", 2);
    compiles(&folder, "build --commands commands.json", 0);
    folder.succeeds("slangc plain.slang -DOWN=1 -DSHARED=2 -o plain.spv");
    assert_eq!(folder.read("out/plain.spv"), folder.read("plain.spv"));
    folder
        .write("commands.json", commands.replace("-DOWN=1", "-odd"))
        .fails("build --commands commands.json", "commands.json:3:");
}

#[test]
fn watching_rebuilds_after_a_change() {
    let folder = project();
    folder.write("shaders.toml", MANIFEST.replace("effects/*", "effects/**/*")).write("effects/later/notes.txt", "");
    let mut command = Command::new(PROGRAM);
    let mut watcher = command.args(["build", "--watch"]).current_dir(&folder.0).stderr(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(watcher.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut summaries = lines.filter(|line| line.contains("up to date") && !line.starts_with("0 compiled"));
    let first = summaries.next().unwrap();
    folder.write("second/new", "#define COMMON 11\n");
    std::fs::rename(folder.0.join("second/new"), folder.0.join("second/common.h")).unwrap();
    let second = summaries.next().unwrap();
    folder.write("new", storing("1"));
    std::fs::rename(folder.0.join("new"), folder.0.join("effects/later/new.hlsl")).unwrap();
    let third = summaries.next().unwrap();
    watcher.kill().and_then(|()| watcher.wait()).unwrap();
    assert!(first.starts_with("7 compiled") && second.starts_with("3 compiled"), "{first}\n{second}");
    assert!(third.starts_with("3 compiled, 7 up to date"), "{third}");
}

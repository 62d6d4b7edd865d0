//! Files as people save them give the clean file's module.

use crate::{Folder, PROGRAM, storing};

const HEADER: &str =
    "#pragma once\n// café\n#define MIX(a, b) \\\n    ((a) * 31u + (b))\nuint scramble(uint v) { return MIX(v, 3); }\n";

fn source(header: &str) -> String {
    format!("#include \"{header}\"\n#if 0\n'\n#endif\n{}", storing("scramble(data[1]) + __LINE__"))
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(order).collect()
}

#[test]
fn encodings_and_line_ends() {
    let savers: [fn(&str) -> Vec<u8>; 7] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| utf16(text, u16::to_le_bytes),
        |text| utf16(&text.replace('\n', "\r\n"), u16::to_be_bytes),
        |text| text.chars().map(|latin1| latin1 as u8).collect(),
        |text| text.trim_end().replace(' ', "\t").into(),
    ];
    let folder = Folder::new();
    let manifest = "version = 1 # café\n[[shader]]\nfile = \"a.hlsl\"\n";
    folder.write("a.hlsl", source("b.h")).write("b.h", HEADER).succeeds("compile a.hlsl -o clean.spv");
    for (index, save) in savers.iter().enumerate() {
        folder.write("a.hlsl", save(&source("b.h"))).write("b.h", save(HEADER)).write("shaders.toml", save(manifest));
        folder.succeeds(&format!("build --cache cache-{index}"));
        assert_eq!(folder.read("build/a.spv"), folder.read("clean.spv"), "saver {index}");
    }
}

#[test]
fn spellings_of_paths() {
    let folder = Folder::new();
    folder.write("a.slang", source("b.h")).write("b.h", HEADER).succeeds("compile a.slang -o clean.spv");
    folder.write("my 日本/größe/Common Bits.h", HEADER);
    for header in
        ["größe/Common Bits.h", ".\\größe\\Common Bits.h", "GRÖßE/common bits.H", "größe/../größe/Common Bits.h"]
    {
        folder.write("my 日本/тень.slang", source(header));
        let ran = folder.run(PROGRAM, ["compile", "my 日本/тень.slang", "-o", "-", "--emit", "asm"]);
        assert_eq!(ran.output, folder.succeeds("compile a.slang --emit asm").output, "{header}\n{}", ran.errors);
    }
}

#[test]
fn a_line_break_spliced_into_a_word() {
    let folder = Folder::new();
    folder.write("a.hlsl", storing("countbits(data[1]) << 12")).succeeds("compile a.hlsl");
    folder.write("b.hlsl", storing("count\\\nbits(data[1]) <\\\n< 1\\\n2")).succeeds("compile b.hlsl");
    assert_eq!(folder.read("a.spv"), folder.read("b.spv"));
}

#[test]
fn paths_of_a_command_line_as_windows_writes_them() {
    let folder = Folder::new();
    folder.write("src/Main.slang", source("b.h")).write("lib/inner/b.h", HEADER).write("out/keep", "");
    folder.succeeds("compile src/Main.slang -I lib/inner -o clean.spv");
    let said = folder.succeeds(r"compile SRC\main.slang -I .\lib\inner\ -o out\a.spv").errors;
    assert!(said.contains("the file is spelled `src/Main.slang`"), "{said}");
    assert_eq!(folder.read("out/a.spv"), folder.read("clean.spv"));
    folder.fails("check src/Main.slang -I lib", "it was sought in `./src`, `./lib`, `.`");
}

#[test]
fn an_output_never_replaces_a_source() {
    let folder = Folder::new();
    folder
        .write("a.slang", source("b.h"))
        .write("b.h", HEADER)
        .fails("compile a.slang -o ./b.h", "would replace a source");
    assert_eq!(folder.text("b.h"), HEADER);
}

#[test]
fn includes_in_skipped_groups_may_name_anything() {
    let folder = Folder::new();
    let skipped = ["\"missing.h\"", "<inner>", "\"a.hlsl\"", "\"../inner/loop.h\"", "\"unclosed", "\"\""];
    let skipped: String = skipped.iter().map(|header| format!("#include {header}\n")).collect();
    folder.write("inner/loop.h", format!("#if 0\n{skipped}#endif\n#define VALUE 7\n"));
    folder.write("a.hlsl", format!("#include <loop.h>\n{}", storing("VALUE"))).write("b.hlsl", storing("7"));
    assert_eq!(folder.succeeds("dxc -spirv -T cs_6_0 -I inner a.hlsl -Fo a.spv -MF a.d -MD").errors, "");
    folder.succeeds("dxc -spirv -T cs_6_0 b.hlsl -Fo b.spv");
    assert_eq!(folder.read("a.spv"), folder.read("b.spv"));
    assert_eq!(folder.text("a.d").split_whitespace().filter(|word| word.ends_with(".h")).count(), 1);
}

#[cfg(unix)]
#[test]
fn a_named_pipe_is_read_once() {
    let folder = Folder::new();
    folder.tool("mkfifo", "pipe.hlsl");
    let text = "// A line of padding.\n".repeat(100_000) + &storing("7");
    folder.write("file.hlsl", &text).succeeds("dxc -spirv -T cs_6_0 file.hlsl -Fo file.spv");
    std::thread::scope(|scope| {
        scope.spawn(|| folder.write("pipe.hlsl", &text));
        folder.succeeds("dxc -spirv -T cs_6_0 -I . pipe.hlsl -Fo pipe.spv");
    });
    assert_eq!(folder.read("pipe.spv"), folder.read("file.spv"));
}

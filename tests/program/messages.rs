//! `explain`, and the examples that it shows.

use crate::{Folder, PROGRAM};

/// The one fault that no input should be able to cause.
const INTERNAL_ERROR: &str = "E0002";

#[test]
fn each_code_has_an_example_that_gives_it() {
    let folder = Folder::new();
    let mut faults = Vec::new();
    for code in folder.succeeds("explain").output.lines().map(|line| &line[..5]).filter(|&code| code != INTERNAL_ERROR)
    {
        let explanation = folder.succeeds(&format!("explain {code}")).output;
        let mut command = String::new();
        for (kind, text) in explanation.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
            let named =
                text.lines().next().and_then(|line| line.strip_prefix("// ")).filter(|name| !name.contains(' '));
            let file = named.map_or(format!("example.{kind}"), str::to_owned);
            folder.write(&file, text);
            command = text.trim().strip_prefix("shaderc-rs ").map_or(format!("compile {file}"), str::to_owned);
        }
        let said = folder.run(PROGRAM, command.split(' ')).errors;
        if command.is_empty() || !said.lines().next().is_some_and(|first| first.contains(&format!("[{code}]"))) {
            faults.push(format!("{code}: its example in docs/messages.md gives\n{said}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_trail_of_macros_and_includes() {
    let folder = Folder::new();
    folder.write("a.hlsl", "\n#include \"inner/b.h\"\n").write("inner/b.h", "#include \"c.h\"\n");
    folder.write("inner/c.h", "#define INNER absent\n#define OUTER (1 + INNER)\nstatic int value = OUTER;\n");
    insta::assert_snapshot!(folder.fails("check a.hlsl", "absent").errors);
}

#[test]
fn line_directives_move_messages() {
    let folder = Folder::new();
    folder
        .write("a.hlsl", "#line 40 \"generator.py\"\n\nstatic int value = absent;\n")
        .fails("check a.hlsl", "generator.py:41:20");
}

//! Absurd input is refused with a message, and large legitimate input compiles.

use crate::{Folder, storing};

fn nested(left: &str, core: &str, right: &str, depth: usize) -> String {
    [&left.repeat(depth), core, &right.repeat(depth)].concat()
}

#[test]
fn nesting() {
    let folder = Folder::new();
    for (left, right) in [("(", ")"), ("~", ""), ("", ".x"), ("data[2] ? 1 : ", ""), ("(uint)", ""), ("abs(", ")")] {
        folder.write("a.hlsl", storing(&nested(left, "data[1]", right, 50_000))).fails("check a.hlsl", "error[E0003]");
        folder.write("a.hlsl", storing(&nested(left, "data[1]", right, 500))).succeeds("compile a.hlsl");
    }
    folder
        .write("a.hlsl", format!("#if {}\n#endif", nested("(", "1", ")", 50_000)))
        .fails("check a.hlsl", "error[E0003]");
    folder
        .write("a.hlsl", format!("#define F(x) x\n{}", nested("F(", "1", ")", 5_000)))
        .fails("check a.hlsl", "error[E0003]");
}

#[test]
fn a_long_sum() {
    Folder::new().write("a.hlsl", storing(&["data[1]"; 20_000].join(" + "))).succeeds("compile a.hlsl");
}

#[test]
fn macros_that_double() {
    let doubling: String = (1..=40).map(|level| format!("#define M{level} M{0} + M{0}\n", level - 1)).collect();
    Folder::new().write("a.slang", doubling + &storing("M40")).fails("check a.slang", "error[E0003]");
}

#[test]
fn a_file_that_includes_itself() {
    Folder::new().write("a.hlsl", "#include \"a.hlsl\"\n".repeat(2)).fails("check a.hlsl", "includes nest over");
}

#[test]
fn a_cycle_of_includes_is_blamed_on_the_one_that_closes_it() {
    Folder::new()
        .write("a.hlsl", "#include \"b.h\"")
        .write("b.h", "\n#include \"a.hlsl\"")
        .fails("check a.hlsl", "b.h:2:2");
}

#[test]
fn too_many_permutations() {
    let axes: String = (0..17).map(|axis| format!(" --permute A{axis}=0,1")).collect();
    Folder::new().write("a.hlsl", storing("1")).fails(&format!("compile a.hlsl{axes}"), "more than 65536 permutations");
}

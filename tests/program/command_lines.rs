//! The three command lines.

use crate::{Folder, PROGRAM, storing};

const PIXEL: &str = "
    Texture2D image : register(t3, space1);
    cbuffer Settings : register(b0) { float3x2 transform; float3 a; float b[2]; };
    float4 shade(float4 position : SV_Position) : SV_Target { return image[position.xy] * transform[0].x * b[1] * GAIN; }
";

#[test]
fn plain_names_ask_for_what_dxc_s_flags_do() {
    let folder = Folder::new();
    folder.write("a.hlsl", PIXEL);
    folder.succeeds("dxc -spirv -T ps_6_0 -E shade -D GAIN=2 -Zpr -fvk-use-dx-layout -fvk-t-shift 10 all -fvk-use-dx-position-w a.hlsl -Fo dxc.spv");
    folder.succeeds("compile a.hlsl -e shade:fragment -D GAIN=2 --matrix-order row --layout dx --shift t=10 --dx-position-w --target-env vulkan1.0");
    assert_eq!(folder.read("dxc.spv"), folder.read("a.spv"));
}

#[test]
fn dxc_s_spellings_agree() {
    let folder = Folder::new();
    folder.write("a.hlsl", PIXEL).write("flags.rsp", "# A comment.\r\n-T ps_6_0 -E shade\r\n-D \"GAIN=1 + 1\"\r\n");
    folder.succeeds("dxc -spirv -T ps_6_0 -E shade -D GAIN=1+1 a.hlsl -Fo plain.spv");
    folder.succeeds("dxc /spirv /Tps_6_0 /Eshade /DGAIN=1+1 /nologo a.hlsl /Foslashes.spv");
    folder.succeeds("dxc @flags.rsp -spirv a.hlsl -Fo response.spv");
    folder.run(PROGRAM, ["dxc", "@flags.rsp", "", "-HV 2021", "-spirv", "a.hlsl", "-Fo", "joined.spv"]);
    for other in ["slashes.spv", "response.spv", "joined.spv"] {
        assert_eq!(folder.read("plain.spv"), folder.read(other), "{other}");
    }
}

#[test]
fn a_link_takes_the_command_line_of_its_name() {
    let folder = Folder::new();
    folder.write("a.hlsl", storing("1"));
    for (name, arguments) in [("DXC.exe", "-spirv -T cs_6_0 a.hlsl -Fc -"), ("slangc", "a.hlsl -target spirv-asm")] {
        std::fs::hard_link(PROGRAM, folder.0.join(name)).unwrap();
        assert!(
            folder.tool(folder.0.join(name).to_str().unwrap(), arguments).output.contains("OpEntryPoint GLCompute")
        );
    }
}

#[test]
fn faulty_command_lines_are_refused() {
    let folder = Folder::new();
    folder.write("a.hlsl", storing("1")).write("a.txt", storing("1"));
    folder.fails("dxc -spirv -T cs_6_0 -frobnicate a.hlsl", "unknown option `-frobnicate`");
    folder.fails("dxc -T cs_6_0 a.hlsl", "`-spirv` is needed");
    folder.fails("dxc -spirv a.hlsl -T", "`-T` needs a value");
    folder.fails("dxc -spirv -T cs_6_0 -fspv-target-env=metal a.hlsl", "`metal` is no valid value");
    folder.fails("slangc a.hlsl -target dxil", "writes only SPIR-V");
    folder.fails("slangc a.frag -target spirv", "not GLSL");
    folder.fails("compile a.txt", "--language");
    folder.fails("compile a.hlsl --target-env vulkan1.0 --spirv 1.3", "does not take SPIR-V 1.3");
    folder.fails("compile absent.hlsl", "cannot read `absent.hlsl`");
}

#[test]
fn an_error_leaves_every_old_output() {
    let folder = Folder::new();
    folder.write("bad.hlsl", storing("absent")).write("good.hlsl", storing("1")).write("a.spv", "old");
    folder.fails("compile bad.hlsl -o a.spv", "absent");
    folder.fails("compile good.hlsl -o a.spv --depfile no-folder/a.d", "cannot write");
    assert_eq!(folder.text("a.spv"), "old");
    assert_eq!(folder.0.read_dir().unwrap().count(), 3);
}

#[test]
fn check_writes_nothing() {
    let folder = Folder::new();
    folder.write("a.slang", storing("1")).succeeds("check a.slang");
    assert!(!folder.has("a.spv"));
    let said = folder.write("a.slang", storing("absent")).fails("check a.slang --message-format json", "").output;
    let message: serde_json::Value = serde_json::from_str(&said).unwrap();
    assert_eq!(message["place"], serde_json::json!({"file": "a.slang", "line": 3, "column": 25}));
}

#[test]
fn depfiles_come_with_the_module() {
    let folder = Folder::new();
    folder
        .write("a.hlsl", format!("#include \"my header.h\"\n{}", storing("ONE")))
        .write("lib/my header.h", "#define ONE 1");
    for line in
        ["compile --depfile a.d -o", "dxc -spirv -T cs_6_0 -MD -MF a.d -Fo", "slangc -target spirv -depfile a.d -o"]
    {
        folder.succeeds(&format!("{line} out.spv -I lib a.hlsl"));
        assert_eq!(folder.text("a.d"), "out.spv: \\\n  a.hlsl \\\n  lib/my\\ header.h\n");
        ["a.d", "out.spv"].iter().for_each(|name| std::fs::remove_file(folder.0.join(name)).unwrap());
    }
}

#[test]
fn embedded_arrays_hold_the_module() {
    let folder = Folder::new();
    folder.write("a.hlsl", storing("1"));
    folder.succeeds("dxc -spirv -T cs_6_0 a.hlsl -Fo dxc.spv -Fh dxc.h -Vn bytes");
    folder.succeeds("slangc a.hlsl -target spirv -o slangc.spv");
    folder.succeeds("slangc a.hlsl -target spirv -o slangc.spv -source-embed-style u32 -source-embed-name words");
    let includes = "#include <stdint.h>\n#include <stdio.h>\n#include \"dxc.h\"\n#include \"slangc.spv.h\"\n";
    let body =
        "FILE *f = fopen(\"both\", \"wb\"); fwrite(bytes, 1, sizeof bytes, f); fwrite(words, 1, words_sizeInBytes, f);";
    folder.write("main.c", format!("{includes}int main(void) {{ {body} }}")).tool("cc", "main.c -o main");
    folder.tool(folder.0.join("main").to_str().unwrap(), "run");
    assert_eq!(folder.read("both"), [folder.read("dxc.spv"), folder.read("slangc.spv")].concat());
}

#[test]
fn slangc_writes_a_module_for_each_entry_point_that_has_an_output() {
    let folder = Folder::new();
    folder.write("a.slang", "float4 v() : SV_Position { return 1; }\nfloat4 f() : SV_Target { return 2; }");
    folder
        .succeeds("slangc a.slang -target spirv-asm -entry v -stage vertex -o v.txt -entry f -stage fragment -o f.txt");
    let stages =
        |name| ["Vertex", "Fragment"].map(|stage| folder.text(name).contains(&format!("OpEntryPoint {stage}")));
    assert_eq!([stages("v.txt"), stages("f.txt")], [[true, false], [false, true]]);
}

#[test]
fn permutations_equal_single_compiles() {
    let folder = Folder::new();
    folder
        .write("a.hlsl", storing("10 * A + B"))
        .succeeds("compile a.hlsl --permute A=1,2 --permute B=3,4 -o out/{A}/a.spv");
    folder.succeeds("compile a.hlsl -D A=2 -D B=3");
    assert_eq!(folder.read("out/2/a.B-3.spv"), folder.read("a.spv"));
    assert_ne!(folder.read("out/1/a.B-4.spv"), folder.read("a.spv"));
}

#[test]
fn warnings_can_be_silenced_or_made_errors() {
    let folder = Folder::new();
    folder.write("a.hlsl", format!("#define A 1\n#define A 2\n{}", storing("A")));
    assert!(folder.succeeds("compile a.hlsl").errors.starts_with("warning[W0102]"));
    assert_eq!(folder.succeeds("compile a.hlsl --allow W0102 --deny all").errors, "");
    assert_eq!(folder.succeeds("dxc -spirv -T cs_6_0 -WX -Wno-macro-redefined a.hlsl").errors, "");
    folder.fails("compile a.hlsl --deny W0102", "error[W0102]");
    folder.fails("dxc -spirv -T cs_6_0 -WX a.hlsl", "error[W0102]");
    folder.fails("slangc -target spirv -warnings-as-errors 15400 a.hlsl", "error[W0102]");
}

#[test]
fn a_message_can_stand_on_line_zero() {
    let folder = Folder::new();
    folder.write("a.hlsl", "#line 0\n#error early");
    folder.fails("compile a.hlsl", "error[E0104]");
}

#[test]
fn a_warning_that_dxc_lacks_never_fails_its_build() {
    let folder = Folder::new();
    folder.write("a.hlsl", format!("#include \"B.h\"\n{}", storing("1"))).write("b.h", "");
    assert!(folder.succeeds("dxc -spirv -T cs_6_0 -WX a.hlsl").errors.starts_with("warning[W0103]"));
    folder.fails("compile a.hlsl --deny all", "error[W0103]");

    let shared = "Buffer<uint> a : register(t0); RWBuffer<uint> b : register(u0);";
    folder.write("b.hlsl", format!("{shared} [numthreads(1, 1, 1)] void main() {{ b[0] = a[0]; }}"));
    assert!(folder.succeeds("dxc -spirv -T cs_6_0 -WX b.hlsl").errors.starts_with("warning[W0501]"));
}

#[test]
fn help_completions_and_the_manual_name_the_options() {
    let folder = Folder::new();
    for line in ["compile --help", "completions bash", "completions zsh", "manual"] {
        assert!(folder.succeeds(line).output.replace("\\-", "-").contains("--target-env"), "{line}");
    }
}

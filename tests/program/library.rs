//! The library's public API.

use crate::storing;
use shaderc_rs::reflect::DescriptorType;
use shaderc_rs::{Compiler, Language, MemoryFiles, Options, Severity, SpirvVersion, Stage};

fn compiler() -> Compiler {
    let main = format!("import numbers;\n{}", storing("seven() * SCALE"));
    Compiler::new(
        MemoryFiles::default().with("main.slang", main).with("lib/numbers.slang", "uint seven() { return 7; }"),
    )
}

fn options() -> Options {
    Options::new(Language::Slang).include_folder("./lib").define("SCALE", "2")
}

#[test]
fn compiles_from_a_provider() {
    let output = compiler().compile("main.slang", &options().spirv(SpirvVersion::V1_3)).unwrap();
    assert_eq!(output.words[..2], [0x0723_0203, 0x0001_0300]);
    assert!(output.words.contains(&14));
    assert_eq!(output.dependencies.len(), 2);
    assert_eq!(output.reflection.entry_points[0].stage, Stage::Compute);
    assert_eq!(output.reflection.bindings[0].descriptor_type, DescriptorType::StorageBuffer);
}

#[test]
fn threads_share_a_compiler() {
    let (shared, expected) = (compiler(), compiler().compile("main.slang", &options()).unwrap().words);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(shared.compile("main.slang", &options()).unwrap().words, expected));
        }
    });
}

#[test]
fn errors_are_structured() {
    let error = shaderc_rs::compile_source("a.hlsl", &storing("1 +"), &Options::new(Language::Hlsl)).unwrap_err();
    let (message, place) = (&error.messages[0], error.messages[0].place.as_ref().unwrap());
    assert_eq!((message.severity, message.code, place.line), (Severity::Error, "E0201", 3));
    assert!(error.to_string().contains("data[0] = 1 +;"));
}

#[test]
fn command_lines_work_in_process() {
    let arguments = ["compile", "main.slang", "-I", "./lib", "-D", "SCALE=2"];
    let output = shaderc_rs::cli::compile(&compiler(), &arguments).unwrap();
    assert_eq!(output.words, compiler().compile("main.slang", &options()).unwrap().words);
}

#[test]
fn layout_options_match_their_flags() {
    let source = "float3 a; float3 b; float2x3 m; float4 main() : SV_Target { return mul(m, a + b).xyxy; }";
    let compiler = Compiler::new(MemoryFiles::default().with("a.hlsl", source));
    let plain = Options::new(Language::Hlsl).entry_point("main", Stage::Fragment);
    for (options, flag) in [
        (plain.clone().with_scalar_layout(), "--layout=scalar"),
        (plain.clone().with_row_major_matrices(), "--matrix-order=row"),
    ] {
        let words = compiler.compile("a.hlsl", &options).unwrap().words;
        let arguments = ["compile", "a.hlsl", "--entry=main", "--stage=fragment", flag];
        assert_eq!(words, shaderc_rs::cli::compile(&compiler, &arguments).unwrap().words);
        assert_ne!(words, compiler.compile("a.hlsl", &plain).unwrap().words);
    }
}

#[test]
fn shaders_that_share_modules_compile_as_they_do_alone() {
    let module = "#if BROKEN\nvoid unused() { absent(); }\n#endif\nuint seven() { return 7 * FACTOR; }";
    let compiler = Compiler::new(
        MemoryFiles::default()
            .with("main.slang", format!("import numbers;\n{}", storing("seven() + SCALE")))
            .with("lib/numbers.slang", module),
    );
    let variants =
        [("1", "0", "1"), ("1", "0", "2"), ("2", "0", "2"), ("1", "1", "1"), ("1", "1", "2"), ("1", "0", "1")];
    let variants = variants.map(|(factor, broken, scale)| {
        options().with_debug_information().define("FACTOR", factor).define("BROKEN", broken).define("SCALE", scale)
    });
    let together = compiler.compile_each(variants.iter().map(|options| ("main.slang", options)));
    assert_eq!(together.iter().filter(|result| result.is_ok()).count(), 4);
    for (result, options) in together.into_iter().zip(&variants) {
        let [shared, alone] = [result, compiler.compile("main.slang", options)]
            .map(|result| result.map(|output| output.words).map_err(|error| error.messages));
        assert_eq!(shared, alone);
    }
}

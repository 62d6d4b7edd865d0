//! The macros that every file starts with: the dialect's own, then those of `-D`.

use super::Preprocessor;
use super::macros::{Builtin, Macro, MacroKind};
use crate::options::{Language, Options, Stage};
use crate::source::{SourceText, Span};
use std::cell::Cell;
use std::fmt::Write;
use std::path::Path;
use std::sync::Arc;

const BUILTINS: [(&str, Builtin); 7] = [
    ("__LINE__", Builtin::Line),
    ("__FILE__", Builtin::File),
    ("__COUNTER__", Builtin::Counter),
    ("defined", Builtin::Defined),
    ("__has_include", Builtin::HasInclude),
    ("__has_feature", Builtin::HasFeature),
    ("_Pragma", Builtin::Pragma),
];

/// The release of DXC whose behaviour this compiler follows, and its numbers for the stages.
const HLSL_CONSTANTS: &str = "\
#define __hlsl_dx_compiler 1
#define __spirv__ 1
#define __DXC_VERSION_MAJOR 1
#define __DXC_VERSION_MINOR 10
#define __DXC_VERSION_RELEASE 0
#define __DXC_VERSION_COMMITS 5000
#define __SHADER_STAGE_PIXEL 0
#define __SHADER_STAGE_VERTEX 1
#define __SHADER_STAGE_GEOMETRY 2
#define __SHADER_STAGE_HULL 3
#define __SHADER_STAGE_DOMAIN 4
#define __SHADER_STAGE_COMPUTE 5
#define __SHADER_STAGE_LIBRARY 6
#define __SHADER_STAGE_MESH 13
#define __SHADER_STAGE_AMPLIFICATION 14
";

const SLANG_CONSTANTS: &str = "\
#define __SLANG__ 1
#define __SLANG_COMPILER__ 1
#define __HLSL__ 0
#define __HLSL_VERSION 2018
";

impl Preprocessor<'_, '_> {
    pub(super) fn define_initial_macros(&mut self) {
        for (name, builtin) in BUILTINS {
            let kind = MacroKind::Builtin(builtin);
            let definition =
                self.arena.alloc(Macro { kind, body: &[], span: Span::NONE, is_expanding: Cell::new(false) });
            self.macros.set(self.names.intern(name).symbol(), Some(definition));
        }
        let text = Arc::new(SourceText::new(initial_definitions(self.options)));
        if let Some(file) = self.sources.add_file(Path::new("<command line>"), text) {
            self.read_file(file);
        }
        // As in a makefile, a later `-D` replaces an earlier one without remark.
        self.diagnostics.retain(|diagnostic| diagnostic.is_error());
        self.macros.make_initial();
    }
}

fn initial_definitions(options: &Options) -> String {
    let is_hlsl = options.language == Language::Hlsl;
    let mut text = String::from(if is_hlsl { HLSL_CONSTANTS } else { SLANG_CONSTANTS });
    let mut define = |name: &str, value: &dyn std::fmt::Display| _ = writeln!(text, "#define {name} {value}");
    if is_hlsl {
        let (major, minor) = options.shader_model.unwrap_or((6, 8));
        define("__HLSL_VERSION", &options.hlsl_version);
        define("__SHADER_TARGET_MAJOR", &major);
        define("__SHADER_TARGET_MINOR", &minor);
        define("__SHADER_TARGET_STAGE", &stage_macro(options.entries.first().and_then(|entry| entry.stage)));
        define("__SPIRV_MAJOR_VERSION__", &1);
        define("__SPIRV_MINOR_VERSION__", &options.spirv_version.minor());
        if options.enable_16bit_types {
            define("__HLSL_ENABLE_16_BIT", &1);
        }
    }
    for (name, value) in &options.defines {
        // The empty comment keeps a final backslash from splicing the next line on.
        define(name, &format_args!("{} /**/", value.replace("\\\n", "").replace(['\r', '\n'], " ")));
    }
    text
}

fn stage_macro(stage: Option<Stage>) -> &'static str {
    match stage {
        Some(Stage::Fragment) => "__SHADER_STAGE_PIXEL",
        Some(Stage::Vertex) => "__SHADER_STAGE_VERTEX",
        Some(Stage::Geometry) => "__SHADER_STAGE_GEOMETRY",
        Some(Stage::Hull) => "__SHADER_STAGE_HULL",
        Some(Stage::Domain) => "__SHADER_STAGE_DOMAIN",
        Some(Stage::Compute) => "__SHADER_STAGE_COMPUTE",
        Some(Stage::Mesh) => "__SHADER_STAGE_MESH",
        Some(Stage::Task) => "__SHADER_STAGE_AMPLIFICATION",
        _ => "__SHADER_STAGE_LIBRARY",
    }
}

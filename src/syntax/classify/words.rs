//! The words that may be keywords. Few are reserved: shaders have variables called `sample`, `line` and `module`.

use crate::syntax::terminal::Terminal;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Word {
    #[default]
    Plain,
    /// A keyword except as a member's name.
    Reserved(Terminal),
    /// A keyword of both languages, before a name.
    Introducer(Terminal),
    /// A keyword of Slang, before a name.
    SlangIntroducer(Terminal),
    /// A keyword of Slang, before a bracket.
    SlangCall(Terminal),
    /// A keyword of Slang, between an operand and a name.
    SlangInfix(Terminal),
    /// A keyword of Slang, at the start of a statement.
    SlangStatement(Terminal),
    /// A modifier wherever a word follows.
    Modifier,
    /// A modifier only where a type and a name follow.
    SoftModifier,
    SlangModifier,
    /// A modifier before a type and a name, else a prefix operator.
    SlangPrefix,
    /// `unsigned` or `signed`: a modifier before an integer type, else a type.
    Signedness,
    Optional,
    Default,
    Operator,
    Template,
    Generic,
    SamplerState,
    EffectObject,
}

impl Word {
    pub fn of(text: &str) -> Self {
        use Terminal as T;
        match text {
            "if" => Self::Reserved(T::If),
            "else" => Self::Reserved(T::Else),
            "for" => Self::Reserved(T::For),
            "while" => Self::Reserved(T::While),
            "do" => Self::Reserved(T::Do),
            "switch" => Self::Reserved(T::Switch),
            "case" => Self::Reserved(T::Case),
            "break" => Self::Reserved(T::Break),
            "continue" => Self::Reserved(T::Continue),
            "return" => Self::Reserved(T::Return),
            "discard" => Self::Reserved(T::Discard),
            "typedef" => Self::Reserved(T::Typedef),
            "__decltype" => Self::Reserved(T::TypeOf),
            "true" | "false" => Self::Reserved(T::Bool),
            "__intrinsic_asm" => Self::Reserved(T::IntrinsicAsm),

            "struct" | "class" | "interface" => Self::Introducer(T::Record),
            "enum" => Self::Introducer(T::Enum),
            "namespace" => Self::Introducer(T::Namespace),
            "using" => Self::Introducer(T::Using),
            "cbuffer" | "tbuffer" => Self::Introducer(T::Buffer),

            "import" | "__import" | "__include" | "module" | "implementing" => Self::SlangIntroducer(T::Link),
            "let" | "var" => Self::SlangIntroducer(T::Let),
            "func" => Self::SlangIntroducer(T::Func),
            "property" => Self::SlangIntroducer(T::Property),
            "typealias" => Self::SlangIntroducer(T::TypeAlias),
            "associatedtype" => Self::SlangIntroducer(T::AssociatedType),
            "extension" | "__extension" => Self::SlangIntroducer(T::Extension),
            "try" => Self::SlangIntroducer(T::Prefix),
            "__init" => Self::SlangCall(T::Init),
            "__subscript" => Self::SlangCall(T::Subscript),
            "functype" => Self::SlangCall(T::FunctionType),
            "spirv_asm" => Self::SlangCall(T::Asm),
            "__target_switch" | "__stage_switch" => Self::SlangCall(T::StaticSwitch),
            "catch" => Self::SlangCall(T::Catch),
            "layout"
            | "__target_intrinsic"
            | "__specialized_for_target"
            | "__intrinsic_op"
            | "__implicit_conversion"
            | "__glsl_extension"
            | "__glsl_version"
            | "__spirv_version"
            | "__cuda_sm_version"
            | "__wgsl_extension" => Self::SlangCall(T::CallModifier),
            "is" | "as" => Self::SlangInfix(T::Infix),
            "where" => Self::SlangInfix(T::Where),
            "throws" => Self::SlangInfix(T::Throws),
            "defer" => Self::SlangStatement(T::Defer),
            "throw" => Self::SlangStatement(T::Throw),

            "const" | "static" | "uniform" | "extern" | "export" | "inline" | "volatile" | "in" | "out" | "inout"
            | "groupshared" | "row_major" | "column_major" | "nointerpolation" | "noperspective" | "unorm"
            | "snorm" | "globallycoherent" | "reordercoherent" | "typename" | "public" | "private" | "protected" => {
                Self::Modifier
            }
            "linear" | "centroid" | "sample" | "center" | "precise" | "shared" | "point" | "line" | "triangle"
            | "lineadj" | "triangleadj" | "vertices" | "indices" | "primitives" | "payload" => Self::SoftModifier,
            "internal" | "override" | "dyn" | "some" | "constexpr" | "__exported" | "__ref" | "__constref"
            | "__prefix" | "__postfix" | "__global" | "__extern_cpp" | "dynamic_uniform" | "pervertex" | "flat"
            | "readonly" | "writeonly" | "coherent" | "restrict" | "highp" | "mediump" | "lowp" | "param"
            | "require" => Self::SlangModifier,
            "no_diff" | "each" | "expand" => Self::SlangPrefix,
            "unsigned" | "signed" => Self::Signedness,
            "optional" => Self::Optional,
            "default" => Self::Default,
            "operator" => Self::Operator,
            "template" => Self::Template,
            "__generic" => Self::Generic,
            "sampler_state" | "SamplerState" | "SamplerComparisonState" => Self::SamplerState,
            "BlendState" | "DepthStencilState" | "RasterizerState" | "RenderTargetView" | "DepthStencilView"
            | "technique" | "technique10" | "technique11" => Self::EffectObject,
            _ => Self::Plain,
        }
    }

    /// Whether a `<` after it always opens a list.
    pub fn takes_angles(self) -> bool {
        use Terminal as T;
        matches!(
            self,
            Self::Template
                | Self::Generic
                | Self::SlangIntroducer(T::Extension)
                | Self::SlangCall(T::Init | T::Subscript)
        )
    }

    pub fn may_be_modifier(self) -> bool {
        matches!(self, Self::Modifier | Self::SoftModifier | Self::SlangModifier | Self::SlangPrefix | Self::Signedness)
    }
}

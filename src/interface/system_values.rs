//! The semantics that mean something to the pipeline, and Vulkan's built-in variables for them.

use super::Flow;
use crate::options::Stage;
use crate::options::dialect::InterfaceRules;
use crate::types::Scalar::{self, Bool, F32, U32};
use spirv::BuiltIn::{self, *};
use spirv::ExecutionMode;

/// A built-in variable, with the type that Vulkan gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SystemValue {
    pub built_in: BuiltIn,
    pub scalar: Scalar,
    pub form: Form,
    /// What writing it tells the pipeline.
    pub mode: Option<ExecutionMode>,
    /// A built-in that is subtracted from it.
    pub base: Option<BuiltIn>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// A scalar, where the length is 1.
    Vector(u32),
    Array(u32),
}

impl Form {
    pub fn length(self) -> u32 {
        let (Form::Vector(length) | Form::Array(length)) = self;
        length
    }
}

pub(super) enum Meaning {
    BuiltIn(SystemValue),
    /// `SV_Target`.
    Target,
    /// Takes a location, like a semantic of the user's.
    Ordinary,
    /// A system value that this stage has not, in this direction.
    Misplaced,
    Unknown,
}

/// A system value: its semantic less `SV_`, its built-in, its type, and the stages that read and that write it.
///
/// Stages are letters: vertex, hull, domain, geometry, task, mesh, fragment, compute, and `r` for ray tracing.
type Row = (&'static str, BuiltIn, Scalar, Form, &'static str, &'static str);

const ONE: Form = Form::Vector(1);
/// The length is the sum of all that share the built-in.
const SHARED: Form = Form::Array(0);

const ROWS: [Row; 47] = [
    ("Position", Position, F32, Form::Vector(4), "hdg", "vhdgm"),
    ("Position", FragCoord, F32, Form::Vector(4), "f", ""),
    ("ClipDistance", ClipDistance, F32, SHARED, "hdgf", "vhdgm"),
    ("CullDistance", CullDistance, F32, SHARED, "hdgf", "vhdgm"),
    // A fragment shader may share its input struct with the vertex shader, as long as it does not read this.
    ("PointSize", PointSize, F32, ONE, "hdgf", "vhdgm"),
    ("PointCoord", PointCoord, F32, Form::Vector(2), "f", ""),
    ("VertexID", VertexIndex, U32, ONE, "v", ""),
    ("InstanceID", InstanceIndex, U32, ONE, "v", ""),
    ("VulkanVertexID", VertexIndex, U32, ONE, "v", ""),
    ("VulkanInstanceID", InstanceIndex, U32, ONE, "v", ""),
    ("StartVertexLocation", BaseVertex, U32, ONE, "v", ""),
    ("StartInstanceLocation", BaseInstance, U32, ONE, "v", ""),
    ("DrawIndex", DrawIndex, U32, ONE, "vtm", ""),
    ("DeviceIndex", DeviceIndex, U32, ONE, "vhdgtmfcr", ""),
    ("ViewID", ViewIndex, U32, ONE, "vhdgtmf", ""),
    ("Depth", FragDepth, F32, ONE, "", "f"),
    ("DepthGreaterEqual", FragDepth, F32, ONE, "", "f"),
    ("DepthLessEqual", FragDepth, F32, ONE, "", "f"),
    ("StencilRef", FragStencilRefEXT, U32, ONE, "", "f"),
    ("IsFrontFace", FrontFacing, Bool, ONE, "f", ""),
    ("SampleIndex", SampleId, U32, ONE, "f", ""),
    ("VulkanSamplePosition", SamplePosition, F32, Form::Vector(2), "f", ""),
    ("Coverage", SampleMask, U32, Form::Array(1), "f", "f"),
    ("InnerCoverage", FullyCoveredEXT, Bool, ONE, "f", ""),
    ("Barycentrics", BaryCoordKHR, F32, Form::Vector(3), "f", ""),
    ("FragSize", FragSizeEXT, U32, Form::Vector(2), "f", ""),
    ("FragInvocationCount", FragInvocationCountEXT, U32, ONE, "f", ""),
    ("ShadingRate", ShadingRateKHR, U32, ONE, "f", ""),
    ("ShadingRate", PrimitiveShadingRateKHR, U32, ONE, "", "vgm"),
    ("RenderTargetArrayIndex", Layer, U32, ONE, "f", "vdgm"),
    ("ViewportArrayIndex", ViewportIndex, U32, ONE, "f", "vdgm"),
    ("PrimitiveID", PrimitiveId, U32, ONE, "hdgfr", "gm"),
    ("CullPrimitive", CullPrimitiveEXT, Bool, ONE, "", "m"),
    ("DispatchThreadID", GlobalInvocationId, U32, Form::Vector(3), "ctm", ""),
    ("GroupID", WorkgroupId, U32, Form::Vector(3), "ctm", ""),
    ("GroupThreadID", LocalInvocationId, U32, Form::Vector(3), "ctm", ""),
    ("GroupIndex", LocalInvocationIndex, U32, ONE, "ctm", ""),
    ("OutputControlPointID", InvocationId, U32, ONE, "h", ""),
    ("GSInstanceID", InvocationId, U32, ONE, "g", ""),
    ("DomainLocation", TessCoord, F32, Form::Vector(3), "d", ""),
    ("TessFactor", TessLevelOuter, F32, Form::Array(4), "d", "h"),
    ("InsideTessFactor", TessLevelInner, F32, Form::Array(2), "d", "h"),
    ("WaveLaneIndex", SubgroupLocalInvocationId, U32, ONE, "vhdgtmfcr", ""),
    ("WaveIndex", SubgroupId, U32, ONE, "ctm", ""),
    ("WaveLaneCount", SubgroupSize, U32, ONE, "vhdgtmfcr", ""),
    // These have no semantic, and are named by `vk::builtin`.
    ("", HelperInvocation, Bool, ONE, "f", ""),
    ("", ViewportMaskNV, U32, Form::Array(1), "", "vhdgm"),
];

/// System values that cross some stages as ordinary variables: the stages that so read, and that so write them.
const PASSED_THROUGH: [(&str, &str, &str); 9] = [
    ("Position", "v", ""),
    ("ClipDistance", "v", ""),
    ("CullDistance", "v", ""),
    ("InstanceID", "hdgf", "vhdg"),
    ("VertexID", "hdgf", "vhdg"),
    ("IsFrontFace", "", "g"),
    ("RenderTargetArrayIndex", "vhdg", "h"),
    ("ViewportArrayIndex", "vhdg", "h"),
    ("ShadingRate", "hdg", "hd"),
];

/// What a semantic, less its index, means in a stage.
pub(super) fn meaning(semantic: &str, stage: Stage, flow: Flow, rules: InterfaceRules) -> Meaning {
    let Some(name) = semantic.get(..3).filter(|start| start.eq_ignore_ascii_case("SV_")).map(|_| &semantic[3..]) else {
        return Meaning::Ordinary;
    };
    if name.eq_ignore_ascii_case("Target") {
        return if (stage, flow) == (Stage::Fragment, Flow::Output) { Meaning::Target } else { Meaning::Misplaced };
    }
    let passes = |&(passed, inputs, outputs): &(&str, &str, &str)| {
        passed.eq_ignore_ascii_case(name) && allows(inputs, outputs, stage, flow)
    };
    let is_kept_back = rules.checks_system_value_types && name.eq_ignore_ascii_case("VertexID");
    if !is_kept_back && PASSED_THROUGH.iter().any(passes) {
        return Meaning::Ordinary;
    }
    choose(|row| !name.is_empty() && row.0.eq_ignore_ascii_case(name), stage, flow)
}

/// The shader model that brought a semantic, where that is later than 6.0.
pub(super) fn first_shader_model(semantic: &str) -> Option<(u8, u8)> {
    let late = [
        ("SV_ViewID", 1),
        ("SV_Barycentrics", 1),
        ("SV_ShadingRate", 4),
        ("SV_StartVertexLocation", 8),
        ("SV_StartInstanceLocation", 8),
    ];
    late.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(semantic)).map(|(_, minor)| (6, minor))
}

/// What `[[vk::builtin("name")]]` means in a stage.
pub(super) fn meaning_of_built_in(name: &str, stage: Stage, flow: Flow) -> Meaning {
    choose(|row| format!("{:?}", row.1) == name, stage, flow)
}

fn choose(is_named: impl Fn(&Row) -> bool, stage: Stage, flow: Flow) -> Meaning {
    let mut named = ROWS.iter().filter(|row| is_named(row)).peekable();
    if named.peek().is_none() {
        return Meaning::Unknown;
    }
    named.find(|row| allows(row.4, row.5, stage, flow)).map_or(
        Meaning::Misplaced,
        |&(name, built_in, scalar, form, ..)| {
            let mode = match name {
                "DepthGreaterEqual" => Some(ExecutionMode::DepthGreater),
                "DepthLessEqual" => Some(ExecutionMode::DepthLess),
                "StencilRef" => Some(ExecutionMode::StencilRefReplacingEXT),
                _ => None,
            };
            let base = match name {
                "VertexID" => Some(BaseVertex),
                "InstanceID" => Some(BaseInstance),
                _ => None,
            };
            Meaning::BuiltIn(SystemValue { built_in, scalar, form, mode, base })
        },
    )
}

fn allows(inputs: &str, outputs: &str, stage: Stage, flow: Flow) -> bool {
    let letter = match stage {
        Stage::Vertex => 'v',
        Stage::Hull => 'h',
        Stage::Domain => 'd',
        Stage::Geometry => 'g',
        Stage::Task => 't',
        Stage::Mesh => 'm',
        Stage::Fragment => 'f',
        Stage::Compute => 'c',
        _ => 'r',
    };
    if flow == Flow::Input { inputs } else { outputs }.contains(letter)
}

impl SystemValue {
    /// Whether so many components may stand for it, where a scalar and a vector do not convert.
    pub(super) fn takes_shape(self, count: u32) -> bool {
        let is_index = matches!(self.built_in, GlobalInvocationId | WorkgroupId | LocalInvocationId);
        match self.form {
            Form::Vector(length @ 2..) if !is_index => (2..=length).contains(&count),
            form => count <= form.length(),
        }
    }

    /// Whether each vertex of a patch or a primitive has its own.
    pub fn is_per_vertex(self) -> bool {
        matches!(self.built_in, Position | PointSize | ClipDistance | CullDistance)
    }
}

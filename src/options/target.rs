//! Stages, environments and SPIR-V versions.

use std::fmt;

/// A shader stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Stage {
    /// A vertex shader.
    Vertex,
    /// A tessellation control shader.
    Hull,
    /// A tessellation evaluation shader.
    Domain,
    /// A geometry shader.
    Geometry,
    /// A task, or amplification, shader.
    Task,
    /// A mesh shader.
    Mesh,
    /// A fragment, or pixel, shader.
    Fragment,
    /// A compute shader.
    Compute,
    /// A ray generation shader.
    RayGeneration,
    /// An intersection shader.
    Intersection,
    /// An any-hit shader.
    AnyHit,
    /// A closest-hit shader.
    ClosestHit,
    /// A miss shader.
    Miss,
    /// A callable shader.
    Callable,
}

impl Stage {
    /// Reads the name in `[shader("…")]` or after `-stage`, in any letter case.
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        Some(match name.to_ascii_lowercase().as_str() {
            "vertex" => Self::Vertex,
            "hull" | "tesscontrol" => Self::Hull,
            "domain" | "tesseval" => Self::Domain,
            "geometry" => Self::Geometry,
            "task" | "amplification" => Self::Task,
            "mesh" => Self::Mesh,
            "fragment" | "pixel" => Self::Fragment,
            "compute" => Self::Compute,
            "raygeneration" | "raygen" => Self::RayGeneration,
            "intersection" => Self::Intersection,
            "anyhit" => Self::AnyHit,
            "closesthit" => Self::ClosestHit,
            "miss" => Self::Miss,
            "callable" => Self::Callable,
            _ => return None,
        })
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Vertex => "vertex",
            Self::Hull => "hull",
            Self::Domain => "domain",
            Self::Geometry => "geometry",
            Self::Task => "task",
            Self::Mesh => "mesh",
            Self::Fragment => "fragment",
            Self::Compute => "compute",
            Self::RayGeneration => "raygeneration",
            Self::Intersection => "intersection",
            Self::AnyHit => "anyhit",
            Self::ClosestHit => "closesthit",
            Self::Miss => "miss",
            Self::Callable => "callable",
        }
    }

    pub(crate) fn is_ray_tracing(self) -> bool {
        self >= Self::RayGeneration
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

/// A version of SPIR-V.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum SpirvVersion {
    /// SPIR-V 1.0.
    #[default]
    V1_0,
    /// SPIR-V 1.1.
    V1_1,
    /// SPIR-V 1.2.
    V1_2,
    /// SPIR-V 1.3.
    V1_3,
    /// SPIR-V 1.4.
    V1_4,
    /// SPIR-V 1.5.
    V1_5,
    /// SPIR-V 1.6.
    V1_6,
}

impl SpirvVersion {
    pub(crate) fn from_minor(minor: u32) -> Option<Self> {
        [Self::V1_0, Self::V1_1, Self::V1_2, Self::V1_3, Self::V1_4, Self::V1_5, Self::V1_6]
            .get(minor as usize)
            .copied()
    }

    /// Reads Slang's name for a version, such as `spirv_1_5`.
    pub(crate) fn of_atom(atom: &str) -> Option<Self> {
        let minor = atom.strip_prefix("spirv_1_").and_then(|minor| minor.parse().ok());
        if atom == "spirv_latest" { Some(Self::V1_6) } else { minor.and_then(Self::from_minor) }
    }

    pub(crate) fn minor(self) -> u32 {
        self as u32
    }
}

impl fmt::Display for SpirvVersion {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "1.{}", self.minor())
    }
}

/// The environment that will consume a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum TargetEnv {
    /// Vulkan 1.0.
    Vulkan1_0,
    /// Vulkan 1.1.
    Vulkan1_1,
    /// Vulkan 1.1 with `VK_KHR_spirv_1_4`.
    Vulkan1_1Spirv1_4,
    /// Vulkan 1.2.
    Vulkan1_2,
    /// SPIR-V 1.5 with none of Vulkan's rules, so that a module may export functions.
    Universal1_5,
    /// Vulkan 1.3.
    Vulkan1_3,
    /// Vulkan 1.4.
    Vulkan1_4,
}

impl TargetEnv {
    pub(crate) const NAMES: [(&str, Self); 7] = [
        ("vulkan1.0", Self::Vulkan1_0),
        ("vulkan1.1", Self::Vulkan1_1),
        ("vulkan1.1spirv1.4", Self::Vulkan1_1Spirv1_4),
        ("vulkan1.2", Self::Vulkan1_2),
        ("universal1.5", Self::Universal1_5),
        ("vulkan1.3", Self::Vulkan1_3),
        ("vulkan1.4", Self::Vulkan1_4),
    ];

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(known, _)| *known == name).map(|&(_, environment)| environment)
    }

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// The newest version that it accepts.
    pub(crate) fn spirv_version(self) -> SpirvVersion {
        match self {
            Self::Vulkan1_0 => SpirvVersion::V1_0,
            Self::Vulkan1_1 => SpirvVersion::V1_3,
            Self::Vulkan1_1Spirv1_4 => SpirvVersion::V1_4,
            Self::Vulkan1_2 | Self::Universal1_5 => SpirvVersion::V1_5,
            Self::Vulkan1_3 | Self::Vulkan1_4 => SpirvVersion::V1_6,
        }
    }

    pub(crate) fn first_with(version: SpirvVersion) -> Self {
        let mut environments = Self::NAMES.iter().map(|&(_, environment)| environment);
        environments.find(|environment| environment.spirv_version() >= version).unwrap_or(Self::Vulkan1_4)
    }
}

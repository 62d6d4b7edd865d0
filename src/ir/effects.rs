//! What each instruction does besides giving its result. One that is not listed may do anything.

use super::{Function, Module, Operation, Value};
use spirv::{BuiltIn, Decoration, GlslStd450Op as Glsl, Op, StorageClass};
use std::ops::RangeInclusive;

bitflags::bitflags! {
    /// An instruction with none of these is pure: it may be dropped, merged with its equal, or repeated.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Effects: u8 {
        /// Its result depends on memory that may change.
        const READS = 1;
        /// It changes memory, or does anything else that keeps it alive.
        const WRITES = 2;
        /// Its result depends on which other invocations run it together.
        const CONVERGENT = 4;
        /// Two runs may differ even with nothing between them.
        const VOLATILE = 8;
        /// It says something about its first operand, and lives only as long as that does.
        const ANNOTATES = 16;
        /// It stays although nothing uses it. DXC and slangc keep it, and hosts look for the bindings that feed it.
        const KEPT = 32;
    }
}

/// Runs of opcodes that compute from their operands alone.
const ARITHMETIC: [RangeInclusive<Op>; 4] = [
    Op::VectorExtractDynamic..=Op::Transpose,
    Op::ConvertFToU..=Op::ConvertUToPtr,
    Op::Bitcast..=Op::BitCount,
    Op::SDot..=Op::SUDotAccSat,
];

impl Effects {
    pub fn of(module: &Module, function: &Function, operation: Operation, operands: &[Value]) -> Effects {
        match operation {
            Operation::Core(Op::Load) => match *operands {
                [pointer] if module.is_constant_memory(function, pointer) => Effects::empty(),
                [pointer] if module.is_stable_memory(function, pointer) => Effects::READS,
                _ => Effects::READS | Effects::VOLATILE,
            },
            Operation::Core(op) => of_core(op),
            Operation::Glsl(Glsl::Modf | Glsl::Frexp) => Effects::WRITES,
            Operation::Glsl(Glsl::InterpolateAtCentroid | Glsl::InterpolateAtSample | Glsl::InterpolateAtOffset) => {
                Effects::CONVERGENT
            }
            Operation::DebugValue | Operation::DebugDeclare => Effects::VOLATILE,
            Operation::Unknown(_) => Effects::READS | Effects::WRITES | Effects::CONVERGENT,
            _ => Effects::empty(),
        }
    }

    /// Whether running it where the source does not is harmless and cheap.
    pub fn is_speculatable(operation: Operation) -> bool {
        match operation {
            Operation::Core(Op::UDiv | Op::SDiv | Op::UMod | Op::SRem | Op::SMod) => false,
            Operation::Core(op) => ARITHMETIC[..3].iter().any(|run| run.contains(&op)),
            Operation::Glsl(op) => op < Glsl::Modf || (Glsl::FMin..=Glsl::Fma).contains(&op) || op >= Glsl::NMin,
            _ => false,
        }
    }

    /// Whether it takes derivatives, which only some stages have.
    pub fn takes_derivatives(op: Op) -> bool {
        use Op::*;
        (DPdx..=FwidthCoarse).contains(&op)
            || matches!(op, ImageSampleImplicitLod | ImageSampleDrefImplicitLod | ImageQueryLod)
            || matches!(op, ImageSampleProjImplicitLod | ImageSampleProjDrefImplicitLod)
            || matches!(op, ImageSparseSampleImplicitLod | ImageSparseSampleDrefImplicitLod)
    }
}

fn of_core(op: Op) -> Effects {
    use Op::*;
    match op {
        _ if ARITHMETIC.iter().any(|run| run.contains(&op)) => Effects::empty(),
        AccessChain
        | InBoundsAccessChain
        | PtrAccessChain
        | ImageTexelPointer
        | ArrayLength
        | Undef
        | CopyLogical
        | SampledImage
        | Image
        | ImageSparseTexelsResident
        | CooperativeMatrixLengthKHR
        | CompositeConstructReplicateEXT
        | ConvertUToAccelerationStructureKHR
        | PtrEqual
        | PtrNotEqual => Effects::empty(),
        // Sampled images do not change while a shader runs.
        ImageSampleExplicitLod
        | ImageSampleDrefExplicitLod
        | ImageFetch
        | ImageGather
        | ImageDrefGather
        | ImageSparseSampleExplicitLod
        | ImageSparseSampleDrefExplicitLod
        | ImageSparseFetch
        | ImageSparseGather
        | ImageSparseDrefGather
        | ImageQuerySizeLod
        | ImageQuerySize
        | ImageQueryLevels
        | ImageQuerySamples => Effects::empty(),
        Variable => Effects::VOLATILE,
        ImageRead | ImageSparseRead | IsHelperInvocationEXT | ReadClockKHR => Effects::READS | Effects::VOLATILE,
        RayQueryGetIntersectionTypeKHR => Effects::READS,
        _ if (RayQueryGetRayTMinKHR..=RayQueryGetIntersectionWorldToObjectKHR).contains(&op) => Effects::READS,
        _ if Effects::takes_derivatives(op) => Effects::CONVERGENT,
        _ if (GroupNonUniformElect..=GroupNonUniformQuadSwap).contains(&op) => Effects::CONVERGENT | Effects::KEPT,
        Decorate | DecorateId | DecorateString | Name => Effects::ANNOTATES,
        _ => Effects::READS | Effects::WRITES | Effects::CONVERGENT,
    }
}

impl Module {
    /// Whether nothing can change what a pointer points to while the shader runs.
    pub fn is_constant_memory(&self, function: &Function, pointer: Value) -> bool {
        use StorageClass::*;
        let global = || function.root(pointer).as_global().map(|global| &self.globals[global]);
        match self.types.as_pointer(self.type_of(function, pointer)) {
            Some((_, Uniform | UniformConstant | PushConstant | ShaderRecordBufferKHR)) => true,
            Some((_, Input)) => global().is_some_and(|global| {
                !global.has(Decoration::Volatile)
                    && !matches!(global.built_in(), Some(BuiltIn::HelperInvocation | BuiltIn::RayTmaxKHR))
            }),
            Some((_, StorageBuffer | Private)) => global().is_some_and(|global| global.is_read_only),
            _ => false,
        }
    }

    /// Whether what a pointer points to is seen to change only by this invocation's writes and barriers.
    fn is_stable_memory(&self, function: &Function, pointer: Value) -> bool {
        use StorageClass::*;
        match self.types.as_pointer(self.type_of(function, pointer)) {
            Some((_, Function | Private)) => true,
            Some((_, StorageBuffer | Workgroup)) => function.root(pointer).as_global().is_some_and(|global| {
                !self.globals[global].has(Decoration::Coherent) && !self.globals[global].has(Decoration::Volatile)
            }),
            _ => false,
        }
    }
}

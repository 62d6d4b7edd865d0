//! Checks that each entry point's stage has what its live code uses, and adds the execution modes and decorations
//! that this code implies.

use super::codes;
use crate::diagnostics::Diagnostic;
use crate::ir::{
    Decoration, Effects, Ending, EntryPoint, ExecutionMode, Function, GlobalId, Location, Module, Operation, Value,
};
use crate::options::{Options, SpirvVersion};
use spirv::ExecutionModel::{self, *};
use spirv::{BuiltIn, ExecutionMode as Mode, GlslStd450Op as Glsl, Op, Scope, StorageClass};

const FRAGMENT: &[ExecutionModel] = &[Fragment];
const WITH_WORKGROUPS: &[ExecutionModel] = &[GLCompute, TaskEXT, MeshEXT, TaskNV, MeshNV];
const WITH_BARRIERS: &[ExecutionModel] = &[GLCompute, TaskEXT, MeshEXT, TaskNV, MeshNV, TessellationControl];
const WITH_DERIVATIVES: &[ExecutionModel] = &[Fragment, GLCompute, TaskEXT, MeshEXT];
const TRACING: &[ExecutionModel] = &[RayGenerationKHR, ClosestHitKHR, MissKHR];
const CALLING: &[ExecutionModel] = &[RayGenerationKHR, ClosestHitKHR, MissKHR, CallableKHR];
const WITH_HIT: &[ExecutionModel] = &[IntersectionKHR, AnyHitKHR, ClosestHitKHR];
const WITH_RAY: &[ExecutionModel] = &[IntersectionKHR, AnyHitKHR, ClosestHitKHR, MissKHR];
const RAY_TRACING: &[ExecutionModel] =
    &[RayGenerationKHR, IntersectionKHR, AnyHitKHR, ClosestHitKHR, MissKHR, CallableKHR];

/// What something is called in a message, and the stages that have it.
type Restriction = (&'static str, &'static [ExecutionModel]);

pub fn fit_to_stages(module: &mut Module, options: &Options) -> Result<(), Diagnostic> {
    for index in 0..module.entry_points.len() {
        let mut survey =
            Survey { module, entry: module.entry_points[index].clone(), derivative: None, inputs: Vec::new() };
        for id in module.call_tree(survey.entry.function) {
            survey.function(&module.functions[id])?;
        }
        if let Some(location) = survey.derivative.filter(|_| survey.entry.model != Fragment) {
            survey.group_derivatives(location)?;
        }
        let Survey { mut entry, mut inputs, .. } = survey;
        let is_in_stage =
            |&id: &GlobalId| global_restriction(module, id).is_none_or(|(_, stages)| stages.contains(&entry.model));
        entry.interface.retain(is_in_stage);
        let is_listed = |id: &GlobalId| module.globals[*id].is_preserved || entry.interface.contains(id);
        inputs.extend(module.globals.keys().filter(is_listed).filter(|&id| module.storage(id) == StorageClass::Input));
        inputs.into_iter().for_each(|input| decorate_built_in(module, input, entry.model, options));
        module.entry_points[index] = entry;
    }
    Ok(())
}

struct Survey<'s> {
    module: &'s Module,
    entry: EntryPoint,
    /// The first instruction that takes a derivative.
    derivative: Option<Location>,
    inputs: Vec<GlobalId>,
}

impl Survey<'_> {
    fn function(&mut self, function: &Function) -> Result<(), Diagnostic> {
        for local in function.reachable_instructions() {
            let (instruction, operands) = (&function[local], function.operands(local));
            self.allow(self.restriction(instruction.operation, operands), instruction.location)?;
            for global in operands.iter().filter_map(|operand| operand.as_global()) {
                self.allow(global_restriction(self.module, global), instruction.location)?;
                self.inputs.extend(Some(global).filter(|&global| self.module.storage(global) == StorageClass::Input));
            }
            match (instruction.operation, operands) {
                (Operation::Core(Op::Load), &[pointer, ..])
                    if matches!(self.entry.model, MeshEXT | MeshNV) && self.is_output(function, pointer) =>
                {
                    return Err(self.error(instruction.location, "a mesh shader cannot read its outputs".into()));
                }
                (Operation::Core(Op::SetMeshOutputsEXT), &[vertices, primitives]) => {
                    self.check_count(vertices, Mode::OutputVertices, "vertices", instruction.location)?;
                    self.check_count(primitives, Mode::OutputPrimitivesEXT, "primitives", instruction.location)?;
                }
                (Operation::Core(op), _) if Effects::takes_derivatives(op) => {
                    self.derivative.get_or_insert(instruction.location);
                }
                (Operation::Core(Op::ExecutionMode), &[kind, ref operands @ ..]) => {
                    let kind = self.module.as_word(kind).or(self.module.as_index(kind)).unwrap_or(0);
                    let mode = ExecutionMode { kind, operands: operands.into() };
                    self.entry.modes.retain(|other| other.kind != kind || other.operands.first() != operands.first());
                    self.entry.modes.push(mode);
                }
                _ => {}
            }
        }
        for region in function.reachable_regions().into_iter().map(|id| &function.regions[id]) {
            if let Ending::Terminate(op) = region.ending {
                self.allow(self.restriction(op.into(), &region.operands), region.location)?;
            }
        }
        Ok(())
    }

    fn check_count(&self, count: Value, limit: Mode, what: &str, location: Location) -> Result<(), Diagnostic> {
        let mode = self.entry.modes.iter().find(|mode| mode.kind == limit as u32);
        match self.module.as_index(count).zip(mode.and_then(|mode| mode.operands.first()?.as_literal())) {
            Some((count, most)) if count > most => {
                Err(self.error(location, format!("this asks for {count} {what}, but the shader declares {most}")))
            }
            _ => Ok(()),
        }
    }

    fn is_output(&self, function: &Function, pointer: Value) -> bool {
        matches!(self.module.types.as_pointer(self.module.type_of(function, pointer)), Some((_, StorageClass::Output)))
    }

    fn allow(&self, restriction: Option<Restriction>, location: Location) -> Result<(), Diagnostic> {
        match restriction {
            Some((what, stages)) if !stages.contains(&self.entry.model) => {
                Err(self.error(location, format!("{what} cannot be used in {} shader", stage_name(self.entry.model))))
            }
            _ => Ok(()),
        }
    }

    fn error(&self, location: Location, message: String) -> Diagnostic {
        Diagnostic::new(codes::WRONG_STAGE, self.module.span(location), message)
            .label(self.entry.span, "reached from this entry point")
    }

    fn restriction(&self, operation: Operation, operands: &[Value]) -> Option<Restriction> {
        let is_workgroup =
            |scopes: &[Value]| scopes.iter().any(|&scope| self.module.as_index(scope) == Some(Scope::Workgroup as u32));
        let op = match operation {
            Operation::Glsl(Glsl::InterpolateAtCentroid | Glsl::InterpolateAtSample | Glsl::InterpolateAtOffset) => {
                return Some(("interpolation of an input", FRAGMENT));
            }
            Operation::Core(op) => op,
            _ => return None,
        };
        Some(match op {
            Op::Kill | Op::TerminateInvocation | Op::DemoteToHelperInvocation => ("`discard`", FRAGMENT),
            Op::IsHelperInvocationEXT => ("`IsHelperLane`", FRAGMENT),
            Op::BeginInvocationInterlockEXT | Op::EndInvocationInterlockEXT => ("an interlock", FRAGMENT),
            _ if Effects::takes_derivatives(op) => {
                ("a derivative, or a sample with no explicit level,", WITH_DERIVATIVES)
            }
            Op::ControlBarrier | Op::MemoryBarrier if is_workgroup(&operands[..operands.len() - 1]) => {
                ("a group's barrier", WITH_BARRIERS)
            }
            Op::EmitVertex | Op::EndPrimitive | Op::EmitStreamVertex | Op::EndStreamPrimitive => {
                ("an output stream", &[Geometry])
            }
            Op::SetMeshOutputsEXT => ("`SetMeshOutputCounts`", &[MeshEXT]),
            Op::EmitMeshTasksEXT => ("`DispatchMesh`", &[TaskEXT]),
            Op::TraceRayKHR | Op::TraceRayMotionNV => ("`TraceRay`", TRACING),
            Op::ExecuteCallableKHR => ("`CallShader`", CALLING),
            Op::ReportIntersectionKHR => ("`ReportHit`", &[IntersectionKHR]),
            Op::IgnoreIntersectionKHR => ("`IgnoreHit`", &[AnyHitKHR]),
            Op::TerminateRayKHR => ("`AcceptHitAndEndSearch`", &[AnyHitKHR]),
            _ => return None,
        })
    }

    /// Outside fragment shaders, derivatives are taken over quads or runs of a workgroup.
    fn group_derivatives(&mut self, location: Location) -> Result<(), Diagnostic> {
        let find =
            |kinds: &[Mode]| self.entry.modes.iter().find(|mode| kinds.iter().any(|&kind| kind as u32 == mode.kind));
        if find(&[Mode::DerivativeGroupQuadsKHR, Mode::DerivativeGroupLinearKHR]).is_some() {
            return Ok(());
        }
        let size = find(&[Mode::LocalSize])
            .map(|mode| mode.operands.iter().filter_map(|size| size.as_literal()).collect::<Vec<_>>());
        let grouping = match size.as_deref() {
            Some(&[x, y, _]) if x % 2 == 0 && y % 2 == 0 => Mode::DerivativeGroupQuadsKHR,
            Some(&[x, y, z]) if x.wrapping_mul(y).wrapping_mul(z) % 4 != 0 => {
                return Err(self.error(location, "derivatives need a workgroup of a multiple of four threads".into()));
            }
            _ => Mode::DerivativeGroupLinearKHR,
        };
        self.entry.modes.push(ExecutionMode::new(grouping, &[]));
        Ok(())
    }
}

fn global_restriction(module: &Module, id: GlobalId) -> Option<Restriction> {
    use BuiltIn::*;
    let global = &module.globals[id];
    let (pointee, storage) = module.types.as_pointer(global.ty)?;
    let is_subpass = module
        .types
        .as_image(module.types.scalar(pointee))
        .is_some_and(|image| image.dim == spirv::Dim::DimSubpassData);
    Some(match (storage, global.built_in()) {
        (StorageClass::Workgroup, _) => ("`groupshared` memory", WITH_WORKGROUPS),
        _ if is_subpass => ("a subpass input", FRAGMENT),
        (_, Some(LaunchIdKHR | LaunchSizeKHR)) => ("the dispatch of rays", RAY_TRACING),
        (_, Some(WorldRayOriginKHR | WorldRayDirectionKHR | RayTminKHR | RayTmaxKHR | IncomingRayFlagsKHR)) => {
            ("the current ray", WITH_RAY)
        }
        (_, Some(ObjectRayOriginKHR | ObjectRayDirectionKHR | ObjectToWorldKHR | WorldToObjectKHR))
        | (_, Some(InstanceCustomIndexKHR | RayGeometryIndexKHR | InstanceId)) => ("the current instance", WITH_HIT),
        (_, Some(HitKindKHR)) => ("`HitKind`", &[AnyHitKHR, ClosestHitKHR]),
        (_, Some(NumSubgroups | SubgroupId | NumWorkgroups | WorkgroupId | LocalInvocationId | GlobalInvocationId)) => {
            ("the workgroup", WITH_WORKGROUPS)
        }
        (StorageClass::Input, Some(PointSize)) => {
            ("the point size as an input", &[TessellationControl, TessellationEvaluation, Geometry])
        }
        (_, Some(HelperInvocation | FragCoord)) => ("a fragment's built-in value", FRAGMENT),
        _ => return None,
    })
}

fn decorate_built_in(module: &mut Module, id: GlobalId, model: ExecutionModel, options: &Options) {
    use BuiltIn::*;
    let global = &module.globals[id];
    let (Some(built_in), Some((pointee, _))) = (global.built_in(), module.types.as_pointer(global.ty)) else { return };
    // A ray tracing invocation may move to another subgroup, and a fragment may become a helper.
    let can_change = match built_in {
        SubgroupSize
        | SubgroupLocalInvocationId
        | SubgroupEqMask
        | SubgroupGeMask
        | SubgroupGtMask
        | SubgroupLeMask
        | SubgroupLtMask => RAY_TRACING.contains(&model),
        RayTmaxKHR => model == IntersectionKHR,
        HelperInvocation => options.spirv_version >= SpirvVersion::V1_6,
        _ => false,
    };
    let decoration = match () {
        () if model == Fragment && module.types.is_integer(pointee) => spirv::Decoration::Flat,
        () if can_change && !module.uses_vulkan_memory_model => spirv::Decoration::Volatile,
        () => return,
    };
    if !global.has(decoration) {
        module.globals[id].decorations.push(Decoration::flag(decoration));
    }
}

fn stage_name(model: ExecutionModel) -> &'static str {
    match model {
        Vertex => "a vertex",
        TessellationControl => "a hull",
        TessellationEvaluation => "a domain",
        Geometry => "a geometry",
        Fragment => "a fragment",
        GLCompute | Kernel => "a compute",
        TaskEXT | TaskNV => "a task",
        MeshEXT | MeshNV => "a mesh",
        RayGenerationKHR => "a ray generation",
        IntersectionKHR => "an intersection",
        AnyHitKHR => "an any-hit",
        ClosestHitKHR => "a closest-hit",
        MissKHR => "a miss",
        CallableKHR => "a callable",
    }
}

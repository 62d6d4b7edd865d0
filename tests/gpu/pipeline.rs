//! A module's entry points as pipeline stages, and compute pipelines.

use super::Job;
use super::device::Session;
use super::resources::Bound;
use ash::vk::{self, ShaderStageFlags as Stage};
use spirv::ExecutionModel as Model;
use std::ffi::{CStr, CString};

pub struct Shaders {
    module: vk::ShaderModule,
    entry_points: Vec<(Stage, CString)>,
    constants: Vec<vk::SpecializationMapEntry>,
    constant_bytes: Vec<u8>,
}

impl Shaders {
    pub fn new(session: &Session, job: &Job) -> Self {
        let info = vk::ShaderModuleCreateInfo::default().code(&job.module);
        let module = session
            .own(unsafe { session.device.create_shader_module(&info, None) }, ash::Device::destroy_shader_module);
        let (mut constants, mut constant_bytes) = (Vec::new(), Vec::new());
        for (id, bytes) in &job.specialization {
            constants.push(vk::SpecializationMapEntry {
                constant_id: *id,
                offset: constant_bytes.len() as u32,
                size: bytes.len(),
            });
            constant_bytes.extend(bytes);
        }
        Shaders { module, entry_points: entry_points(&job.module), constants, constant_bytes }
    }

    pub fn has(&self, stage: Stage) -> bool {
        self.entry_points.iter().any(|entry| entry.0 == stage)
    }

    pub fn with_stages<T>(&self, create: impl FnOnce(&[vk::PipelineShaderStageCreateInfo<'_>]) -> T) -> T {
        let specialization = vk::SpecializationInfo::default().map_entries(&self.constants).data(&self.constant_bytes);
        let base =
            vk::PipelineShaderStageCreateInfo::default().module(self.module).specialization_info(&specialization);
        create(&Vec::from_iter(self.entry_points.iter().map(|(stage, name)| base.stage(*stage).name(name))))
    }
}

fn entry_points(module: &[u32]) -> Vec<(Stage, CString)> {
    let (mut rest, mut found) = (&module[5..], Vec::new());
    while let Some(&first) = rest.first() {
        let instruction = rest.split_off(..first as usize >> 16).unwrap();
        if first & 0xffff == spirv::Op::EntryPoint as u32 {
            let bytes: Vec<_> = instruction[3..].iter().flat_map(|word| word.to_le_bytes()).collect();
            found.push((
                stage_of(Model::from_u32(instruction[1]).unwrap()),
                CStr::from_bytes_until_nul(&bytes).unwrap().into(),
            ));
        }
    }
    found
}

fn stage_of(model: Model) -> Stage {
    match model {
        Model::Vertex => Stage::VERTEX,
        Model::TessellationControl => Stage::TESSELLATION_CONTROL,
        Model::TessellationEvaluation => Stage::TESSELLATION_EVALUATION,
        Model::Geometry => Stage::GEOMETRY,
        Model::Fragment => Stage::FRAGMENT,
        Model::GLCompute => Stage::COMPUTE,
        Model::TaskEXT => Stage::TASK_EXT,
        Model::MeshEXT => Stage::MESH_EXT,
        Model::RayGenerationKHR => Stage::RAYGEN_KHR,
        Model::IntersectionKHR => Stage::INTERSECTION_KHR,
        Model::AnyHitKHR => Stage::ANY_HIT_KHR,
        Model::ClosestHitKHR => Stage::CLOSEST_HIT_KHR,
        Model::MissKHR => Stage::MISS_KHR,
        Model::CallableKHR => Stage::CALLABLE_KHR,
        other => panic!("cannot run a {other:?} shader"),
    }
}

/// Runs each compute entry point in turn.
pub fn dispatch(session: &Session, job: &Job, shaders: &Shaders, bound: &Bound) {
    let [x, y, z] = job.groups.unwrap_or([1; 3]);
    shaders.with_stages(|stages| {
        for stage in stages.iter().filter(|stage| stage.stage == Stage::COMPUTE) {
            let info = [vk::ComputePipelineCreateInfo::default().stage(*stage).layout(bound.layout)];
            let pipelines = unsafe { session.device.create_compute_pipelines(Default::default(), &info, None) };
            bound.activate(session, vk::PipelineBindPoint::COMPUTE, pipelines.unwrap()[0]);
            unsafe { session.device.cmd_dispatch(session.commands, x, y, z) };
            session.barrier(&[]);
        }
    });
}

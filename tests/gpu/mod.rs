//! Runs SPIR-V modules on a Vulkan device, and validates them.
//!
//! A Vulkan error is a panic, which fails the test that met it.

mod device;
mod draw;
mod pipeline;
mod resources;
mod trace;

use ash::vk;
use device::Session;
use pipeline::Shaders;
use std::io::Write;
use std::process::{Command, Stdio};

/// One dispatch, draw or launch of rays. The module's entry points decide which.
#[derive(Clone, Default)]
pub struct Job {
    pub module: Vec<u32>,
    pub resources: Vec<Resource>,
    pub push_constants: Data,
    pub specialization: Vec<(u32, Vec<u8>)>,
    /// Workgroups, or rays. `None` is one.
    pub groups: Option<[u32; 3]>,
    /// `None` is three.
    pub vertices: Option<u32>,
    /// Of a draw's target, which has four floats a pixel. `None` is 4 by 4.
    pub extent: Option<[u32; 2]>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Slot {
    pub set: u32,
    pub binding: u32,
    pub element: u32,
}

#[derive(Clone, Default)]
pub struct Data {
    pub bytes: Vec<u8>,
    /// Offsets that receive the device address of the buffer in a slot.
    pub addresses: Vec<(usize, Slot)>,
}

#[derive(Clone, Default)]
pub struct Resource {
    pub slot: Slot,
    pub descriptor: vk::DescriptorType,
    pub format: vk::Format,
    /// Of an image: one, two or three lengths.
    pub extent: Vec<u32>,
    pub filter: vk::Filter,
    /// For an acceleration structure, nine floats a triangle.
    pub data: Data,
}

pub struct Results {
    /// What each resource holds afterwards.
    pub resources: Vec<Vec<u8>>,
    pub pixels: Vec<u8>,
}

pub fn run(job: &Job) -> Results {
    let session = Session::begin();
    let bound = resources::bind(&session, job);
    let shaders = Shaders::new(&session, job);
    let mut target = None;
    if shaders.has(vk::ShaderStageFlags::COMPUTE) {
        pipeline::dispatch(&session, job, &shaders, &bound);
    } else if shaders.has(vk::ShaderStageFlags::RAYGEN_KHR) {
        trace::launch(&session, job, &shaders, &bound);
    } else {
        target = Some(draw::draw(&session, job, &shaders, &bound));
    }
    bound.download(&session);
    session.submit();
    Results { resources: bound.contents(), pixels: target.map(|buffer| buffer.read()).unwrap_or_default() }
}

/// Runs `spirv-val` for the first Vulkan that takes the module's version. The flags may name another environment.
pub fn validate(module: &[u32], flags: &[&str]) -> Result<(), String> {
    let environment = match module[1] >> 8 & 0xff {
        0 => "vulkan1.0",
        1..=3 => "vulkan1.1",
        4 => "vulkan1.1spv1.4",
        5 => "vulkan1.2",
        _ => "vulkan1.3",
    };
    let mut command = Command::new("spirv-val");
    command.args(["--target-env", environment]).args(flags).arg("-").stdin(Stdio::piped()).stderr(Stdio::piped());
    let mut validator = command.spawn().expect("spirv-val is missing: run the tests through tests/run");
    let bytes: Vec<_> = module.iter().flat_map(|word| word.to_le_bytes()).collect();
    validator.stdin.take().unwrap().write_all(&bytes).unwrap();
    let output = validator.wait_with_output().unwrap();
    if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).into_owned()) }
}

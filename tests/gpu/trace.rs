//! Acceleration structures and ray tracing pipelines.

use super::Job;
use super::device::Session;
use super::pipeline::Shaders;
use super::resources::Bound;
use ash::khr;
use ash::vk::{self, BufferUsageFlags as Usage, ShaderStageFlags as Stage};

/// One instance, with no transform, of triangles that are not opaque, so that any-hit shaders run.
pub fn build_scene(session: &Session, vertices: &[u8]) -> vk::AccelerationStructureKHR {
    let input = |bytes: &[u8]| {
        let buffer = session.buffer(bytes, Usage::ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_KHR);
        vk::DeviceOrHostAddressConstKHR { device_address: buffer.address }
    };
    let vertex_count = vertices.len() as u32 / 12;
    let triangles =
        vk::AccelerationStructureGeometryTrianglesDataKHR::default().vertex_format(vk::Format::R32G32B32_SFLOAT);
    let triangles = triangles.vertex_data(input(vertices)).vertex_stride(12).max_vertex(vertex_count - 1);
    let triangles =
        vk::AccelerationStructureGeometryDataKHR { triangles: triangles.index_type(vk::IndexType::NONE_KHR) };
    let (_, mesh_address) = build(session, vk::GeometryTypeKHR::TRIANGLES, triangles, vertex_count / 3);

    let identity = [1f32, 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0.].map(f32::to_bits);
    let (visible_to_all, hit_group) = (0xff00_0000, 0);
    let words = identity.into_iter().chain([visible_to_all, hit_group]);
    let instance: Vec<_> = words.flat_map(u32::to_le_bytes).chain(mesh_address.to_le_bytes()).collect();
    let instances = vk::AccelerationStructureGeometryInstancesDataKHR::default().data(input(&instance));
    build(session, vk::GeometryTypeKHR::INSTANCES, vk::AccelerationStructureGeometryDataKHR { instances }, 1).0
}

fn build(
    session: &Session,
    kind: vk::GeometryTypeKHR,
    data: vk::AccelerationStructureGeometryDataKHR<'_>,
    count: u32,
) -> (vk::AccelerationStructureKHR, u64) {
    use vk::AccelerationStructureTypeKHR as Level;
    let extension = khr::acceleration_structure::Device::new(&session.gpu.instance, session.device);
    let level = if kind == vk::GeometryTypeKHR::INSTANCES { Level::TOP_LEVEL } else { Level::BOTTOM_LEVEL };
    let geometries = [vk::AccelerationStructureGeometryKHR::default().geometry_type(kind).geometry(data)];
    let info = vk::AccelerationStructureBuildGeometryInfoKHR::default().ty(level).geometries(&geometries);
    let mut sizes = vk::AccelerationStructureBuildSizesInfoKHR::default();
    unsafe {
        extension.get_acceleration_structure_build_sizes(
            vk::AccelerationStructureBuildTypeKHR::DEVICE,
            &info,
            &[count],
            &mut sizes,
        );
        let storage = session
            .buffer(&vec![0; sizes.acceleration_structure_size as usize], Usage::ACCELERATION_STRUCTURE_STORAGE_KHR);
        let scratch = session.buffer(&vec![0; sizes.build_scratch_size as usize], Usage::STORAGE_BUFFER);
        let creation = vk::AccelerationStructureCreateInfoKHR::default().ty(level).buffer(storage.handle);
        let structure =
            extension.create_acceleration_structure(&creation.size(sizes.acceleration_structure_size), None).unwrap();
        let info = info
            .dst_acceleration_structure(structure)
            .scratch_data(vk::DeviceOrHostAddressKHR { device_address: scratch.address });
        let range = vk::AccelerationStructureBuildRangeInfoKHR::default().primitive_count(count);
        extension.cmd_build_acceleration_structures(session.commands, &[info], &[&[range]]);
        session.barrier(&[]);
        let query = vk::AccelerationStructureDeviceAddressInfoKHR::default().acceleration_structure(structure);
        let address = extension.get_acceleration_structure_device_address(&query);
        session.defer(move || extension.destroy_acceleration_structure(structure, None));
        (structure, address)
    }
}

/// Each table of shaders has one record: the module's first shader of that kind.
pub fn launch(session: &Session, job: &Job, shaders: &Shaders, bound: &Bound) {
    let extension = khr::ray_tracing_pipeline::Device::new(&session.gpu.instance, session.device);
    let mut limits = vk::PhysicalDeviceRayTracingPipelinePropertiesKHR::default();
    let mut properties = vk::PhysicalDeviceProperties2::default().push_next(&mut limits);
    unsafe { session.gpu.instance.get_physical_device_properties2(session.gpu.physical, &mut properties) };
    let size = limits.shader_group_handle_size;
    let (pipeline, groups) = shaders.with_stages(|stages| {
        let groups = groups(stages);
        let present: Vec<_> = groups.into_iter().flatten().collect();
        let info = vk::RayTracingPipelineCreateInfoKHR::default().stages(stages).groups(&present).layout(bound.layout);
        let info = [info.max_pipeline_ray_recursion_depth(limits.max_ray_recursion_depth.min(4))];
        (
            unsafe { extension.create_ray_tracing_pipelines(Default::default(), Default::default(), &info, None) }
                .unwrap()[0],
            groups,
        )
    });
    let mut indices = 0..;
    let [generation, miss, hit, callable] = groups.map(|group| {
        let Some(index) = group.and_then(|_| indices.next()) else { return Default::default() };
        let handle =
            unsafe { extension.get_ray_tracing_shader_group_handles(pipeline, index, 1, size as usize) }.unwrap();
        let device_address = session.buffer(&handle, Usage::SHADER_BINDING_TABLE_KHR).address;
        vk::StridedDeviceAddressRegionKHR { device_address, stride: size.into(), size: size.into() }
    });
    bound.activate(session, vk::PipelineBindPoint::RAY_TRACING_KHR, pipeline);
    let [x, y, z] = job.groups.unwrap_or([1; 3]);
    unsafe { extension.cmd_trace_rays(session.commands, &generation, &miss, &hit, &callable, x, y, z) }
}

/// For ray generation, misses, hits and calls.
fn groups(
    stages: &[vk::PipelineShaderStageCreateInfo<'_>],
) -> [Option<vk::RayTracingShaderGroupCreateInfoKHR<'static>>; 4] {
    const UNUSED: u32 = vk::SHADER_UNUSED_KHR;
    let find = |wanted| stages.iter().position(|stage| stage.stage == wanted).map(|index| index as u32);
    let empty = vk::RayTracingShaderGroupCreateInfoKHR::default().general_shader(UNUSED).intersection_shader(UNUSED);
    let empty = empty.closest_hit_shader(UNUSED).any_hit_shader(UNUSED);
    let general = |stage| find(stage).map(|index| empty.general_shader(index));
    let hit = empty.ty(vk::RayTracingShaderGroupTypeKHR::TRIANGLES_HIT_GROUP);
    let hit = hit.closest_hit_shader(find(Stage::CLOSEST_HIT_KHR).unwrap_or(UNUSED));
    let hit = hit.any_hit_shader(find(Stage::ANY_HIT_KHR).unwrap_or(UNUSED));
    [general(Stage::RAYGEN_KHR), general(Stage::MISS_KHR), Some(hit), general(Stage::CALLABLE_KHR)]
}

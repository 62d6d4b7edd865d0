//! The one Vulkan device, and the objects that a job makes on it.

use ash::{ext, khr, vk};
use std::cell::RefCell;
use std::ffi::CStr;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

const EXTENSIONS: [&CStr; 13] = [
    khr::acceleration_structure::NAME,
    khr::deferred_host_operations::NAME,
    khr::ray_tracing_pipeline::NAME,
    khr::ray_query::NAME,
    khr::cooperative_matrix::NAME,
    khr::shader_clock::NAME,
    khr::shader_maximal_reconvergence::NAME,
    khr::shader_quad_control::NAME,
    khr::workgroup_memory_explicit_layout::NAME,
    ext::mesh_shader::NAME,
    ext::shader_atomic_float::NAME,
    ext::shader_atomic_float2::NAME,
    ext::shader_image_atomic_int64::NAME,
];

pub struct Gpu {
    _loader: ash::Entry,
    pub instance: ash::Instance,
    pub physical: vk::PhysicalDevice,
    pub device: ash::Device,
}

static GPU: LazyLock<Gpu> = LazyLock::new(|| unsafe { Gpu::open() });
static QUEUE: Mutex<()> = Mutex::new(());

impl Gpu {
    /// Opens the device, lavapipe if there is a choice, with all the features that it has.
    unsafe fn open() -> Self {
        unsafe {
            let loader = ash::Entry::load().expect("Vulkan is missing: run the tests through tests/run");
            let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
            let instance = loader
                .create_instance(&vk::InstanceCreateInfo::default().application_info(&application), None)
                .unwrap();
            let is_cpu = |&device: &_| {
                instance.get_physical_device_properties(device).device_type == vk::PhysicalDeviceType::CPU
            };
            let physical = instance
                .enumerate_physical_devices()
                .unwrap()
                .into_iter()
                .max_by_key(is_cpu)
                .expect("no Vulkan device");
            let offered = instance.enumerate_device_extension_properties(physical).unwrap();
            let is_offered =
                |&name: &&CStr| offered.iter().any(|extension| extension.extension_name_as_c_str() == Ok(name));
            let extensions: Vec<_> = EXTENSIONS.into_iter().filter(is_offered).map(CStr::as_ptr).collect();

            let mut core: (
                vk::PhysicalDeviceVulkan11Features,
                vk::PhysicalDeviceVulkan12Features,
                vk::PhysicalDeviceVulkan13Features,
            ) = Default::default();
            let mut structures = vk::PhysicalDeviceAccelerationStructureFeaturesKHR::default();
            let mut ray_pipelines = vk::PhysicalDeviceRayTracingPipelineFeaturesKHR::default();
            let mut ray_queries = vk::PhysicalDeviceRayQueryFeaturesKHR::default();
            let mut matrices = vk::PhysicalDeviceCooperativeMatrixFeaturesKHR::default();
            let mut meshes = vk::PhysicalDeviceMeshShaderFeaturesEXT::default();
            let mut atomics = vk::PhysicalDeviceShaderAtomicFloatFeaturesEXT::default();
            let features = vk::PhysicalDeviceFeatures2::default()
                .push_next(&mut core.0)
                .push_next(&mut core.1)
                .push_next(&mut core.2);
            let features =
                features.push_next(&mut structures).push_next(&mut ray_pipelines).push_next(&mut ray_queries);
            let mut features = features.push_next(&mut matrices).push_next(&mut meshes).push_next(&mut atomics);
            instance.get_physical_device_features2(physical, &mut features);

            let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
            let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues).enabled_extension_names(&extensions);
            let device = instance.create_device(physical, &info.push_next(&mut features), None).unwrap();
            Gpu { _loader: loader, instance, physical, device }
        }
    }
}

/// A buffer that the host has mapped.
#[derive(Clone, Copy)]
pub struct Buffer {
    pub handle: vk::Buffer,
    pub address: u64,
    mapped: *mut u8,
    size: usize,
}

impl Buffer {
    pub fn write(&self, bytes: &[u8]) {
        assert!(bytes.len() <= self.size);
        unsafe { self.mapped.copy_from(bytes.as_ptr(), bytes.len()) }
    }

    pub fn read(&self) -> Vec<u8> {
        unsafe { std::slice::from_raw_parts(self.mapped, self.size).to_vec() }
    }
}

/// One command buffer, and the objects that must outlive it.
pub struct Session {
    pub gpu: &'static Gpu,
    pub device: &'static ash::Device,
    pub commands: vk::CommandBuffer,
    cleanups: RefCell<Vec<Box<dyn FnOnce()>>>,
    _queue: MutexGuard<'static, ()>,
}

impl Session {
    pub fn begin() -> Self {
        let (gpu, device) = (&*GPU, &GPU.device);
        let queue = QUEUE.lock().unwrap_or_else(PoisonError::into_inner);
        let pool = unsafe { device.create_command_pool(&Default::default(), None) }.unwrap();
        let allocation = vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
        let commands = unsafe { device.allocate_command_buffers(&allocation) }.unwrap()[0];
        unsafe { device.begin_command_buffer(commands, &Default::default()) }.unwrap();
        let session = Session { gpu, device, commands, cleanups: RefCell::default(), _queue: queue };
        session.own(Ok(pool), ash::Device::destroy_command_pool);
        session
    }

    /// Destroys a new object when the session ends.
    pub fn own<T: Copy + 'static>(
        &self,
        created: ash::prelude::VkResult<T>,
        destroy: unsafe fn(&ash::Device, T, Option<&vk::AllocationCallbacks<'_>>),
    ) -> T {
        let (object, device) = (created.unwrap(), self.device);
        self.defer(move || unsafe { destroy(device, object, None) });
        object
    }

    pub fn defer(&self, cleanup: impl FnOnce() + 'static) {
        self.cleanups.borrow_mut().push(Box::new(cleanup));
    }

    pub fn allocate(&self, needs: vk::MemoryRequirements, wanted: vk::MemoryPropertyFlags) -> vk::DeviceMemory {
        let types = unsafe { self.gpu.instance.get_physical_device_memory_properties(self.gpu.physical) }.memory_types;
        let fits =
            |&index: &usize| needs.memory_type_bits >> index & 1 == 1 && types[index].property_flags.contains(wanted);
        let mut flags = vk::MemoryAllocateFlagsInfo::default().flags(vk::MemoryAllocateFlags::DEVICE_ADDRESS);
        let info = vk::MemoryAllocateInfo::default().allocation_size(needs.size).push_next(&mut flags);
        let info = info.memory_type_index((0..types.len()).find(fits).unwrap() as u32);
        self.own(unsafe { self.device.allocate_memory(&info, None) }, ash::Device::free_memory)
    }

    pub fn buffer(&self, bytes: &[u8], usage: vk::BufferUsageFlags) -> Buffer {
        use vk::BufferUsageFlags as Usage;
        let usage = usage | Usage::SHADER_DEVICE_ADDRESS | Usage::TRANSFER_SRC | Usage::TRANSFER_DST;
        let info = vk::BufferCreateInfo::default().size(bytes.len().max(4) as u64).usage(usage);
        unsafe {
            let handle = self.own(self.device.create_buffer(&info, None), ash::Device::destroy_buffer);
            let shared = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
            let memory = self.allocate(self.device.get_buffer_memory_requirements(handle), shared);
            self.device.bind_buffer_memory(handle, memory, 0).unwrap();
            let mapped = self.device.map_memory(memory, 0, vk::WHOLE_SIZE, Default::default()).unwrap().cast();
            let address = self.device.get_buffer_device_address(&vk::BufferDeviceAddressInfo::default().buffer(handle));
            let buffer = Buffer { handle, address, mapped, size: bytes.len() };
            buffer.write(bytes);
            buffer
        }
    }

    /// Makes all that came before visible to all that comes after.
    pub fn barrier(&self, images: &[vk::ImageMemoryBarrier<'_>]) {
        let (all, access) =
            (vk::PipelineStageFlags::ALL_COMMANDS, vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE);
        let memory = [vk::MemoryBarrier::default().src_access_mask(access).dst_access_mask(access)];
        let after = all | vk::PipelineStageFlags::HOST;
        unsafe { self.device.cmd_pipeline_barrier(self.commands, all, after, Default::default(), &memory, &[], images) }
    }

    pub fn submit(&self) {
        self.barrier(&[]);
        unsafe {
            let (queue, commands) = (self.device.get_device_queue(0, 0), [self.commands]);
            self.device.end_command_buffer(self.commands).unwrap();
            self.device
                .queue_submit(queue, &[vk::SubmitInfo::default().command_buffers(&commands)], vk::Fence::null())
                .unwrap();
            self.device.queue_wait_idle(queue).unwrap();
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.cleanups.take().into_iter().rev().for_each(|cleanup| cleanup());
    }
}

//! A job's buffers, images and samplers, and the descriptor sets that hold them.

use super::device::{Buffer, Session};
use super::{Data, Job, Resource, trace};
use ash::vk::{self, DescriptorType as Descriptor};

const COLOR: vk::ImageAspectFlags = vk::ImageAspectFlags::COLOR;
const GENERAL: vk::ImageLayout = vk::ImageLayout::GENERAL;

/// An image, and the buffer through which the host reaches its texels.
#[derive(Clone, Copy)]
pub struct Image {
    handle: vk::Image,
    pub view: vk::ImageView,
    region: vk::BufferImageCopy,
    pub staging: Buffer,
}

impl Image {
    pub fn new(
        session: &Session,
        format: vk::Format,
        extent: &[u32],
        usage: vk::ImageUsageFlags,
        staging: Buffer,
    ) -> Self {
        let (device, dimensions) = (session.device, extent.len() as i32 - 1);
        let length = |axis| extent.get(axis).copied().unwrap_or(1);
        let extent = vk::Extent3D { width: length(0), height: length(1), depth: length(2) };
        let usage = usage | vk::ImageUsageFlags::TRANSFER_SRC | vk::ImageUsageFlags::TRANSFER_DST;
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::from_raw(dimensions))
            .format(format)
            .extent(extent);
        let info = info.mip_levels(1).array_layers(1).samples(vk::SampleCountFlags::TYPE_1).usage(usage);
        let whole = vk::ImageSubresourceRange::default().aspect_mask(COLOR).level_count(1).layer_count(1);
        let layers = vk::ImageSubresourceLayers::default().aspect_mask(COLOR).layer_count(1);
        let region = vk::BufferImageCopy::default().image_subresource(layers).image_extent(extent);
        unsafe {
            let handle = session.own(device.create_image(&info, None), ash::Device::destroy_image);
            let memory = session.allocate(device.get_image_memory_requirements(handle), Default::default());
            device.bind_image_memory(handle, memory, 0).unwrap();
            session.barrier(&[vk::ImageMemoryBarrier::default()
                .image(handle)
                .new_layout(GENERAL)
                .subresource_range(whole)]);
            device.cmd_copy_buffer_to_image(session.commands, staging.handle, handle, GENERAL, &[region]);
            session.barrier(&[]);
            let view =
                vk::ImageViewCreateInfo::default().image(handle).view_type(vk::ImageViewType::from_raw(dimensions));
            let view = device.create_image_view(&view.format(format).subresource_range(whole), None);
            Image { handle, view: session.own(view, ash::Device::destroy_image_view), region, staging }
        }
    }

    pub fn download(&self, session: &Session) {
        session.barrier(&[]);
        unsafe {
            session.device.cmd_copy_image_to_buffer(
                session.commands,
                self.handle,
                GENERAL,
                self.staging.handle,
                &[self.region],
            )
        }
    }
}

pub struct Bound {
    pub layout: vk::PipelineLayout,
    sets: Vec<vk::DescriptorSet>,
    push_constants: Vec<u8>,
    buffers: Vec<Buffer>,
    images: Vec<Image>,
}

pub fn bind(session: &Session, job: &Job) -> Bound {
    use vk::BufferUsageFlags as Usage;
    let usage =
        Usage::STORAGE_BUFFER | Usage::UNIFORM_BUFFER | Usage::STORAGE_TEXEL_BUFFER | Usage::UNIFORM_TEXEL_BUFFER;
    let buffers: Vec<_> = job.resources.iter().map(|resource| session.buffer(&resource.data.bytes, usage)).collect();
    let with_addresses = |data: &Data| {
        let mut bytes = data.bytes.clone();
        for &(offset, slot) in &data.addresses {
            let target =
                job.resources.iter().position(|resource| resource.slot == slot).expect("an address of nothing");
            bytes[offset..offset + 8].copy_from_slice(&buffers[target].address.to_le_bytes());
        }
        bytes
    };
    job.resources.iter().zip(&buffers).for_each(|(resource, buffer)| buffer.write(&with_addresses(&resource.data)));
    let push_constants = with_addresses(&job.push_constants);
    let (layout, sets) = allocate_sets(session, &job.resources);
    let describe =
        |(resource, &buffer): (&Resource, _)| describe(session, sets[resource.slot.set as usize], resource, buffer);
    let images = job.resources.iter().zip(&buffers).filter_map(describe).collect();
    Bound { layout, sets, push_constants, buffers, images }
}

impl Bound {
    pub fn activate(&self, session: &Session, point: vk::PipelineBindPoint, pipeline: vk::Pipeline) {
        let (device, commands) = (session.device, session.commands);
        unsafe {
            device.cmd_bind_pipeline(commands, point, session.own(Ok(pipeline), ash::Device::destroy_pipeline));
            device.cmd_bind_descriptor_sets(commands, point, self.layout, 0, &self.sets, &[]);
            if !self.push_constants.is_empty() {
                device.cmd_push_constants(commands, self.layout, vk::ShaderStageFlags::ALL, 0, &self.push_constants);
            }
        }
    }

    pub fn download(&self, session: &Session) {
        self.images.iter().for_each(|image| image.download(session));
    }

    pub fn contents(&self) -> Vec<Vec<u8>> {
        self.buffers.iter().map(Buffer::read).collect()
    }
}

fn allocate_sets(session: &Session, resources: &[Resource]) -> (vk::PipelineLayout, Vec<vk::DescriptorSet>) {
    let (device, all) = (session.device, vk::ShaderStageFlags::ALL);
    let set_layout = |set| {
        let firsts = resources.iter().filter(|resource| resource.slot.set == set && resource.slot.element == 0);
        let bindings = Vec::from_iter(firsts.map(|first| {
            let count = resources
                .iter()
                .filter(|other| (other.slot.set, other.slot.binding) == (set, first.slot.binding))
                .count();
            let binding = vk::DescriptorSetLayoutBinding::default().binding(first.slot.binding).stage_flags(all);
            binding.descriptor_type(first.descriptor).descriptor_count(count as u32)
        }));
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        session.own(
            unsafe { device.create_descriptor_set_layout(&info, None) },
            ash::Device::destroy_descriptor_set_layout,
        )
    };
    let last_set = resources.iter().map(|resource| resource.slot.set).max().unwrap_or(0);
    let layouts: Vec<_> = (0..=last_set).map(set_layout).collect();
    let sizes = Vec::from_iter(
        resources.iter().map(|resource| vk::DescriptorPoolSize { ty: resource.descriptor, descriptor_count: 1 }),
    );
    let ranges = [vk::PushConstantRange { stage_flags: all, offset: 0, size: 128 }];
    let pool = vk::DescriptorPoolCreateInfo::default().max_sets(last_set + 1).pool_sizes(&sizes);
    let layout = vk::PipelineLayoutCreateInfo::default().set_layouts(&layouts).push_constant_ranges(&ranges);
    unsafe {
        let pool = session.own(device.create_descriptor_pool(&pool, None), ash::Device::destroy_descriptor_pool);
        let sets = device.allocate_descriptor_sets(
            &vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&layouts),
        );
        (session.own(device.create_pipeline_layout(&layout, None), ash::Device::destroy_pipeline_layout), sets.unwrap())
    }
}

/// Writes a resource's descriptor, and returns its image if it has one.
fn describe(session: &Session, set: vk::DescriptorSet, resource: &Resource, buffer: Buffer) -> Option<Image> {
    let device = session.device;
    let write = vk::WriteDescriptorSet::default().dst_set(set).dst_binding(resource.slot.binding).descriptor_count(1);
    let write = write.dst_array_element(resource.slot.element).descriptor_type(resource.descriptor);
    let update = |write: vk::WriteDescriptorSet<'_>| unsafe { device.update_descriptor_sets(&[write], &[]) };
    match resource.descriptor {
        Descriptor::STORAGE_BUFFER | Descriptor::UNIFORM_BUFFER => {
            update(write.buffer_info(&[vk::DescriptorBufferInfo {
                buffer: buffer.handle,
                offset: 0,
                range: vk::WHOLE_SIZE,
            }]));
        }
        Descriptor::STORAGE_TEXEL_BUFFER | Descriptor::UNIFORM_TEXEL_BUFFER => {
            let info =
                vk::BufferViewCreateInfo::default().buffer(buffer.handle).format(resource.format).range(vk::WHOLE_SIZE);
            let view = session.own(unsafe { device.create_buffer_view(&info, None) }, ash::Device::destroy_buffer_view);
            update(write.texel_buffer_view(&[view]));
        }
        Descriptor::ACCELERATION_STRUCTURE_KHR => {
            let scene = [trace::build_scene(session, &resource.data.bytes)];
            update(write.push_next(
                &mut vk::WriteDescriptorSetAccelerationStructureKHR::default().acceleration_structures(&scene),
            ));
        }
        descriptor => {
            let usage = if descriptor == Descriptor::STORAGE_IMAGE {
                vk::ImageUsageFlags::STORAGE
            } else {
                vk::ImageUsageFlags::SAMPLED
            };
            let image = (descriptor != Descriptor::SAMPLER)
                .then(|| Image::new(session, resource.format, &resource.extent, usage, buffer));
            let info = vk::SamplerCreateInfo::default().mag_filter(resource.filter).min_filter(resource.filter);
            let sampler = session.own(unsafe { device.create_sampler(&info, None) }, ash::Device::destroy_sampler);
            let image_view = image.map(|image| image.view).unwrap_or_default();
            update(write.image_info(&[vk::DescriptorImageInfo { sampler, image_view, image_layout: GENERAL }]));
            return image;
        }
    }
    None
}

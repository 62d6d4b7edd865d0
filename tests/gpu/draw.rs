//! Draws triangles, with no vertex buffers, culling, depth or blending, on a target that starts as zeros.

use super::Job;
use super::device::{Buffer, Session};
use super::pipeline::Shaders;
use super::resources::{Bound, Image};
use ash::vk;

const FORMAT: vk::Format = vk::Format::R32G32B32A32_SFLOAT;

/// Returns the buffer that will hold the pixels.
pub fn draw(session: &Session, job: &Job, shaders: &Shaders, bound: &Bound) -> Buffer {
    let (device, commands) = (session.device, session.commands);
    let [width, height] = job.extent.unwrap_or([4, 4]);
    let pixels = session.buffer(&vec![0; (16 * width * height) as usize], Default::default());
    let target = Image::new(session, FORMAT, &[width, height], vk::ImageUsageFlags::COLOR_ATTACHMENT, pixels);
    let area = vk::Rect2D::from(vk::Extent2D { width, height });
    let attachments =
        [vk::RenderingAttachmentInfo::default().image_view(target.view).image_layout(vk::ImageLayout::GENERAL)];
    bound.activate(session, vk::PipelineBindPoint::GRAPHICS, create_pipeline(session, shaders, bound, area));
    unsafe {
        device.cmd_begin_rendering(
            commands,
            &vk::RenderingInfo::default().render_area(area).layer_count(1).color_attachments(&attachments),
        );
        if shaders.has(vk::ShaderStageFlags::MESH_EXT) {
            let [x, y, z] = job.groups.unwrap_or([1; 3]);
            ash::ext::mesh_shader::Device::new(&session.gpu.instance, device).cmd_draw_mesh_tasks(commands, x, y, z);
        } else {
            device.cmd_draw(commands, job.vertices.unwrap_or(3), 1, 0, 0);
        }
        device.cmd_end_rendering(commands);
    }
    target.download(session);
    target.staging
}

fn create_pipeline(session: &Session, shaders: &Shaders, bound: &Bound, area: vk::Rect2D) -> vk::Pipeline {
    let has_patches = shaders.has(vk::ShaderStageFlags::TESSELLATION_CONTROL);
    let topology = if has_patches { vk::PrimitiveTopology::PATCH_LIST } else { vk::PrimitiveTopology::TRIANGLE_LIST };
    let viewports =
        [vk::Viewport::default().width(area.extent.width as f32).height(area.extent.height as f32).max_depth(1.0)];
    let (scissors, writes) =
        ([area], [vk::PipelineColorBlendAttachmentState::default().color_write_mask(vk::ColorComponentFlags::RGBA)]);
    let vertex_input = vk::PipelineVertexInputStateCreateInfo::default();
    let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(topology);
    let tessellation = vk::PipelineTessellationStateCreateInfo::default().patch_control_points(3);
    let viewport = vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&scissors);
    let rasterization = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
    let multisample =
        vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(vk::SampleCountFlags::TYPE_1);
    let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&writes);
    shaders.with_stages(|stages| {
        let mut rendering = vk::PipelineRenderingCreateInfo::default().color_attachment_formats(&[FORMAT]);
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(stages)
            .vertex_input_state(&vertex_input)
            .input_assembly_state(&assembly)
            .tessellation_state(&tessellation)
            .viewport_state(&viewport)
            .rasterization_state(&rasterization)
            .multisample_state(&multisample)
            .color_blend_state(&blend)
            .layout(bound.layout)
            .push_next(&mut rendering);
        unsafe { session.device.create_graphics_pipelines(Default::default(), &[info], None) }.unwrap()[0]
    })
}

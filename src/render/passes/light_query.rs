//! Measures the light at the points that a game asks about. The answers come back when the GPU is done, and nothing waits.

use crate::render::gpu::Encoder;
use glam::UVec2;

use crate::render::frame_context::FrameContext;
use crate::render::gpu::buffer::DynamicBuffer;
use crate::render::gpu::device::Gpu;
use crate::render::gpu::layouts::constants::WORKGROUP_SIDE;
use crate::render::gpu::layouts::sprites::LightSample;
use crate::render::gpu::readback;
use crate::render::gpu::shader::Shader;
use crate::render::pass::Pass;

pub struct LightQueryPass {
    shader: Shader,
    samples: DynamicBuffer,
}

impl Pass for LightQueryPass {
    fn new(gpu: &Gpu) -> Self {
        let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC;
        Self {
            shader: Shader::new("passes/light_query"),
            samples: DynamicBuffer::new(gpu, "light samples", usage),
        }
    }

    fn name(&self) -> &'static str {
        "Light query"
    }

    fn is_enabled(&self, frame: &FrameContext) -> bool {
        frame.scene.light_query.as_ref().is_some_and(|query| !query.points.is_empty())
    }

    fn record(&mut self, frame: &FrameContext, encoder: &mut Encoder) {
        let (scene, Some(query)) = (frame.scene, &frame.scene.light_query) else { return };
        self.samples.fill(
            frame.gpu,
            query
                .points
                .iter()
                .map(|point| LightSample { value: *point, is_valid: point.is_finite().into() }),
        );
        let overrides = [
            ("HAS_EXTRAS", scene.lights.has_extras.into()),
            ("HAS_MOODS", scene.lights.has_moods.into()),
            ("HAS_GLASS", scene.lights.has_glass.into()),
            ("HAS_PARTS", scene.lights.has_parts.into()),
            ("HAS_MESHES", scene.lights.has_meshes.into()),
            ("HAS_CLOUDS", scene.features.clouds.into()),
        ];
        let workgroups = UVec2::new((query.points.len() as u32).div_ceil(WORKGROUP_SIDE.pow(2)), 1);
        let pipeline = self.shader.compute(frame.gpu, &overrides);
        frame.dispatch_workgroups(encoder, pipeline, &[("samples", self.samples.binding())], workgroups);

        let bytes = (query.points.len() * size_of::<LightSample>()) as u64;
        let (buffer, answers) = (readback::create_buffer(frame.gpu, bytes), query.answers.clone());
        encoder.raw().copy_buffer_to_buffer(&self.samples.buffer, 0, &buffer, 0, bytes);
        encoder.raw().map_buffer_on_submit(&buffer.clone(), wgpu::MapMode::Read, .., move |_| {
            // Mapping fails only on a lost device, and then the last answers stay.
            if let (Ok(mapped), Ok(mut answers)) = (buffer.get_mapped_range(..), answers.lock()) {
                let samples = mapped
                    .chunks_exact(size_of::<LightSample>())
                    .map(bytemuck::pod_read_unaligned::<LightSample>);
                *answers =
                    samples.map(|sample| (sample.is_valid != 0).then(|| sample.value.into())).collect();
            }
        });
    }
}

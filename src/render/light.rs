//! The pass that lights the albedo by scene position.

use wgpu::BindingResource::TextureView;

use super::buffer::FrameBuffer;
use super::frame::FrameContext;
use super::gpu::Gpu;
use super::pipeline::{self, shader};

/// `@workgroup_size` in `shaders/light.wgsl`.
const WORKGROUP_SIDE: u32 = 8;

/// Fills the scene target.
pub struct LightPass {
    pipeline: wgpu::ComputePipeline,
    bins: FrameBuffer,
}

impl LightPass {
    pub fn new(gpu: &Gpu) -> Self {
        let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some("light"),
            layout: None,
            module: &shader!(gpu, "light.wgsl"),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
        Self { pipeline, bins: FrameBuffer::storage(gpu, "lamp bins") }
    }

    pub fn draw(&mut self, frame: &FrameContext, encoder: &mut wgpu::CommandEncoder) {
        self.bins.fill(frame.gpu, &frame.scene.lamp_bins.lists);
        let targets = frame.targets;
        let resources = [
            frame.uniforms.binding(),
            TextureView(targets.albedo()),
            TextureView(targets.positions()),
            frame.lamps.binding(),
            self.bins.binding(),
            TextureView(targets.scene()),
        ];
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(
            0,
            &pipeline::bind(frame.gpu, &self.pipeline.get_bind_group_layout(0), resources),
            &[],
        );
        pass.dispatch_workgroups(
            targets.size.x.div_ceil(WORKGROUP_SIDE),
            targets.size.y.div_ceil(WORKGROUP_SIDE),
            1,
        );
    }
}

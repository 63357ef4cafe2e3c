//! The pass that puts the albedo and the light together.

use wgpu::BindingResource::TextureView;

use super::frame::FrameContext;
use super::gpu::Gpu;
use super::pipeline::{self, shader};

/// Fills the scene target.
pub struct ShadePass(wgpu::ComputePipeline);

impl ShadePass {
    pub fn new(gpu: &Gpu) -> Self {
        Self(pipeline::compute(gpu, &shader!(gpu, "shade.wgsl")))
    }

    pub fn draw(&self, frame: &FrameContext, encoder: &mut wgpu::CommandEncoder) {
        let targets = frame.targets;
        let inputs =
            [targets.albedo(), targets.positions(), targets.details(), targets.light()].map(TextureView);
        let resources = [frame.uniforms.binding()]
            .into_iter()
            .chain(inputs)
            .chain([frame.lists.binding(), TextureView(targets.scene())]);
        pipeline::dispatch(frame.gpu, encoder, &self.0, resources, targets.size);
    }
}

//! The pass that adds the classic look's light pools.

use super::frame::FrameContext;
use super::gpu::Gpu;
use super::pipeline::{self, Load, Raster, shader};
use super::targets;

/// Adds a disc for each lamp.
pub struct PoolPass(wgpu::RenderPipeline);

impl PoolPass {
    pub fn new(gpu: &Gpu) -> Self {
        Self(Raster::new(&shader!(gpu, "pools.wgsl"), "pool", targets::SCENE).build(gpu))
    }

    pub fn draw(&self, frame: &FrameContext, encoder: &mut wgpu::CommandEncoder) {
        if frame.scene.lamps.is_empty() {
            return;
        }
        let resources = [frame.uniforms.binding(), frame.lamps.binding()];
        let mut pass = pipeline::begin(encoder, "pools", frame.targets.scene(), Load::Load, None);
        pass.set_pipeline(&self.0);
        pass.set_bind_group(0, &pipeline::bind(frame.gpu, &self.0.get_bind_group_layout(0), resources), &[]);
        pass.draw(0..4, 0..frame.scene.lamps.len() as u32);
    }
}

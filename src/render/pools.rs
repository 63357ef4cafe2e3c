//! The pass that adds the classic look's light pools.

use super::frame::FrameContext;
use super::gpu::Gpu;
use super::pipeline::{self, Raster, shader};
use super::targets;

/// Adds a disc for each lamp.
pub struct PoolPass(wgpu::RenderPipeline);

impl PoolPass {
    pub fn new(gpu: &Gpu) -> Self {
        Self(Raster::new(&shader!(gpu, "pools.wgsl"), "pool", targets::SCENE).build(gpu))
    }

    pub fn draw(&self, frame: &FrameContext, encoder: &mut wgpu::CommandEncoder) {
        pipeline::draw_over_scene(
            frame,
            encoder,
            &self.0,
            frame.lamps.binding(),
            frame.scene.lights.lamps.len(),
        );
    }
}

//! The pass that draws the sky's quads over the scene.

use super::buffer::FrameBuffer;
use super::frame::FrameContext;
use super::gpu::Gpu;
use super::pipeline::{self, Raster, shader};
use super::targets;

/// Draws the whole sky with one call.
pub struct SkyPass {
    pipeline: Option<wgpu::RenderPipeline>,
    quads: FrameBuffer,
}

impl SkyPass {
    pub fn new(gpu: &Gpu) -> Self {
        Self { pipeline: None, quads: FrameBuffer::storage(gpu, "sky") }
    }

    pub fn draw(&mut self, frame: &FrameContext, encoder: &mut wgpu::CommandEncoder) {
        let gpu = frame.gpu;
        let pipeline = self
            .pipeline
            .get_or_insert_with(|| Raster::new(&shader!(gpu, "sky.wgsl"), "sky", targets::SCENE).build(gpu));
        self.quads.fill(gpu, &frame.scene.sky);
        pipeline::draw_over_scene(frame, encoder, pipeline, self.quads.binding(), frame.scene.sky.len());
    }
}

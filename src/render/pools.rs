//! The pass that adds the classic look's light pools.

use super::frame::FrameContext;

use super::pipeline::{self, Raster, shader};
use super::targets;

/// Adds a disc for each lamp.
#[derive(Default)]
pub struct PoolPass(Option<wgpu::RenderPipeline>);

impl PoolPass {
    pub fn draw(&mut self, frame: &FrameContext, encoder: &mut wgpu::CommandEncoder) {
        let gpu = frame.gpu;
        let pipeline = self.0.get_or_insert_with(|| {
            Raster::new(&shader!(gpu, "pools.wgsl"), "pool", targets::SCENE).build(gpu)
        });
        pipeline::draw_over_scene(
            frame,
            encoder,
            pipeline,
            frame.lamps.binding(),
            frame.scene.lights.lamps.len(),
        );
    }
}

//! Draws the sky's quads over the scene with one call: stars, rays, the aurora, lightning and cloud shadows.

use crate::render::frame_context::FrameContext;
use crate::render::gpu::Encoder;
use crate::render::gpu::Gpu;
use crate::render::gpu::buffer::DynamicBuffer;
use crate::render::gpu::layouts::sprites::GpuSkyQuad;
use crate::render::gpu::shader::Shader;
use crate::render::pass::Pass;

pub struct SkyPass {
    shader: Shader,
    quads: DynamicBuffer,
}

impl Pass for SkyPass {
    fn new(gpu: &Gpu) -> Self {
        Self { shader: Shader::new("passes/sky"), quads: DynamicBuffer::storage(gpu, "sky") }
    }

    fn name(&self) -> &'static str {
        "Sky"
    }

    fn is_enabled(&self, frame: &FrameContext) -> bool {
        frame.scene.has_overlays()
    }

    fn record(&mut self, frame: &FrameContext, encoder: &mut Encoder) {
        self.quads.fill(frame.gpu, frame.scene.sky.iter().map(GpuSkyQuad::from));
        frame.draw_over_scene(
            encoder,
            &mut self.shader,
            &[("sky_quads", self.quads.binding())],
            frame.scene.sky.len(),
        );
    }
}

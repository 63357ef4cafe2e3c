//! Adds the classic look's lights: one soft disc on the ground for each lamp.

use crate::render::frame_context::FrameContext;
use crate::render::gpu::Encoder;
use crate::render::gpu::Gpu;
use crate::render::gpu::shader::Shader;
use crate::render::pass::Pass;

pub struct LightPoolPass {
    shader: Shader,
}

impl Pass for LightPoolPass {
    fn new(_: &Gpu) -> Self {
        Self { shader: Shader::new("passes/light_pools") }
    }

    fn name(&self) -> &'static str {
        "Pools"
    }

    fn is_enabled(&self, frame: &FrameContext) -> bool {
        frame.scene.has_overlays() && !frame.scene.is_lit()
    }

    fn record(&mut self, frame: &FrameContext, encoder: &mut Encoder) {
        frame.draw_over_scene(encoder, &mut self.shader, &[], frame.scene.lights.lamps.len());
    }
}

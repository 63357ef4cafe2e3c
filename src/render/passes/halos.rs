//! Adds the glow of the air round each lamp, in the lit look.

use crate::render::frame_context::FrameContext;
use crate::render::gpu::Gpu;
use crate::render::gpu::shader::Shader;
use crate::render::pass::Pass;

pub struct HaloPass {
    shader: Shader,
}

impl Pass for HaloPass {
    fn new(_: &Gpu) -> Self {
        Self { shader: Shader::new("passes/halos") }
    }

    fn name(&self) -> &'static str {
        "Halos"
    }

    fn is_enabled(&self, frame: &FrameContext) -> bool {
        frame.scene.is_lit() && frame.scene.effects && frame.scene.settings.halo > 0.0
    }

    fn record(&mut self, frame: &FrameContext, encoder: &mut wgpu::CommandEncoder) {
        frame.draw_over_scene(encoder, &mut self.shader, &[], frame.scene.lights.lamps.len());
    }
}

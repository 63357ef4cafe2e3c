//! Hashes the steady lamps of each bin, so that the light cache can tell where they have changed.

use crate::render::frame_context::FrameContext;
use crate::render::gpu::shader::Shader;
use crate::render::gpu::{Encoder, Gpu};
use crate::render::pass::Pass;

pub struct LampSignaturePass {
    shader: Shader,
}

impl Pass for LampSignaturePass {
    fn new(_: &Gpu) -> Self {
        Self { shader: Shader::new("passes/lamp_signatures") }
    }

    fn name(&self) -> &'static str {
        "Lamp signatures"
    }

    fn is_enabled(&self, frame: &FrameContext) -> bool {
        frame.scene.is_lit()
    }

    fn record(&mut self, frame: &FrameContext, encoder: &mut Encoder) {
        // It runs even in a frame that does not use the cache, because a software driver compiles a pipeline when it first runs.
        frame.dispatch(encoder, self.shader.compute(frame.gpu, &[]), &[], frame.scene.lights.lamp_bins.count);
    }
}

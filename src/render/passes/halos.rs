//! Adds the glow of the air round each lamp, in the lit look.

use crate::render::frame_context::FrameContext;
use crate::render::gpu::Encoder;
use crate::render::gpu::Gpu;
use crate::render::over_scene::OverScene;
use crate::render::pass::Pass;

pub struct HaloPass {
    halos: OverScene,
}

impl Pass for HaloPass {
    fn new(gpu: &Gpu) -> Self {
        Self { halos: OverScene::new(gpu, "passes/halos") }
    }

    fn name(&self) -> &'static str {
        "Halos"
    }

    fn is_enabled(&self, frame: &FrameContext) -> bool {
        frame.scene.is_lit() && frame.scene.effects && frame.scene.settings.halo > 0.0
    }

    fn record(&mut self, frame: &FrameContext, encoder: &mut Encoder) {
        let count = frame.scene.lights.lamps.len();
        if frame.is_tiled {
            self.halos.compile_tiled(frame.gpu);
            self.halos.draw_tiled(frame, encoder, &[], 0..count as u32);
        } else {
            frame.draw_over_scene(encoder, &mut self.halos.shader, &[], count);
        }
    }
}

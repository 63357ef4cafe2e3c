//! Marches through the beams that show in clear air, at half the resolution of the light, and adds them to the scene.

use crate::render::gpu::Encoder;
use crate::render::over_scene::OverScene;
use wgpu::TextureFormat;

use crate::render::frame_context::{FrameContext, WORKGROUP};
use crate::render::gpu::device::Gpu;
use crate::render::gpu::shader::Shader;
use crate::render::pass::Pass;
use crate::render::resources::targets::{Extent, Target, WrittenBy};

const TARGETS: &[Target] = &[
    // The light that the air sends toward the eye.
    Target {
        name: "beams",
        format: TextureFormat::Rgba16Float,
        extent: Extent::Samples(2),
        written_by: WrittenBy::Compute,
    },
];

pub struct BeamPass {
    march: Shader,
    blend: OverScene,
}

impl Pass for BeamPass {
    fn new(gpu: &Gpu) -> Self {
        Self { march: Shader::new("passes/beams"), blend: OverScene::new(gpu, "passes/beams_blend") }
    }

    fn name(&self) -> &'static str {
        "Beams"
    }

    fn targets(&self) -> &'static [Target] {
        TARGETS
    }

    fn is_enabled(&self, frame: &FrameContext) -> bool {
        let [first, end] = frame.scene.lights.beams;
        frame.scene.has_weather && first < end
    }

    fn record(&mut self, frame: &FrameContext, encoder: &mut Encoder) {
        let scene = frame.scene;
        let overrides = [("HAS_EXTRAS", scene.lights.has_extras.into())];
        frame.dispatch_over(
            encoder,
            self.march.compute(frame.gpu, &[&overrides[..], &frame.rough_shadow_overrides()].concat()),
            &[],
            &[frame.redraw.beam_samples],
            2 * WORKGROUP,
        );
        self.blend.draw_layer(frame, encoder, frame.redraw.beam_pixels);
    }
}

//! Computes light shafts and the glow of lamps in fog, at half the resolution of the light.

use crate::render::gpu::Encoder;
use wgpu::TextureFormat;

use crate::render::frame_context::{FrameContext, WORKGROUP};
use crate::render::gpu::Gpu;
use crate::render::gpu::shader::Shader;
use crate::render::pass::Pass;
use crate::render::resources::targets::{Extent, Target, WrittenBy};

const TARGETS: &[Target] = &[
    // Packed by `shaders/weather/air.wgsl`.
    Target {
        name: "air",
        format: TextureFormat::Rgba32Uint,
        extent: Extent::Samples(2),
        written_by: WrittenBy::Compute,
    },
];

pub struct AirPass {
    shader: Shader,
}

impl Pass for AirPass {
    fn new(_: &Gpu) -> Self {
        Self { shader: Shader::new("passes/air") }
    }

    fn name(&self) -> &'static str {
        "Air"
    }

    fn targets(&self) -> &'static [Target] {
        TARGETS
    }

    fn is_enabled(&self, frame: &FrameContext) -> bool {
        frame.scene.features.air()
    }

    fn record(&mut self, frame: &FrameContext, encoder: &mut Encoder) {
        let scene = frame.scene;
        let overrides = [
            ("HAS_FOG", scene.features.fog.into()),
            ("HAS_SHAFTS", scene.features.shafts.into()),
            ("HAS_CLOUDS", scene.features.clouds.into()),
        ];
        frame.dispatch_over(
            encoder,
            self.shader.compute(frame.gpu, &[&overrides[..], &frame.rough_shadow_overrides()].concat()),
            &[],
            &[frame.redraw.air],
            2 * WORKGROUP,
        );
    }
}

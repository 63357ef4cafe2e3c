//! Gathers bounced light and sky occlusion at a lattice of probes just above the ground.

use crate::render::gpu::Encoder;
use glam::UVec2;
use wgpu::TextureFormat;

use crate::render::frame_context::FrameContext;
use crate::render::gpu::Gpu;
use crate::render::gpu::layouts::constants::PROBES_PER_WORKGROUP;
use crate::render::gpu::shader::Shader;
use crate::render::pass::Pass;
use crate::render::resources::targets::{Extent, Target, WrittenBy};
use crate::world::lighting::scene_lights::MAX_PROBES_PER_SIDE;
use crate::world::scene::Quality;

/// The most probes along one side. Aligning the grid to its lattice can add three.
const SIDE: u32 = MAX_PROBES_PER_SIDE + 3;

const TARGETS: &[Target] = &[
    // Two texels for each probe: one on the ground, and one on a deck.
    Target {
        name: "probes",
        format: TextureFormat::Rgba32Uint,
        extent: Extent::Fixed(UVec2::new(2 * SIDE, SIDE)),
        written_by: WrittenBy::Compute,
    },
];

pub struct ProbePass {
    shader: Shader,
}

impl Pass for ProbePass {
    fn new(_: &Gpu) -> Self {
        Self { shader: Shader::new("passes/probes") }
    }

    fn name(&self) -> &'static str {
        "Probes"
    }

    fn targets(&self) -> &'static [Target] {
        TARGETS
    }

    fn is_enabled(&self, frame: &FrameContext) -> bool {
        frame.scene.lights.probes.side > 0.0
    }

    fn record(&mut self, frame: &FrameContext, encoder: &mut Encoder) {
        let scene = frame.scene;
        let overrides = [
            ("HAS_EXTRAS", scene.lights.has_extras.into()),
            ("HAS_CLOUDS", scene.features.clouds.into()),
            ("IS_DRAFT", (scene.quality == Quality::Draft).into()),
        ];
        let pipeline =
            self.shader.compute(frame.gpu, &[&overrides[..], &frame.rough_shadow_overrides()].concat());
        frame.dispatch_over(
            encoder,
            pipeline,
            &[("cache", frame.resources.light_cache.probes.buffer.as_entire_binding())],
            &frame.redraw.probes,
            UVec2::new(PROBES_PER_WORKGROUP, 1),
        );
    }
}

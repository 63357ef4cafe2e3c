//! Combines the albedo with the light into the scene target, or draws a debug view there.

use crate::model::map::edge::EdgeKind;
use crate::render::gpu::Encoder;
use wgpu::TextureFormat;

use crate::model::atmosphere::Look;
use crate::render::frame_context::{FrameContext, WORKGROUP};
use crate::render::gpu::Gpu;
use crate::render::gpu::shader::Shader;
use crate::render::pass::Pass;
use crate::render::resources::targets::{Extent, Target, WrittenBy};

const TARGETS: &[Target] = &[
    // The lit picture, gamma-encoded. It may be brighter than white.
    Target {
        name: "scene",
        format: TextureFormat::Rgba16Float,
        extent: Extent::Picture,
        written_by: WrittenBy::Both,
    },
    // The scene with something blended over it by a compute shader, on its way back.
    Target {
        name: "blended",
        format: TextureFormat::Rgba16Float,
        extent: Extent::Picture,
        written_by: WrittenBy::Compute,
    },
];

pub struct ShadePass {
    shader: Shader,
}

impl Pass for ShadePass {
    fn new(_: &Gpu) -> Self {
        Self { shader: Shader::new("passes/shade") }
    }

    fn name(&self) -> &'static str {
        "Shade"
    }

    fn targets(&self) -> &'static [Target] {
        TARGETS
    }

    fn is_enabled(&self, frame: &FrameContext) -> bool {
        frame.scene.look != Look::Art
    }

    fn record(&mut self, frame: &FrameContext, encoder: &mut Encoder) {
        let scene = frame.scene;
        let overrides = [
            ("IS_CLASSIC", (scene.look == Look::Classic).into()),
            ("IS_DEBUG", scene.debug.is_some().into()),
            ("SHARES_SAMPLES", (scene.samples.side > 1.0).into()),
            ("HAS_SURFACE_EFFECTS", scene.features.surface_effects().into()),
            ("FADES_OUT", matches!(scene.edge, EdgeKind::Fog | EdgeKind::Darkness).into()),
            ("HAS_DOME", scene.features.dome.into()),
            ("HAS_FIRE", (scene.weather.flame_count > 0).into()),
        ];
        frame.dispatch_over(
            encoder,
            self.shader.compute(frame.gpu, &overrides),
            &super::surface_effects::results(frame),
            &[frame.redraw.shaded_pixels],
            WORKGROUP,
        );
    }
}

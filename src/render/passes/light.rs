//! Computes the light that falls on each sample: sun, sky, lamps and bounce, with their shadows.

use crate::render::gpu::Encoder;
use wgpu::TextureFormat;

use crate::render::frame_context::{FrameContext, WORKGROUP};
use crate::render::gpu::Gpu;
use crate::render::gpu::shader::Shader;
use crate::render::pass::Pass;
use crate::render::resources::targets::{Extent, Target, WrittenBy};

const TARGETS: &[Target] = &[
    // Linear light. Alpha is the fraction of it that comes from lamps.
    Target {
        name: "light",
        format: TextureFormat::Rgba16Float,
        extent: Extent::Samples(1),
        written_by: WrittenBy::Compute,
    },
];

pub struct LightPass {
    shader: Shader,
}

impl Pass for LightPass {
    fn new(_: &Gpu) -> Self {
        Self { shader: Shader::new("passes/light") }
    }

    fn name(&self) -> &'static str {
        "Light"
    }

    fn targets(&self) -> &'static [Target] {
        TARGETS
    }

    fn is_enabled(&self, frame: &FrameContext) -> bool {
        frame.scene.is_lit()
    }

    fn record(&mut self, frame: &FrameContext, encoder: &mut Encoder) {
        let scene = frame.scene;
        let overrides = |has_meshes: bool| {
            [
                ("HAS_EXTRAS", scene.lights.has_extras.into()),
                ("HAS_MOODS", scene.lights.has_moods.into()),
                (
                    "HAS_FINISHES",
                    (scene.debug.is_none() && (scene.has_gloss || scene.lighting.rim > 0.0)).into(),
                ),
                ("HAS_CLOUDS", scene.features.clouds.into()),
                ("HAS_GLASS", scene.lights.has_glass.into()),
                ("HAS_PARTS", scene.lights.has_parts.into()),
                ("HAS_MESHES", has_meshes.into()),
                ("HAS_LEADING", (scene.faces.leading > 0.0).into()),
                ("HAS_OCCLUDERS", (!scene.lights.occluders.is_empty()).into()),
            ]
        };
        let parts =
            [(&frame.redraw.light, scene.lights.has_meshes), (&frame.redraw.light_without_models, false)];
        for (windows, has_meshes) in parts.into_iter().filter(|(windows, _)| !windows.is_empty()) {
            let pipeline = self.shader.compute(frame.gpu, &overrides(has_meshes));
            let cache = frame.resources.light_cache.samples.buffer.as_entire_binding();
            frame.dispatch_over(encoder, pipeline, &[("cache", cache)], windows, WORKGROUP);
        }
    }
}

//! Applies water, rain, snow, fire and fog to the light of each sample.

use crate::render::gpu::Encoder;
use wgpu::BindingResource::TextureView;
use wgpu::TextureFormat;

use crate::render::frame_context::{FrameContext, WORKGROUP};
use crate::render::gpu::Gpu;
use crate::render::gpu::shader::Shader;
use crate::render::pass::Pass;
use crate::render::resources::targets::{Extent, Target, WrittenBy};

const TARGETS: &[Target] = &[
    // What the albedo is multiplied by, in place of the light.
    Target {
        name: "multiplied",
        format: TextureFormat::Rgba16Float,
        extent: Extent::Samples(1),
        written_by: WrittenBy::Compute,
    },
    // What is then added. Alpha multiplies the glow, and is negative where rain cannot fall.
    Target {
        name: "added",
        format: TextureFormat::Rgba16Float,
        extent: Extent::Samples(1),
        written_by: WrittenBy::Compute,
    },
];

pub struct SurfaceEffectsPass {
    shader: Shader,
}

impl Pass for SurfaceEffectsPass {
    fn new(_: &Gpu) -> Self {
        Self { shader: Shader::new("passes/surface_effects") }
    }

    fn name(&self) -> &'static str {
        "Surface effects"
    }

    fn targets(&self) -> &'static [Target] {
        TARGETS
    }

    fn is_enabled(&self, frame: &FrameContext) -> bool {
        frame.scene.features.surface_effects()
    }

    fn record(&mut self, frame: &FrameContext, encoder: &mut Encoder) {
        let scene = frame.scene;
        let overrides = [
            ("HAS_MOODS", scene.lights.has_moods.into()),
            ("HAS_AIR", scene.features.air().into()),
            ("HAS_SHAFTS", scene.features.shafts.into()),
            ("IS_WEATHERED", scene.features.weathered.into()),
            ("HAS_WATER", scene.features.water.into()),
            ("HAS_BANKS", (scene.features.water && scene.is_3d() && scene.weather.bank > 0.0).into()),
            ("HAS_FIRE", scene.features.fire.into()),
        ];
        frame.dispatch_over(
            encoder,
            self.shader.compute(frame.gpu, &overrides),
            &[],
            &[frame.redraw.shaded_samples],
            WORKGROUP,
        );
    }
}

/// The bindings through which later passes read this pass's results. If it did not run, the light stands in for both.
pub fn results<'a>(frame: &FrameContext<'a>) -> [(&'static str, wgpu::BindingResource<'a>); 2] {
    let has_run = frame.scene.features.surface_effects();
    ["multiplied", "added"]
        .map(|name| (name, TextureView(frame.target(if has_run { name } else { "light" }))))
}

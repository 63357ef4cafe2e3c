//! Depth of field and tilt-shift. The scene is halved with each pixel's radius of blur, gathered through the shape of the
//! aperture, and laid back over the scene.

use crate::render::gpu::Encoder;
use crate::render::over_scene::OverScene;
use wgpu::BindingResource::TextureView;

use crate::render::frame_context::FrameContext;
use crate::render::gpu::Gpu;
use crate::render::gpu::device::texture_size;
use crate::render::gpu::shader::Shader;
use crate::render::pass::Pass;
use crate::render::resources::targets::{Extent, Target, WrittenBy};

const TARGETS: &[Target] = &[
    // The scene's colour, and in alpha the radius of blur, which is negative in front of the focus.
    halved("focus_halved"),
    // The blurred colour, and in alpha the radius that it was blurred by.
    halved("focus_blurred"),
];

pub struct FocusPass {
    blur: Shader,
    blend: OverScene,
}

impl Pass for FocusPass {
    fn new(gpu: &Gpu) -> Self {
        Self { blur: Shader::new("post/focus"), blend: OverScene::new(gpu, "post/focus_blend") }
    }

    fn name(&self) -> &'static str {
        "Focus"
    }

    fn targets(&self) -> &'static [Target] {
        TARGETS
    }

    fn is_enabled(&self, frame: &FrameContext) -> bool {
        frame.scene.blur_radii().max_element() > 0.0
    }

    fn record(&mut self, frame: &FrameContext, encoder: &mut Encoder) {
        for (source, result) in [("scene", "focus_halved"), ("focus_halved", "focus_blurred")] {
            let own = [
                ("source", TextureView(frame.target(source))),
                ("result_out", TextureView(frame.target(result))),
            ];
            let pipeline = self.blur.compute(frame.gpu, &[("GATHERS", (source != "scene").into())]);
            frame.dispatch(encoder, pipeline, &own, texture_size(frame.target(result).texture()));
        }
        self.blend.draw_layer(frame, encoder, frame.redraw.shaded_pixels);
    }
}

const fn halved(name: &'static str) -> Target {
    Target {
        name,
        format: wgpu::TextureFormat::Rgba16Float,
        extent: Extent::Halved(1),
        written_by: WrittenBy::Compute,
    }
}

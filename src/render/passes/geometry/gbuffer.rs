//! Resolves the visibility buffer into each pixel's scene position, normals, glow and material.
//!
//! `shaders/common/gbuffer.wgsl` packs and unpacks both targets.

use crate::render::gpu::Encoder;
use wgpu::TextureFormat;

use crate::render::frame_context::{FrameContext, WORKGROUP};
use crate::render::gpu::Gpu;
use crate::render::gpu::shader::Shader;
use crate::render::pass::Pass;
use crate::render::resources::targets::{Extent, Target, WrittenBy};

const TARGETS: &[Target] = &[
    // Each pixel's scene point, relative to the projection's origin, and its packed normal and stance.
    Target {
        name: "positions",
        format: TextureFormat::Rgba32Float,
        extent: Extent::Picture,
        written_by: WrittenBy::Both,
    },
    // Two packed words for each pixel. Each is split in halves, because GL cannot store a pair of words.
    Target {
        name: "details",
        format: TextureFormat::Rgba16Uint,
        extent: Extent::Picture,
        written_by: WrittenBy::Both,
    },
];

pub struct GBufferPass {
    shader: Shader,
}

impl Pass for GBufferPass {
    fn new(_: &Gpu) -> Self {
        Self { shader: Shader::new("geometry/gbuffer") }
    }

    fn name(&self) -> &'static str {
        "G-buffer"
    }

    fn targets(&self) -> &'static [Target] {
        TARGETS
    }

    fn runs_per_draw_list(&self) -> bool {
        true
    }

    fn is_enabled(&self, frame: &FrameContext) -> bool {
        frame.scene.is_lit()
    }

    fn record(&mut self, frame: &FrameContext, encoder: &mut Encoder) {
        let scene = frame.scene;
        let overrides = [
            ("HAS_SELF_LIT", frame.scene.layers.iter().any(|style| style.is_self_lit).into()),
            ("HAS_LAMP_GLASS", scene.lights.has_lamp_glass.into()),
            ("IN_3D", scene.is_3d().into()),
            ("MINIFIES", scene.minifies.into()),
            ("HAS_NORMALS", scene.surfaces[0].into()),
            ("HAS_GLOW", scene.surfaces[1].into()),
            ("HAS_RELIEF", scene.surfaces[2].into()),
            ("HAS_FACE_STYLE", (!scene.faces.is_plain()).into()),
            ("IS_WEATHERED", scene.features.weathered.into()),
            ("HAS_SHAPES", scene.has_shapes.into()),
            ("IS_LATER", frame.draw_list.is_later.into()),
        ];
        frame.dispatch_over(
            encoder,
            self.shader.compute(frame.gpu, &overrides),
            &[],
            &frame.redraw.art,
            WORKGROUP,
        );
    }
}

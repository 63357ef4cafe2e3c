//! Hands the tiled rasteriser's depth to the later passes that use the hardware's depth test.

use super::meshes;
use crate::render::frame_context::FrameContext;
use crate::render::gpu::Encoder;
use crate::render::gpu::shader::{DepthState, RasterState, Shader};
use crate::render::gpu::{Gpu, render_pass};
use crate::render::pass::Pass;
use crate::render::passes::particles::is_on_facade;

pub struct DepthPass {
    shader: Shader,
}

impl Pass for DepthPass {
    fn new(_: &Gpu) -> Self {
        Self { shader: Shader::new("tiled/depth") }
    }

    fn name(&self) -> &'static str {
        "Depth"
    }

    fn runs_per_draw_list(&self) -> bool {
        true
    }

    fn is_enabled(&self, frame: &FrameContext) -> bool {
        let scene = frame.scene;
        let is_tested = || {
            meshes::has_any(frame)
                || !scene.grass.is_empty()
                || !scene.landscape.rings.is_empty()
                || scene.emitters.iter().any(is_on_facade)
        };
        frame.is_tiled && scene.is_3d() && is_tested()
    }

    fn record(&mut self, frame: &FrameContext, encoder: &mut Encoder) {
        let depth = frame.target("depth");
        let state = RasterState {
            target_count: 0,
            depth: Some(DepthState { format: depth.texture().format(), is_tested: false, is_written: true }),
            ..RasterState::replacing(depth)
        };
        let mut pass = render_pass::begin(encoder, "depth", [], Some((depth, wgpu::LoadOp::Clear(0.0))));
        frame.set_pipeline(&mut pass, self.shader.render(frame.gpu, state, &[]), &[]);
        pass.draw(0..4, 0..1);
    }
}

//! Copies the layer of models into the G-buffer, wherever no quad covers it.

use crate::render::frame_context::{FrameContext, WORKGROUP};
use crate::render::gpu::Encoder;
use crate::render::gpu::Gpu;
use crate::render::gpu::shader::Shader;
use crate::render::pass::Pass;

pub struct MeshResolvePass {
    shader: Shader,
}

impl Pass for MeshResolvePass {
    fn new(_: &Gpu) -> Self {
        Self { shader: Shader::new("geometry/mesh_resolve") }
    }

    fn name(&self) -> &'static str {
        "Models' G-buffer"
    }

    fn runs_per_draw_list(&self) -> bool {
        true
    }

    fn is_enabled(&self, frame: &FrameContext) -> bool {
        let has_layer = frame.scene.has_mesh_layer() || super::crowds::as_mesh_layer(frame).is_some();
        has_layer && frame.scene.is_lit() && !frame.draw_list.is_later
    }

    fn record(&mut self, frame: &FrameContext, encoder: &mut Encoder) {
        frame.dispatch_over(
            encoder,
            self.shader.compute(frame.gpu, &[]),
            super::crowds::as_mesh_layer(frame).as_slice().as_flattened(),
            &frame.redraw.art,
            WORKGROUP,
        );
    }
}
